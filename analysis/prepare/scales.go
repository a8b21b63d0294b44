package prepare

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/internal/diagnose"
	"lyapscope/analysis/internal/threshold"
	"lyapscope/analysis/lyapunov"
	"lyapscope/data"
)

// candidateScales lists the scales to search on, each with an entry for every column. Amounts that count
// from zero, and range widely enough for it to matter, get the logarithm and the root. Other values get
// a logarithm from a fitted origin if that suits them, so that no change of unit or sign loses it.
func candidateScales(columns []data.Column, runs []data.Span, s Options) (all [][]data.Scale, err error) {
	if s.Transform != data.Auto {
		scales, err := scalesOf(columns, s.Transform, false)
		return [][]data.Scale{scales}, err
	}
	identity, _ := scalesOf(columns, data.Identity, false)
	all = append(all, identity)
	for _, mirrored := range []bool{false, true} {
		if (s.AnyOrigin || !mirrored) && amounts(flipped(columns, mirrored)) {
			// Amounts have both.
			logs, _ := scalesOf(columns, data.Log, mirrored)
			roots, _ := scalesOf(columns, data.Sqrt, mirrored)
			return append(all, logs, roots), nil
		}
	}
	if !s.AnyOrigin {
		return all, nil
	}
	fitted, gain := make([]data.Scale, len(columns)), 0.0
	for c, column := range columns {
		var own float64
		fitted[c], own = fittedLog(column.Values, runs)
		if gain += own; own > 0 && bent(fitted[c], column.Values) {
			return all, nil
		}
	}
	// By Akaike's criterion, the origin must pay for itself.
	if gain > float64(len(columns)) {
		all = append(all, fitted)
	}
	return all, nil
}

// bent reports whether a logarithm leaves a value far from the rest. It was then fitted to that value, and would hide it from the screening.
func bent(s data.Scale, x []float64) bool {
	return diagnose.Outlier(s.Apply(x), threshold.OutlierGap) >= 0
}

func flipped(columns []data.Column, mirrored bool) []data.Column {
	if !mirrored {
		return columns
	}
	columns = slices.Clone(columns)
	for c, column := range columns {
		columns[c].Values = floats.ScaleTo(make([]float64, len(column.Values)), -1, column.Values)
	}
	return columns
}

func scalesOf(columns []data.Column, transform data.Transform, mirrored bool) (scales []data.Scale, err error) {
	for _, column := range flipped(columns, mirrored) {
		scale, err := transform.For(column)
		if err != nil {
			return nil, err
		}
		scale.Mirrored = mirrored
		scales = append(scales, scale)
	}
	return scales, nil
}

// amounts reports whether no value is negative, and the greatest of some column is over 1.5 times its least.
func amounts(columns []data.Column) (wide bool) {
	for _, c := range columns {
		low, high := math.Inf(1), 0.0
		for _, x := range c.Values {
			if !math.IsNaN(x) {
				low, high = min(low, x), max(high, x)
			}
		}
		if low < 0 {
			return false
		}
		wide = wide || high > 1.5*low
	}
	return wide
}

// fittedLog puts the origin beyond the short tail of x, where an AR(1) of the logarithms is likeliest, and returns
// the gain in log likelihood over x itself. The likelihood has no bound as the origin nears the extreme value,
// so it keeps as far from that as the next value does. Beyond an SD, the logarithm hardly bends.
func fittedLog(x []float64, runs []data.Span) (best data.Scale, gain float64) {
	const mostPairs = 4096
	var from, to []float64
	for _, run := range runs {
		for t := run.Start + 1; t < run.End; t += 1 + len(x)/mostPairs {
			if !math.IsNaN(x[t-1] + x[t]) {
				from, to = append(from, x[t-1]), append(to, x[t])
			}
		}
	}
	mirrored := len(to) > 2 && stat.Skew(to, nil) < 0
	values := slices.Compact(lyapunov.Sorted(flipped([]data.Column{{Values: x}}, mirrored)[0].Values))
	if gain = math.Inf(-1); len(to) < 3 || len(values) < 3 {
		return best, gain
	}
	likelihood := func(s data.Scale) (sum float64) {
		a, b := s.Apply(from), s.Apply(to)
		for _, v := range to {
			sum += s.LogSlope(v)
		}
		return sum - float64(len(b))/2*math.Log(stat.Variance(b, nil)*(1-math.Pow(stat.Correlation(a, b, nil), 2)))
	}
	plain, sd := likelihood(data.Scale{}), stat.StdDev(to, nil)
	// Values that span many orders of magnitude need an origin nearer than a thousandth of an SD.
	for halvings, rising := 0.0, true; halvings <= 10 || rising && !bent(best, x); halvings += 0.5 {
		gap := max(sd/math.Exp2(halvings), values[1]-values[0])
		s := data.Scale{Transform: data.Log, Shift: gap - values[0], Mirrored: mirrored}
		own := likelihood(s) - plain
		if rising = own > gain; rising {
			best, gain = s, own
		}
	}
	return best, gain
}
