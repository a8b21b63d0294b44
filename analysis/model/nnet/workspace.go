package nnet

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/embed"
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
	sample *embed.Sample
	// cols is one tile's Jacobian and residual, by columns.
	cols []float64
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// borrow returns a workspace from the pool. The caller releases it.
func borrow(shape Shape, s *embed.Sample) *workspace {
	w := workspaces.Get().(*workspace)
	w.shape, w.sample = shape, s
	w.Reset(shape.Parameters())
	w.cols = solver.Resize(w.cols, w.Width*len(s.Tiles[0].Y))
	shape.Prior(w.Precision)
	return w
}

func (w *workspace) release() {
	w.sample = nil
	workspaces.Put(w)
}

// residuals fills in the tile's features and residual, and returns its RSS.
func (w *workspace) residuals(n Net, t embed.Tile) float64 {
	r := w.cols[len(n.Weights)*len(t.Y):][:len(t.Y)]
	n.forward(t, w.cols, r)
	floats.SubTo(r, t.Y, r)
	return kernel.Dot(r, r)
}

// Evaluate implements solver.Problem, with the noise variance profiled out.
func (w *workspace) Evaluate(weights []float64) (misfit, variance float64) {
	rss, rows := 0.0, float64(w.sample.Rows())
	for _, t := range w.sample.Tiles {
		rss += w.residuals(Net{w.shape, weights}, t)
	}
	variance = rss/rows + VarianceFloor
	return rows * math.Log(variance), variance
}

// Linearise implements solver.Problem. With one tile, the sigmoids from the
// last evaluation are still in place.
func (w *workspace) Linearise(weights []float64) {
	n := Net{w.shape, weights}
	for _, t := range w.sample.Tiles {
		if len(w.sample.Tiles) > 1 {
			w.residuals(n, t)
		}
		rows, x := len(t.Y), t.Inputs(n.Inputs)
		for j := range n.Units {
			kernel.Slopes(w.cols[n.unitAt(j)*rows:][:len(x)], x, w.cols[(1+j)*rows:][:rows], weights[1+j])
		}
		clear(w.cols[(len(weights)+1)*rows : w.Width*rows])
		w.Add(w.cols[:w.Width*rows])
	}
}
