package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"lyapscope/data/system"
	"lyapscope/study/textbook"
)

var nullDesigns = []design{{150, 0.05}, {600, 0.02}, {600, 0.2}}

// irregularSystems are neither chaotic nor plainly periodic or Gaussian.
func irregularSystems() []knownSystem {
	skewed := system.AR(1.3, -0.7).Noisy(0.3)
	skewed.Reading = func(x system.State) float64 { return math.Pow(math.Log1p(math.Exp(3*real(x[0]))), 2) }
	// More noise would make its exponent positive.
	relaxing := system.VanDerPol(3, 0, 0).Sampled(0.5).Noisy(0.07)
	relaxing.MaxStep = 0.02
	return []knownSystem{
		regular("jittered cycle, two humps", jittered(17, 0.06, func(phase float64) float64 { return math.Sin(phase) + 0.6*math.Sin(2*phase+1) })),
		regular("jittered cycle, one pulse", jittered(23, 0.12, func(phase float64) float64 { return math.Exp(-3 * (1 + math.Cos(phase))) })),
		regular("transformed AR(2)", skewed),
		regular("shot noise", recurrence(func(x, _ float64, rng *rand.Rand) float64 {
			if rng.Float64() < 0.12 {
				x += rng.ExpFloat64()
			}
			return 0.75 * x
		})),
		regular("AR(1) with changing variance", recurrence(func(x, t float64, rng *rand.Rand) float64 {
			return 0.6*x + math.Exp(math.Sin(t/11)+0.5*math.Sin(t/29))*rng.NormFloat64()
		})),
		regular("three tones", textbook.Waves(textbook.Wave{Amplitude: 1, Frequency: 1 / 13.7},
			textbook.Wave{Amplitude: 0.7, Frequency: math.Sqrt2 / 13.7}, textbook.Wave{Amplitude: 0.4, Frequency: math.E / 13.7})),
		regular("noisy van der Pol 3", relaxing),
	}
}

// jittered repeats a shape. Each cycle draws its own length and height, whose logarithms have the SD jitter and twice that.
func jittered(period, jitter float64, shape func(phase float64) float64) system.Process {
	return system.Process{Draw: func(n int, _ float64, rng *rand.Rand) []float64 {
		values, length, height, turn := make([]float64, n), period, 1.0, rng.Float64()
		for t := range values {
			if turn += 1 / length; turn >= 1 {
				turn, length, height = turn-1, period*math.Exp(jitter*rng.NormFloat64()), math.Exp(2*jitter*rng.NormFloat64())
			}
			values[t] = height * (shape(2*math.Pi*turn) - shape(0))
		}
		return values
	}}
}

// recurrence draws each value from the last and the time.
func recurrence(next func(x, t float64, rng *rand.Rand) float64) system.Process {
	return system.Process{Draw: func(n int, _ float64, rng *rand.Rand) []float64 {
		values, start := make([]float64, burnIn+n), 1000*rng.Float64()
		for t := 1; t < len(values); t++ {
			values[t] = next(values[t-1], start+float64(t), rng)
		}
		return values[burnIn:]
	}}
}

func (s *study) nulls(ctx context.Context, systems []knownSystem, designs []design) error {
	s.table("Irregular series without chaos", "System", "Series", "False alarms", "Likely: false alarms", "Cleared", "Interval above zero")
	row := func(name string, all outcomes) {
		fmt.Fprintf(&s.text, "| %s | %d | %s |\n", name, len(all), all.shares(outcome.found, outcome.likely, outcome.cleared, outcome.aboveZero))
	}
	var pooled outcomes
	for _, source := range systems {
		var own outcomes
		for _, d := range designs {
			results, err := s.analyse(ctx, source, d)
			if err != nil {
				return err
			}
			own = append(own, outcomesOf(results, source, d, math.NaN())...)
		}
		row(source.name, own)
		pooled = append(pooled, own...)
	}
	row("**Pooled**", pooled)
	return nil
}
