package interval

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/internal/stats"
	"lyapscope/analysis/lyapunov"
)

// samplingError is how far a path's functionals stray from the system's own, only
// because the path is one finite sample of it.
type samplingError struct {
	exponent meanError
	// local has, for each horizon, the errors of the shares of windows that lie
	// above the 10th percentile, the 90th, and zero. They are on the scale
	// arcsin √share, where the error does not depend on the share.
	local [][3]meanError
}

// meanError is the standard error of a mean, with its degrees of freedom.
type meanError struct{ sd, df float64 }

func (e meanError) draw(rng *rand.Rand) float64 {
	return distuv.StudentsT{Sigma: e.sd, Nu: e.df, Src: rng}.Rand()
}

// MeanError returns a function that draws the sampling error of the mean of a series.
func MeanError(x []float64) func(*rand.Rand) float64 { return errorOfMean(x).draw }

// ExponentError returns a function that draws the sampling error of a path's global exponent.
func ExponentError(path lyapunov.Path) func(*rand.Rand) float64 {
	return samplingErrorOf(path, nil).exponent.draw
}

// shift returns a share moved by a random error.
func (e meanError) shift(share float64, rng *rand.Rand) float64 {
	sine := math.Sin(min(max(math.Asin(math.Sqrt(share))+e.draw(rng), 0), math.Pi/2))
	return sine * sine
}

func samplingErrorOf(path lyapunov.Path, horizons []int) samplingError {
	l := samplingError{exponent: errorOfExponent(finite(lyapunov.Increments(path)), path.Dim())}
	for _, m := range horizons {
		local := finite(lyapunov.Local(path, m))
		s := lyapunov.Summarise(local)
		l.local = append(l.local, [3]meanError{errorOfShare(local, s.Q10, m), errorOfShare(local, s.Q90, m), errorOfShare(local, 0, m)})
	}
	return l
}

// errorOfExponent is that of the mean of a path's increments. In a state of several
// dimensions they have a longer memory than a short autoregression reaches: swings with
// the perturbation's orientation, which cancel, and quiet spells, which do not. So a
// long path is averaged over blocks first, and a short one is checked by batch means.
func errorOfExponent(x []float64, dim int) meanError {
	const blocks, batches, fewestInBatch = 100, 5, 8
	means := func(count int) (all []float64) {
		for i := range count {
			all = append(all, stat.Mean(x[i*len(x)/count:(i+1)*len(x)/count], nil))
		}
		return all
	}
	if dim >= 3 && len(x) >= 2*blocks {
		return errorOfMean(means(blocks))
	}
	e := errorOfMean(x)
	if dim >= 2 && len(x) >= batches*fewestInBatch && len(x) < 2*blocks {
		if sd := stat.StdDev(means(batches), nil) / math.Sqrt(batches); sd > e.sd {
			return meanError{sd, min(e.df, 2*batches)}
		}
	}
	return e
}

func finite(values []float64) []float64 {
	return slices.DeleteFunc(values, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
}

// errorOfShare is for the share of overlapping m-step windows above a threshold.
func errorOfShare(local []float64, threshold float64, m int) meanError {
	above := make([]float64, len(local))
	for t, x := range local {
		if x > threshold {
			above[t] = 1
		}
	}
	n, count := float64(len(local)), floats.Sum(above)
	if min(count, n-count) < 3 {
		// Too few crossings to show their dependence: count disjoint windows.
		return meanError{0.5 / math.Sqrt(max(1, n/float64(m))), max(3, n)}
	}
	e := errorOfMean(above)
	e.sd /= 2 * math.Sqrt(count/n*(1-count/n))
	return e
}

// errorOfMean fits an autoregression by Burg's method, with its order chosen
// by corrected AIC, and takes its spectrum at frequency zero. A kernel estimate
// would mistake the swings of a cycle's increments, which cancel, for variance.
func errorOfMean(x []float64) meanError {
	n := float64(len(x))
	if n < 4 {
		return meanError{0, 3}
	}
	mean, variance := stat.MeanVariance(x, nil)
	// A linear model's increments may differ only by rounding.
	if variance < 1e-20 {
		return meanError{0, n - 1}
	}
	forward := slices.Clone(x)
	floats.AddConst(-mean, forward)
	backward, places := slices.Clone(forward), make([]int, len(x))
	for t := range places {
		places[t] = t
	}
	best, bestScore := meanError{math.Sqrt(variance / n), n - 1}, n*math.Log(variance)
	gain := 1.0 // 1 − Σφ
	for order := 1.0; order <= min(12, n/6) && variance > 0; order++ {
		k := stats.Burg(forward, backward, places[int(order):])
		variance, gain = variance*(1-k*k), gain*(1-k)
		if score := n*math.Log(variance) + 2*order*n/(n-order-2); score < bestScore && gain > 0 {
			best, bestScore = meanError{math.Sqrt(variance/(n-order)) / gain, max(3, n/(1+2*order))}, score
		}
	}
	return best
}

// StandardError is Shintani & Linton's, for the global exponent: the long-run
// variance of the growth increments over their number, by the quadratic
// spectral kernel with Andrews's AR(1) bandwidth. It ignores the error of the fit.
func StandardError(path lyapunov.Path) float64 {
	x := finite(lyapunov.Increments(path))
	if len(x) < 4 {
		return math.NaN()
	}
	n := float64(len(x))
	floats.AddConst(-stat.Mean(x, nil), x)
	sum := floats.Dot(x, x)
	// A linear model's increments differ only by rounding.
	if sum < 1e-24*n {
		return 0
	}
	rho := min(floats.Dot(x[1:], x[:len(x)-1])/sum, 0.97)
	bandwidth := 1.3221 * math.Pow(4*rho*rho/math.Pow(1-rho, 4)*n, 0.2)
	for lag := 1; lag < len(x) && float64(lag) < 20*bandwidth; lag++ {
		z := 6 * math.Pi * float64(lag) / (5 * bandwidth)
		sum += 2 * 3 / (z * z) * (math.Sin(z)/z - math.Cos(z)) * floats.Dot(x[lag:], x[:len(x)-lag])
	}
	return math.Sqrt(max(sum, 0)) / n
}
