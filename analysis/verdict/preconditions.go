package verdict

import (
	"fmt"
	"slices"

	"lyapscope/analysis/internal/diagnose"
	"lyapscope/analysis/internal/threshold"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
)

// Preconditions returns the decision for a series that no model should be fitted to, or nil.
func Preconditions(p *prepare.Data) *Decision {
	for _, column := range p.Series.State {
		if p.N > 1 && diagnose.Distinct(column.Values, 2) < 2 {
			return Unassessed(NoVariation, fmt.Sprintf("no variation: column %s is constant", column.Name))
		}
	}
	for _, column := range p.Series.Covariates {
		if p.N > 1 && diagnose.Distinct(column.Values, 2) < 2 {
			return Unassessed(NoVariation, fmt.Sprintf("covariate %s never changes, so it can have no effect; leave it out", column.Name))
		}
	}
	steps := len(p.Source.Times(1))
	switch usable := prepare.Observed(p.State); {
	case p.N < threshold.FewestPoints:
		return Unassessed(TooFewPoints, fmt.Sprintf("too few points: %d, where at least %d are needed, and 50 or more for a clear verdict", p.N, threshold.FewestPoints))
	case p.Omitted != "" && (2*usable < p.N || usable < threshold.FewestPoints):
		return Unassessed(StuckStretch, p.Omitted+", which leaves too little to fit")
	case steps < threshold.FewestPoints-1:
		return Unassessed(TooFewPoints, fmt.Sprintf("too few points in sequence: %d pairs one step apart, where at least %d are needed", steps, threshold.FewestPoints-1))
	}
	if period := diagnose.ExactCycle(p.State); period > 0 && len(p.Series.Replicates) < 2 {
		f := Unassessed(ExactCycle, fmt.Sprintf("an exact cycle of period %d, whose few states cannot give an exponent", period))
		if f.Verdict, f.Support = NotChaotic, 0; period == 1 {
			f.Reason = "the series settles on a constant value, which cannot give an exponent"
			f.Flags[0].Message = f.Reason
		}
		return f
	}
	for c, column := range p.State {
		if n := diagnose.Distinct(column.Values, threshold.FewestValues); n < threshold.FewestValues || p.Source.State[c].SD == 0 {
			return Unassessed(TooFewValues, fmt.Sprintf("column %s has only %d distinct values, too few or too close to measure how paths diverge", column.Name, n))
		}
	}
	if trend, _ := p.Trend(threshold.SteadyTrend); trend != "" {
		step := "log-returns"
		if slices.ContainsFunc(p.Series.State, func(c data.Column) bool { return slices.Min(data.Present(c.Values)) <= 0 }) {
			step = "differences"
		}
		return Unassessed(Trend, trend+"; chaos needs a bounded series that revisits its states, so try --prepare "+step)
	}
	for _, column := range p.Series.State {
		if diagnose.Held(column.Values) {
			return Unassessed(Interpolated, fmt.Sprintf("each value of %s is repeated, as if carried forward between samples, which fakes dynamics; keep only the rows that were measured", column.Name))
		}
		if diagnose.Interpolated(column.Values) {
			return Unassessed(Interpolated, fmt.Sprintf("%s runs in straight lines between a few points, as if interpolated, which fakes dynamics; keep only the rows that were measured", column.Name))
		}
	}
	return nil
}

// TooFewFor is the decision when the smallest candidate needs so many rows.
func TooFewFor(rows int) *Decision {
	return Unassessed(TooFewPoints, fmt.Sprintf("too few points: the smallest candidate model needs at least %d in sequence", rows))
}
