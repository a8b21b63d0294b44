package compare

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"lyapscope/analysis"
	"lyapscope/data"
)

func logistic(x float64) float64 { return 3.8 * x * (1 - x) }
func ricker(x float64) float64   { return x * math.Exp(2.9*(1-x)) }

// analyse fits a noisy orbit of a map, whose rows each last one row unit.
func analyse(t *testing.T, f func(float64) float64, seed uint64, row string, change func(*analysis.Settings)) Entry {
	t.Helper()
	rng, x, values := rand.New(rand.NewPCG(seed, 7)), 0.3, make([]float64, 200)
	for i := range values {
		x = f(x) * (1 + 0.06*(rng.Float64()-0.5))
		values[i] = x
	}
	s := analysis.Settings{Transform: data.Identity, Horizons: []int{2}, Seed: seed,
		Lags: analysis.Range{Min: 1, Max: 1, Given: true}, Units: analysis.Range{Min: 2, Max: 3, Given: true}}
	if change != nil {
		change(&s)
	}
	r, err := analysis.Run(t.Context(), data.Series{State: []data.Column{{Name: "x", Values: values[50:]}}, Clock: data.Clock{Row: row}}, s, nil)
	if err != nil {
		t.Fatal(err)
	}
	return Entry{Result: r}
}

func pair(a, b Entry) Pair { return New([]Entry{a, b}, 0).Pairs[0] }

func TestRunsOfOneSystemRarelyDiffer(t *testing.T) {
	const pairs = 20
	global, state := 0, 0
	for i := range uint64(pairs) {
		p := pair(analyse(t, logistic, 2*i, "", nil), analyse(t, logistic, 2*i+1, "", nil))
		if len(p.Bins) == 0 {
			t.Fatal(p.StateRefusal)
		}
		if p.Difference[Exponent].Clear() {
			global++
		}
		state += min(1, len(p.Ranges()))
	}
	t.Logf("of %d pairs, %d differ in λ and %d by state", pairs, global, state)
	// At a true rate of 5%, four or more of 20 have a chance under 2%.
	if global > 3 || state > 3 {
		t.Error("too many false differences")
	}
}

// The logistic map is steepest at its top, where the Ricker map is nearly flat.
func TestDifferentMapsDifferAtHighLevels(t *testing.T) {
	oneStep := func(s *analysis.Settings) { s.Horizons = []int{1} }
	p := pair(analyse(t, logistic, 1, "", oneStep), analyse(t, ricker, 2, "", oneStep))
	ranges := p.Ranges()
	if len(ranges) == 0 || ranges[len(ranges)-1].Last.To != 1 || ranges[len(ranges)-1].Larger != p.A {
		t.Errorf("bins %+v", p.Bins)
	}
}

func TestUnitsAreConvertedOrRefused(t *testing.T) {
	horizons := func(s *analysis.Settings) { s.Horizons = []int{2, 6} }
	quarterly, monthly := analyse(t, logistic, 1, "quarter", horizons), analyse(t, logistic, 1, "month", horizons)
	p := pair(quarterly, monthly)
	// The same growth in each row is three times as fast when rows are months.
	want := -2 * quarterly.Result.Finding.Exponent.Estimate
	if d := p.Difference[Exponent]; math.Abs(d.Estimate-want) > 1e-9 || !d.Clear() || p.B.Horizon != 6 || p.LocalRefusal != "" {
		t.Errorf("difference %v, want %v; horizon %d; %s", d, want, p.B.Horizon, p.LocalRefusal)
	}
	for reason, other := range map[string]Entry{
		"--dt":        analyse(t, logistic, 2, "", nil),
		"--horizon":   analyse(t, logistic, 2, "2 weeks", nil),
		"--transform": analyse(t, logistic, 2, "quarter", func(s *analysis.Settings) { s.Transform = data.Log }),
	} {
		p := pair(quarterly, other)
		if !strings.Contains(p.LocalRefusal, reason) || !math.IsNaN(p.Difference[Q90].Estimate) || p.Bins != nil ||
			math.IsNaN(p.Difference[Exponent].Estimate) != (reason == "--dt") {
			t.Errorf("%s: %+v", reason, p)
		}
	}
}

func TestLikelihoodSetsGiveTheExtremes(t *testing.T) {
	set := func(s *analysis.Settings) { s.Interval = analysis.Likelihood }
	a, b := analyse(t, logistic, 1, "", set), analyse(t, logistic, 2, "", set)
	x, y := a.Result.Finding.Exponent, b.Result.Finding.Exponent
	if d := pair(a, b).Difference[Exponent]; d.Lower != x.Lower-y.Upper || d.Upper != x.Upper-y.Lower {
		t.Errorf("%v from %v and %v", d, x, y)
	}
}

func TestRowsOfDifferentLengthsAreRefused(t *testing.T) {
	a, b := analyse(t, logistic, 1, "", nil), analyse(t, logistic, 2, "", nil)
	b.Result.Data.Series.Clock.Step = 0.5
	if p := pair(a, b); p.Refusal == "" || !math.IsNaN(p.Difference[Exponent].Estimate) {
		t.Errorf("%+v", p)
	}
}
