// Package against sets the exponents of many series against a property of each: a treatment, or a number such as
// a dose. The unit of every test is the series, never the row.
package against

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"lyapscope/analysis/calibration"
	"lyapscope/analysis/check/prevalence"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
)

// Series is one that has been fitted.
type Series struct {
	// Value is its level, and Subject pairs it with the series of other levels, or is "".
	Name, Value, Subject string
	N                    int
	Exponent             interval.Interval
	Support              float64
	Verdict              verdict.Verdict
	// Floor is the fastest contraction that is told from another, in the exponent's unit.
	Floor float64
}

// Bounded reports whether it has only an upper bound.
func (s Series) Bounded() bool { return s.Exponent.Estimate < s.Floor }

// Level is the series that share a value.
type Level struct {
	Value string
	// Number is the value's, in a sweep.
	Number float64
	Series []Series
	Mean   interval.Interval
	// Spread is the SD of the true exponents, beyond their errors; NaN for one series.
	Spread       float64
	ShareChaotic interval.Interval
}

// Contrast is the mean of level B less that of A.
type Contrast struct {
	A, B       string
	Difference interval.Interval
	P          float64
}

// Onset lies between the nearest values with opposite firm verdicts. The verdict is that at To.
type Onset struct {
	From, To float64
	Verdict  verdict.Verdict
}

// Outcome has the levels in the order of the series, or of their numbers in a Sweep.
type Outcome struct {
	Levels    []Level
	Contrasts []Contrast
	// Sweep says that every value is a number. Slope and P are NaN otherwise.
	Sweep  bool
	Slope  interval.Interval
	P      float64
	Onsets []Onset
	Notes  []string
}

// mostContrasted is the number of levels beyond which pairs of them are too many to read.
const mostContrasted = 12

// Check refuses a design that no fit could make sound. It reads only the names, values and subjects.
func Check(all []Series) error {
	o := arrange(all)
	if len(o.Levels) < 2 {
		return errors.New("every series has the same value, so there is nothing to compare")
	} else if odd := oddValue(all); odd != nil {
		return fmt.Errorf("series %s has the value %s, unlike the others' numbers: correct it, or leave that series out", data.Quote(odd.Name), data.Quote(odd.Value))
	} else if !o.Sweep && len(o.Levels) > mostContrasted {
		return fmt.Errorf("there are %d levels, and at most %d can be contrasted", len(o.Levels), mostContrasted)
	}
	for _, l := range o.Levels {
		if len(l.Series) == 1 && !o.Sweep {
			return fmt.Errorf("level %s has only one series, %s, so its variation is unknown: leave it out, or add more", data.Quote(l.Value), data.Quote(l.Series[0].Name))
		}
		for i, s := range l.Series {
			if j := subjectIn(l.Series[:i], s); j >= 0 {
				return fmt.Errorf("subject %s has two series at level %s: %s and %s", data.Quote(s.Subject), data.Quote(l.Value), data.Quote(l.Series[j].Name), data.Quote(s.Name))
			}
		}
	}
	return nil
}

// oddValue returns the first of a few series whose values are no numbers, or are codes such as -999, among many that are.
func oddValue(all []Series) *Series {
	odd := slices.DeleteFunc(slices.Clone(all), func(s Series) bool {
		_, err := strconv.ParseFloat(s.Value, 64)
		return err == nil && !missingCode.MatchString(s.Value)
	})
	if len(odd) == 0 || 4*len(odd) > len(all) {
		return nil
	}
	return &odd[0]
}

var missingCode = regexp.MustCompile(`^-9{3,}(\.[09]*)?$`)

func subjectIn(all []Series, s Series) int {
	if s.Subject == "" {
		return -1
	}
	return slices.IndexFunc(all, func(other Series) bool { return other.Subject == s.Subject })
}

func arrange(all []Series) *Outcome {
	o, places := &Outcome{Sweep: true, Slope: interval.Point(math.NaN()), P: math.NaN()}, map[string]int{}
	numbers := make([]float64, len(all))
	for i, s := range all {
		var err error
		numbers[i], err = strconv.ParseFloat(s.Value, 64)
		o.Sweep = o.Sweep && err == nil && !math.IsNaN(numbers[i]-numbers[i])
	}
	for i, s := range all {
		key := s.Value
		if o.Sweep {
			key = fmt.Sprint(numbers[i])
		}
		if _, seen := places[key]; !seen {
			places[key], o.Levels = len(o.Levels), append(o.Levels, Level{Value: s.Value, Number: numbers[i]})
		}
		o.Levels[places[key]].Series = append(o.Levels[places[key]].Series, s)
	}
	if o.Sweep {
		slices.SortFunc(o.Levels, func(a, b Level) int { return cmp.Compare(a.Number, b.Number) })
	}
	return o
}

// Compare leaves out, with a note, the series that have no interval.
func Compare(all []Series, level float64) (*Outcome, error) {
	var kept []Series
	var without, bounded []string
	for _, s := range all {
		if math.IsNaN(s.Exponent.Estimate + s.Exponent.Upper) {
			without = append(without, s.Name)
			continue
		}
		if kept = append(kept, s); s.Bounded() {
			bounded = append(bounded, s.Name)
		}
	}
	if err := Check(kept); err != nil && without != nil {
		return nil, fmt.Errorf("without %s, which got no interval, %w", data.List(without), err)
	} else if err != nil {
		return nil, err
	}
	o, m := arrange(kept), method{level}
	if without != nil {
		o.Notes = append(o.Notes, "left out "+data.List(without)+", which got no interval")
	}
	if bounded != nil {
		o.Notes = append(o.Notes, fmt.Sprintf("the exponent of %s has only an upper bound, so it counts as anywhere from there down to %g a step, the fastest rate that can be measured", data.List(bounded), -calibration.Fastest))
	}
	for i, l := range o.Levels {
		mean, supports := m.meanOf(l), data.Map(l.Series, func(s Series) float64 { return s.Support })
		o.Levels[i].Mean, _ = m.test(mean)
		o.Levels[i].Spread, o.Levels[i].ShareChaotic = mean.spread, prevalence.Share(data.Present(supports), level)
	}
	if o.Sweep {
		o.Slope, o.P = m.test(m.slope(o.Levels))
		o.findOnsets()
	}
	if len(o.Levels) <= mostContrasted && !slices.ContainsFunc(o.Levels, func(l Level) bool { return len(l.Series) < 2 }) {
		return o, o.contrast(m)
	}
	return o, nil
}

func (o *Outcome) contrast(m method) error {
	for i, a := range o.Levels {
		for _, b := range o.Levels[i+1:] {
			difference := m.meanOf(b).less(m.meanOf(a))
			if a.Series[0].Subject != "" {
				var pairs []term
				for _, s := range b.Series {
					if j := subjectIn(a.Series, s); j >= 0 {
						pairs = append(pairs, m.term(s).less(m.term(a.Series[j])))
					}
				}
				if len(pairs) < 2 {
					return fmt.Errorf("levels %s and %s have %s in common, and a paired contrast needs 2", data.Quote(a.Value), data.Quote(b.Value), data.Count(len(pairs), "subject"))
				} else if unpaired := len(a.Series) + len(b.Series) - 2*len(pairs); unpaired > 0 {
					o.Notes = append(o.Notes, fmt.Sprintf("the contrast of %s and %s leaves out %s with only one of them", a.Value, b.Value, data.Count(unpaired, "subject")))
				}
				difference = mean(pairs)
			}
			c := Contrast{A: a.Value, B: b.Value}
			c.Difference, c.P = m.test(difference)
			o.Contrasts = append(o.Contrasts, c)
		}
	}
	return nil
}

// findOnsets takes a value as firm if some of its series are, and none the other way.
func (o *Outcome) findOnsets() {
	var last *Onset
	for _, l := range o.Levels {
		has := func(v verdict.Verdict) bool {
			return slices.ContainsFunc(l.Series, func(s Series) bool { return s.Verdict == v })
		}
		if has(verdict.Chaotic) == has(verdict.NotChaotic) {
			continue
		}
		now := Onset{To: l.Number, Verdict: verdict.NotChaotic}
		if has(verdict.Chaotic) {
			now.Verdict = verdict.Chaotic
		}
		if last != nil && last.Verdict != now.Verdict {
			now.From = last.To
			o.Onsets = append(o.Onsets, now)
		}
		last = &now
	}
}
