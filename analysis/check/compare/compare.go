// Package compare sets finished analyses side by side, and puts intervals on
// their differences. It refuses a difference that would have no meaning.
package compare

import (
	"fmt"
	"math"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/verdict"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// MaxSeries bounds a comparison, whose pairs grow as the square.
const MaxSeries = 12

// Entry is a finished analysis and the name it goes by.
type Entry struct {
	Label  string
	Result *analysis.Result
}

// Quantity is something that is compared.
type Quantity int

// The quantities. All but Exponent describe the local exponents.
const (
	Exponent Quantity = iota
	Q10
	Q90
	PositiveFraction
)

// Quantities lists them all.
var Quantities = [...]Quantity{Exponent, Q10, Q90, PositiveFraction}

// Intervals has an interval for each Quantity; NaN where there is none.
type Intervals [len(Quantities)]interval.Interval

func noIntervals() (all Intervals) {
	for q := range all {
		all[q] = interval.Point(math.NaN())
	}
	return all
}

// Comparison is of two or more series at one horizon.
type Comparison struct {
	Series []*Series
	// Pairs has every pair of series once.
	Pairs []Pair
	// Level is that of the differences: the first series' own.
	Level float64
}

// Series is an entry with its exponents in the unit that it shares with others.
type Series struct {
	Entry
	// Letter stands for it in charts and differences.
	Letter string
	// Unit is that of the first series whose clock can be related to its own.
	Unit      string
	Intervals Intervals
	// Horizon is in its own steps, and Span the same in Unit.
	Horizon int
	Span    float64
	// Local has the local exponent of each row; it is nil if there are none.
	Local []float64

	// factor converts its exponents to Unit, and horizon indexes its horizons.
	factor  float64
	horizon int
	profile *profile
}

// New compares from two to MaxSeries entries, at the first one's horizon of
// that index. Each other series uses its horizon that is nearest in time.
func New(entries []Entry, horizon int) *Comparison {
	settings := entries[0].Result.Settings
	c := &Comparison{Level: settings.Level}
	seed := work.Seed(settings.Seed).Named("compare")
	for i, e := range entries {
		s := &Series{Entry: e, Letter: string(rune('A' + i)), Unit: e.Result.Data.Unit, factor: 1}
		s.horizon = min(horizon, len(e.Result.Settings.Horizons)-1)
		for _, earlier := range c.Series {
			if factor, ok := conversion(s.Unit, earlier.Unit); ok {
				s.Unit, s.factor = earlier.Unit, factor
				s.matchSpan(earlier.Span)
				break
			}
		}
		s.measure()
		s.profile = s.profileByState(seed.For(i).Stream())
		c.Series = append(c.Series, s)
	}
	for i, a := range c.Series {
		for _, b := range c.Series[i+1:] {
			c.Pairs = append(c.Pairs, newPair(a, b, c.Level, seed.Named("pair").For(len(c.Pairs)).Stream()))
		}
	}
	return c
}

func (s *Series) span(horizon int) float64 {
	return float64(s.Result.Settings.Horizons[horizon]) * s.Result.Data.StepTime / s.factor
}

func (s *Series) matchSpan(span float64) {
	for h := range s.Result.Settings.Horizons {
		if math.Abs(s.span(h)-span) < math.Abs(s.span(s.horizon)-span) {
			s.horizon = h
		}
	}
}

func (s *Series) measure() {
	r := s.Result
	s.Horizon, s.Span, s.Intervals = r.Settings.Horizons[s.horizon], s.span(s.horizon), noIntervals()
	if r.Finding.Verdict == verdict.CannotAssess || r.Best == nil {
		return
	}
	per := func(i interval.Interval) interval.Interval {
		return interval.Interval{Estimate: i.Estimate * s.factor, Lower: i.Lower * s.factor, Upper: i.Upper * s.factor}
	}
	s.Intervals[Exponent] = per(r.Finding.Exponent)
	if !r.HasLocal() || len(r.Finding.Local) == 0 || r.Best.Local[s.horizon].Count == 0 {
		return
	}
	l := r.Finding.Local[s.horizon]
	s.Intervals[Q10], s.Intervals[Q90], s.Intervals[PositiveFraction] = per(l.Q10), per(l.Q90), l.PositiveFraction
	s.Local = data.Map(r.Best.Local[s.horizon].Values, func(v float64) float64 { return v * s.factor })
}

// drawn picks a quantity from one of the series' draws.
func (s *Series) drawn(f interval.Functionals, q Quantity) float64 {
	l := f.Local[s.horizon]
	return [...]float64{f.Exponent * s.factor, l.Q10 * s.factor, l.Q90 * s.factor, l.PositiveFraction}[q]
}

// state describes what a perturbation is measured in.
func (s *Series) state() string {
	switch p := s.Result.Data; {
	case p.Susceptibles != nil:
		return "cases and susceptibles"
	case len(p.State) > 1:
		return fmt.Sprintf("%d variables", len(p.State))
	}
	return "one variable"
}

var unitSeconds = map[string]float64{
	"year": data.YearSeconds, "quarter": data.YearSeconds / 4, "month": data.YearSeconds / 12,
	"week": 7 * 86400, "day": 86400, "hour": 3600, "minute": 60, "second": 1,
}

// seconds returns the length of a unit such as "quarter" or "2 weeks".
func seconds(unit string) (float64, bool) {
	count, noun := data.SplitUnit(unit)
	length, ok := unitSeconds[strings.TrimSuffix(noun, "s")]
	return count * length, ok
}

func perRow(unit string) bool { return unit == "step" || unit == "row" }

// conversion returns what turns an exponent per one unit into one per another.
func conversion(from, to string) (factor float64, ok bool) {
	if from == to || perRow(from) && perRow(to) {
		return 1, true
	}
	f, okFrom := seconds(from)
	t, okTo := seconds(to)
	return t / f, okFrom && okTo
}
