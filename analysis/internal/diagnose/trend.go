package diagnose

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/internal/stats"
	"lyapscope/analysis/internal/threshold"
	"lyapscope/data"
)

// Trend measures drift by Spearman's correlation with time.
type Trend struct {
	// Level is for the values, and Swing for their distance from the median.
	Level, Swing float64
}

// trendPoints bounds the work: a drift shows as well in a sample.
const trendPoints = 5000

// Drift returns the trend of x, whose rows have the times given by tick.
func Drift(x []float64, tick func(row int) int) Trend {
	var times, values []float64
	// An odd stride does not lock on to the commonest cycles.
	for row := 0; row < len(x); row += len(x)/trendPoints | 1 {
		if !math.IsNaN(x[row]) {
			times, values = append(times, float64(tick(row))), append(values, x[row])
		}
	}
	if len(values) < 3 {
		return Trend{}
	}
	times = stats.Ranks(times)
	level := stat.Correlation(times, stats.Ranks(values), nil)
	median := slices.Sorted(slices.Values(values))[len(values)/2]
	for i, v := range values {
		values[i] = math.Abs(v - median)
	}
	return Trend{level, stat.Correlation(times, stats.Ranks(values), nil)}
}

// Transient returns the number of leading rows, up to a sixth of all, that lie outside
// the range of the rest and hold over half of the squares about its mean; or 0.
func Transient(x []float64) int {
	early := int(threshold.TransientSpan * float64(len(x)))
	settled := data.Present(x[early:])
	if len(settled) < 2 {
		return 0
	}
	mean, variance := stat.PopMeanVariance(settled, nil)
	low, high, squares, rows := slices.Min(settled), slices.Max(settled), 0.0, 0
	for t, v := range x[:early] {
		if margin := threshold.TransientMargin * (high - low); v < low-margin || v > high+margin {
			squares, rows = squares+(v-mean)*(v-mean), t+1
		} else if t >= rows+2 {
			break
		}
	}
	if squares > threshold.TransientShare*variance*float64(len(settled)) {
		return rows
	}
	return 0
}
