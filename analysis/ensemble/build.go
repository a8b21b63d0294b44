package ensemble

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/model/statespace"
	"lyapscope/analysis/selection"
	"lyapscope/analysis/work"
)

// Search is a finished search on one scale. All have the same rows.
type Search struct {
	Table *selection.Table
	// Offset puts n ln GCV on the data's own scale.
	Offset float64
}

// Score returns n ln GCV on the data's own scale, where n counts every coordinate.
func (s Search) Score(gcv float64) float64 {
	d := s.Table.Design
	return float64(len(d.Starts)*len(d.State))*math.Log(gcv) + s.Offset
}

// ParameterCost is what GCV adds to a score for one more parameter, in a long series.
const ParameterCost = 2 * selection.Cost

// temperature flattens the weights, exp(−score/2), since GCV is itself noisy.
const temperature = 1.3

// Build returns the members that carry weight, the winner first, each refitted
// on the rows that its own lags can use, or a sample of them. With filter set, it also tries models
// with observation noise.
func Build(ctx context.Context, searches []Search, filter bool, cores work.Cores) ([]Member, error) {
	var members []Member
	for scale, s := range searches {
		for _, m := range s.Table.Contenders() {
			member := Member{Scale: scale, Design: s.Table.Design, Regression: m, Score: s.Score(m.GCV())}
			if m.Lags == 0 {
				// The mean stands alone against the luckiest of many.
				member.Score -= 3
			}
			members = append(members, member)
		}
	}
	rank(members)
	if members[0].Regression.Lags == 0 {
		// Other scales' means say nothing more, and its rivals are needed for an upper bound.
		rivals := slices.DeleteFunc(members[1:], func(m Member) bool { return m.Regression.Lags == 0 })
		members = Reweigh(append(members[:1], prune(rivals)...))
	} else {
		if filter {
			filtered, err := tryFilters(ctx, searches, members, cores)
			if err != nil {
				return nil, err
			}
			members = append(members, filtered...)
			rank(members)
		}
		members = Reweigh(prune(members))
	}
	type layout struct{ scale, lags int }
	designs := map[layout]func() *embed.Design{}
	for _, m := range members {
		designs[layout{m.Scale, m.Regression.Lags}] = sync.OnceValue(func() *embed.Design { return m.Design.Sampled(m.Regression.Lags) })
	}
	return members, cores.Each(ctx, len(members), func(i int) {
		m := members[i]
		members[i] = m.refit(ctx, designs[layout{m.Scale, m.Regression.Lags}](), selection.Thorough)
	})
}

// Regression returns a model as a member on its own, refitted as by Build.
func Regression(ctx context.Context, source *embed.Source, model selection.Model) Member {
	return Member{Regression: model, Weight: 1}.refit(ctx, source.Sampled(model.Lags), selection.Thorough)
}

// Whole returns the member polished on every row, if it has seen only a sample.
func (m Member) Whole(ctx context.Context) Member {
	if !m.Design.Partial {
		return m
	}
	d := m.Design.Whole(m.Regression.Lags)
	if m.Latent != nil {
		// Training a filter on every row would cost far more than it gains.
		m.Design = m.Latent.Filter(d)
		return m
	}
	return m.refit(ctx, d, solver.Effort{Iterations: 8, Tolerance: 0.02})
}

func rank(members []Member) {
	slices.SortStableFunc(members, func(a, b Member) int { return cmp.Compare(a.Score, b.Score) })
}

// odds returns the weight of one score against another.
func odds(score, against float64) float64 { return math.Exp((against - score) / (2 * temperature)) }

// prune drops the ranked members that would carry next to no weight.
func prune(members []Member) []Member {
	const most, least = 24, 0.003
	total := 0.0
	for i, m := range members {
		w := odds(m.Score, members[0].Score)
		if i == most || !(w > least*total) {
			return members[:max(1, i)]
		}
		total += w
	}
	return members
}

// Reweigh returns ranked members with weights that sum to 1.
func Reweigh(members []Member) []Member {
	members = slices.Clone(members)
	total := 0.0
	for _, m := range members {
		total += odds(m.Score, members[0].Score)
	}
	for i, m := range members {
		members[i].Weight = odds(m.Score, members[0].Score) / total
	}
	return members
}

// Share returns the weight of an outside model against the winner. It takes
// the score at face value: a model of another kind is no near twin of the rest.
func Share(score float64, members []Member) float64 {
	return 1 / (1 + math.Exp((score-members[0].Score)/2))
}

// refit returns a copy of the member, trained on other rows.
func (m Member) refit(ctx context.Context, d *embed.Design, effort solver.Effort) Member {
	if m.Latent == nil {
		m.Design, m.Regression = d, m.Regression.Refit(ctx, d, effort)
		return m
	}
	// A filter's iteration is dear, and its race has left it at the minimum for the rows it had.
	if !slices.Equal(d.Starts, m.Design.Starts) {
		start := *m.Latent
		start.Weights = slices.Clone(start.Weights)
		fit := statespace.Train(ctx, start, d, solver.Effort{Iterations: 6, Tolerance: 0.1})
		m.Latent, m.curvature = &fit, fit.Curvature(d)
	}
	m.Design = m.Latent.Filter(d)
	return m
}
