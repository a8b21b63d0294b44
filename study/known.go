package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/work"
	"lyapscope/data/system"
)

const burnIn = 500

// knownSystem is a process from the catalogue, labelled with the right verdict.
// Its first coordinate is observed. Its name seeds its series.
type knownSystem struct {
	name    string
	chaotic bool
	process system.Process
	// lognormal says that errors of observation multiply.
	lognormal bool
}

func chaotic(name string, p system.Process) knownSystem { return knownSystem{name, true, p, false} }
func regular(name string, p system.Process) knownSystem { return knownSystem{name, false, p, false} }

func (s knownSystem) withLognormalErrors() knownSystem {
	s.lognormal = true
	return s
}

// exponent returns the true exponent, or NaN if there are no tangent equations.
// It fails if they contradict the system's label.
func (s knownSystem) exponent(ctx context.Context) (float64, error) {
	const steps, neutral = 100_000, 0.005
	if s.process.Dim == 0 {
		return math.NaN(), nil
	}
	path, err := s.process.Run(ctx, work.Seed(0).Named(s.name).Stream(), burnIn, steps)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", s.name, err)
	}
	truth := lyapunov.Global(path)
	if math.IsNaN(truth) || s.chaotic != (truth > neutral) {
		return 0, fmt.Errorf("%s has exponent %.3f, which contradicts its label", s.name, truth)
	}
	return truth, nil
}

// design is the length of a series, and the SD of its observation noise as a share of its own.
type design struct {
	n     int
	noise float64
}

func (s knownSystem) observe(ctx context.Context, d design, rng *rand.Rand) ([]float64, error) {
	path, err := s.process.Run(ctx, rng, burnIn, d.n)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	values := path.Values[0]
	sd := stat.StdDev(values, nil)
	for t := range values {
		if e := d.noise * sd * rng.NormFloat64(); s.lognormal {
			// Rogers, Johnson & Munch damp such errors by this factor.
			values[t] *= math.Exp((0.15 + 0.65*math.Exp(-sd)) * e)
		} else {
			values[t] += e
		}
	}
	return values, nil
}
