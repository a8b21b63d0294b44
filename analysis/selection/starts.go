package selection

import (
	"cmp"
	"context"
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/model/nnet"
	"lyapscope/analysis/work"
)

// Every start gets a rough fit, and the best few of a cell are trained to the end.
var (
	rough = solver.Effort{Iterations: 20, Tolerance: 0.2}
	// Thorough trains a net until further gains are statistically negligible.
	Thorough = solver.Effort{Iterations: 150, Tolerance: 0.02}
)

const (
	finalists = 2
	// grownStarts suffice where a smaller net is there to build on. A cell
	// without one needs freshStarts.
	grownStarts, freshStarts = 6, 64
)

// race is the competition between the starts of one cell, for each coordinate.
type race struct {
	plan   *Plan
	design *embed.Design
	cell   Cell
	shape  nnet.Shape
	// smaller has one unit fewer, and shorter a lag fewer too. Either may have no equations.
	smaller, shorter Model
}

// fitCells fits each cell as soon as those that it builds on are done, and
// enters them in the table in waves of equal units.
func (s *search) fitCells(ctx context.Context, cells []Cell) error {
	t := s.table
	t.Planned = len(t.Models) + len(cells)
	// Within a wave the largest come first, so that the cores finish together.
	slices.SortFunc(cells, func(a, b Cell) int { return cmp.Or(cmp.Compare(a.Units, b.Units), cmp.Compare(b.Lags, a.Lags)) })
	pending := map[Cell]func() (Model, error){}
	awaited := func(c Cell) func() (Model, error) {
		if wait, ok := pending[c]; ok {
			return wait
		}
		m := t.Models[c]
		return func() (Model, error) { return m, nil }
	}
	for _, c := range cells {
		r := race{plan: &s.Plan, design: t.Design, cell: c, shape: t.shape(c)}
		smaller, shorter := awaited(Cell{c.Lags, c.Units - 1}), awaited(Cell{c.Lags - 1, c.Units - 1})
		pending[c] = work.Start(s.Cores, func() (Model, error) {
			// They fail only when ctx ends, and then so does run.
			r.smaller, _ = smaller()
			r.shorter, _ = shorter()
			return r.run(ctx)
		})
	}
	for i, c := range cells {
		m, err := pending[c]()
		if err != nil {
			return err
		}
		t.Models[c] = m
		if s.Report != nil && (i+1 == len(cells) || cells[i+1].Units != c.Units) {
			s.Report(t)
		}
	}
	return nil
}

func (r race) starts() int {
	switch {
	case r.cell.Units == 0:
		return 1
	case r.cell.Units == 1:
		return grownStarts / 2
	case r.smaller.Equations != nil:
		return grownStarts
	}
	return freshStarts
}

func (r race) run(ctx context.Context) (Model, error) {
	samples := r.design.Samples
	fits := make([][]nnet.Fit, len(samples))
	for c := range fits {
		fits[c] = make([]nnet.Fit, r.starts())
	}
	err := r.heat(ctx, fits, func(c, i int) nnet.Fit {
		return nnet.Train(ctx, nnet.Fit{Net: r.start(c, i)}, samples[c], rough)
	})
	if err != nil {
		return Model{}, err
	}
	for c, all := range fits {
		fits[c] = all[:min(len(all), max(finalists, len(all)/5))]
	}
	if err := r.heat(ctx, fits, func(c, i int) nnet.Fit { return nnet.Train(ctx, fits[c][i], samples[c], Thorough) }); err != nil {
		return Model{}, err
	}
	m := Model{r.cell.Lags, make([]Equation, len(fits))}
	return m, r.plan.Cores.Each(ctx, len(fits), func(c int) { m.Equations[c] = score(fits[c][0], samples[c]) })
}

// heat trains every entrant of every coordinate, and ranks them.
func (r race) heat(ctx context.Context, fits [][]nnet.Fit, train func(c, i int) nnet.Fit) error {
	entrants := len(fits[0])
	err := r.plan.Cores.Each(ctx, len(fits)*entrants, func(e int) { fits[e/entrants][e%entrants] = train(e/entrants, e%entrants) })
	for _, all := range fits {
		slices.SortStableFunc(all, func(a, b nnet.Fit) int { return cmp.Compare(a.Loss, b.Loss) })
	}
	return err
}

// start returns a coordinate's i-th starting point. Half are grown from the
// smaller net, one from the shorter, and the rest are random.
func (r race) start(c, i int) nnet.Net {
	var parent Model
	if i%2 == 0 {
		parent = r.smaller
	} else if i == 1 {
		parent = r.shorter
	}
	var from nnet.Net
	if parent.Equations != nil {
		from = parent.Equations[c].Net
	}
	return nnet.Grow(from, r.shape, r.design.Samples[c], r.plan.Seed.For(r.cell.Lags, r.cell.Units, c, i).Stream())
}
