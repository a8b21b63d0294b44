package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lyapscope/analysis"
	"lyapscope/analysis/check/compare"
	"lyapscope/analysis/model"
	"lyapscope/analysis/saved"
	"lyapscope/data"
	"lyapscope/data/example"
	"lyapscope/data/system"
	crosscheck "lyapscope/internal/check"
	"lyapscope/internal/option"
	"lyapscope/internal/report"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// ricker returns counts of a Ricker map, seen through noise of the given size.
func ricker(n int, observation float64, seed uint64) data.Column {
	rng, x, values := rand.New(rand.NewPCG(seed, 0)), 0.5, make([]float64, n)
	for t := range values {
		x *= math.Exp(3*(1-x) + 0.02*rng.NormFloat64())
		values[t] = x * math.Exp(observation*rng.NormFloat64())
	}
	return data.Column{Name: fmt.Sprint("x", seed), Values: values}
}

func seriesOf(state ...data.Column) data.Series { return data.Series{Source: "test", State: state} }

func small(s analysis.Settings) analysis.Settings {
	s.Lags, s.Units = analysis.Range{Min: 1, Max: 2, Given: true}, analysis.Range{Max: 2, Given: true}
	return s
}

func fit(t testing.TB, series data.Series, s analysis.Settings) *analysis.Result {
	t.Helper()
	r := must(analysis.Run(t.Context(), series, s, nil))
	r.Origin = analysis.Origin{Hash: "00", Command: option.Request{Settings: s}.Command("test")}
	return r
}

// seen is everything that a user can get from a result without a long study.
func seen(ctx context.Context, r *analysis.Result) string {
	var out strings.Builder
	fmt.Fprintln(&out, report.Text(r, true), report.Plots(r), report.JSONWithRows(&out, r), r.Data.State, r.Data.Series)
	if r.Best == nil {
		return out.String()
	}
	for h := range r.Settings.Horizons {
		band, _ := r.Band(h)
		fmt.Fprintln(&out, band)
	}
	inspected := r.Inspect(ctx, r.Grid.Candidates[len(r.Grid.Candidates)-1])
	fmt.Fprintln(&out, inspected.Exponent, inspected.Local, r.LocalOver(3), r.Best.Fitted, r.Best.Local)
	pinned := compare.New([]compare.Entry{{Label: "a", Result: r}, {Label: "b", Result: r}}, r.Settings.Horizons[0])
	fmt.Fprintln(&out, report.ComparisonJSON([]*compare.Comparison{pinned}).Write(&out))
	if r.Data.N < 200 {
		for _, c := range []*crosscheck.Check{crosscheck.Shadow, crosscheck.Dimension} {
			fmt.Fprintln(&out, must(c.Run(ctx, r, crosscheck.Watcher{Progress: func(float64) {}})).JSON.Write(&out))
		}
	}
	return out.String()
}

func TestAnOpenedRunEqualsTheOriginal(t *testing.T) {
	plain := seriesOf(ricker(80, 0, 1))
	broken := seriesOf(ricker(120, 0, 2))
	broken.State[0].Values[7], broken.State[0].Values[9] = math.NaN(), 0
	copy(broken.State[0].Values[40:], slices.Repeat([]float64{1.25}, 25))
	broken.Covariates = []data.Column{ricker(120, 0, 3)}
	pooled := seriesOf(ricker(80, 0, 4))
	pooled.Replicates = []data.Replicate{{Name: "a"}, {Name: "b", Row: 40, Tick: 3}}
	flow, rng := data.Column{Name: "flow"}, rand.New(rand.NewPCG(1, 1))
	for i := range 1200 {
		flow.Values = append(flow.Values, math.Sin(float64(i)/17)+math.Sin(float64(i)/27.3)+1e-3*rng.NormFloat64())
	}
	noise := data.Column{Name: "noise"}
	for range 80 {
		noise.Values = append(noise.Values, rng.NormFloat64())
	}
	e := must(example.Find("measles"))
	births, season := e.Suits(e.Selection)
	e.Selection.Births = births
	measles := must(must(e.Table()).Series(e.Selection))[0]

	for name, c := range map[string]struct {
		series   data.Series
		settings analysis.Settings
		is       func(*analysis.Result) bool
	}{
		"scalar": {plain, analysis.Settings{Horizons: []int{1, 4}, Seed: math.MaxUint64, DT: 0.1}, func(r *analysis.Result) bool { return r.Best.Lags > 0 }},
		"vector": {seriesOf(ricker(80, 0, 1), ricker(80, 0, 2)), analysis.Settings{}, func(r *analysis.Result) bool { return len(r.Best.Units) == 2 }},
		"filtered, with a set": {seriesOf(ricker(120, 0.15, 1)), analysis.Settings{AlsoSet: true},
			func(r *analysis.Result) bool { return r.Best.StateSpace && r.Set.Filled() }},
		"stuck, forced": {broken, analysis.Settings{Season: 4}, func(r *analysis.Result) bool { return math.IsNaN(r.Data.State[0].Values[50]) }},
		"births":        {measles, analysis.Settings{Season: season}, func(r *analysis.Result) bool { return r.Data.Susceptibles != nil }},
		"replicates":    {pooled, analysis.Settings{}, func(r *analysis.Result) bool { return r.Best != nil }},
		"thinned":       {seriesOf(flow), analysis.Settings{}, func(r *analysis.Result) bool { return r.Data.Thinning > 1 }},
		"sampled":       {seriesOf(ricker(4500, 0, 1)), analysis.Settings{Transform: data.Log}, func(r *analysis.Result) bool { return r.Grid.Rows < 4400 }},
		"likelihood":    {plain, analysis.Settings{Interval: analysis.Likelihood}, func(r *analysis.Result) bool { return r.Set != nil }},
		"no interval":   {plain, analysis.Settings{Interval: analysis.NoInterval}, func(r *analysis.Result) bool { return r.Finding.Calibration == nil }},
		"white noise":   {seriesOf(noise), analysis.Settings{}, func(r *analysis.Result) bool { return math.IsInf(r.Best.Exponent, -1) }},
		"cannot assess": {seriesOf(ricker(9, 0, 1)), analysis.Settings{}, func(r *analysis.Result) bool { return r.Best == nil }},
	} {
		t.Run(name, func(t *testing.T) {
			r := fit(t, c.series, small(c.settings))
			if !c.is(r) {
				t.Fatal("the run is not of the kind that it should test")
			}
			requireSameAfterOpening(t, r)
		})
	}
	t.Run("bases, thinned otherwise than the grid", func(t *testing.T) {
		orbit := must(must(system.Find("rossler")).Simulate(t.Context(), system.Options{N: 1000, Params: map[string]float64{"dt": 0.15}, ObsNoise: 0.05, Seed: 1}))
		r := fit(t, seriesOf(orbit.Series.State[0]), analysis.Settings{})
		if r.Best.Family != model.Basis || r.Data.Thinning == r.Grid.Data.Thinning {
			t.Fatal("the run is not of the kind that it should test")
		}
		requireSameAfterOpening(t, r)
	})
	t.Run("refused", func(t *testing.T) {
		requireSameAfterOpening(t, analysis.Refused(data.Series{Group: "a"}, analysis.Settings{}, errors.New("no numbers")))
	})
}

func requireSameAfterOpening(t *testing.T, r *analysis.Result) {
	t.Helper()
	file := must(saved.Save(r))
	t.Logf("%d bytes", len(file))
	opened := must(saved.Open(file))
	if want, got := seen(t.Context(), r), seen(t.Context(), opened); got != want {
		at := 0
		for at < min(len(got), len(want)) && got[at] == want[at] {
			at++
		}
		t.Errorf("opened as %.200q, want %.200q", got[max(0, at-60):], want[max(0, at-60):])
	}
	if !bytes.Equal(must(saved.Save(opened)), file) {
		t.Error("saving the opened run gives another file")
	}
}

func TestInspectCanBeCancelled(t *testing.T) {
	r := must(Open("testdata/format1"))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if r.Inspect(ctx, r.Grid.Candidates[1]) != nil {
		t.Error("a cancelled inspection gave a fit")
	}
}

func BenchmarkRecord(b *testing.B) {
	series := seriesOf(ricker(100, 0.05, 1))
	r := fit(b, series, analysis.Settings{})
	file := must(saved.Save(r))
	for name, work := range map[string]func(){
		"fit":  func() { fit(b, series, analysis.Settings{Jobs: 1}) },
		"save": func() { must(saved.Save(r)) },
		"open": func() { must(saved.Open(file)) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work()
			}
			b.ReportMetric(float64(len(file)), "bytes")
		})
	}
}
