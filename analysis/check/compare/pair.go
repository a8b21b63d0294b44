package compare

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/interval"
)

// Pair is the difference A − B.
type Pair struct {
	A, B       *Series
	Difference Intervals
	// Refusal says why nothing is subtracted, LocalRefusal why the local
	// exponents are not, and StateRefusal why there are no Bins. Each implies
	// those after it, and is empty if there is no such reason.
	Refusal, LocalRefusal, StateRefusal string
	// Bins divide the state, lowest first.
	Bins []Bin
	// Notes qualify the differences.
	Notes []string
}

func newPair(a, b *Series, level float64, rng *rand.Rand) Pair {
	p := Pair{A: a, B: b, Difference: noIntervals()}
	if p.Refusal = p.whyNot(); p.Refusal != "" {
		p.LocalRefusal, p.StateRefusal = p.Refusal, p.Refusal
		return p
	}
	p.Difference[Exponent] = p.difference(Exponent, level, rng)
	// Unlike Equal, Compare takes two gaps as the same.
	if slices.Compare(a.Result.Data.Series.State[0].Values, b.Result.Data.Series.State[0].Values) == 0 {
		p.Notes = append(p.Notes, "these are the same data, but the intervals treat them as independent, and so are likely too wide")
	}
	if p.LocalRefusal = p.whyNotLocal(); p.LocalRefusal != "" {
		p.StateRefusal = p.LocalRefusal
		return p
	}
	if a.Result.Best.Lags != b.Result.Best.Lags || a.Horizon != b.Horizon {
		p.Notes = append(p.Notes, "the models differ in their lags or step, which itself moves local exponents at short horizons; --lags fixes the lags")
	}
	for _, q := range Quantities[Q10:] {
		p.Difference[q] = p.difference(q, level, rng)
	}
	if a.profile == nil || b.profile == nil {
		p.StateRefusal = fmt.Sprintf("this needs calibrated intervals and at least %d local exponents in each series", fewestWindows)
		return p
	}
	p.Bins = contrast(a.profile, b.profile, level)
	return p
}

func (p Pair) whyNot() string {
	for _, s := range []*Series{p.A, p.B} {
		if math.IsNaN(s.Intervals[Exponent].Estimate) {
			return s.Letter + " cannot be assessed"
		}
	}
	if p.A.Unit != p.B.Unit {
		return fmt.Sprintf("%s is per %s and %s per %s, and their clocks do not relate the two; give both a --dt in one unit",
			p.A.Letter, p.A.Unit, p.B.Letter, p.B.Unit)
	}
	// A series with no times counts its rows.
	a, b := cmp.Or(p.A.Result.Data.Series.Clock.Step, 1), cmp.Or(p.B.Result.Data.Series.Clock.Step, 1)
	if perRow(p.A.Unit) && math.Abs(a-b) > 1e-6*a {
		return fmt.Sprintf("both are per row, but the rows of %s are %.3g apart and those of %s %.3g; give both a --dt in one unit", p.A.Letter, a, p.B.Letter, b)
	}
	return ""
}

// spanTolerance lets 52 weeks pass for a year.
const spanTolerance = 0.02

func (p Pair) whyNotLocal() string {
	a, b := p.A, p.B
	for _, s := range []*Series{a, b} {
		if s.Local == nil {
			return s.Letter + " has no local exponents"
		}
	}
	switch {
	case math.Abs(a.Span-b.Span) > spanTolerance*a.Span:
		return fmt.Sprintf("the horizon of %s is %.3g and that of %s %.3g (unit: %s); match them with --horizon, --delay or --aggregate", a.Letter, a.Span, b.Letter, b.Span, a.Unit)
	case a.Result.Data.Source.LagsInNorm != b.Result.Data.Source.LagsInNorm && max(a.Result.Best.Lags, b.Result.Best.Lags) > 1:
		return "one run was saved by a release whose local exponents counted the lags too; fit it again"
	case a.state() != b.state():
		return fmt.Sprintf("the state of %s is %s, and that of %s is %s", a.Letter, a.state(), b.Letter, b.state())
	case a.Result.Data.Transform != b.Result.Data.Transform:
		return fmt.Sprintf("they depend on the scale, and %s has the transform %s but %s has %s; give both one --transform",
			a.Letter, a.Result.Data.Transform, b.Letter, b.Result.Data.Transform)
	}
	return ""
}

// difference subtracts independent draws of two calibrated series. Otherwise
// its limits are the extremes that the two intervals allow.
func (p Pair) difference(q Quantity, level float64, rng *rand.Rand) interval.Interval {
	a, b := p.A.Intervals[q], p.B.Intervals[q]
	d := interval.Interval{Estimate: a.Estimate - b.Estimate, Lower: a.Lower - b.Upper, Upper: a.Upper - b.Lower}
	if math.IsNaN(d.Estimate) {
		return interval.Point(d.Estimate)
	}
	ca, cb := p.A.Result.Finding.Calibration, p.B.Result.Finding.Calibration
	if ca == nil || cb == nil {
		return d
	}
	pick := func(s *Series, c *analysis.Calibration) float64 { return s.drawn(c.Draws[rng.IntN(len(c.Draws))], q) }
	values := make([]float64, 10_000)
	for i := range values {
		values[i] = pick(p.A, ca) - pick(p.B, cb)
	}
	central := interval.Central(level)(d.Estimate, values)
	d.Lower, d.Upper = min(d.Estimate, central.Lower), max(d.Estimate, central.Upper)
	return d
}
