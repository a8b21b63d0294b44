// Package student scores linear autoregressions with heavy-tailed noise.
package student

import (
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/nnet"
)

// GCV scores a model without chaos: a linear one whose noise is now and then
// huge, as when an outbreak is imported or a population is culled. A net, which
// takes the noise as Gaussian, explains such a step by a steep slope instead.
// The score compares with the GCV of any model on the same design.
func GCV(d *embed.Design) float64 {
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
		for _, df := range []float64{2, 4} {
			logGCV := 0.0
			for _, s := range d.Samples {
				// Choosing the tails is charged as one parameter.
				logGCV += math.Log(model.GCV(studentVariance(x, s.Targets(), df), float64(2+d.Inputs(lags)), s.Rows()))
			}
			best = min(best, math.Exp(logGCV/float64(len(d.Samples))))
		}
	}
	return best
}

// studentVariance regresses y on x with Student's t errors, by reweighting. It
// returns the variance that a Gaussian fit would need to be as likely.
func studentVariance(x *mat.Dense, y []float64, df float64) float64 {
	const rounds, ridge = 20, 1e-8
	n, p := x.Dims()
	weights, residuals, scale := make([]float64, n), make([]float64, n), 1.0
	var weighted, normal mat.Dense
	var slopes, moments mat.VecDense
	for range rounds {
		for row, residual := range residuals {
			weights[row] = (df + 1) / (df + residual*residual/scale)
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
		mat.NewVecDense(n, residuals).MulVec(x, &slopes)
		scale = nnet.VarianceFloor
		for row := range residuals {
			residuals[row] -= y[row]
			scale += weights[row] * residuals[row] * residuals[row] / float64(n)
		}
	}
	errors, logLikelihood := distuv.StudentsT{Sigma: math.Sqrt(scale), Nu: df}, 0.0
	for _, residual := range residuals {
		logLikelihood += errors.LogProb(residual)
	}
	return math.Exp(-2*logLikelihood/float64(n)-1) / (2 * math.Pi)
}
