package nnet

import (
	"math"

	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/kernel"
)

// Sensitivity differentiates a net's output and its gradient with respect to
// a vector of parameters, on which the last few inputs may themselves depend.
type Sensitivity struct {
	// Output is the derivative of f, and Gradient that of ∂f/∂x for each
	// dependent input, laid end to end. The caller sizes both; the length of a
	// derivative is a multiple of kernel.Lanes.
	Output, Gradient []float64

	// arguments has the derivative of each unit's argument.
	arguments, scalars []float64
}

// At returns f(x) and sets gradient as Net.At does, and fills in s. The net's
// weights are the parameters from offset on; dx has the derivatives of the
// dependent inputs.
func (s *Sensitivity) At(n Net, offset int, x, dx, gradient []float64) float64 {
	q := len(s.Output)
	first := n.Inputs - len(dx)/q
	if n.Units == 0 {
		kernel.Combine(s.Output, dx, n.Weights[1+first:])
		addAffine(s.Output[offset:], x)
		clear(s.Gradient)
		for i := first; i < n.Inputs; i++ {
			s.Gradient[(i-first)*q+offset+1+i] = 1
		}
		return n.At(x, gradient)
	}
	s.arguments, s.scalars = solver.Resize(s.arguments, n.Units*q), solver.Resize(s.scalars, 3*n.Units)
	outputs, slopes, bends := s.scalars[:n.Units], s.scalars[n.Units:2*n.Units], s.scalars[2*n.Units:]
	clear(gradient)
	f := n.Weights[0]
	for j := range n.Units {
		w, beta := n.unit(j), n.Weights[1+j]
		h := 1 / (1 + math.Exp(-affine(w, x)))
		f, outputs[j], slopes[j] = f+beta*h, h, beta*h*(1-h)
		for i := range gradient {
			gradient[i] += slopes[j] * w[1+i]
		}
		argument := s.arguments[j*q:][:q]
		kernel.Combine(argument, dx, w[1+first:])
		addAffine(argument[offset+n.unitAt(j):], x)
	}
	kernel.Combine(s.Output, s.arguments, slopes)
	addAffine(s.Output[offset:], outputs)
	for i := first; i < n.Inputs; i++ {
		for j, h := range outputs {
			bends[j] = slopes[j] * (1 - 2*h) * n.Weights[n.unitAt(j)+1+i]
		}
		dg := s.Gradient[(i-first)*q:][:q]
		kernel.Combine(dg, s.arguments, bends)
		for j, h := range outputs {
			at := n.unitAt(j) + 1 + i
			dg[offset+at] += slopes[j]
			dg[offset+1+j] += h * (1 - h) * n.Weights[at]
		}
	}
	return f
}

// addAffine adds the derivative of w[0] + Σ w[1+i] x[i] with respect to w.
func addAffine(dst, x []float64) {
	dst[0]++
	for i, xi := range x {
		dst[1+i] += xi
	}
}
