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
	"lyapscope/study/textbook"
)

// noisyMaps have process noise, and are autoregressions in what is observed.
// The first four are also studied through observation noise.
func noisyMaps() []knownSystem {
	return []knownSystem{
		chaotic("Hénon 1.3", system.Henon(1.3, 0.3).Noisy(0.01)),
		chaotic("log Ricker 3", textbook.LogRicker(3).Noisy(0.05)),
		regular("log Ricker 2.2 (2-cycle)", textbook.LogRicker(2.2).Noisy(0.1)),
		regular("AR(1) 0.7", system.AR(0.7)),
		chaotic("sine map 3", textbook.Sine(3).Noisy(0.1)),
		regular("Hénon 0.7 (2-cycle)", system.Henon(0.7, 0.3).Noisy(0.05)),
		regular("tanh feedback (stable)", textbook.TanhFeedback(1.2, 0.5).Noisy(0.4)),
		regular("AR(2) 1.1, −0.6", system.AR(1.1, -0.6)),
	}
}

// mixedSystems are those that verdicts are scored on.
func mixedSystems() []knownSystem {
	return []knownSystem{
		chaotic("logistic 3.9", system.Logistic(3.9)),
		chaotic("logistic 3.7", system.Logistic(3.7)),
		chaotic("Ricker 3", abundance(3)),
		chaotic("Hénon 1.4", system.Henon(1.4, 0.3)),
		chaotic("sine map 3, process noise", textbook.Sine(3).Noisy(0.1)),
		chaotic("cubic map 2.8", textbook.Cubic(2.8)),
		chaotic("Baier–Klein, 3 lags", system.BaierKlein(1.76, 0.1)),
		chaotic("Ikeda 0.9", system.Ikeda(0.9)),
		chaotic("Lorenz, every 0.2", system.Lorenz(10, 28, 8.0/3, 0.2)),
		regular("logistic 3.5 (4-cycle)", system.Logistic(3.5)),
		regular("logistic 3.835 (3-cycle)", system.Logistic(3.835)),
		regular("Ricker 2.2 (noisy 2-cycle)", abundance(2.2).Noisy(0.1)),
		regular("Ricker 1.5 (noisy equilibrium)", abundance(1.5).Noisy(0.2)),
		regular("delayed logistic 2.1 (invariant circle)", textbook.DelayedLogistic(2.1)),
		regular("torus", textbook.Waves(textbook.Wave{Amplitude: 1, Frequency: 1 / 7.3}, textbook.Wave{Amplitude: 0.6, Frequency: math.Phi / 7.3})),
		regular("seasonal AR(1)", textbook.SeasonalAR(0.5, 1).Noisy(0.4)),
		regular("white noise", system.AR(0)),
		regular("AR(2) 1.1, −0.6", system.AR(1.1, -0.6)),
		regular("random walk", system.AR(1)),
		regular("AR(1) 0.5, Student's t(3)", system.AR(0.5).Noisy(1, textbook.Student3)),
		regular("1/f noise", textbook.Coloured(-1)),
	}
}

// abundance is the Ricker map, iterated in logarithms and observed without them.
func abundance(r system.Number) system.Process { return lognormal(textbook.LogRicker(r)) }

// lognormal observes the exponential of a process.
func lognormal(p system.Process) system.Process {
	p.Reading = func(x system.State) float64 { return math.Exp(real(x[0])) }
	return p
}

const burnIn = 500

// knownSystem is a process from the catalogue, labelled with the right verdict.
// Its first coordinate is observed. Its name seeds its series.
type knownSystem struct {
	name    string
	chaotic bool
	process system.Process
	errors  errorLaw
	// validation marks the first validation set of Rogers, Johnson & Munch.
	validation bool
}

// errorLaw says how errors of observation act.
type errorLaw int

// The first adds to the values. The others multiply them, in the three ways of Rogers, Johnson & Munch: with a log SD
// that is the level times the series' SD, that damped, or the level itself.
const (
	additive errorLaw = iota
	bySD
	damped
	relative
)

func chaotic(name string, p system.Process) knownSystem {
	return knownSystem{name: name, chaotic: true, process: p}
}
func regular(name string, p system.Process) knownSystem { return knownSystem{name: name, process: p} }

func (s knownSystem) withLognormalErrors() knownSystem {
	s.errors = damped
	return s
}

func (s knownSystem) validating() knownSystem {
	s.validation = true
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
		switch e := d.noise * rng.NormFloat64(); s.errors {
		case additive:
			values[t] += sd * e
		case bySD:
			values[t] *= math.Exp(sd * e)
		case damped:
			values[t] *= math.Exp((0.15 + 0.65*math.Exp(-sd)) * sd * e)
		case relative:
			values[t] *= math.Exp(e)
		}
	}
	return values, nil
}
