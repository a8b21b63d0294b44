package solver

import (
	"math"
	"math/rand/v2"
	"slices"

	"lyapscope/analysis/kernel"
)

// Curvature describes the weights' uncertainty at a minimum: their covariance
// is σ²H⁻¹, where H = JᵀJ + σ² × the prior's precision.
type Curvature struct {
	// EDF is the effective degrees of freedom, the trace of JH⁻¹Jᵀ.
	EDF float64

	p, stride int
	sd        float64
	factor    []float64
}

// Curvature linearises the problem at the weights.
func (e *Equations) Curvature(problem Problem, weights []float64) Curvature {
	_, variance := problem.Evaluate(weights)
	e.Linearise(problem, weights)
	damping := 0.0
	for try := 0; try < 40 && e.Solve(weights, variance, damping) == nil; try++ {
		damping = max(10*damping, 1e-12)
	}
	c := Curvature{EDF: float64(e.p), p: e.p, stride: e.Stride, sd: math.Sqrt(variance), factor: slices.Clone(e.factor)}
	for i, precision := range e.Precision {
		// Row i of U⁻¹ is zero before the diagonal, so the trailing block suffices.
		row := e.step[i:]
		clear(row)
		row[0] = 1
		for a := range row {
			u := c.factor[(i+a)*c.stride+i+a:][:len(row)-a]
			x := row[a] / u[0]
			c.EDF -= (variance*precision + damping) * x * x
			for b, ub := range u {
				row[a+b] -= x * ub
			}
		}
	}
	return c
}

// Draw returns a normal vector with the weights' covariance.
func (c Curvature) Draw(rng *rand.Rand) []float64 {
	z := make([]float64, c.p)
	for i := range z {
		z[i] = c.sd * rng.NormFloat64()
	}
	kernel.BackSolve(c.factor, c.stride, z)
	return z
}
