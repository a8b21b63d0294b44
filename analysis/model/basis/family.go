package basis

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/model"
	"lyapscope/data"
)

// Family searches the windows, delays and penalties of a flow, on the leading regression's scale.
var Family = model.Family{Name: "radial bases", Fit: search, Decode: decode}

const (
	// These bound the units of a model, and its weights in all.
	fewestUnits, mostUnits, mostWeights = 20, 120, 270
	// mostRows bounds the rows of a fit, by leaving out strands.
	mostRows = 2600
)

// window is the inputs of a model, and the width of its bases.
type window struct {
	lags  int
	step  step
	width float64
}

// step sets a model's delay by the grid's.
type step int

const (
	finer step = iota
	same
	coarser
)

// delay returns a divisor of twice the grid's delay, so that it divides the trial's horizons.
func (s step) delay(grid int) int {
	if s != finer {
		return int(s) * grid
	}
	delay := (grid + 1) / 2
	for 2*grid%delay != 0 {
		delay--
	}
	return delay
}

// Narrow bases follow sharp folds. Wide ones act as a polynomial, which is more exact for a smooth flow seen whole.
const narrow, wide = 0.55, 1.6

// windowsFor lists the windows for a state of so many coordinates.
func windowsFor(coordinates int) []window {
	switch coordinates {
	case 1:
		return []window{{8, same, narrow}, {12, coarser, narrow}, {12, finer, narrow}, {4, same, narrow}}
	case 2:
		return []window{{3, same, narrow}, {6, same, narrow}, {4, coarser, narrow}, {5, finer, narrow}}
	case 3:
		return []window{{1, same, wide}, {2, same, narrow}, {4, same, narrow}, {1, finer, wide}}
	}
	return []window{{1, same, wide}, {2, same, narrow}}
}

// A window goes on to the next penalty if the last made a worthwhile gain in the log error of its forecasts, and left it within reach of the best.
const worthwhile, reach = 0.1, 0.25

// penalties are the values of s.
var penalties = []float64{0.08, 0.025, 0.008, 0.002, 0.0004}

func search(ctx context.Context, plan model.Plan) (model.Entries, error) {
	if plan.Trial == nil {
		return model.Entries{}, nil
	}
	base := *plan.Leader().Scale
	base.Data = base.Bridged(model.BridgedSteps * base.Delay)
	scales := map[step]*model.Scale{}
	windows := slices.DeleteFunc(windowsFor(len(base.State)), func(w window) bool {
		return w.step != same && (plan.FixedDelay || w.step.delay(base.Delay) == base.Delay)
	})
	for _, w := range windows {
		delay := w.step.delay(base.Delay)
		scales[w.step] = base.Stepped(delay, min(delay, 1+base.N/mostRows))
	}
	runners := data.Map(windows, func(w window) *runner { return &runner{window: w, scale: scales[w.step]} })
	var all []model.Rival
	for round, best := 0, math.Inf(1); len(runners) > 0; round++ {
		err := plan.Cores.Each(ctx, len(runners), func(i int) {
			if round > 0 || runners[i].start() {
				runners[i].advance(ctx, plan.Trial)
			}
		})
		if err != nil {
			return model.Entries{}, err
		}
		runners = slices.DeleteFunc(runners, func(r *runner) bool { return len(r.fits) <= round })
		for _, r := range runners {
			all, best = append(all, r.fits[round]), min(best, r.fits[round].Ahead.Score())
		}
		runners = slices.DeleteFunc(runners, func(r *runner) bool {
			score := r.fits[round].Ahead.Score()
			return len(r.penalties) == 0 || score > best+reach || round > 0 && score > r.fits[round-1].Ahead.Score()-worthwhile
		})
	}
	return model.Entries{Rivals: all}, nil
}

// runner fits a window under ever lower penalties.
type runner struct {
	window
	scale   *model.Scale
	trainer *trainer
	// penalties are those still to be tried, and fits has a model for each of the others.
	penalties []float64
	fits      []model.Rival
}

// start reports whether the rows can support the window.
func (r *runner) start() bool {
	const rowsPerUnit, manyRows = 3, 600
	if 3*len(r.scale.Source.Times(r.lags)) < 2*len(r.scale.Source.Times(1)) {
		return false
	}
	d, coordinates := r.scale.Source.Sampled(r.lags), len(r.scale.State)
	units := min(mostUnits, mostWeights/coordinates-d.Inputs(r.lags)-1, len(d.Starts)/rowsPerUnit)
	if units < fewestUnits {
		return false
	}
	if r.penalties = penalties; len(d.Starts) > manyRows {
		r.penalties = penalties[1:]
	}
	e := newExpansion(d.Source, r.lags, r.width, spreadCentres(d, units))
	r.trainer = newTrainer(params{fitted: fitted{e, make([]float64, coordinates*e.features())}, penalty: r.penalties[0]}, d)
	return r.trainer.start()
}

// advance adds the model of the next penalty, unless its fit fails.
func (r *runner) advance(ctx context.Context, trial *model.Trial) {
	t, d, steps := r.trainer, r.trainer.rows, 2
	if r.fits == nil {
		steps = 5
	}
	t.train(ctx, r.penalties[0], steps)
	r.penalties = r.penalties[1:]
	leftOut, variance := t.leftOut()
	if leftOut == nil {
		return
	}
	m := Model{params: t.params, lags: r.lags, observation: t.last.squares, leftOut: func() []embed.Map { return leftOut }}.along(d, t.states)
	c := model.NewRival(m, r.scale, math.Inf(1))
	if r.step == same {
		c.Score = r.scale.Score(variance * m.relativeErrorOn(r.scale.Grid.Rows))
	}
	if c.Ahead = trial.Run(m.design, leftOut, func(row int) int { return foldOf(d, row) }); !math.IsNaN(c.Ahead.Score()) {
		r.fits = append(r.fits, c)
	}
}

// relativeErrorOn returns the mean square of the errors on the grid's rows over that on the model's own, since scores compare only on the same rows.
func (m Model) relativeErrorOn(grid *embed.Design) float64 {
	d, fitted := m.design, m.Predict(m.design.Samples)
	scored := grid.ByTime(make([]float64, len(grid.Starts)), 0)
	squares, shared := make([]float64, len(d.Starts)), []float64(nil)
	for row, t := range d.Starts {
		for c, v := range d.State {
			e := v.Values[t+d.Delay] - fitted[c][row]
			squares[row] += e * e
		}
		if scored[t] == 0 {
			shared = append(shared, squares[row])
		}
	}
	if shared == nil {
		return 1
	}
	return stat.Mean(shared, nil) / stat.Mean(d.Seen(squares), nil)
}
