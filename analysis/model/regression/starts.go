package regression

import (
	"cmp"
	"context"
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/model/nnet"
	"lyapscope/analysis/work"
)

// The starts of a cell race: those that trail after a heat are dropped, and the best few are trained to the end.
var (
	heat  = solver.Effort{Iterations: 8, Tolerance: 0.2}
	rough = solver.Effort{Iterations: 20, Tolerance: 0.2}
	// thorough trains a net until further gains are statistically negligible.
	thorough = solver.Effort{Iterations: 150, Tolerance: 0.02}
)

// grownStarts suffice where a smaller net is there to build on. A cell without one needs freshStarts.
const grownStarts, freshStarts = 6, 64

// multistart fits one cell from several starting points for each coordinate.
type multistart struct {
	search *search
	design *embed.Design
	cell   cell
	shape  nnet.Shape
	// smaller has one unit fewer, and shorter a lag fewer too. Either may have no equations.
	smaller, shorter Model
}

// fitCells fits each cell as soon as those that it builds on are done, and
// enters them in the table in waves of equal units.
func (s *search) fitCells(ctx context.Context, cells []cell) error {
	t := s.table
	t.planned = len(t.models) + len(cells)
	// Within a wave the largest come first, so that the cores finish together.
	slices.SortFunc(cells, func(a, b cell) int { return cmp.Or(cmp.Compare(a.units, b.units), cmp.Compare(b.lags, a.lags)) })
	pending := map[cell]func() (Model, error){}
	awaited := func(c cell) func() (Model, error) {
		if wait, ok := pending[c]; ok {
			return wait
		}
		m := t.models[c]
		return func() (Model, error) { return m, nil }
	}
	for _, c := range cells {
		r := multistart{search: s, design: t.design, cell: c, shape: t.shape(c)}
		smaller, shorter := awaited(cell{c.lags, c.units - 1}), awaited(cell{c.lags - 1, c.units - 1})
		pending[c] = work.Start(s.cores, func() (Model, error) {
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
		t.models[c] = m
		if s.report != nil && (i+1 == len(cells) || cells[i+1].units != c.units) {
			s.report(t.grid())
		}
	}
	return nil
}

func (r multistart) starts() int {
	switch {
	case r.cell.units == 0:
		return 1
	case r.cell.units == 1 || r.search.brief:
		return grownStarts / 2
	case r.smaller.Equations != nil:
		return grownStarts
	}
	return freshStarts
}

type stage struct {
	runners int
	effort  solver.Effort
	// rows, unless it is 0, bounds those that are trained on.
	rows int
}

// stages skips the heat for small nets: they are cheap, and a random start may yet catch up with a grown one.
func (r multistart) stages() []stage {
	n, finalists := r.starts(), 2
	// With many rows, the heats are seldom wrong.
	if len(r.design.Starts) > embed.TileRows/2 {
		finalists = 1
	}
	switch {
	case n == freshStarts:
		few := 6 * r.shape.Parameters()
		return []stage{{n, heat, few}, {n / 4, heat, 0}, {n / 8, heat, 0}, {n / 16, thorough, 0}}
	case r.cell.units > firstUnits:
		return []stage{{n, heat, 0}, {n / 2, heat, 0}, {finalists, thorough, 0}}
	}
	return []stage{{n, rough, 0}, {min(n, finalists), thorough, 0}}
}

func (r multistart) run(ctx context.Context) (Model, error) {
	samples := r.design.Samples
	fits := make([][]nnet.Trained, len(samples))
	for c := range fits {
		fits[c] = make([]nnet.Trained, r.starts())
	}
	for _, stage := range r.stages() {
		for c := range fits {
			fits[c] = fits[c][:stage.runners]
		}
		few := r.design.Subsample(cmp.Or(stage.rows, len(r.design.Starts))).Samples
		err := r.round(ctx, fits, func(c, i int) nnet.Trained {
			if fits[c][i].Weights == nil {
				fits[c][i].Net = r.start(c, i)
			}
			return nnet.Train(ctx, fits[c][i], few[c], stage.effort)
		})
		if err != nil {
			return Model{}, err
		}
	}
	m := Model{r.cell.lags, make([]Equation, len(fits)), r.design}
	return m, r.search.cores.Each(ctx, len(fits), func(c int) { m.Equations[c] = score(fits[c][0], samples[c]) })
}

// round trains every start of every coordinate, and ranks them.
func (r multistart) round(ctx context.Context, fits [][]nnet.Trained, train func(c, i int) nnet.Trained) error {
	starts := len(fits[0])
	err := r.search.cores.Each(ctx, len(fits)*starts, func(e int) { fits[e/starts][e%starts] = train(e/starts, e%starts) })
	for _, all := range fits {
		slices.SortStableFunc(all, func(a, b nnet.Trained) int { return cmp.Compare(a.Loss, b.Loss) })
	}
	return err
}

// start returns a coordinate's i-th starting point. Half are grown from the
// smaller net, one from the shorter, and the rest are random.
func (r multistart) start(c, i int) nnet.Net {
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
	return nnet.Grow(from, r.shape, r.design.Samples[c], r.search.seed.For(r.cell.lags, r.cell.units, c, i).Stream())
}
