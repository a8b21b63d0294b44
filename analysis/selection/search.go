package selection

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/model/nnet"
	"lyapscope/analysis/work"
)

// Span is a range of lags or units. The search starts with Min to Max, and may
// widen as far as Limit.
type Span struct{ Min, Max, Limit int }

// Plan directs a search.
type Plan struct {
	Lags, Units Span
	// Reach, if not 0, fixes the rows as those that so many lags can use.
	Reach int
	Seed  work.Seed
	Cores work.Cores
	// Report, if not nil, is called whenever more cells have been fitted.
	Report func(*Table)
}

// Cell is a place in the grid. The zero Cell is the mean.
type Cell struct{ Lags, Units int }

// Table is the state of a search.
type Table struct {
	// Design has the rows on which all models are scored, so that their GCVs compare.
	Design *embed.Design
	Models map[Cell]Model
	// Lags and Units are the spans as widened so far.
	Lags, Units Span
	// Planned counts the cells fitted or waiting.
	Planned int
}

// ErrTooFewRows means that the data cannot support even the smallest candidate.
var ErrTooFewRows = errors.New("too few rows")

// Exact is the GCV below which a fit counts as exact. A larger model would only
// chase the last digits, and spare lags bring spurious exponents.
const Exact = 1e-5

// widestNet is the most weights that widening gives a net.
const widestNet = 100

// Search fits the grid, and widens it for as long as the winner is at its edge.
func Search(ctx context.Context, source *embed.Source, plan Plan) (*Table, error) {
	s := search{Plan: plan, table: &Table{Models: map[Cell]Model{}, Lags: plan.Lags, Units: plan.Units}}
	t := s.table
	t.Design = source.Sampled(max(t.Lags.Max, plan.Reach))
	cells := s.missing(t.Lags.Max, t.Units.Max)
	if !slices.ContainsFunc(cells, func(c Cell) bool { return c.Lags > 0 }) {
		return nil, ErrTooFewRows
	}
	for len(cells) > 0 {
		if err := s.fitCells(ctx, cells); err != nil {
			return nil, err
		}
		cells = s.widen(ctx)
	}
	return t, ctx.Err()
}

type search struct {
	Plan
	table *Table
}

// missing lists the cells up to the given corner that are still to be fitted
// and that the rows can support.
func (s *search) missing(maxLags, maxUnits int) []Cell {
	var cells []Cell
	add := func(c Cell) {
		if _, done := s.table.Models[c]; !done && s.table.supports(c) {
			cells = append(cells, c)
		}
	}
	// A caller that fixes the lags, or rules out linear models, does not want the
	// mean; and a stock has dynamics even then.
	if s.Units.Min == 0 && s.Lags.Min == 1 && s.table.Design.Stock() == nil {
		add(Cell{})
	}
	for lags := s.Lags.Min; lags <= maxLags; lags++ {
		for units := s.Units.Min; units <= maxUnits; units++ {
			add(Cell{lags, units})
		}
	}
	return cells
}

func (t *Table) shape(c Cell) nnet.Shape {
	return nnet.Shape{Inputs: t.Design.Inputs(c.Lags), Units: c.Units}
}

// RowsNeeded returns the fewest rows that a net is fitted to.
func RowsNeeded(shape nnet.Shape) int { return 3*shape.Parameters()/2 + 1 }

func (t *Table) supports(c Cell) bool {
	return len(t.Design.Starts) >= RowsNeeded(t.shape(c))
}

// widen extends the spans if the winner is at their edge, and returns the new
// cells. More units are tried only at lags up to one past the winner's.
func (s *search) widen(ctx context.Context) []Cell {
	t := s.table
	best := t.Best()
	if best.GCV() < Exact {
		return nil
	}
	if best.Lags == t.Lags.Max && best.Lags < t.Lags.Limit {
		s.lengthen(ctx, min(best.Lags+2, t.Lags.Limit))
		best = t.Best()
	}
	units := min(best.Units()+2, t.Units.Limit)
	if best.Units() >= t.Units.Max-1 {
		t.Units.Max = max(t.Units.Max, units)
	}
	cells := s.missing(t.Lags.Max, s.Units.Max)
	for _, c := range s.missing(min(best.Lags+1, t.Lags.Max), units) {
		if c.Units > s.Units.Max && t.shape(c).Parameters() <= widestNet {
			cells = append(cells, c)
		}
	}
	return cells
}

// lengthen admits more lags, unless they would cost a third of the rows, and
// rescores every model on the rows that remain.
func (s *search) lengthen(ctx context.Context, lags int) {
	t := s.table
	if lags <= t.Design.Lags {
		t.Lags.Max = lags
		return
	}
	for lags > t.Lags.Max && 3*len(t.Design.Times(lags)) < 2*len(t.Design.Times(s.Lags.Max)) {
		lags--
	}
	if lags == t.Lags.Max {
		return
	}
	t.Lags.Max, t.Design = lags, t.Design.Sampled(lags)
	maps.DeleteFunc(t.Models, func(c Cell, _ Model) bool { return !t.supports(c) })
	cells := t.Cells()
	refitted := make([]Model, len(cells))
	// The caller sees the context's error.
	if s.Cores.Each(ctx, len(cells), func(i int) { refitted[i] = t.Models[cells[i]].Refit(ctx, t.Design, rough) }) != nil {
		return
	}
	for i, c := range cells {
		t.Models[c] = refitted[i]
	}
}

// Cells lists the fitted cells, by lags and then by units.
func (t *Table) Cells() []Cell {
	return slices.SortedFunc(maps.Keys(t.Models), func(a, b Cell) int {
		return cmp.Or(cmp.Compare(a.Lags, b.Lags), cmp.Compare(a.Units, b.Units))
	})
}

// Best returns the model with the least GCV. The coordinates share their lags,
// but each takes its own number of units.
func (t *Table) Best() Model {
	var byLags []Model
	for _, cell := range t.Cells() {
		m := t.Models[cell]
		if len(byLags) == 0 || byLags[len(byLags)-1].Lags != m.Lags {
			byLags = append(byLags, Model{m.Lags, slices.Clone(m.Equations)})
		}
		best := byLags[len(byLags)-1].Equations
		for c, e := range m.Equations {
			if e.GCV < best[c].GCV {
				best[c] = e
			}
		}
	}
	return slices.MinFunc(byLags, func(a, b Model) int { return cmp.Compare(a.GCV(), b.GCV()) })
}

// Contenders returns every cell's model, and Best if it mixes several cells.
func (t *Table) Contenders() []Model {
	var models []Model
	for _, cell := range t.Cells() {
		models = append(models, t.Models[cell])
	}
	best := t.Best()
	if slices.ContainsFunc(best.Equations, func(e Equation) bool { return e.Units != best.Units() }) {
		models = append(models, best)
	}
	return models
}
