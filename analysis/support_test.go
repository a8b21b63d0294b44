package analysis_test

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
)

func TestChaosUnderCountingNoiseIsNotDenied(t *testing.T) {
	for seed := range uint64(8) {
		rng, counts := rand.New(rand.NewPCG(seed, 1)), make([]float64, 100)
		// The swings of the map have half the SD of the counts.
		x := 0.2 + 0.6*rng.Float64()
		for i := range counts {
			x = 3.9 * x * (1 - x)
			counts[i] = distuv.Poisson{Lambda: 8 + 5*x, Src: rng}.Rand()
		}
		// Counts for each unit of area are as noisy.
		for _, area := range []float64{1, 7} {
			series := data.Series{State: []data.Column{{Name: "n", Values: data.Map(counts, func(n float64) float64 { return n / area })}}}
			r, err := analysis.Run(t.Context(), series, analysis.Settings{}, nil)
			if err != nil {
				t.Fatal(err)
			}
			if f := r.Finding; f.Verdict == verdict.NotChaotic {
				t.Errorf("seed %d, area %g: %s", seed, area, f.Reason)
			}
		}
	}
}
