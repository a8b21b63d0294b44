// Package derive makes the series that is analysed out of the one that was
// measured: its differences, say, or its peaks.
package derive

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/data"
)

// step changes a series, and says how in a phrase that follows "we". Its parameter is 0 unless one was given.
type step func(s data.Series, parameter float64) (data.Series, string, error)

var steps = map[string]step{"differences": differences, "log-returns": logReturns, "detrend": detrend, "angle": angle, "peaks": peaks, "intervals": intervals}

// Names lists the steps.
var Names = []string{"differences", "log-returns", "detrend", "angle", "peaks", "intervals"}

// Recipe is a list of steps, taken in order.
type Recipe []func(data.Series) (data.Series, string, error)

// Parse reads steps with commas between, such as "detrend,peaks:0.5".
func Parse(text string) (r Recipe, _ error) {
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == ',' }) {
		name, number, given := strings.Cut(strings.TrimSpace(word), ":")
		parameter, err := strconv.ParseFloat(number, 64)
		if steps[name] == nil {
			return nil, data.PrepareFlag.Usagef("--prepare takes %s, not %s", data.List(Names), data.Quote(name))
		} else if given && (err != nil || !(parameter > 0 && parameter < 1e100) || slices.Index(Names, name) < slices.Index(Names, "angle")) {
			return nil, data.PrepareFlag.Usagef("--prepare %s: after the colon comes a positive number, and only for angle, peaks or intervals", data.Quote(word))
		}
		if name == "angle" && strings.Count(text, name) > 1 {
			return nil, data.PrepareFlag.Usagef("--prepare takes angle only once: its cosine and sine are no angles")
		}
		r = append(r, func(s data.Series) (data.Series, string, error) { return steps[name](s, parameter) })
	}
	return r, nil
}

// Early counts the leading steps that go before any rows are summed or averaged: the mean of 359° and 1° is not 180°.
func Early(text string) int {
	if strings.HasPrefix(strings.TrimLeft(text, ", "), "angle") {
		return 1
	}
	return 0
}

// Apply takes the steps, and records each in the series.
func (r Recipe) Apply(s data.Series) (data.Series, error) {
	for _, step := range r {
		var said string
		var err error
		if s, said, err = step(s); err != nil {
			return s, err
		}
		s.Prepared, s.Notes = append(slices.Clip(s.Prepared), said), append(slices.Clip(s.Notes), said)
	}
	return s, nil
}

// eachRun replaces every state column by a function of its runs, under a new name. Its rounding
// errors are in proportion to the size of the old values.
func eachRun(s data.Series, name string, size func([]float64) float64, change func(dst, x []float64)) data.Series {
	s.State = slices.Clone(s.State)
	for c, column := range s.State {
		s.State[c] = data.Column{Name: fmt.Sprintf(name, column.Name), Values: make([]float64, s.Len())}
		for _, run := range s.Runs() {
			change(s.State[c].Values[run.Start:run.End], column.Values[run.Start:run.End])
		}
		withoutRounding(s.State[c].Values, size(data.Present(column.Values)))
	}
	return s
}

// withoutRounding makes values equal if they differ only by rounding, as the steps of a straight line do.
func withoutRounding(values []float64, size float64) {
	if present := data.Present(values); len(present) > 0 && slices.Max(present)-slices.Min(present) <= 1e-13*size {
		for t, x := range values {
			if !math.IsNaN(x) {
				values[t] = present[0]
			}
		}
	}
}

func largest(x []float64) float64 { return floats.Norm(x, math.Inf(1)) }

// successive compares each value with the one before. The first has none, and keeps its row as a gap.
func successive(compare func(now, before float64) float64) func(dst, x []float64) {
	return func(dst, x []float64) {
		before := math.NaN()
		for t, now := range x {
			dst[t], before = compare(now, before), now
		}
	}
}

func differences(s data.Series, _ float64) (data.Series, string, error) {
	return eachRun(s, "change in %s", largest, successive(func(now, before float64) float64 { return now - before })), "took first differences", nil
}

func logReturns(s data.Series, _ float64) (data.Series, string, error) {
	for _, column := range s.State {
		if t := slices.IndexFunc(column.Values, func(x float64) bool { return x <= 0 }); t >= 0 {
			return s, "", data.PrepareFlag.Errorf("log returns need positive values, but %s is %g at %s: use --prepare differences",
				data.Quote(column.Name), column.Values[t], s.Clock.Label(s.Tick(t)))
		}
	}
	return eachRun(s, "log return of %s", func([]float64) float64 { return 10 }, successive(func(now, before float64) float64 { return math.Log(now) - math.Log(before) })),
		"took log returns, the logarithm of each value over the one before", nil
}

func detrend(s data.Series, _ float64) (data.Series, string, error) {
	return eachRun(s, "detrended %s", largest, func(dst, x []float64) {
		var times []float64
		for t, v := range x {
			if !math.IsNaN(v) {
				times = append(times, float64(t))
			}
		}
		intercept, slope := stat.LinearRegression(times, data.Present(x), nil, false)
		for t, v := range x {
			dst[t] = v - intercept - slope*float64(t)
		}
	}), "subtracted a straight line, fitted by least squares", nil
}

// angle puts each column on a circle, where it has no jump. Unless a full turn is given, it is the
// least of 1, 2π and 360 that holds the values. One that is too long only leaves the circle open.
func angle(s data.Series, turn float64) (data.Series, string, error) {
	var state []data.Column
	var turns []string
	for _, column := range s.State {
		own, present := turn, data.Present(column.Values)
		for _, usual := range []float64{1, 2 * math.Pi, 360} {
			if own == 0 && (len(present) == 0 || slices.Max(present)-slices.Min(present) <= 1.02*usual) {
				own = usual
			}
		}
		if own == 0 {
			return s, "", data.PrepareFlag.Errorf("%s spans more than 360, so give its full turn, as in --prepare angle:400", data.Quote(column.Name))
		}
		cos, sin := make([]float64, s.Len()), make([]float64, s.Len())
		for t, x := range column.Values {
			sin[t], cos[t] = math.Sincos(2 * math.Pi * x / own)
		}
		state = append(state, data.Column{Name: "cos " + column.Name, Values: cos}, data.Column{Name: "sin " + column.Name, Values: sin})
		turns = append(turns, fmt.Sprintf("%.4g", own))
	}
	s.State = state
	return s, "took the cosine and sine of each angle, with a full turn of " + strings.Join(slices.Compact(turns), " and "), nil
}
