// Package solver minimises penalised least squares by Levenberg–Marquardt, and
// describes the uncertainty about the minimum.
package solver

import (
	"slices"

	"lyapscope/analysis/kernel"
)

// Equations are the normal equations of a problem with p weights under a
// Gaussian prior. They are reused, so that an iteration allocates nothing.
type Equations struct {
	// Precision is that of each weight's prior, whose mean is zero.
	Precision []float64
	// Width is the number of columns that Add takes: the Jacobian's p, then the
	// residual, then zeros. Stride is the length of a row that AddRows takes.
	Width, Stride int

	p int
	// gram is [J r]ᵀ[J r], and factor the Cholesky factor of its damped form.
	gram, factor []float64
	step, trial  []float64
}

// Reset sizes the equations for p weights. The caller fills in Precision.
func (e *Equations) Reset(p int) {
	e.p, e.Width = p, RoundUp(p+1, 4)
	e.Stride = RoundUp(e.Width, kernel.Lanes)
	e.gram, e.factor = Resize(e.gram, e.Width*e.Stride), Resize(e.factor, e.Width*e.Stride)
	e.Precision, e.step, e.trial = Resize(e.Precision, p), Resize(e.step, p), Resize(e.trial, p)
}

// Add takes in more rows, as Width columns whose length is a multiple of kernel.Lanes.
func (e *Equations) Add(columns []float64) {
	kernel.Gram(e.gram, e.Stride, columns, len(columns)/e.Width)
}

// AddRows takes in rows that lie end to end.
func (e *Equations) AddRows(rows []float64) { kernel.AddSquares(e.gram, e.Stride, rows) }

// Linearise forms the equations at the weights that the problem last evaluated.
func (e *Equations) Linearise(problem Problem, weights []float64) {
	clear(e.gram)
	problem.Linearise(weights)
}

// Descent returns (Jᵀr)[i], which is half the slope at which the squares fall.
func (e *Equations) Descent(i int) float64 { return e.gram[i*e.Stride+e.p] }

// Solve returns the damped Gauss–Newton step from weights, with the prior
// scaled by the residuals' variance. It is nil if rounding has left the
// equations indefinite, and valid until the next call.
func (e *Equations) Solve(weights []float64, variance, damping float64) []float64 {
	copy(e.factor, e.gram)
	for i, precision := range e.Precision {
		row := e.factor[i*e.Stride:]
		row[i] += variance*precision + damping
		row[e.p] -= variance * precision * weights[i]
	}
	if !kernel.Cholesky(e.factor, e.Stride, e.p) {
		return nil
	}
	for i := range e.step {
		e.step[i] = e.factor[i*e.Stride+e.p]
	}
	kernel.BackSolve(e.factor, e.Stride, e.step)
	return e.step
}

// RoundUp returns the least multiple that is at least n.
func RoundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// Resize returns a slice of length n, reusing buffer if it is large enough.
func Resize(buffer []float64, n int) []float64 { return slices.Grow(buffer[:0], n)[:n] }
