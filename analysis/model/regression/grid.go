package regression

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/nnet"
	"lyapscope/analysis/work"
)

// span is where a search starts; it may widen as far as limit.
type span struct {
	model.Span
	limit int
}

// cell is a place in the grid. The zero cell is the mean.
type cell struct{ lags, units int }

// table holds the fitted cells.
type table struct {
	// design has the rows on which all models are scored.
	design *embed.Design
	models map[cell]Model
	// lags and units are the spans as widened so far, and planned counts their cells.
	lags, units span
	planned     int
}

// widestNet is the most weights that widening gives a net.
const widestNet = 100

type search struct {
	lags, units span
	// reach, if not 0, fixes the rows as those that so many lags can use.
	reach int
	// brief keeps the grid of a flow small: fewer rows, and more lags only for linear models.
	brief  bool
	seed   work.Seed
	cores  work.Cores
	report func(model.Grid)
	table  *table
}

// run fits the grid, and widens it for as long as the winner is at its edge.
func (s search) run(ctx context.Context, source *embed.Source) (*table, error) {
	return s.runOn(ctx, s.rows(source, max(s.lags.Max, s.reach)))
}

func (s search) runOn(ctx context.Context, d *embed.Design) (*table, error) {
	t := &table{design: d, models: map[cell]Model{}, lags: s.lags, units: s.units}
	s.table = t
	cells := s.missing(t.lags.Max, t.units.Max)
	if !slices.ContainsFunc(cells, func(c cell) bool { return c.lags > 0 }) {
		return nil, model.TooFewRowsError{Needed: t.rowsNeeded(cell{s.lags.Min, s.units.Min}) + s.lags.Max}
	}
	for len(cells) > 0 {
		if err := s.fitCells(ctx, cells); err != nil {
			return nil, err
		}
		cells = s.widen(ctx)
	}
	return t, ctx.Err()
}

func (s *search) rows(source *embed.Source, lags int) *embed.Design {
	const briefStretches = 3
	if s.brief {
		return source.Stretches(lags, briefStretches)
	}
	return source.Sampled(lags)
}

// missing lists the cells up to the given corner that are still to be fitted
// and that the rows can support.
func (s *search) missing(maxLags, maxUnits int) []cell {
	var cells []cell
	add := func(c cell) {
		if _, done := s.table.models[c]; !done && s.table.supports(c) {
			cells = append(cells, c)
		}
	}
	// A caller that fixes the lags, or rules out linear models, does not want the
	// mean; and a balance has dynamics even then.
	if s.units.Min == 0 && s.lags.Min == 1 && s.table.design.Observed() {
		add(cell{})
	}
	for lags := s.lags.Min; lags <= maxLags; lags++ {
		for units := s.units.Min; units <= maxUnits; units++ {
			if !s.brief || units == 0 || lags <= s.lags.Max {
				add(cell{lags, units})
			}
		}
	}
	return cells
}

func (t *table) shape(c cell) nnet.Shape {
	return nnet.Shape{Inputs: t.design.Inputs(c.lags), Units: c.units}
}

// rowsNeeded returns the fewest rows that a cell's net is fitted to.
func (t *table) rowsNeeded(c cell) int { return 3*t.shape(c).Parameters()/2 + 1 }

func (t *table) supports(c cell) bool { return len(t.design.Starts) >= t.rowsNeeded(c) }

// widen extends the spans if the winner is at their edge, and returns the new
// cells. More units are tried only at lags from two short of the winner's to one past.
func (s *search) widen(ctx context.Context) []cell {
	t := s.table
	best := t.best()
	if best.GCV() < model.Exact {
		return nil
	}
	if best.Lags == t.lags.Max && best.Lags < t.lags.limit && (!s.brief || best.Units() == 0) {
		s.lengthen(ctx, min(best.Lags+2, t.lags.limit))
		best = t.best()
	}
	units := min(best.Units()+2, t.units.limit)
	if s.brief {
		units = t.units.Max
	} else if best.Units() >= t.units.Max-1 {
		t.units.Max = max(t.units.Max, units)
	}
	cells := s.missing(t.lags.Max, s.units.Max)
	for _, c := range s.missing(min(best.Lags+1, t.lags.Max), units) {
		if c.units > s.units.Max && c.lags >= best.Lags-2 && t.shape(c).Parameters() <= widestNet {
			cells = append(cells, c)
		}
	}
	return cells
}

// lengthen admits more lags, unless they would cost a third of the rows, and
// rescores every model on the rows that remain.
func (s *search) lengthen(ctx context.Context, lags int) {
	t := s.table
	if lags <= t.design.Lags {
		t.lags.Max = lags
		return
	}
	for lags > t.lags.Max && 3*len(t.design.Times(lags)) < 2*len(t.design.Times(s.lags.Max)) {
		lags--
	}
	if lags == t.lags.Max {
		return
	}
	t.lags.Max, t.design = lags, s.rows(t.design.Source, lags)
	maps.DeleteFunc(t.models, func(c cell, _ Model) bool { return !t.supports(c) })
	cells := t.cells()
	refitted := make([]Model, len(cells))
	// The caller sees the context's error.
	if s.cores.Each(ctx, len(cells), func(i int) { refitted[i] = t.models[cells[i]].train(ctx, t.design, rough) }) != nil {
		return
	}
	for i, c := range cells {
		t.models[c] = refitted[i]
	}
}

// cells lists the fitted cells, by lags and then by units.
func (t *table) cells() []cell {
	return slices.SortedFunc(maps.Keys(t.models), func(a, b cell) int {
		return cmp.Or(cmp.Compare(a.lags, b.lags), cmp.Compare(a.units, b.units))
	})
}

// best returns the model with the least GCV. The coordinates share their lags,
// but each takes its own number of units.
func (t *table) best() Model {
	var byLags []Model
	for _, at := range t.cells() {
		m := t.models[at]
		if len(byLags) == 0 || byLags[len(byLags)-1].Lags != m.Lags {
			byLags = append(byLags, Model{m.Lags, slices.Clone(m.Equations), m.design})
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

// contenders returns every cell's model, and best if it mixes several cells.
func (t *table) contenders() []Model {
	var models []Model
	for _, c := range t.cells() {
		models = append(models, t.models[c])
	}
	best := t.best()
	if slices.ContainsFunc(best.Equations, func(e Equation) bool { return e.Units != best.Units() }) {
		models = append(models, best)
	}
	return models
}

// grid returns a snapshot of the table.
func (t *table) grid() model.Grid {
	best := t.best()
	g := model.Grid{Rows: t.design, Lags: t.lags.Span, Units: t.units.Span, Planned: t.planned,
		Best: model.Cell{Lags: best.Lags, Units: best.Units(), GCV: best.GCV(), Model: best}}
	for _, c := range t.cells() {
		g.Cells = append(g.Cells, model.Cell{Lags: c.lags, Units: c.units, GCV: t.models[c].GCV(), Model: t.models[c]})
	}
	return g
}
