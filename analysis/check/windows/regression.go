package windows

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/diagnose"
	"lyapscope/analysis/work"
)

// regression predicts each coordinate from features that have been made orthonormal.
type regression struct {
	// rows are the times at which its steps start, in order.
	rows     []int
	features *mat.Dense
	// residuals have a column of unit length for each coordinate.
	residuals *mat.Dense
	// length is that of a block, in steps. A change must leave margin steps on each side.
	length, margin int
}

// newRegression uses the forcing and the latest values; if supple, a second lag too, and bumps along each latest value. It is nil if the rows are too few for a test.
func newRegression(s *embed.Source, supple bool) *regression {
	const mostRows, mostBlocks, fewestBlocks, mostBumps = 100_000, 200, 15, 6
	lags, bumps, coordinates := 1, 0, len(s.State)
	if supple {
		lags = 2
	}
	r := &regression{rows: slices.Sorted(slices.Values(s.Times(lags)))}
	if len(r.rows) > mostRows {
		r.rows = work.Stratified(r.rows, mostRows, 0)
	}
	n := len(r.rows)
	if supple {
		bumps = min(max(n/(50*coordinates), 2), mostBumps)
	}
	width := 1 + s.Inputs(lags) + bumps*coordinates
	if r.margin = max(n/10, 2*width); n < 3*r.margin {
		return nil
	}
	x, y := mat.NewDense(n, width, nil), mat.NewDense(n, coordinates, nil)
	for i, t := range r.rows {
		row := x.RawRowView(i)[:1]
		row[0] = 1
		for input := range s.Inputs(lags) {
			row = append(row, s.Input(t, input))
		}
		for c, v := range s.State {
			for b := range bumps {
				// The centres divide ±2 SD evenly, and each bump is as wide as its part.
				row = append(row, math.Exp(-math.Pow((v.Values[t]+2)*float64(bumps)/4-float64(b)-0.5, 2)/2))
			}
			y.Set(i, c, v.Values[t+s.Delay])
		}
	}
	var svd mat.SVD
	var basis, weights mat.Dense
	if !svd.Factorize(x, mat.SVDThinU) {
		return nil
	}
	svd.UTo(&basis)
	r.features = basis.Slice(0, n, 0, svd.Rank(1e-7)).(*mat.Dense)
	weights.Mul(r.features.T(), y)
	r.residuals = mat.NewDense(n, coordinates, nil)
	r.residuals.Mul(r.features, &weights)
	r.residuals.Sub(y, r.residuals)
	for c := range coordinates {
		column := mat.Col(nil, c, r.residuals)
		// Rounding errors are no evidence.
		floats.Scale(1/max(floats.Norm(column, 2), 1e-6), column)
		r.residuals.SetCol(c, column)
	}
	// A block outlasts the series' memory, since what the model misses depends on where the state is.
	overlap, memory := s.Delay/max(1, s.Thinning), 1
	for memory < n/fewestBlocks && diagnose.Semivariance(s.State[0].Values, s.Spans(), memory*max(1, s.Thinning)) < 0.8 {
		memory += 1 + memory/8
	}
	// A stiff model misses too much for blocks that are shorter than that.
	if !supple && 3*memory > max(n/fewestBlocks, 6) {
		return nil
	}
	r.length = min(max(2*overlap, n/mostBlocks, min(3*memory, n/fewestBlocks)), r.margin)
	return r
}
