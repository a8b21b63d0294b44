package noise

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/kernel"
	"lyapscope/analysis/model/nnet"
)

func meanSquare(x []float64) float64 { return floats.Dot(x, x)/float64(len(x)) + nnet.VarianceFloor }

// equivalentVariance returns the variance that even Gaussian errors would need to be
// as likely as these are under the best of a few laws: normal or Student's, with a
// variance that is constant or follows the recent squares (Bollerslev 1986).
func equivalentVariance(errors []float64) float64 {
	standardised, scale := byRecentSquares(errors)
	best := func(x []float64) float64 { return min(meanSquare(x), studentVariance(x, 2), studentVariance(x, 5)) }
	return min(best(errors), best(standardised)*scale)
}

// byRecentSquares divides errors by an SD that follows those before, and returns the geometric mean of its square.
func byRecentSquares(errors []float64) (standardised []float64, scale float64) {
	const memory, steady = 0.85, 0.1
	overall := meanSquare(errors)
	standardised, recent, logVariance := make([]float64, len(errors)), overall, 0.0
	for t, e := range errors {
		variance := steady + (1-steady)*recent/overall
		standardised[t], logVariance = e/math.Sqrt(variance), logVariance+math.Log(variance)/float64(len(errors))
		recent = memory*recent + (1-memory)*e*e
	}
	return standardised, math.Exp(logVariance)
}

// studentVariance is equivalentVariance for Student's t errors with df degrees of freedom.
func studentVariance(errors []float64, df float64) float64 {
	const rounds = 12
	n, scale := float64(len(errors)), meanSquare(errors)/2
	for range rounds {
		sum := 0.0
		for _, e := range errors {
			sum += (df + 1) * e * e / (df + e*e/scale)
		}
		scale = sum/n + nnet.VarianceFloor
	}
	logDensity := distuv.StudentsT{Sigma: math.Sqrt(scale), Nu: df}.LogProb(0)
	for _, e := range errors {
		logDensity -= (df + 1) / 2 * math.Log1p(e*e/(df*scale)) / n
	}
	return math.Exp(-2*logDensity-1) / (2 * math.Pi)
}

// robustResiduals regresses a sample on its first inputs, with Student's t errors, by reweighting.
func robustResiduals(s *embed.Sample, inputs int) []float64 {
	const rounds, df, ridge = 8, 3, 1e-8
	n, p := s.Rows(), 1+inputs
	padded, width := solver.RoundUp(n, kernel.Lanes), solver.RoundUp(p+1, kernel.Lanes)
	// The columns are the intercept's, the inputs and the targets.
	columns, weighted := make([]float64, width*padded), make([]float64, width*padded)
	copy(columns[p*padded:], s.Targets())
	for row := range n {
		columns[row] = 1
		for i := range inputs {
			columns[(1+i)*padded+row] = s.Input(row, i)
		}
	}
	residuals, roots, scale := make([]float64, padded), make([]float64, padded), 1.0
	for range rounds {
		for row, e := range residuals {
			roots[row] = math.Sqrt((df + 1) / (df + e*e/scale))
		}
		for i := range p + 1 {
			floats.MulTo(weighted[i*padded:][:padded], columns[i*padded:][:padded], roots)
		}
		gram, slopes := make([]float64, width*width), make([]float64, p+1)
		kernel.Gram(gram, width, weighted, padded)
		for i := range p {
			gram[i*width+i] += ridge * float64(n)
		}
		if !kernel.Cholesky(gram, width, p) {
			return s.Targets()
		}
		for i := range p {
			slopes[i] = -gram[i*width+p]
		}
		kernel.BackSolve(gram, width, slopes[:p])
		slopes[p] = 1
		kernel.Combine(residuals, columns, slopes)
		scale = meanSquare(floats.MulTo(roots, roots, residuals)[:n])
	}
	return residuals[:n]
}
