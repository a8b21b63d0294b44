package ensemble

import (
	"cmp"
	"context"
	"math"
	"slices"

	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/model/statespace"
	"lyapscope/analysis/selection"
	"lyapscope/analysis/work"
)

var (
	// filterLags and filterState bound a filtered model, whose cost grows with the square of its state.
	filterLags, filterState = 4, 8
	// heats say how long the runners train, and how many then stay in the race.
	heats = []struct{ iterations, keep int }{{8, 8}, {40, 8}}
)

// mostForVariances bounds the credit that a filter gets for foreseeing the size
// of its errors. Unbounded, a net wins by bending its slopes to mimic noise that
// varies for other reasons, and those slopes fake chaos.
const mostForVariances = 10

// tryFilters refits promising regressions with observation noise, in a race.
func tryFilters(ctx context.Context, searches []Search, ranked []Member, cores work.Cores) ([]Member, error) {
	if ranked[0].Regression.GCV() < selection.Exact {
		return nil, nil
	}
	runners, best := entrants(ranked), ranked[0].Score
	for _, heat := range heats {
		// The dearest go first, so that the cores finish together.
		slices.SortStableFunc(runners, func(a, b Member) int { return cmp.Compare(b.size(), a.size()) })
		err := cores.Each(ctx, len(runners), func(i int) { runners[i].filter(ctx, searches[runners[i].Scale], heat.iterations) })
		if err != nil {
			return nil, err
		}
		for _, m := range runners {
			if m.Score < best {
				best = m.Score
			}
		}
		const outOfReach = 40
		runners = slices.DeleteFunc(runners, func(m Member) bool { return !(m.Score < best+outOfReach) })
		rank(runners)
		runners = runners[:min(len(runners), heat.keep)]
	}
	return runners, nil
}

// size is roughly in proportion to the cost of filtering with the member.
func (m Member) size() int {
	weights := 0
	for _, e := range m.Regression.Equations {
		weights += len(e.Weights)
	}
	return weights * m.Regression.Lags * (m.Regression.Lags + m.Regression.Units())
}

// entrants picks the two best nets, and the linear model, on each scale and at
// each number of lags up to one past the winner's: observation noise makes a regression
// reach for more lags than the state has.
func entrants(ranked []Member) []Member {
	type class struct {
		scale, lags int
		linear      bool
	}
	var runners []Member
	entered := map[class]int{}
	for _, m := range ranked {
		c := class{m.Scale, m.Regression.Lags, m.Regression.Units() == 0}
		if c.lags > 0 && c.lags <= min(ranked[0].Regression.Lags+1, filterLags) && c.lags*len(m.Design.State) <= filterState && entered[c] < 2 {
			entered[c]++
			runners = append(runners, m)
		}
	}
	return runners
}

// filter trains the member's latent model, and scores it as a regression is scored.
// A linear model's likelihood is exact, and stands in for the RSS. A net is scored
// by its forecasts, with some credit for a better likelihood.
func (m *Member) filter(ctx context.Context, search Search, iterations int) {
	d := m.Design
	if m.Latent == nil {
		start := statespace.Start(d, m.Regression.Lags, m.Regression.Fits())
		m.Latent = &start
	} else if m.settled() {
		return
	}
	*m.Latent = statespace.Train(ctx, *m.Latent, d, solver.Effort{Iterations: iterations, Tolerance: 0.1})
	m.curvature = m.Latent.Curvature(d)
	// A regression is not charged for its variances either.
	freedom, n := m.curvature.Freedom-float64(len(d.State)), len(d.Starts)*len(d.State)
	score := func(logVariance float64) float64 {
		return search.Score(selection.GCV(math.Exp(logVariance), freedom, n))
	}
	if m.Score = score(m.Latent.Misfit / float64(n)); !m.Approximate() {
		return
	}
	filtered, logSquares := m.Latent.Filter(d), 0.0
	for c, net := range m.Nets() {
		logSquares += math.Log(net.MeanSquare(filtered.Samples[c])) / float64(len(d.State))
	}
	forecasts := score(logSquares)
	m.Score = forecasts - min((forecasts-m.Score)/2, mostForVariances)
}

// settled reports whether a filter has found next to no observation noise. It
// is then its regression over again, which more training would not change.
func (m *Member) settled() bool {
	for c := range m.Design.State {
		if process, observation := m.Latent.Variances(c); observation > 0.05*process {
			return false
		}
	}
	return true
}
