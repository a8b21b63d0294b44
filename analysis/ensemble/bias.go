package ensemble

import (
	"context"
	"math/rand/v2"
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/model/statespace"
)

// Approximate reports whether the member is a filtered net. The filter is exact
// only for a linear model; for a net it errs more as the noise grows.
func (m Member) Approximate() bool { return m.Latent != nil && m.Regression.Units() > 0 }

// Rehearse simulates data of the given number of steps from a member that has
// observation noise, and fits them as the member was fitted. It returns the true
// path and the estimated one, whose difference shows the filter's bias.
func (m Member) Rehearse(ctx context.Context, steps int, rng *rand.Rand) (truth, estimate *embed.Path) {
	hidden := m.Design.Simulate(m.Nets(), rng.IntN(len(m.Design.Starts)), steps, func(c int) float64 {
		process, _ := m.Noise(c)
		return process * rng.NormFloat64()
	})
	truth = hidden.Whole(m.Latent.Lags).Path(m.Nets())
	for c, v := range hidden.State {
		_, observation := m.Noise(c)
		for t := range v.Values {
			v.Values[t] += observation * rng.NormFloat64()
		}
	}
	seen, start := hidden.Whole(m.Latent.Lags), statespace.Fit{Model: m.Latent.Model, State: solver.State{Damping: 1}}
	start.Weights = slices.Clone(start.Weights)
	fit := statespace.Train(ctx, start, seen, solver.Effort{Iterations: 12, Tolerance: 0.2})
	return truth, fit.Filter(seen).Path(fit.Nets())
}
