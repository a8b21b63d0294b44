package prepare

import (
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis/internal/diagnose"
	"lyapscope/analysis/internal/threshold"
	"lyapscope/data"
)

// Trend describes a drift that is at least as strong as the limit, or is empty. A swelling one is in
// the size of the swings, and not in the level.
// A covariate with a strong drift is taken to account for it.
func (p *Data) Trend(limit float64) (drift string, swelling bool) {
	if slices.ContainsFunc(p.Series.Covariates, func(c data.Column) bool {
		return math.Abs(diagnose.Drift(c.Values, p.Series.Tick).Level) >= threshold.StrongTrend
	}) {
		return "", false
	}
	for _, column := range p.State {
		switch d := diagnose.Drift(column.Values, p.Series.Tick); {
		case d.Level >= limit:
			return fmt.Sprintf("a trend: %s rises with time", column.Title()), false
		case d.Level <= -limit:
			return fmt.Sprintf("a trend: %s falls with time", column.Title()), false
		case d.Swing >= limit:
			return fmt.Sprintf("a trend: the swings of %s grow with time", column.Title()), true
		}
	}
	return "", false
}
