package model

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/work"
)

// Rival is a map in contention.
type Rival struct {
	Summary
	Model Model
	*Scale
	// Score is by Scale.Score, and infinite for a model whose step is not the grid's. Ahead is nil until it has had a Trial.
	Score float64
	Ahead Errors
	// Weight is its share of the evidence for the maps. Exponent is its own, once the intervals have been drawn.
	Weight, Exponent float64
}

// NewRival enters a model with its score.
func NewRival(m Model, scale *Scale, score float64) Rival {
	return Rival{Summary: m.Summary(), Model: m, Scale: scale, Score: score}
}

// Roomy reports whether a map is nonlinear with three or more inputs: the least that a chaotic flow needs, and enough for a spurious exponent.
func (r Rival) Roomy() bool { return !r.Model.Map().Linear() && r.Model.Map().Inputs() >= 3 }

// Rank sorts rivals, the best first.
func Rank(rivals []Rival) {
	slices.SortStableFunc(rivals, func(a, b Rival) int { return cmp.Compare(a.Score, b.Score) })
}

const (
	// temperature flattens the weights, exp(−score/2), since GCV is itself noisy.
	temperature = 1.3
	// Models with less than leastWeight are dropped, and so are all past the first mostRivals.
	leastWeight, mostRivals = 0.003, 24
)

// odds is the one rule of weight, for a model whose score is behind another's by a gap. A gap that is known only
// to within a standard error counts as in pseudo-BMA+ (Yao et al. 2018), with the logistic law of that SD for its error.
func odds(gap, standardError float64) float64 {
	return math.Exp(-gap / (2*temperature + standardError*math.Sqrt(3)/math.Pi))
}

// Weights are the outcome of a contest.
type Weights struct {
	// Rivals are refitted on all their rows, the winner first. Their weights sum to 1.
	Rivals []Rival
	// Nulls has the best of each kind that carries weight, the heaviest first. The rest of the weight is the rivals'.
	Nulls []Null
	// Score is the best of any map, and Tried has every explanation, with weight or without.
	Score float64
	Tried []Null
}

// Weigh gives every model its weight by its score one step ahead. On a flow, the weight of the maps that have room
// for a spurious exponent is then shared out again, by their scores further ahead, and a map among the explanations must keep up.
// Fits that have failed leave the contest.
func Weigh(ctx context.Context, p Plan, all Entries) (w Weights, err error) {
	rivals := slices.DeleteFunc(all.Rivals, func(r Rival) bool { return math.IsNaN(r.Score) })
	Rank(rivals)
	w.Score, w.Tried = rivals[0].Score, slices.DeleteFunc(all.Nulls, func(n Null) bool { return math.IsNaN(n.Score) })
	w.Nulls = weighNulls(w.Tried, w.Score)
	var mean []Rival
	if rivals[0].Lags == 0 {
		// Other scales' means say nothing more, and the rest are needed for an upper bound.
		mean, rivals = rivals[:1], slices.DeleteFunc(rivals[1:], func(r Rival) bool { return r.Lags == 0 })
	}
	kept, total := 0, 0.0
	for ; kept < min(len(rivals), mostRivals) && odds(rivals[kept].Score-rivals[0].Score, 0) > leastWeight*total; kept++ {
		total += odds(rivals[kept].Score-rivals[0].Score, 0)
	}
	w.Rivals = Reweigh(slices.Concat(mean, rivals[:kept]))
	if err := refit(ctx, w.Rivals, p.Cores); err != nil || p.Trial == nil || mean != nil {
		return w, err
	}
	w.Rivals, err = lookAhead(ctx, p, append(w.Rivals, slices.DeleteFunc(rivals[kept:], func(r Rival) bool { return r.Ahead == nil })...))
	if err == nil {
		w.Nulls = weighNulls(slices.DeleteFunc(slices.Clone(w.Tried), func(n Null) bool { return n.Ahead.Behind(w.Rivals[0].Ahead) }), w.Score)
	}
	return w, err
}

// Reweigh returns ranked rivals with weights that sum to 1.
func Reweigh(rivals []Rival) []Rival {
	rivals = slices.Clone(rivals)
	for i, r := range rivals {
		rivals[i].Weight = odds(r.Score-rivals[0].Score, 0)
	}
	return scaled(rivals, 1)
}

// scaled gives some weights a sum.
func scaled(rivals []Rival, sum float64) []Rival {
	total := WeightOf(rivals)
	for i := range rivals {
		rivals[i].Weight *= sum / total
	}
	return rivals
}

// WeightOf sums the weights of some rivals.
func WeightOf(rivals []Rival) (sum float64) {
	for _, r := range rivals {
		sum += r.Weight
	}
	return sum
}

// lookAhead shares out the weight of the Roomy maps.
func lookAhead(ctx context.Context, p Plan, all []Rival) ([]Rival, error) {
	var roomy, rest []Rival
	for _, r := range all {
		if r.Roomy() {
			roomy = append(roomy, r)
		} else {
			rest = append(rest, r)
		}
	}
	share := WeightOf(roomy)
	if err := p.Cores.Each(ctx, len(roomy), func(i int) {
		if roomy[i].Ahead == nil {
			roomy[i].Ahead = p.Trial.Of(roomy[i].Model)
		}
	}); err != nil {
		return nil, err
	}
	if roomy = slices.DeleteFunc(roomy, func(r Rival) bool { return math.IsNaN(r.Ahead.Score()) }); len(roomy) > 0 {
		rows := float64(len(p.Leader().Grid.Rows.Starts))
		// The errors are relative to the variance on each model's own scale.
		loss := func(r Rival) float64 { return rows*r.Ahead.Score() + r.Scale.Score(1)/float64(len(r.State)) }
		best := slices.MinFunc(roomy, func(a, b Rival) int { return cmp.Compare(loss(a), loss(b)) })
		for i, r := range roomy {
			roomy[i].Weight = odds(loss(r)-loss(best), rows*r.Ahead.GapError(best.Ahead))
		}
		all = slices.Concat(rest, scaled(roomy, share))
	}
	slices.SortStableFunc(all, func(a, b Rival) int { return cmp.Compare(b.Weight, a.Weight) })
	return scaled(slices.DeleteFunc(all, func(r Rival) bool { return r.Weight < leastWeight }), 1), nil
}

// weighNulls sets each kind of explanation against the best map, which has had the luck of the best of many.
func weighNulls(all []Null, score float64) (nulls []Null) {
	slices.SortStableFunc(all, func(a, b Null) int { return cmp.Compare(a.Score, b.Score) })
	if len(all) == 0 {
		return nil
	}
	score += Optimism
	best := min(score, all[0].Score)
	total := odds(score-best, 0)
	for _, n := range all {
		if n.Weight = odds(n.Score-best, 0); n.Weight > leastWeight && !slices.ContainsFunc(nulls, func(m Null) bool { return m.Kind == n.Kind }) {
			nulls, total = append(nulls, n), total+n.Weight
		}
	}
	for i := range nulls {
		nulls[i].Weight /= total
	}
	return nulls
}

// refit trains each rival on the rows that its own lags can use, or a sample of them.
func refit(ctx context.Context, rivals []Rival, cores work.Cores) error {
	type layout struct {
		scale *Scale
		lags  int
	}
	designs := map[layout]func() *embed.Design{}
	for _, r := range rivals {
		designs[layout{r.Scale, r.Lags}] = sync.OnceValue(func() *embed.Design { return r.Source.Sampled(r.Lags) })
	}
	return cores.Each(ctx, len(rivals), func(i int) {
		r := &rivals[i]
		r.Model = r.Model.Refit(ctx, designs[layout{r.Scale, r.Lags}]())
		r.Summary = r.Model.Summary()
	})
}
