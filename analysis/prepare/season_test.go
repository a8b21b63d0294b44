package prepare

import (
	"math"
	"math/rand/v2"
	"testing"

	"lyapscope/data"
)

func TestAutomaticSeason(t *testing.T) {
	const runs = 300
	monthly := data.Clock{Name: "year", Start: 1990, Step: 1.0 / 12, Calendar: data.Months}
	noise := func(x, _, _ float64, r *rand.Rand) float64 { return 0.9*x + r.NormFloat64() }
	wave := func(x, _, t float64, r *rand.Rand) float64 {
		return 0.3*x + 2*math.Sin(2*math.Pi*t/12) + r.NormFloat64()
	}
	for _, c := range []struct {
		name        string
		next        func(x, before, t float64, r *rand.Rand) float64
		clock       data.Clock
		least, most int
	}{
		{"red noise", noise, monthly, 0, 3},
		{"own cycle near a year", func(x, before, _ float64, r *rand.Rand) float64 { return 1.55*x - 0.81*before + r.NormFloat64() }, monthly, 0, 6},
		{"chaos", func(x, _, _ float64, _ *rand.Rand) float64 { return 3.9 * x * (1 - x) }, monthly, 0, 3},
		{"wave", wave, monthly, runs * 95 / 100, runs},
		{"wave, no calendar", wave, data.Clock{}, 0, 0},
	} {
		r, added := rand.New(rand.NewPCG(1, 2)), 0
		for range runs {
			x := []float64{0, r.Float64()}
			for i := 2; i < 146; i++ {
				x = append(x, c.next(x[i-1], x[i-2], float64(i), r))
			}
			if period, _ := Season(data.Series{Clock: c.clock, State: []data.Column{{Values: x[50:]}}}); period == 12 {
				added++
			}
		}
		if added < c.least || added > c.most {
			t.Errorf("%s: a season in %d of %d series", c.name, added, runs)
		}
	}
}
