// Package diagnose recognises series on which an exponent would mislead: stuck
// instruments, exact cycles, trends, hidden seasons, oversampled flows,
// interpolated rows, outliers and jumps.
// NaN marks a missing value throughout.
package diagnose

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/internal/threshold"
	"lyapscope/analysis/lyapunov"
	"lyapscope/data"
)

// Distinct counts the different values, up to a limit.
func Distinct(x []float64, limit int) int {
	var seen []float64
	for _, v := range x {
		if len(seen) < limit && !math.IsNaN(v) && !slices.Contains(seen, v) {
			seen = append(seen, v)
		}
	}
	return len(seen)
}

// Levels returns the number of tight clusters, up to 8, in which nearly all of x
// lies, and the share of its variance within them. It returns 0 if there are none such.
func Levels(x []float64) (count int, within float64) {
	const fewestMembers = 3
	sorted := lyapunov.Sorted(x)
	n, gap, strays := len(sorted), (sorted[len(sorted)-1]-sorted[0])/25, 0
	for start, end := 0, 0; start < n; start = end {
		for end = start + 1; end < n && sorted[end]-sorted[end-1] < gap; {
			end++
		}
		if count++; end-start < fewestMembers {
			count, strays = count-1, strays+end-start
		}
		within += stat.PopVariance(sorted[start:end], nil) * float64(end-start) / float64(n)
	}
	if within /= stat.PopVariance(sorted, nil); count > threshold.MostLevels || 20*strays > n || within > threshold.WithinLevels {
		return 0, 0
	}
	return count, within
}

// Stuck returns the stretches of one repeated value that are far too long for
// the way the rest of the series repeats itself. A run of zeros is an ordinary
// absence, unless it fills a fifth of the series.
func Stuck(x []float64) []data.Span {
	const shortest = threshold.StuckRun
	var long []data.Span
	runs, repeated := 0.0, 0.0
	for start, end := 0, 0; start < len(x); start = end {
		for end = start + 1; end < len(x) && x[end] == x[start]; {
			end++
		}
		switch {
		case math.IsNaN(x[start]):
			continue
		case end-start >= shortest && (x[start] != 0 || 5*(end-start) >= len(x)):
			long = append(long, data.Span{Start: start, End: end})
		}
		// Ordinary runs are taken as geometric. The cap keeps a stuck one from excusing itself.
		runs, repeated = runs+1, repeated+float64(min(end-start, shortest)-1)
	}
	// Some values repeat more readily than the average one, hence the root.
	again := math.Sqrt((repeated + 1) / (runs + repeated + 2))
	return slices.DeleteFunc(long, func(s data.Span) bool { return runs*math.Pow(again, float64(s.End-s.Start-1)) > threshold.StuckChance })
}

// ExactCycle returns the least period, up to 1,000 rows, with which the last
// half of every column repeats to within a millionth of its interdecile range, or 0.
func ExactCycle(columns []data.Column) int {
	n := len(columns[0].Values)
	tolerances := make([]float64, len(columns))
	for c, column := range columns {
		// One wild value must not make all the rest look alike.
		sorted := lyapunov.Sorted(column.Values)
		tolerances[c] = threshold.ExactCycle*lyapunov.Quantile(sorted, 0.9) - threshold.ExactCycle*lyapunov.Quantile(sorted, 0.1)
	}
	repeats := func(period int) bool {
		compared := 0
		for c, column := range columns {
			for t := n - 1; t >= n/2; t-- {
				gap := math.Abs(column.Values[t] - column.Values[t-period])
				if gap > tolerances[c] {
					return false
				} else if !math.IsNaN(gap) {
					compared++
				}
			}
		}
		return compared >= len(columns)*max(8, period)
	}
	for period := 1; period <= min(n/3, 1000); period++ {
		if repeats(period) {
			return period
		}
	}
	return 0
}

// Passages returns the times at which x rises through a level, having been below a floor.
func Passages(x []float64, run data.Span, floor, level float64) (times []float64) {
	armed, last := false, 0
	for t := run.Start; t < run.End; t++ {
		if math.IsNaN(x[t]) {
			continue
		}
		if armed && x[t] >= level {
			times, armed = append(times, float64(last)+float64(t-last)*(level-x[last])/(x[t]-x[last])), false
		}
		armed, last = armed || x[t] < floor, t
	}
	return times
}
