package susceptible

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"lyapscope/data"
	"lyapscope/data/system"
)

func TestReconstructionTracksStochasticSEIR(t *testing.T) {
	const rows, piece = 160, 40
	s, err := system.Find("seir-stochastic")
	if err != nil {
		t.Fatal(err)
	}
	for seed, reporting := range []float64{0.15, 0.5, 1} {
		orbit, err := s.Simulate(t.Context(), system.Options{N: rows, Seed: uint64(seed), Params: map[string]float64{"reporting": reporting}})
		if err != nil {
			t.Fatal(err)
		}
		got, err := Reconstruct(orbit.Series.State[0].Values, orbit.Series.Births, []data.Span{{End: rows}}, piece)
		if err != nil {
			t.Fatal(err)
		}
		// The few who die unexposed make the rate look lower, by about 1/R₀ = 5.6%.
		r, rate := stat.Correlation(got.Level, orbit.Susceptibles, nil), 1/stat.Mean(got.Infections, nil)
		t.Logf("reporting %g: recovered %.3f, correlation %.3f", reporting, rate, r)
		if !(r > 0.9 && math.Abs(rate/reporting-(1-100.0/1800)) < 0.02) {
			t.Errorf("reporting %g: recovered %g, correlation %g", reporting, rate, r)
		}
	}
}
