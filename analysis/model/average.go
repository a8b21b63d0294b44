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

// Rival is a model in contention.
type Rival struct {
	Summary
	Model Model
	*Scale
	// Score is by Scale.Score, and Weight is the model's share of the evidence.
	Score, Weight float64
	// Exponent is the model's own, once the intervals have been drawn.
	Exponent float64
}

// NewRival enters a model with its score.
func NewRival(m Model, scale *Scale, score float64) Rival {
	return Rival{Summary: m.Summary(), Model: m, Scale: scale, Score: score}
}

// Rank sorts rivals, the best first.
func Rank(rivals []Rival) {
	slices.SortStableFunc(rivals, func(a, b Rival) int { return cmp.Compare(a.Score, b.Score) })
}

// Least returns the best of some rivals' scores.
func Least(rivals []Rival) float64 {
	return slices.MinFunc(rivals, func(a, b Rival) int { return cmp.Compare(a.Score, b.Score) }).Score
}

// Weigh ranks rivals and returns those that carry weight, unless they have it already.
func Weigh(rivals []Rival) []Rival {
	if rivals[0].Weight > 0 {
		return rivals
	}
	rivals = slices.Clone(rivals)
	if Rank(rivals); rivals[0].Lags == 0 {
		// Other scales' means say nothing more, and the rest are needed for an upper bound.
		rest := slices.DeleteFunc(rivals[1:], func(r Rival) bool { return r.Lags == 0 })
		return Reweigh(append(rivals[:1], prune(rest)...))
	}
	return Reweigh(prune(rivals))
}

// Join merges two groups of weighed rivals. The heavier group's come first.
func Join(a, b []Rival) []Rival {
	total := func(rivals []Rival) (sum float64) {
		for _, r := range rivals {
			sum += r.Weight
		}
		return sum
	}
	if total(b) > total(a) {
		a, b = b, a
	}
	all := slices.Concat(a, b)
	for _, group := range [][]Rival{all[:len(a)], all[len(a):]} {
		slices.SortStableFunc(group, func(x, y Rival) int { return cmp.Compare(y.Weight, x.Weight) })
	}
	all = slices.DeleteFunc(all, func(r Rival) bool { return r.Weight < leastWeight })
	kept := total(all)
	for i := range all {
		all[i].Weight /= kept
	}
	return all
}

// leastWeight is the share below which a rival is dropped.
const leastWeight = 0.003

// Refit trains each rival on the rows that its own lags can use, or a sample of them.
func Refit(ctx context.Context, rivals []Rival, cores work.Cores) error {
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

// temperature flattens the weights, exp(−score/2), since GCV is itself noisy.
const temperature = 1.3

// odds returns the weight of one score against another.
func odds(score, against float64) float64 { return math.Exp((against - score) / (2 * temperature)) }

// prune drops the ranked rivals that would carry next to no weight.
func prune(rivals []Rival) []Rival {
	const most = 24
	total := 0.0
	for i, r := range rivals {
		w := odds(r.Score, rivals[0].Score)
		if i == most || !(w > leastWeight*total) {
			return rivals[:max(1, i)]
		}
		total += w
	}
	return rivals
}

// Reweigh returns ranked rivals with weights that sum to 1.
func Reweigh(rivals []Rival) []Rival {
	rivals = slices.Clone(rivals)
	total := 0.0
	for _, r := range rivals {
		total += odds(r.Score, rivals[0].Score)
	}
	for i, r := range rivals {
		rivals[i].Weight = odds(r.Score, rivals[0].Score) / total
	}
	return rivals
}
