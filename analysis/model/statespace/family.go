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
var Family = model.Family{Name: "state-space models", Fit: search, Decode: decode}

const (
	// These bound a model, whose cost grows with the square of its state and of its weights.
	mostLags, mostState, mostWeights = 4, 8, 100
	// After each round of training, so many candidates are kept, if they are within reach of the best score.
	kept, reach = 6, 40
	// A regression with spare lags comes near a filter. So none is tried where the best of its kind and scale is
	// out of reach by mostGain for each value.
	mostGain = 0.1
	// mostForVariances bounds the credit that a net gets for predicting the size
	// of its errors. Unbounded, it wins by bending its slopes to mimic noise that
	// varies for other reasons, and those slopes fake chaos.
	mostForVariances = 10
	// negligible is the share of the variance below which observation noise changes nothing.
	negligible = 0.05
)

// rounds has the iterations in each round of the successive halving.
var rounds = []int{5, 40}

type candidate struct {
	Model
	scale *model.Scale
	score float64
}

func search(ctx context.Context, plan model.Plan) (e model.Entries, _ error) {
	if plan.RegressionOnly || plan.Leader().Grid.Best.GCV < model.Exact {
		return e, nil
	}
	all, best := candidates(plan.Regressions, plan.Brief), plan.Leader().Score
	for _, iterations := range rounds {
		// The dearest go first, so that the cores finish together.
		slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(b.cost(), a.cost()) })
		if err := plan.Cores.Each(ctx, len(all), func(i int) { all[i].advance(ctx, iterations) }); err != nil {
			return e, err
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
	for _, c := range all {
		e.Rivals = append(e.Rivals, model.NewRival(c.Model, c.scale, c.score))
	}
	return e, nil
}

// candidates picks the best net, and the linear model, on each scale and at
// each number of lags up to one past the winner's: observation noise makes a
// regression reach for more lags than the state has. It can also hide all
// dependence, so linear models are tried even if the mean has won.
func candidates(ranked []model.Rival, linearOnly bool) (all []candidate) {
	type class struct {
		scale  *model.Scale
		lags   int
		linear bool
	}
	entered, longest := map[class]bool{}, min(max(ranked[0].Lags, 1)+1, mostLags)
	linearOnly = linearOnly || ranked[0].Lags == 0
	bound := map[class]float64{}
	for _, r := range ranked {
		kind := class{scale: r.Scale, linear: r.Model.Map().Linear()}
		if _, seen := bound[kind]; !seen {
			bound[kind] = r.Score
		}
		if bound[kind] > ranked[0].Score+reach+mostGain*float64(len(r.Grid.Rows.Starts)*len(r.State)) {
			continue
		}
		from := r.Model.(regression.Model)
		c := class{r.Scale, r.Lags, r.Model.Map().Linear()}
		if linearOnly && !c.linear || r.Lags == 0 || r.Lags > longest || r.Lags*len(r.Units) > mostState || !c.linear && weightsOf(from) > mostWeights || entered[c] {
			continue
		}
		entered[c] = true
		next := candidate{Model: Model{regression: from, design: r.Grid.Rows}, scale: r.Scale}
		all = append(all, next)
		// Whole numbers may be rounded measurements or counts, so they are tried as both.
		if next.Counts = countScales(r.Scale, from); next.Counts != nil {
			all = append(all, next)
		}
	}
	return all
}

// cost is roughly in proportion to the time of an iteration.
func (c candidate) cost() int {
	m := c.regression
	return weightsOf(m) * m.Lags * (m.Lags + m.Units())
}

func weightsOf(m regression.Model) (count int) {
	for _, e := range m.Equations {
		count += len(e.Weights)
	}
	return count
}

// advance trains the candidate, and scores it as a regression is scored. A linear
// model's likelihood is exact, and stands in for the RSS. A net is scored by its
// forecasts, with some credit for a better likelihood.
func (c *candidate) advance(ctx context.Context, iterations int) {
	d := c.scale.Grid.Rows
	if c.Weights == nil {
		c.trained = start(d, c.regression.Lags, c.regression.Equations, c.Counts)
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
	forecasts := score(newFilter(d, c.params).steadyMisfit(c.params) / float64(n))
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
	return m.Counts == nil
}
