package diagnose

import (
	"math"

	"lyapscope/data"
)

// Oversampling returns the number of rows that should make one step of a model
// of x, which is standardised: 1, unless x is a smooth flow sampled so finely
// that its next value is a mere extrapolation. It is then the longest lag, up
// to a limit, over which x keeps 80% of its correlation.
func Oversampling(x []float64, runs []data.Span, limit int) int {
	apart := func(lag int) float64 { return Semivariance(x, runs, lag) }
	first := apart(1)
	lag, steady := 1, true
	for next := 2; next <= limit && WithinStep(apart(next), first); next += 1 + next/16 {
		lag, steady = next, steady && apart(next) > apart(lag)-0.1*first
	}
	if lag == 1 || first > 0.5 {
		return 1
	}
	// A smooth path moves apart faster than in proportion to the lag; a diffusion
	// does not. Differences from lag 1 leave out any observation noise. The margin
	// grows with the sampling error of a random walk's variance ratio.
	middle, end := max(2, lag/2), max(3, lag)
	early, late := (apart(middle)-first)/float64(middle-1), (apart(end)-apart(middle))/float64(end-middle)
	// A map that swings about a slowly changing level keeps its correlation too,
	// but does not move apart steadily.
	if early > 0 && late > (1.15+3*math.Sqrt(float64(end)/float64(len(x))))*early && steady {
		return lag
	}
	return 1
}

// WithinStep reports whether a lag with some semivariance keeps 80% of the correlation that observation noise of some variance leaves.
func WithinStep(semivariance, noise float64) bool { return semivariance < noise+0.2*(1-noise) }

// Semivariance returns half the mean squared difference at a lag. For a
// standardised series that is 1 less the autocorrelation.
func Semivariance(x []float64, runs []data.Span, lag int) float64 {
	sum, pairs := 0.0, 0.0
	for _, run := range runs {
		for t := run.Start + lag; t < run.End; t++ {
			if d := x[t] - x[t-lag]; !math.IsNaN(d) {
				sum, pairs = sum+d*d, pairs+1
			}
		}
	}
	return sum / pairs / 2
}
