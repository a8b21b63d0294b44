package diagnose

import (
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/model/nnet"
	"lyapscope/analysis/selection"
	"lyapscope/data"
)

// Shocks scores a model without chaos: a linear one whose noise is now and then
// huge, as when an outbreak is imported or a population is culled. A net, which
// takes the noise as Gaussian, explains such a step by a steep slope instead.
// The score compares with the GCV of any model on the same design.
func Shocks(d *embed.Design) float64 {
	best := math.Inf(1)
	for lags := 1; lags <= min(2, d.Lags); lags++ {
		// The first column is the intercept's.
		x := mat.NewDense(len(d.Starts), 1+d.Inputs(lags), nil)
		x.Apply(func(row, i int, _ float64) float64 {
			if i == 0 {
				return 1
			}
			return d.Input(d.Starts[row], i-1)
		}, x)
		for _, freedom := range []float64{2, 4} {
			logGCV := 0.0
			for _, s := range d.Samples {
				// Choosing the tails is charged as one parameter.
				logGCV += math.Log(selection.GCV(studentVariance(x, s.Targets(), freedom), float64(2+d.Inputs(lags)), s.Rows()))
			}
			best = min(best, math.Exp(logGCV/float64(len(d.Samples))))
		}
	}
	return best
}

// studentVariance regresses y on x with Student's t errors, by reweighting. It
// returns the variance that a Gaussian fit would need to be as likely.
func studentVariance(x *mat.Dense, y []float64, freedom float64) float64 {
	const rounds, ridge = 20, 1e-8
	n, p := x.Dims()
	weights, misses, scale := make([]float64, n), make([]float64, n), 1.0
	var weighted, normal mat.Dense
	var slopes, moments mat.VecDense
	for range rounds {
		for row, miss := range misses {
			weights[row] = (freedom + 1) / (freedom + miss*miss/scale)
		}
		weighted.Apply(func(row, _ int, v float64) float64 { return weights[row] * v }, x)
		normal.Mul(weighted.T(), x)
		for i := range p {
			normal.Set(i, i, normal.At(i, i)+ridge*float64(n))
		}
		moments.MulVec(weighted.T(), mat.NewVecDense(n, y))
		if slopes.SolveVec(&normal, &moments) != nil {
			return math.Inf(1)
		}
		mat.NewVecDense(n, misses).MulVec(x, &slopes)
		scale = nnet.VarianceFloor
		for row := range misses {
			misses[row] -= y[row]
			scale += weights[row] * misses[row] * misses[row] / float64(n)
		}
	}
	errors, logLikelihood := distuv.StudentsT{Sigma: math.Sqrt(scale), Nu: freedom}, 0.0
	for _, miss := range misses {
		logLikelihood += errors.LogProb(miss)
	}
	return math.Exp(-2*logLikelihood/float64(n)-1) / (2 * math.Pi)
}

// LoneEvent returns the peak of an unbroken excursion to one side of the mean
// that holds three quarters of the variance, or else -1. What happened once
// cannot show that the dynamics come back and part again.
func LoneEvent(x []float64) int {
	mean := stat.Mean(data.Present(x), nil)
	var total, current, most float64
	peak, greatest := -1, -1
	for t, v := range x {
		if math.IsNaN(v) {
			continue
		}
		if peak < 0 || (v > mean) != (x[peak] > mean) {
			current, peak = 0, t
		} else if math.Abs(v-mean) > math.Abs(x[peak]-mean) {
			peak = t
		}
		total, current = total+(v-mean)*(v-mean), current+(v-mean)*(v-mean)
		if current > most {
			most, greatest = current, peak
		}
	}
	if 4*most > 3*total {
		return greatest
	}
	return -1
}
