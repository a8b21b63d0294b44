package analysis

import (
	"context"

	"lyapscope/analysis/internal/diagnose"
	"lyapscope/analysis/model/regression"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/work"
)

// aliased reports whether thinning would lose dynamics. It takes the change from row to row for observation noise,
// but that may be a fast swing about a slow one. Then small nets predict so much of it that even two rows are too long a step.
func aliased(ctx context.Context, p *prepare.Data, seed work.Seed) bool {
	const lags, units, stretches = 4, 4, 3
	source := p.Stepped(1, 1).Source
	twoRows := diagnose.Semivariance(source.State[0].Values, source.Spans(), 2)
	if p.Delay == 1 || diagnose.WithinStep(twoRows, 0) {
		return false
	}
	best, err := regression.Best(ctx, source.Stretches(lags, stretches), max(1, lags/len(p.State)), units, seed)
	return err == nil && !diagnose.WithinStep(twoRows, best.GCV)
}
