package smap_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"lyapscope/analysis/check/smap"
	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/data/system"
)

func orbit(t *testing.T, p system.Process, n int) []float64 {
	t.Helper()
	path, err := p.Run(t.Context(), work.Seed(1).Stream(), 500, n)
	if err != nil {
		t.Fatal(err)
	}
	return path.Values[0]
}

func run(t *testing.T, x []float64, s smap.Settings, runs ...data.Span) *smap.Result {
	t.Helper()
	if runs == nil {
		runs = []data.Span{{End: len(x)}}
	}
	r, err := smap.Run(t.Context(), x, runs, s)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// Ricker's growth rate is linear in x, so the rule must find that form and the exact derivatives.
func TestRickerIsFittedExactly(t *testing.T) {
	const rate = 3
	x := []float64{0.4}
	for i := range 99 {
		x = append(x, x[i]*math.Exp(rate*(1-x[i])))
	}
	// The second run starts afresh, and no lag may reach back from it.
	x = append(x, x[30:60]...)
	r := run(t, x, smap.Settings{}, data.Span{End: 100}, data.Span{Start: 100, End: len(x)})
	if r.Form != smap.Growth || r.Lags != 1 || r.Delay != 1 || r.Theta != 0 || !r.Chaotic() || r.Local[100] != nil {
		t.Fatalf("got %+v, lower bound %g", r.Model, r.Lower)
	}
	for i, g := range r.Local[1:100] {
		if want := (1 - rate*x[i]) * x[i+1] / x[i]; math.Abs(g.Slopes[0]-want) > 1e-6 || math.Abs(g.Intercept-rate) > 1e-6 {
			t.Fatalf("row %d: got %+v, want the slope %g", i+1, g, want)
		}
	}
}

func TestKnownExponents(t *testing.T) {
	gompertz := orbit(t, system.AR(0.6).Noisy(0.3), 3000)
	for i, x := range gompertz {
		gompertz[i] = math.Exp(x)
	}
	for name, c := range map[string]struct {
		x     []float64
		s     smap.Settings
		truth float64
	}{
		"Hénon":    {orbit(t, system.Henon(1.4, 0.3), 300), smap.Settings{}, 0.419},
		"Gompertz": {gompertz, smap.Settings{Form: smap.LogGrowth, Lags: 1, Delay: 1, Thetas: []float64{0}}, math.Log(0.6)},
		"AR(2)":    {orbit(t, system.AR(1.1, -0.6), 400), smap.Settings{Lags: 2, Delay: 1, Thetas: []float64{0}}, math.Log(0.6) / 2},
	} {
		if r := run(t, c.x, c.s); math.Abs(r.Estimate-c.truth) > 0.1 || r.Chaotic() != (c.truth > 0) {
			t.Errorf("%s: got %g by %+v, want %g", name, r.Estimate, r.Model, c.truth)
		}
	}
}

func TestWhatCannotBeFittedGetsAReason(t *testing.T) {
	x := orbit(t, system.AR(0.5), 40)
	gappy := slices.Clone(x)
	gappy[10], gappy[20], gappy[30] = math.NaN(), math.NaN(), math.NaN()
	for want, r := range map[string]*smap.Result{
		"longest stretch has 10": run(t, gappy, smap.Settings{}),
		"never changes":          run(t, make([]float64, 30), smap.Settings{}),
		"no growth rate":         run(t, x, smap.Settings{Form: smap.Growth}),
		"too few values":         run(t, x, smap.Settings{Lags: 6, Delay: 6}),
		"long enough":            run(t, x, smap.Settings{Lags: 1, Delay: 20}),
		"at most 10000":          run(t, make([]float64, smap.MostValues+1), smap.Settings{}),
	} {
		if !strings.Contains(r.Reason, want) || r.Chaotic() {
			t.Errorf("got %q, want %q", r.Reason, want)
		}
	}
}

func TestGivingUpHopelessDelaysChangesNoAnswer(t *testing.T) {
	// Two orbits in turn are best predicted at a delay of 2, and one alone at 1.
	single := orbit(t, system.Logistic(3.9), 400)
	var interleaved []float64
	for i := range 200 {
		interleaved = append(interleaved, single[i], single[200+i])
	}
	for delay, x := range map[int][]float64{1: single, 2: interleaved} {
		quick, whole := run(t, x, smap.Settings{}), run(t, x, smap.Settings{Every: true})
		quickTheta, quickLags := quick.Profiles()
		wholeTheta, wholeLags := whole.Profiles()
		if quick.Model != whole.Model || quick.Delay != delay || !slices.Equal(quickTheta, wholeTheta) || !slices.Equal(quickLags, wholeLags) || len(quick.Candidates) >= len(whole.Candidates) {
			t.Errorf("got %+v from %d candidates, and %+v from all %d", quick.Model, len(quick.Candidates), whole.Model, len(whole.Candidates))
		}
	}
}
