package diagnose

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/data"
)

// Residuals tests whether a model has left any linear dependence.
type Residuals struct {
	// Autocorrelation is that of the residuals at 1, 2, … steps. Were they
	// independent, 95% of it would lie within ±Bound.
	Autocorrelation []float64
	Bound           float64
	// LjungBoxP is the p-value of Ljung & Box's test on all of Autocorrelation.
	LjungBoxP float64
}

// LjungBox tests the residuals, by row, of a model with the given delay and lags.
func LjungBox(residuals []float64, delay, lags int) Residuals {
	present := data.Present(residuals)
	n := float64(len(present))
	mean, variance := stat.PopMeanVariance(present, nil)
	r, q := Residuals{Bound: 1.96 / math.Sqrt(n), LjungBoxP: math.NaN()}, 0.0
	for step := 1; step <= min(len(present)/4, max(12, 2*lags)); step++ {
		sum, pairs := 0.0, 0.0
		for t := step * delay; t < len(residuals); t++ {
			if product := (residuals[t] - mean) * (residuals[t-step*delay] - mean); !math.IsNaN(product) {
				sum, pairs = sum+product, pairs+1
			}
		}
		rho := sum / (n * variance)
		r.Autocorrelation, q = append(r.Autocorrelation, rho), q+n*(n+2)*rho*rho/max(1, pairs)
	}
	if df := len(r.Autocorrelation) - lags; df > 0 && !math.IsNaN(q) {
		r.LjungBoxP = distuv.ChiSquared{K: float64(df)}.Survival(q)
	}
	return r
}
