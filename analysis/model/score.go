package model

import (
	"math"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
)

// Limits on a model's size, which keep a fit's memory and time bounded.
const (
	MaxLags  = 24
	MaxUnits = 32
)

// Cost is what GCV charges for a parameter: more than 1, since a net searches
// more widely than its size suggests. Bailey, Ellner & Nychka's program charges
// 2 for each weight; effective parameters under a prior need a little less.
const Cost = 1.7

// Optimism is the advantage, in n ln GCV, that the best of many nets has by chance
// over a model that is only one, such as the mean.
const Optimism = 3

// Exact is the GCV below which a fit counts as exact. A larger model would only
// chase the last digits, and spare lags bring spurious exponents.
const Exact = 1e-5

// GCV returns (RSS/n) / (1 − Cost·p/n)², where p is the effective degrees of
// freedom. It stays finite, however large p is.
func GCV(variance, edf float64, rows int) float64 {
	slack := max(0.01, 1-Cost*edf/float64(rows))
	return variance / (slack * slack)
}

// Span is a range of lags or units, ends included.
type Span struct{ Min, Max int }

// Grid is the state of a search over lags and hidden units.
type Grid struct {
	// Rows are those on which every model is scored, so that scores compare.
	Rows *embed.Design
	// Lags and Units are the spans as widened so far, and Planned counts their cells.
	Lags, Units Span
	Planned     int
	Cells       []Cell
	// Best has the least GCV; each of its coordinates may come from another cell.
	Best Cell
}

// BestLinear returns the best cell without units, of 1 to so many lags, if there is one.
func (g Grid) BestLinear(lags int) (best Cell, ok bool) {
	for _, c := range g.Cells {
		if c.Units == 0 && c.Lags > 0 && c.Lags <= lags && (!ok || c.GCV < best.GCV) {
			best, ok = c, true
		}
	}
	return best, ok
}

// Cell is a fitted place in a Grid. The mean has no lags, and a linear model no units.
type Cell struct {
	Lags, Units int
	// GCV is relative to the variance, so about 1 for the mean; for a vector
	// state it is the geometric mean over coordinates.
	GCV   float64
	Model Model
}

// Scale is the series on one scale, with its grid of regressions.
type Scale struct {
	*prepare.Data
	Grid Grid
	// offset is the log Jacobian that puts n ln GCV on the data's own scale.
	offset float64
}

// SetGrid fixes the rows that models on the scale are scored on. A transform is
// charged as one parameter.
func (s *Scale) SetGrid(g Grid) {
	if s.Grid, s.offset = g, 0; s.Transform != data.Identity {
		s.offset = 2 * Cost
	}
	for c := range s.State {
		for _, t := range g.Rows.Starts {
			s.offset += 2 * s.LogStretch(c, t+s.Delay)
		}
	}
}

// Score returns n ln GCV on the data's own scale, where n counts every coordinate of the grid's rows. Up to a
// constant, that estimates −2 × the log density of values held out one step ahead.
func (s *Scale) Score(gcv float64) float64 {
	return float64(len(s.Grid.Rows.Starts)*len(s.State))*math.Log(gcv) + s.offset
}

// Stepped returns the scale for models with another delay and thinning. It keeps the grid.
func (s Scale) Stepped(delay, thinning int) *Scale {
	s.Data = s.Data.Stepped(delay, thinning)
	return &s
}
