package system

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

func TestTentFillsItsInterval(t *testing.T) {
	x := simulate(t, named("tent"), Options{N: 100_000}).Series.State[0].Values
	if mean, variance := stat.MeanVariance(x, nil); math.Abs(mean-0.5) > 0.005 || math.Abs(variance-1.0/12) > 0.002 {
		t.Errorf("mean %g and variance %g, want those of the uniform law", mean, variance)
	}
}

func TestFractionalIncrementsHaveTheirCovariance(t *testing.T) {
	const paths, n = 4000, 32
	for _, hurst := range []float64{0.2, 0.5, 0.8} {
		got := make([]float64, n-1)
		for seed := range uint64(paths) {
			x := simulate(t, named("fbm"), Options{N: n, Seed: seed, Params: map[string]float64{"hurst": hurst}}).Series.State[0].Values
			for lag := range got {
				got[lag] += (x[1] - x[0]) * (x[lag+1] - x[lag]) / paths
			}
		}
		power := func(k int) float64 { return math.Pow(math.Abs(float64(k)), 2*hurst) }
		for k := range got {
			if want := (power(k+1) - 2*power(k) + power(k-1)) / 2; math.Abs(got[k]-want) > 4*math.Sqrt((1+want*want)/paths) {
				t.Errorf("H = %g, lag %d: %g, want %g", hurst, k, got[k], want)
			}
		}
	}
}

func TestCommunitiesKeepTheirPeople(t *testing.T) {
	for name, found := range map[string]func(map[string]float64, *rand.Rand) *community{"seir-stochastic": mixedCommunity, "measles": schoolCommunity} {
		s, _ := Find(name)
		for _, people := range []float64{1001, 1e6} {
			params, _ := s.Values(map[string]float64{"population": people})
			c := found(params, s.stream(1, "test"))
			for row := range 80 {
				c.step(params, Gaussian(c.rng, 0.5), float64(row%4)/4)
				total := 0.0
				for _, class := range c.classes {
					if total += floats.Sum(class[:]); slices.Min(class[:]) < 0 {
						t.Fatalf("%s, row %d: a class holds %v", name, row, class)
					}
				}
				if total != people {
					t.Fatalf("%s, row %d: %g people, want %g", name, row, total, people)
				}
			}
		}
	}
}

func TestBiennialRegimes(t *testing.T) {
	for name, params := range map[string]map[string]float64{"seir": {"amplitude": 0.2}, "measles": nil} {
		s, _ := Find(name)
		perYear := int(s.Sampling(params).Season)
		cases := simulate(t, s, Options{N: 60 * perYear, Params: params, BurnIn: new(200*perYear + 1)}).Series.State[0].Values
		var years []float64
		for year := range slices.Chunk(cases[perYear/2:len(cases)-perYear/2], perYear) {
			years = append(years, floats.Sum(year))
		}
		if r := stat.Correlation(years[1:], years[:len(years)-1], nil); r > -0.8 || stat.StdDev(years, nil) < 0.2*stat.Mean(years, nil) {
			t.Errorf("%s: successive years correlate at %g: %v", name, r, years)
		}
	}
}

func BenchmarkMeaslesMillionPeopleFortyYears(b *testing.B) {
	for b.Loop() {
		if _, err := named("measles").Simulate(b.Context(), Options{N: 160}); err != nil {
			b.Fatal(err)
		}
	}
}
