package nnet

import (
	"math"
	"sync"

	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/kernel"
)

// VarianceFloor is the noise that an exact fit is credited with, against a
// target of unit variance. Below it, more units only chase rounding.
const VarianceFloor = 1e-9

// workspace is the least-squares problem of one shape on one sample.
type workspace struct {
	solver.Equations
	shape  Shape
	sample *Sample
	// cols is one tile's Jacobian and residual, by columns.
	cols []float64
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// borrow returns a workspace from the pool. The caller releases it.
func borrow(shape Shape, s *Sample) *workspace {
	w := workspaces.Get().(*workspace)
	w.shape, w.sample = shape, s
	w.Reset(shape.Parameters())
	w.cols = solver.Resize(w.cols, w.Width*len(s.tiles[0].y))
	shape.Prior(w.Precision)
	return w
}

func (w *workspace) release() {
	w.sample = nil
	workspaces.Put(w)
}

// residuals fills in the tile's features and residual, and returns its RSS.
func (w *workspace) residuals(n Net, t tile) float64 {
	r := w.cols[len(n.Weights)*len(t.y):][:len(t.y)]
	n.forward(t, w.cols, r)
	for i, target := range t.y {
		r[i] = target - r[i]
	}
	return kernel.Dot(r, r)
}

// Evaluate implements solver.Problem, with the noise variance profiled out.
func (w *workspace) Evaluate(weights []float64) (misfit, variance float64) {
	rss, rows := 0.0, float64(w.sample.rows)
	for _, t := range w.sample.tiles {
		rss += w.residuals(Net{w.shape, weights}, t)
	}
	variance = rss/rows + VarianceFloor
	return rows * math.Log(variance), variance
}

// Linearise implements solver.Problem. With one tile, the sigmoids from the
// last evaluation are still in place.
func (w *workspace) Linearise(weights []float64) {
	n := Net{w.shape, weights}
	for _, t := range w.sample.tiles {
		if len(w.sample.tiles) > 1 {
			w.residuals(n, t)
		}
		rows, x := len(t.y), t.inputs(n.Inputs)
		for j := range n.Units {
			kernel.Slopes(w.cols[n.unitAt(j)*rows:][:len(x)], x, w.cols[(1+j)*rows:][:rows], weights[1+j])
		}
		clear(w.cols[(len(weights)+1)*rows : w.Width*rows])
		w.Add(w.cols[:w.Width*rows])
	}
}
