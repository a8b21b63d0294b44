package statespace

import (
	"cmp"
	"context"
	"math"
	"slices"

	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/regression"
)

// Family refits promising regressions with observation noise.
type Family struct{}

const (
	// mostLags and mostState bound a model, whose cost grows with the square of its state.
	mostLags, mostState = 4, 8
	// After each round of training, so many candidates are kept, if they are within reach of the best score.
	kept, reach = 8, 40
	// mostForVariances bounds the credit that a net gets for predicting the size
	// of its errors. Unbounded, it wins by bending its slopes to mimic noise that
	// varies for other reasons, and those slopes fake chaos.
	mostForVariances = 10
	// negligible is the share of the variance below which observation noise changes nothing.
	negligible = 0.05
)

// rounds has the iterations in each round of the successive halving.
var rounds = []int{8, 40}

type candidate struct {
	Model
	scale *model.Scale
	score float64
}

// Search implements model.Family.
func (Family) Search(ctx context.Context, plan model.Plan, found []model.Rival) ([]model.Rival, error) {
	if winner, ok := found[0].Model.(regression.Model); !ok || winner.GCV() < model.Exact {
		return found, nil
	}
	all, best := candidates(found, plan.Flow()), found[0].Score
	for _, iterations := range rounds {
		// The dearest go first, so that the cores finish together.
		slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(b.cost(), a.cost()) })
		if err := plan.Cores.Each(ctx, len(all), func(i int) { all[i].advance(ctx, iterations) }); err != nil {
			return nil, err
		}
		for _, c := range all {
			if c.score < best {
				best = c.score
			}
		}
		all = slices.DeleteFunc(all, func(c candidate) bool { return !(c.score < best+reach) })
		slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(a.score, b.score) })
		all = all[:min(len(all), kept)]
	}
	rivals := slices.Clone(found)
	for _, c := range all {
		rivals = append(rivals, model.NewRival(c.Model, c.scale, c.score))
	}
	model.Rank(rivals)
	return rivals, nil
}

// candidates picks the two best nets, and the linear model, on each scale and at
// each number of lags up to one past the winner's: observation noise makes a
// regression reach for more lags than the state has. It can also hide all
// dependence, so linear models are tried even if the mean has won.
func candidates(ranked []model.Rival, linearOnly bool) (all []candidate) {
	type class struct {
		scale  *model.Scale
		lags   int
		linear bool
	}
	entered, longest := map[class]int{}, min(max(ranked[0].Lags, 1)+1, mostLags)
	linearOnly = linearOnly || ranked[0].Lags == 0
	for _, r := range ranked {
		from, ok := r.Model.(regression.Model)
		c := class{r.Scale, r.Lags, r.Model.Map().Linear()}
		if !ok || linearOnly && !c.linear || r.Lags == 0 || r.Lags > longest || r.Lags*len(r.Units) > mostState || entered[c] == 2 {
			continue
		}
		entered[c]++
		next := candidate{Model: Model{regression: from, design: r.Grid.Rows}, scale: r.Scale}
		// Whole numbers may be rounded measurements, so the best of a class is tried as those too.
		shifts := countShifts(r.Scale, from)
		if shifts != nil && entered[c] == 1 {
			all = append(all, next)
		}
		next.Shifts = shifts
		all = append(all, next)
	}
	return all
}

// cost is roughly in proportion to the time of an iteration.
func (c candidate) cost() int {
	weights, m := 0, c.regression
	for _, e := range m.Equations {
		weights += len(e.Weights)
	}
	return weights * m.Lags * (m.Lags + m.Units())
}

// advance trains the candidate, and scores it as a regression is scored. A linear
// model's likelihood is exact, and stands in for the RSS. A net is scored by its
// forecasts, with some credit for a better likelihood.
func (c *candidate) advance(ctx context.Context, iterations int) {
	d := c.scale.Grid.Rows
	if c.Weights == nil {
		c.trained = start(d, c.regression.Lags, c.regression.Equations, c.Shifts)
	} else if c.noiseless() {
		return
	}
	c.trained = train(ctx, c.trained, d, solver.Effort{Iterations: iterations, Tolerance: 0.1})
	c.posterior = c.curvature(d)
	// A regression is not charged for its variances either.
	edf, n := c.posterior.EDF-float64(len(d.State)), len(d.Starts)*len(d.State)
	score := func(logVariance float64) float64 { return c.scale.Score(model.GCV(math.Exp(logVariance), edf, n)) }
	if c.score = score(c.Misfit / float64(n)); c.nets().Linear() {
		return
	}
	forecasts := score(newFilter(d, c.params, false).steadyMisfit(c.params) / float64(n))
	c.score = forecasts - min((forecasts-c.score)/2, mostForVariances)
}

// noiseless reports whether the filter has found next to no observation noise. It
// is then its regression over again, which more training would not change.
func (m params) noiseless() bool {
	for c := range m.Shapes {
		if process, observation := m.variances(c); observation > negligible*process {
			return false
		}
	}
	return m.Shifts == nil
}
