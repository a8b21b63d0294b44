package dimension

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/lyapunov"
	"lyapscope/data"
)

const (
	// fewestReturns is how many times its own memory a series must last.
	fewestReturns = 50
	// roundingMargin is the least distance that is fitted, in rounding steps.
	roundingMargin = 3
)

// standardise returns the columns with mean 0 and variance 1, or nil if one is
// constant, and the number of complete rows.
func standardise(columns [][]float64) (standard [][]float64, n int) {
	for t := range columns[0] {
		if !slices.ContainsFunc(columns, func(x []float64) bool { return math.IsNaN(x[t]) }) {
			n++
		}
	}
	for _, x := range columns {
		values := data.Present(x)
		if n == 0 || slices.Min(values) == slices.Max(values) {
			return nil, n
		}
		mean, sd := stat.MeanStdDev(values, nil)
		standard = append(standard, data.Map(x, func(v float64) float64 { return (v - mean) / sd }))
	}
	return standard, n
}

// covariance returns the mean of x[t] y[t−lag] within runs.
func covariance(x, y []float64, runs []data.Span, lag int) float64 {
	sum, count := 0.0, 0.0
	for _, run := range runs {
		for t := run.Start + lag; t < run.End; t++ {
			if product := x[t] * y[t-lag]; !math.IsNaN(product) {
				sum, count = sum+product, count+1
			}
		}
	}
	return sum / max(count, 1)
}

// timeScales returns the delay, the longest lag over which every column keeps
// 75% of its correlation, and the memory, the lag by which all have fallen to 1/e.
func timeScales(columns [][]float64, runs []data.Span, n int) (delay, memory int) {
	falls := func(x []float64, to float64) int {
		lag := 1
		for lag <= n/fewestReturns && covariance(x, x, runs, lag) > to {
			lag += 1 + lag/32
		}
		return lag
	}
	delay = n
	for _, x := range columns {
		delay, memory = min(delay, falls(x, 0.75)-1), max(memory, falls(x, 1/math.E))
	}
	return max(delay, 1), memory
}

// roundingStep returns the coarsest step to which a column is rounded, or 0 if
// values hardly ever tie. A transform makes the steps uneven, so it takes the
// upper quartile of the gap from each value to the next different one.
func roundingStep(columns [][]float64) (step float64) {
	for _, x := range columns {
		sorted := lyapunov.Sorted(x)
		var gaps []float64
		distinct := 1
		for t := 1; t < len(sorted); t++ {
			if gap := sorted[t] - sorted[t-1]; gap > 0 {
				for distinct++; len(gaps) < t; {
					gaps = append(gaps, gap)
				}
			}
		}
		if 10*distinct < 9*len(sorted) {
			slices.Sort(gaps)
			step = max(step, stat.Quantile(0.75, stat.Empirical, gaps, nil))
		}
	}
	return step
}

// gaussianMargin is the factor by which linear noise must be steeper than a plateau.
const gaussianMargin = 1.25

// gaussianSlope returns the slope at r of the correlation sum of a Gaussian
// process with the series' covariances. A lightly damped oscillation fills a
// thin disc, and so has a plateau at 2 that owes nothing to an attractor.
// If v are the variances of a difference along the principal axes, the
// saddlepoint t solves Σ v/(1 + tv) = r², and the slope is about t r².
func (e embedded) gaussianSlope(lags int, r float64) float64 {
	d := len(e.columns)
	covariances := mat.NewSymDense(lags*d, nil)
	for i := range lags * d {
		for j := i; j < lags*d; j++ {
			covariances.SetSym(i, j, 2*covariance(e.columns[i%d], e.columns[j%d], e.Runs, (j/d-i/d)*e.Delay))
		}
	}
	var axes mat.EigenSym
	if !axes.Factorize(covariances, false) {
		return 0
	}
	variances := axes.Values(nil)
	// Iterating slope = Σ tv/(1 + tv) from above converges on the positive root.
	slope := float64(len(variances))
	for range 100 {
		t := slope / (r * r)
		slope = 0
		for _, v := range variances {
			slope += 1 - 1/(1+t*max(v, 0))
		}
	}
	return slope
}
