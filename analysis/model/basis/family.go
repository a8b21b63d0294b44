package basis

import (
	"context"
	"math"
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/model"
	"lyapscope/analysis/work"
)

// Family searches the windows, delays and penalties of a flow, on the leading regression's scale.
var Family = model.Family{Fit: search, Decode: decode}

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
const narrow, wide = 0.7, 1.6

// windowsFor lists the windows for a state of so many coordinates.
func windowsFor(coordinates int) []window {
	switch coordinates {
	case 1:
		return []window{{8, same, narrow}, {6, coarser, narrow}, {12, coarser, narrow}, {12, finer, narrow}}
	case 2:
		return []window{{3, same, narrow}, {6, same, narrow}, {4, coarser, narrow}, {5, finer, narrow}}
	case 3:
		return []window{{1, same, wide}, {2, same, narrow}, {4, same, narrow}, {1, finer, wide}}
	}
	return []window{{1, same, wide}, {2, same, narrow}}
}

// penalties are the values of s, which a search lowers for as long as forecasts gain.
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
	each := make([][]model.Rival, len(windows))
	err := plan.Cores.Each(ctx, len(windows), func(i int) {
		each[i] = fitWindow(ctx, plan.Seed.Named("centres").For(i), plan.Trial, scales[windows[i].step], windows[i])
	})
	return model.Entries{Rivals: slices.Concat(each...)}, err
}

// fitWindow returns a window's models under each penalty that was tried.
func fitWindow(ctx context.Context, seed work.Seed, trial *model.Trial, scale *model.Scale, w window) (all []model.Rival) {
	const laterSteps, rowsPerUnit, worthwhile = 2, 3, 0.1
	lags, steps := w.lags, 5
	if 3*len(scale.Source.Times(lags)) < 2*len(scale.Source.Times(1)) {
		return nil
	}
	d, coordinates := scale.Source.Sampled(lags), len(scale.State)
	units := min(mostUnits, mostWeights/coordinates-d.Inputs(lags)-1, len(d.Starts)/rowsPerUnit)
	if units < fewestUnits {
		return nil
	}
	e := newExpansion(d.Source, lags, w.width, spreadCentres(d, units, seed.Stream()))
	own := penalties
	if len(d.Starts) > 600 {
		own = own[1:]
	}
	t := newTrainer(params{fitted: fitted{e, make([]float64, coordinates*e.features())}, penalty: own[0]}, d)
	if !t.start() {
		return nil
	}
	for i, penalty := range own {
		t.train(ctx, penalty, steps)
		steps = laterSteps
		leftOut, variance := t.leftOut()
		if leftOut == nil {
			break
		}
		m := Model{params: t.params, lags: lags, observation: t.last.squares, leftOut: func() []embed.Map { return leftOut }}.along(d, t.states)
		c := model.NewRival(m, scale, math.Inf(1))
		if w.step == same {
			c.Score = scale.Score(variance * m.relativeErrorOn(scale.Grid.Rows))
		}
		if c.Ahead = trial.Run(m.design, leftOut, func(row int) int { return foldOf(d, row) }); math.IsNaN(c.Ahead.Score()) {
			break
		}
		if all = append(all, c); i > 0 && c.Ahead.Score() > all[i-1].Ahead.Score()-worthwhile {
			break
		}
	}
	return all
}

// relativeErrorOn returns the mean square of the errors on the grid's rows over that on the model's own, since scores compare only on the same rows.
func (m Model) relativeErrorOn(grid *embed.Design) float64 {
	d, fitted := m.design, m.Predict(m.design.Samples)
	scored := grid.ByTime(make([]float64, len(grid.Starts)), 0)
	var all, shared, count float64
	for row, t := range d.Starts {
		squares := 0.0
		for c, v := range d.State {
			e := v.Values[t+d.Delay] - fitted[c][row]
			squares += e * e
		}
		if all += squares / float64(len(d.Starts)); scored[t] == 0 {
			shared, count = shared+squares, count+1
		}
	}
	if count == 0 {
		return 1
	}
	return shared / count / all
}
