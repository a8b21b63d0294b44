// Package smap gives the exponent and the classification of Rogers, Johnson &
// Munch (2022), from locally weighted linear regressions (the S-map of Sugihara 1994).
package smap

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/work"
	"lyapscope/data"
)

const (
	// Threshold is what the lower bound must exceed, per row, for a series to be classed as chaotic.
	Threshold = 0.01
	// MostLags bounds the rule's search.
	MostLags = 6
	// MostDelay does so too.
	MostDelay = 6
	// MostValues bounds the time, which grows as their square.
	MostValues = 10_000
	// fewestValues is the shortest unbroken stretch that leaves segments to compare.
	fewestValues = 12
)

// Thetas are the degrees of locality that the rule tries. At 0 the model is linear.
var Thetas = []float64{0, 0.1, 0.3, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8}

// Form says what is regressed on what.
type Form int

// The forms. AnyForm is only a request.
const (
	AnyForm    Form = iota
	Difference      // x[t] − x[t−τ] on lagged x
	Growth          // ln(x[t]/x[t−τ]) on lagged x
	LogGrowth       // ln(x[t]/x[t−τ]) on lagged ln x
)

var formNames = []string{AnyForm: "auto", Difference: "fd-ut", Growth: "gr-ut", LogGrowth: "gr-log"}

// String returns the authors' name for the form.
func (f Form) String() string { return formNames[f] }

// MarshalText writes the form that UnmarshalText reads.
func (f Form) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads a form's name.
func (f *Form) UnmarshalText(text []byte) error { return data.ParseName(f, formNames, text) }

// Settings narrow the search. The zero value is the published rule.
type Settings struct {
	Form        Form
	Lags, Delay int
	// Thetas, if not nil, take the place of the rule's.
	Thetas []float64
	// Every keeps the candidates that cannot win too.
	Every    bool
	Jobs     int
	Progress func(done float64)
}

// Check reports the first setting that is out of range, by its flag.
func (s Settings) Check() error {
	const mostLags, mostThetas, mostTheta = 12, 24, 20
	switch {
	case s.Lags < 0 || s.Lags > mostLags:
		return data.Flag("lags").Usagef("--lags must lie between 1 and %d", mostLags)
	case s.Delay < 0 || s.Delay > MostValues:
		return data.Flag("delay").Usagef("--delay must lie between 1 and %d", MostValues)
	case len(s.Thetas) > mostThetas || slices.ContainsFunc(s.Thetas, func(theta float64) bool { return !(theta >= 0 && theta <= mostTheta) }):
		return data.Flag("theta").Usagef("--theta takes up to %d values between 0 and %d", mostThetas, mostTheta)
	}
	return nil
}

// Model is one candidate, with the R² of its leave-one-out forecasts of x itself.
type Model struct {
	Form         Form
	Lags, Delay  int
	Theta, Skill float64
}

// Result is the rule's outcome for one series.
type Result struct {
	// Reason, if not empty, says why there is no exponent.
	Reason string
	// Model is the one selected from Candidates, which may leave out any delay at which none could win.
	Model
	Candidates []Model
	// Scored, if not 0, is the size of the sample of a long series on which candidates were scored.
	Scored int
	// Local has the regression that forecasts each row; nil where a lag is missing.
	Local []*Regression
	// Estimate is the least mean exponent of the segments, per row, and Lower their least one-sided 95% bound.
	Estimate, Lower float64
}

// Chaotic is the rule's classification.
func (r *Result) Chaotic() bool { return r.Lower > Threshold }

// Profiles returns, at the selected form and delay, each θ with the selected lags, and each number of lags with its best θ.
func (r *Result) Profiles() (byTheta, byLags []Model) {
	for _, c := range r.Candidates {
		if c.Form != r.Form || c.Delay != r.Delay {
			continue
		}
		if c.Lags == r.Lags {
			byTheta = append(byTheta, c)
		}
		if last := len(byLags) - 1; last < 0 || byLags[last].Lags != c.Lags {
			byLags = append(byLags, c)
		} else if c.Skill > byLags[last].Skill {
			byLags[last] = c
		}
	}
	return byTheta, byLags
}

// Run applies the rule to one column, whose lags never cross a gap or the edge
// of a run. The only error is the context's.
func Run(ctx context.Context, values []float64, runs []data.Span, s Settings) (*Result, error) {
	r := &Result{Estimate: math.NaN(), Lower: math.NaN()}
	present := data.Present(values)
	longest := slices.Max(append(data.Streaks(values, runs, 1, math.IsNaN), 0))
	switch {
	case len(present) > MostValues:
		r.Reason = fmt.Sprintf("the S-map takes at most %d values, and there are %d: choose a part with --from and --to", MostValues, len(present))
	case longest < fewestValues:
		r.Reason = fmt.Sprintf("the rule needs %d values without a gap, and the longest stretch has %d", fewestValues, longest)
	case floats.Min(present) == floats.Max(present):
		r.Reason = "the series never changes"
	case floats.Min(present) < 0 && s.Form > Difference:
		r.Reason = "a series with negative values has no growth rate: use --form fd-ut"
	}
	if r.Reason != "" {
		return r, nil
	}
	if floats.Min(present) < 0 {
		s.Form = Difference
	}
	x := series{values: rescale(values, present), runs: runs}
	if err := r.search(ctx, x, longest, s); err != nil {
		return nil, err
	}
	if len(r.Candidates) == 0 {
		r.Reason = "too few values have all those lags to fit a regression"
		return r, nil
	}
	r.Model = selected(r.Candidates)
	var err error
	if r.Local, err = x.regressions(ctx, r.Model, s.Jobs); err != nil {
		return nil, err
	}
	if r.Estimate, r.Lower = exponent(r.Local, runs, r.Delay); math.IsNaN(r.Lower) {
		r.Reason = "no unbroken stretch is long enough to multiply its Jacobians"
	}
	return r, nil
}

// rescale lifts any zeros, by 1 for whole numbers and else by the least positive value, and divides by the SD.
func rescale(values, present []float64) []float64 {
	shift := 0.0
	if floats.Min(present) == 0 {
		shift = 1
		if !data.Whole(present) {
			shift = slices.Min(slices.DeleteFunc(slices.Clone(present), func(x float64) bool { return x == 0 }))
		}
	}
	// Dividing by the largest first keeps the squares from overflowing.
	largest := floats.Norm(present, math.Inf(1))
	floats.Scale(1/largest, present)
	sd := largest * stat.StdDev(present, nil)
	scaled := slices.Clone(values)
	floats.AddConst(shift, scaled)
	floats.Scale(1/sd, scaled)
	return scaled
}

type embedding struct {
	lags, delay int
	forms       []Form
}

// search scores each embedding with E² ≤ n and Eτ ≤ n/5, for the longest unbroken stretch n.
func (r *Result) search(ctx context.Context, x series, longest int, s Settings) error {
	// Forms that share their predictors share their weights too.
	groups := [][]Form{{Difference, Growth}, {LogGrowth}}
	if s.Form != AnyForm {
		groups = [][]Form{{s.Form}}
	}
	thetas := slices.Sorted(slices.Values(s.Thetas))
	if thetas == nil {
		thetas = Thetas
	}
	const mostPairs = 1 << 21
	n := len(data.Present(x.values))
	if n*n > mostPairs {
		r.Scored = mostPairs / n
	}
	// Ties go to the least delay, so a longer one must round to a greater R² than the best so far. It is given up once it cannot.
	nothing := slices.Repeat([]float64{math.Inf(-1)}, len(formNames))
	needed := slices.Clone(nothing)
	for delay := cmp.Or(s.Delay, 1); delay <= cmp.Or(s.Delay, MostDelay); delay++ {
		var embeddings []embedding
		for lags := cmp.Or(s.Lags, 1); lags <= cmp.Or(s.Lags, MostLags); lags++ {
			if (s.Lags > 0 || lags*lags <= longest) && (s.Lags+s.Delay > 0 || 5*lags*delay <= longest) {
				for _, forms := range groups {
					embeddings = append(embeddings, embedding{lags, delay, forms})
				}
			}
		}
		score := func(needed []float64) ([]Model, error) {
			scored := make([][]Model, len(embeddings))
			err := work.Each(ctx, s.Jobs, len(embeddings), func(i int) { scored[i] = x.score(ctx, embeddings[i], thetas, r.Scored, needed) })
			return slices.Concat(scored...), err
		}
		var models []Model
		var err error
		whole := s.Every || len(r.Candidates) == 0
		if !whole {
			models, err = score(needed)
		}
		// If this delay may win, its profiles must be whole.
		if whole || len(models) > 0 {
			models, err = score(nothing)
		}
		if err != nil {
			return err
		}
		for _, m := range models {
			needed[m.Form] = max(needed[m.Form], (math.Round(100*m.Skill)+0.5)/100)
		}
		if r.Candidates = append(r.Candidates, models...); s.Progress != nil {
			s.Progress(min(1, float64(delay)/MostDelay))
		}
	}
	return nil
}

// selected takes each form's best R², to two places, with ties to the least τ, θ and E; and then the best form.
func selected(candidates []Model) Model {
	ranked := slices.SortedFunc(slices.Values(candidates), func(a, b Model) int {
		return cmp.Or(cmp.Compare(a.Form, b.Form), cmp.Compare(math.Round(100*b.Skill), math.Round(100*a.Skill)),
			a.Delay-b.Delay, cmp.Compare(a.Theta, b.Theta), a.Lags-b.Lags)
	})
	bests := slices.CompactFunc(ranked, func(a, b Model) bool { return a.Form == b.Form })
	return slices.MaxFunc(bests, func(a, b Model) int { return cmp.Compare(a.Skill, b.Skill) })
}
