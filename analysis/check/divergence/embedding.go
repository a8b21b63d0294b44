package divergence

import (
	"math"
	"math/bits"
	"slices"

	"lyapscope/analysis/curve"
	"lyapscope/analysis/internal/stats"
	"lyapscope/data"
)

const (
	// A sampled flow keeps more than this much of its correlation from row to row.
	smoothCorrelation = 0.4
	// delayCorrelation is what is left of it after one delay.
	delayCorrelation = 0.6
	// mostUnfolding is the most lags at which false neighbours are counted.
	mostUnfolding = 6
)

// autocorrelationOf is the mean of the columns', up to half the longest run.
func autocorrelationOf(s curve.Series) []float64 {
	lags := s.Longest()/2 + 1
	sums, pairs := make([]float64, lags), make([]float64, lags)
	for _, run := range s.Runs {
		size := 1 << bits.Len(uint(2*(run.End-run.Start)))
		addProducts := func(dst, x []float64) {
			for lag, sum := range stats.LagProducts(x)[:min(lags, run.End-run.Start)] {
				dst[lag] += sum / float64(size)
			}
		}
		for _, column := range s.Columns {
			values, present := make([]float64, size), make([]float64, size)
			for t, x := range column[run.Start:run.End] {
				if !math.IsNaN(x) {
					values[t], present[t] = x, 1
				}
			}
			addProducts(sums, values)
			addProducts(pairs, present)
		}
	}
	for lag := range sums {
		sums[lag] /= max(pairs[lag], 1)
	}
	return sums
}

// delayOf is the first lag, up to a limit, at which the autocorrelation has fallen to delayCorrelation.
// On known flows that gives better exponents than the first minimum of the mutual information.
func delayOf(autocorrelation []float64, most int) int {
	delay := 1
	for delay < min(most, len(autocorrelation)-1) && autocorrelation[delay] > delayCorrelation {
		delay++
	}
	return delay
}

// cycleOf is the length of a cycle in rows: the first peak of the autocorrelation that is nearly
// as high as any, if that is high, and otherwise the mean time between rises through the mean.
func cycleOf(s curve.Series, autocorrelation []float64) float64 {
	const high, nearly = 0.5, 0.9
	if trough := slices.IndexFunc(autocorrelation, func(r float64) bool { return r < 0 }); trough > 0 {
		// A cycle comes several times, and later peaks rest on few pairs.
		r := autocorrelation[:max(trough+1, len(autocorrelation)/2)]
		highest := slices.Max(r[trough:])
		for lag := trough; lag < len(r)-1 && highest >= high; lag++ {
			if r[lag] >= nearly*highest && r[lag] > r[lag+1] && r[lag] >= r[lag-1] {
				return float64(lag) + (r[lag+1]-r[lag-1])/(2*(2*r[lag]-r[lag-1]-r[lag+1]))
			}
		}
	}
	// The margin keeps noise from counting as a crossing.
	const margin = 0.25
	rows, rises := 0.0, 0.0
	for _, run := range s.Runs {
		low := false
		for _, x := range s.Columns[0][run.Start:run.End] {
			if !math.IsNaN(x) {
				rows++
			}
			if x < -margin {
				low = true
			} else if x > margin && low {
				low, rises = false, rises+1
			}
		}
	}
	return rows / max(rises, 1)
}

// lagsFor takes the fewest lags that leave hardly more false neighbours than any do, and adds spare
// coordinates: one for a map, and for a flow four, so that its vectors span about a cycle.
// Beyond seven coordinates, neighbours are too far apart to leave a straight stretch.
func lagsFor(falseShares []float64, columns int, smooth bool) int {
	const few, spare, mostCoordinates = 0.05, 4, 7
	least := slices.Min(append(data.Present(falseShares), 1))
	lags := 1 + max(0, slices.IndexFunc(falseShares, func(share float64) bool { return share <= least+few }))
	if !smooth {
		return max(1, min(lags+1, mostCoordinates/columns))
	}
	return min(lags+spare, mostCoordinates)
}
