package nnet

import (
	"context"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
)

// Standard deviations of the weights' Gaussian prior. Multiplied by the noise
// variance, its precision is a weight decay that fades as the fit gets exact.
const (
	linearSD = 1.5
	outputSD = 15.0
	biasSD   = 4.0
	slopeSD  = 2.0
)

// Prior sets the precision of each weight's prior.
func (s Shape) Prior(precision []float64) {
	n := Net{s, precision}
	for i := range n.features() {
		n.Weights[i] = 1 / (outputSD * outputSD)
		if s.Units == 0 && i > 0 {
			n.Weights[i] = 1 / (linearSD * linearSD)
		}
	}
	for j := range n.Units {
		w := n.unit(j)
		for i := range w {
			w[i] = 1 / (slopeSD * slopeSD)
		}
		w[0] = 1 / (biasSD * biasSD)
	}
}

// Trained is a net with its score on a sample. A Trained with only its Net set is a
// starting point.
type Trained struct {
	Net
	solver.State
}

// Train improves a fit by penalised least squares. It changes the weights in place.
func Train(ctx context.Context, f Trained, s *embed.Sample, effort solver.Effort) Trained {
	w := borrow(f.Shape, s)
	defer w.release()
	if f.Damping == 0 && f.Units > 0 {
		f.Damping = 1e-2 * float64(s.Rows())
	}
	f.State = w.Minimise(ctx, w, f.Weights, f.Damping, effort.For(s.Rows()))
	return f
}

// MeanSquare returns the net's mean squared residual, plus VarianceFloor.
func (n Net) MeanSquare(s *embed.Sample) float64 {
	w := borrow(n.Shape, s)
	defer w.release()
	_, variance := w.Evaluate(n.Weights)
	return variance
}

// Curvature describes the uncertainty of the weights, which are at a minimum.
func (n Net) Curvature(s *embed.Sample) solver.Curvature {
	w := borrow(n.Shape, s)
	defer w.release()
	return w.Curvature(w, n.Weights)
}

// Linear regresses a sample on its first inputs, under the prior's slight ridge.
func Linear(ctx context.Context, s *embed.Sample, inputs int) Trained {
	return Train(ctx, Trained{Net: Zero(Shape{Inputs: inputs})}, s, solver.Effort{Iterations: 2, Tolerance: 0.1})
}
