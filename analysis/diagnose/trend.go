package diagnose

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/internal/stats"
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
