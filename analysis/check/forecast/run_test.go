package forecast

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"lyapscope/analysis"
	"lyapscope/analysis/internal/fixture"
	"lyapscope/analysis/interval"
	"lyapscope/data"
)

// forecastable returns a noisy Ricker population.
func forecastable(n int, seed uint64) []float64 {
	rng, x, values := rand.New(rand.NewPCG(seed, 7)), 0.5, make([]float64, n)
	for t := range values {
		x *= math.Exp(2.8*(1-x) + 0.03*rng.NormFloat64())
		values[t] = 20 * x
	}
	return values
}

func mustForecast(t *testing.T, series data.Series, s analysis.Settings) *Result {
	t.Helper()
	f, err := Run(t.Context(), series, s, 4, func(float64) {})
	if err != nil || f.Plan == nil {
		t.Fatalf("no forecast: %v, %+v", err, f)
	}
	return f
}

func TestChangingAValueNeverChangesItsForecast(t *testing.T) {
	column := func(n int, seed uint64) []data.Column {
		return []data.Column{{Name: "x", Values: forecastable(n, seed)}}
	}
	counts := column(50, 1)
	for i, x := range counts[0].Values {
		counts[0].Values[i] = math.Floor(x / 3)
	}
	counts[0].Values[10], counts[0].Values[36] = math.NaN(), math.NaN()
	for name, c := range map[string]struct {
		series   data.Series
		settings analysis.Settings
	}{
		"plain":      {series: data.Series{State: column(90, 2)}},
		"counts":     {data.Series{State: counts}, analysis.Settings{Season: 4}},
		"delay":      {data.Series{State: column(90, 3)}, analysis.Settings{Delay: 2, Transform: data.Log}},
		"vector":     {series: data.Series{State: slices.Concat(column(90, 4), column(90, 5))}},
		"inputs":     {series: data.Series{State: column(90, 6), Covariates: column(90, 7), Births: forecastable(90, 8)}},
		"replicates": {series: data.Series{State: column(90, 9), Replicates: []data.Replicate{{}, {Row: 40}, {Row: 75}}}},
	} {
		t.Run(name, func(t *testing.T) {
			before, n := mustForecast(t, c.series, c.settings), c.series.Len()
			for row, value := range map[int]float64{before.Split + 1: 1e6, n - 9: 0, n - 5: math.NaN(), n - 1: -3} {
				changed := c.series
				changed.State = slices.Clone(changed.State)
				changed.State[0].Values = slices.Clone(changed.State[0].Values)
				changed.State[0].Values[row] = value
				after, forecasts := mustForecast(t, changed, c.settings), 0
				for i, p := range before.Test {
					if p.Origin < row && fmt.Sprint(p) != fmt.Sprint(after.Test[i]) {
						t.Fatalf("row %d changed an earlier forecast:\n%v\n%v", row, p, after.Test[i])
					}
					if p.Origin+before.Delay == row && !slices.ContainsFunc(p.By[:], func(v interval.Interval) bool { return math.IsNaN(v.Estimate) }) {
						forecasts++
					}
				}
				if row == n-1 && forecasts == 0 {
					t.Errorf("some method did not forecast row %d", row)
				}
			}
		})
	}
}

func TestAGapSpoilsOnlyItsOwnQueries(t *testing.T) {
	const gap = 170
	x := forecastable(210, 1)
	x[gap] = math.NaN()
	f := mustForecast(t, data.Series{State: []data.Column{{Values: x}}}, analysis.Settings{})
	for _, p := range f.Test {
		for m := range Methods {
			if spoilt := p.Origin >= gap && p.Origin < gap+f.Plan.Choices[m].Lags; spoilt != math.IsNaN(p.By[m].Estimate) {
				t.Errorf("%s from row %d: %g", m, p.Origin, p.By[m].Estimate)
			}
		}
	}
	for m, skill := range f.Scores[0].Skill[:Linear] {
		if !(skill > 0.9 && skill > f.Scores[0].Skill[Linear]) {
			t.Errorf("%s has skill %g on a nearly deterministic map", Method(m), skill)
		}
	}
}

func TestForecastIntervalsMatchAnAutoregression(t *testing.T) {
	const phi = 0.6
	rng, x := rand.New(rand.NewPCG(3, 4)), make([]float64, 6000)
	for i := 1; i < len(x); i++ {
		x[i] = phi*x[i-1] + rng.NormFloat64()
	}
	f := mustForecast(t, data.Series{State: []data.Column{{Values: x}}}, analysis.Settings{Lags: analysis.Range{Min: 1, Max: 2, Given: true}, Units: analysis.Range{Given: true}})
	for _, p := range f.Future {
		decay := math.Pow(phi, float64(p.Horizon))
		want := 1.96 * math.Sqrt((1-decay*decay)/(1-phi*phi))
		for _, v := range p.By[Net : Linear+1] {
			if math.Abs((v.Upper-v.Estimate)/want-1) > 0.1 || math.Abs(v.Estimate-decay*x[len(x)-1]) > 0.4 {
				t.Errorf("step %d: %+v, want %g ± %g", p.Horizon, v, decay*x[len(x)-1], want)
			}
		}
	}
}

func TestForecastRefusesAndCancels(t *testing.T) {
	for _, x := range [][]float64{{1}, forecastable(15, 1), make([]float64, 60)} {
		if f, err := Run(t.Context(), data.Series{State: []data.Column{{Values: x}}}, analysis.Settings{}, 4, func(float64) {}); err != nil || f.Reason == "" {
			t.Errorf("%d points: no reason, error %v", len(x), err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Run(ctx, data.Series{State: []data.Column{{Values: forecastable(90, 1)}}}, analysis.Settings{}, 4, func(done float64) {
		if done > 0.5 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

func TestATrendIsForecastByAMethodThatExtrapolates(t *testing.T) {
	for seed := range uint64(10) {
		line := fixture.Autoregression(45, 2, seed, func(t int, _ []float64) float64 { return float64(10 + 2*t) })
		f, err := Run(t.Context(), fixture.Scalar(line), analysis.Settings{}, 1, func(float64) {})
		if err != nil {
			t.Fatal(err)
		}
		if next := f.Future[0]; math.Abs(next.By[next.Method].Estimate-100) > 8 || next.Method != Linear && next.Method != LastValue {
			t.Errorf("seed %d: %v gives %+v", seed, next.Method, next.By[next.Method])
		}
	}
}
