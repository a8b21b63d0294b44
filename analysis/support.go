package analysis

import (
	"slices"

	"lyapscope/analysis/model"
)

// withUnresolved adds chaos that the series is too short to show. It is a doubt
// about all the other explanations alike, so it takes its weight from each.
func (r *run) withUnresolved(nulls []model.Null) []model.Null {
	grid := r.rivals[0].Grid
	unresolved := model.UnresolvedChaos(len(grid.Rows.Times(1)), slices.Min(r.Best.Explained), float64(grid.Rows.Delay))
	if unresolved.Weight < 0.001 {
		return nulls
	}
	for i := range nulls {
		nulls[i].Weight *= 1 - unresolved.Weight
	}
	return append(nulls, unresolved)
}

// substitute gives each null its share of some draws of the exponent, picked at random.
func (r *run) substitute(nulls []model.Null, count int, draw func(i int) *float64) {
	rng, rowTime := r.seed("substitutes").Stream(), r.Data.StepTime/float64(r.Data.Delay)
	order, weight, next := rng.Perm(count), 0.0, 0
	for _, n := range nulls {
		for weight += n.Weight; next < count && float64(next)+0.5 < weight*float64(count); next++ {
			exponent := draw(order[next])
			*exponent = n.Draw(*exponent*rowTime, rng) / rowTime
		}
	}
}

// support returns the probability of chaos: the share of draws whose exponent is more than neutral.
func (r *run) support(exponents []float64) float64 {
	chaotic, neutral := 0.0, model.Neutral/r.Grid.Data.StepTime
	for _, x := range exponents {
		if x > neutral {
			chaotic++
		}
	}
	return chaotic / float64(len(exponents))
}

// setSupport is support with the members of the likelihood set for draws.
func (r *run) setSupport(nulls []model.Null) float64 {
	exponents := make([]float64, len(r.Set.Members))
	for i, m := range r.Set.Members {
		exponents[i] = m.Exponent
	}
	r.substitute(nulls, len(exponents), func(i int) *float64 { return &exponents[i] })
	return r.support(exponents)
}
