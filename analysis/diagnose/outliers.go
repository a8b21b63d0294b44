package diagnose

import (
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/lyapunov"
)

// AdditiveOutliers returns the rows of a few values that are far from their forecast
// and leave no trace: the next value is forecast as usual from before them (Fox 1972).
// A shock to the system itself would carry over. It returns nil if there are more
// than 2% of such values, or many other large errors beside them: then they are the
// noise's own tail, or spikes that the model misses.
func AdditiveOutliers(d *embed.Design, f embed.Map) (rows []int) {
	// Errors are set against their 90th percentile, which is 1.64 SD for normal ones.
	const wild, ordinary = 5, 2
	typical := func(errors []float64) float64 { return lyapunov.Quantile(lyapunov.Sorted(errors), 0.9) }
	one := d.ForecastErrors(f, 1)
	sorted := lyapunov.Sorted(d.Samples[0].Targets())
	limit := max(wild*typical(one), (lyapunov.Quantile(sorted, 0.9)-lyapunov.Quantile(sorted, 0.1))/4)
	if !(slices.Max(one) > limit) {
		return nil
	}
	two := d.ForecastErrors(f, 2)
	usual, spoilt, others := ordinary*typical(two), -1, 0
	for row, e := range one {
		// A wild value also spoils the forecasts that it is an input to.
		if row > spoilt && e > limit*0.7 {
			if spoilt = row + d.Lags; e > limit && two[row] < min(max(usual, e/20), e/3) {
				rows = append(rows, d.Starts[row]+d.Delay)
			} else {
				others++
			}
		}
	}
	if len(rows) > max(1, len(one)/50) || 2*others > len(rows) {
		return nil
	}
	slices.Sort(rows)
	return rows
}
