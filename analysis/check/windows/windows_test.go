package windows

import (
	"math"
	"strings"
	"testing"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// ricker changes its growth rate at a row.
func ricker(n, change int, before, after float64, seed work.Seed) *embed.Source {
	x, rng := make([]float64, n), seed.Stream()
	for t := 1; t < n; t++ {
		if t == change {
			before = after
		}
		x[t] = x[t-1] + before*(1-math.Exp(x[t-1])) + 0.1*rng.NormFloat64()
	}
	return &embed.Source{State: []embed.Variable{embed.Standardise(x)}, Delay: 1}
}

func TestAChangeIsFoundAndSteadySeriesSeldomRaiseAnAlarm(t *testing.T) {
	const runs = 60
	alarms := 0
	for seed := range work.Seed(runs) {
		rate := 1.5 + float64(seed%4)/2
		steady, err := Test(t.Context(), ricker(200, 0, rate, rate, seed), 0.95, seed)
		if err != nil {
			t.Fatal(err)
		}
		if steady.P <= 0.05 {
			alarms++
		}
		if seed < 5 {
			if c, _ := Test(t.Context(), ricker(200, 70, 3, 2, seed), 0.95, seed); c.P > 0.05 || math.Abs(float64(c.Row-70)) > 3 {
				t.Errorf("seed %d: row %d, p %g", seed, c.Row, c.P)
			}
		}
	}
	// At a rate of 5%, more would come one time in a hundred.
	if alarms > 7 {
		t.Errorf("%d alarms in %d steady series", alarms, runs)
	}
}

func TestWindowsCoverTheSeriesOrSayWhyNot(t *testing.T) {
	series := data.Series{State: []data.Column{{Values: make([]float64, 2003)}}}
	for _, s := range []Settings{{}, {Width: 100, Step: 33}, {Width: 2003}} {
		spans, reason := s.Lay(series)
		if reason != "" || spans[0].Start != 0 || spans[len(spans)-1].End != 2003 {
			t.Errorf("%v: %v %s", s, spans, reason)
		}
	}
	for want, s := range map[string]Settings{"longer than the series": {Width: 2004}, "--step 2 ": {Width: 50, Step: 1}} {
		if _, reason := s.Lay(series); !strings.Contains(reason, want) {
			t.Errorf("got %q, want %q", reason, want)
		}
	}
}
