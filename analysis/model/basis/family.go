package basis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/diagnose"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/work"
)

// Family searches windows, delays and penalties. Its models differ in their steps,
// so they are weighed by a trial of iterated forecasts.
type Family struct{}

const (
	// roomy is the least dimension of a chaotic flow.
	roomy = 3
	// fewestRows is the shortest series that is tried.
	fewestRows = 120
	// A model has at most so many units, and weights in all.
	mostUnits, mostWeights = 120, 270
	// bridgedSteps is the longest gap that the filter runs across.
	bridgedSteps = 4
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
		return []window{{8, same, narrow}, {6, coarser, narrow}, {14, same, narrow}, {12, coarser, narrow}, {12, finer, narrow}}
	case 2:
		return []window{{3, same, narrow}, {6, same, narrow}, {4, coarser, narrow}, {5, finer, narrow}}
	case 3:
		return []window{{1, same, wide}, {2, same, narrow}, {4, same, narrow}, {1, finer, wide}}
	}
	return []window{{1, same, wide}, {2, same, narrow}}
}

// penalties are the values of s, which a search lowers for as long as forecasts gain.
var penalties = []float64{0.08, 0.025, 0.008, 0.002, 0.0004}

// Search implements model.Family. The family contests the weight of the models whose
// state has three or more dimensions, since only those have room for a chaotic flow, or
// for spurious exponents. It works on the scale of the best of them.
func (Family) Search(ctx context.Context, plan model.Plan, found []model.Rival) ([]model.Rival, error) {
	const leastContested, swinging = 0.15, 1.3
	contested := func(r model.Rival) bool { return plan.Flow() || r.Lags*len(r.State) >= roomy }
	rivals, share := model.Weigh(found), 0.0
	for _, r := range rivals {
		if contested(r) {
			share += r.Weight
		}
	}
	if !plan.Free() || rivals[0].Lags == 0 || share < leastContested {
		return found, nil
	}
	champion := rivals[slices.IndexFunc(rivals, contested)]
	if !champion.Source.Observed() || len(champion.Grid.Rows.Starts) < fewestRows || len(champion.State) > prepare.MostFlowCoordinates {
		return found, nil
	}
	// A series that swings from step to step is no sampled flow, and a wide window would only smooth its map.
	if diagnose.Semivariance(champion.Source.State[0].Values, champion.Source.Spans(), 1) > swinging {
		return found, nil
	}
	base := *champion.Scale
	base.Data = base.Bridged(bridgedSteps * base.Delay)
	d := base.Source.Sampled(champion.Lags)
	trial := model.NewTrial(d)
	if trial == nil {
		return found, nil
	}
	own, err := fitWindows(ctx, plan, trial, &base)
	if err != nil || len(own) == 0 {
		return found, err
	}
	tried := func(m model.Model) (model.Model, model.Errors) {
		m = m.Refit(ctx, d)
		return m, trial.Run(m.Design(), []embed.Map{m.Map()}, func(int) int { return 0 })
	}
	m, errors := tried(champion.Model)
	won := winning(m, errors, own[0].errors)
	if linear, ok := champion.Grid.BestLinear(champion.Lags); ok && !model.Linear(m) {
		_, errors = tried(linear.Model)
		won *= nonlinear(errors, own[0].errors)
	}
	var exponents []float64
	for _, c := range own[:min(len(own), 5)] {
		exponents = append(exponents, lyapunov.Global(model.Path(c.Model))/c.StepTime)
	}
	plan.Contested(lyapunov.Quantile(lyapunov.Sorted(exponents), 0.5))
	for i, r := range rivals {
		if contested(r) {
			rivals[i].Weight *= 1 - won
		}
	}
	// One step ahead the family is as good as its best model with the grid's step.
	score := math.Inf(1)
	if !plan.Flow() {
		score = rivals[0].Score
	}
	for _, c := range own {
		if c.Delay == champion.Delay {
			score = min(score, c.Score)
		}
	}
	for i := range own {
		own[i].Score = score
	}
	return model.Join(rivals, weigh(own, share*won)), nil
}

type candidate struct {
	model.Rival
	errors model.Errors
}

// fitWindows returns the models of every window, the best forecaster first.
func fitWindows(ctx context.Context, plan model.Plan, trial *model.Trial, base *model.Scale) ([]candidate, error) {
	scales := map[step]*model.Scale{}
	windows := slices.DeleteFunc(windowsFor(len(base.State)), func(w window) bool {
		return w.step != same && (plan.FixedDelay || w.step.delay(base.Delay) == base.Delay)
	})
	for _, w := range windows {
		delay := w.step.delay(base.Delay)
		scales[w.step] = base.Stepped(delay, min(delay, 1+base.N/mostRows))
	}
	each := make([][]candidate, len(windows))
	err := plan.Cores.Each(ctx, len(windows), func(i int) {
		each[i] = fitWindow(ctx, plan.Seed.Named("centres").For(i), trial, scales[windows[i].step], windows[i])
	})
	all := slices.Concat(each...)
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(a.errors.Score(), b.errors.Score()) })
	return all, err
}

// fitWindow returns a window's models under each penalty that was tried.
func fitWindow(ctx context.Context, seed work.Seed, trial *model.Trial, scale *model.Scale, w window) (all []candidate) {
	const laterSteps, rowsPerUnit, worthwhile = 2, 3, 0.1
	lags, steps := w.lags, 5
	if 3*len(scale.Source.Times(lags)) < 2*len(scale.Source.Times(1)) {
		return nil
	}
	d, coordinates := scale.Source.Sampled(lags), len(scale.State)
	units := min(mostUnits, mostWeights/coordinates-d.Inputs(lags)-1, len(d.Starts)/rowsPerUnit)
	if units < fewestRows/(2*rowsPerUnit) {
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
		if !t.train(ctx, penalty, steps) {
			break
		}
		steps = laterSteps
		leftOut, variance := t.leftOut()
		if leftOut == nil {
			break
		}
		m := Model{params: t.params, lags: lags, observation: t.last.squares, leftOut: func() []embed.Map { return leftOut }}.along(d, t.last)
		c := candidate{model.NewRival(m, scale, scale.Score(variance)), trial.Run(m.design, leftOut, func(row int) int { return foldOf(d, row) })}
		if math.IsNaN(c.errors.Score()) {
			break
		}
		if all = append(all, c); i > 0 && c.errors.Score() > all[i-1].errors.Score()-worthwhile {
			break
		}
	}
	return all
}
