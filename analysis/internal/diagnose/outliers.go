package diagnose

import (
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/threshold"
	"lyapscope/analysis/lyapunov"
	"lyapscope/data"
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
	// A run of up to two values may be wild. later has the errors one and two steps after.
	later := [][]float64{d.ForecastErrors(f, 2), d.ForecastErrors(f, 3)}
	spoilt, others := -1, 0
	for row, e := range one {
		// A wild value also spoils the forecasts that it is an input to.
		if row <= spoilt || !(e > limit*0.7) {
			continue
		}
		usual := func(k int) bool { return later[k][row] < min(max(ordinary*typical(later[k]), e/20), e/3) }
		switch spoilt = row + d.Lags; {
		case e > limit && usual(0):
			rows = append(rows, d.Starts[row]+d.Delay)
		case e > limit && later[0][row] > 0.8*e && usual(1):
			rows, spoilt = append(rows, d.Starts[row]+d.Delay, d.Starts[row]+2*d.Delay), spoilt+1
		default:
			others++
		}
		if others > len(one)/50 {
			return nil
		}
	}
	if len(rows) > max(2, len(one)/50) || 2*others > len(rows) {
		return nil
	}
	slices.Sort(rows)
	return rows
}

// WildEnds returns the first and the last row, if a value there lies further from all the others than those span.
// One has no forecast and the other no sequel, so AdditiveOutliers cannot judge them.
func WildEnds(columns []data.Column) (rows []int) {
	last := len(columns[0].Values) - 1
	for _, row := range []int{0, last} {
		if last >= threshold.FewestPoints && slices.ContainsFunc(columns, func(c data.Column) bool {
			rest := data.Present(c.Values[1:last])
			if len(rest) == 0 {
				return false
			}
			low, high := slices.Min(rest), slices.Max(rest)
			return high > low && max(c.Values[row]-high, low-c.Values[row]) > threshold.OutlierGap*(high-low)
		}) {
			rows = append(rows, row)
		}
	}
	return rows
}
