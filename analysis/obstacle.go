package analysis

import (
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis/diagnose"
	"lyapscope/analysis/model/nnet"
	"lyapscope/analysis/selection"
	"lyapscope/data"
)

const (
	// fewestPoints is the shortest unbroken series that is assessed.
	fewestPoints = 20
	// fewestValues is the number of levels below which slopes have no meaning.
	fewestValues = 5
	// Rank correlations with time: a series beyond steadyTrend only ever goes one
	// way, and one beyond strongTrend owes half its variation to time.
	steadyTrend, strongTrend = 0.97, 0.7
)

// obstacle returns the finding for a series that no model should be fitted to, or nil.
func (p *Prepared) obstacle() *Finding {
	for _, column := range p.Series.State {
		if p.N > 1 && diagnose.Distinct(column.Values, 2) < 2 {
			return unassessed(NoVariation, fmt.Sprintf("no variation: column %s is constant", column.Name))
		}
	}
	steps := len(p.source.Times(1))
	switch usable := observed(p.State); {
	case p.N < fewestPoints:
		return unassessed(TooFewPoints, fmt.Sprintf("too few points: %d, where at least %d are needed, and 50 or more for a clear verdict", p.N, fewestPoints))
	case p.stuck != "" && (2*usable < p.N || usable < fewestPoints):
		return unassessed(StuckStretch, p.stuck+", which leaves too little to fit")
	case steps < fewestPoints-1:
		return unassessed(TooFewPoints, fmt.Sprintf("too few points in sequence: %d pairs one step apart, where at least %d are needed", steps, fewestPoints-1))
	}
	if period := diagnose.ExactCycle(p.State); period > 0 && len(p.Series.Replicates) < 2 {
		f := unassessed(ExactCycle, fmt.Sprintf("an exact cycle of period %d, whose few states cannot give an exponent", period))
		if f.Verdict = NotChaotic; period == 1 {
			f.Reason = "the series settles on a constant value, which cannot give an exponent"
		}
		return f
	}
	for c, column := range p.State {
		if n := diagnose.Distinct(column.Values, fewestValues); n < fewestValues || p.source.State[c].SD == 0 {
			return unassessed(TooFewValues, fmt.Sprintf("column %s has only %d distinct values, too few or too close to measure how paths diverge", column.Name, n))
		}
	}
	if trend := p.trend(steadyTrend); trend != "" {
		return unassessed(Trend, trend+"; chaos needs a bounded series that revisits its states, so try its differences or growth rates")
	}
	for _, column := range p.Series.State {
		if diagnose.Held(column.Values) {
			return unassessed(Interpolated, fmt.Sprintf("each value of %s is repeated, as if carried forward between samples, which fakes dynamics; keep only the rows that were measured", column.Name))
		}
		if diagnose.Interpolated(column.Values) {
			return unassessed(Interpolated, fmt.Sprintf("%s runs in straight lines between a few points, as if interpolated, which fakes dynamics; keep only the rows that were measured", column.Name))
		}
	}
	return nil
}

// trend describes a drift that is at least as strong as the limit, or is empty.
// A covariate with a strong drift is taken to account for it.
func (p *Prepared) trend(limit float64) string {
	if slices.ContainsFunc(p.Series.Covariates, func(c data.Column) bool {
		return math.Abs(diagnose.Drift(c.Values, p.Series.Tick).Level) >= strongTrend
	}) {
		return ""
	}
	for _, column := range p.State {
		switch drift := diagnose.Drift(column.Values, p.Series.Tick); {
		case drift.Level >= limit:
			return fmt.Sprintf("a trend: %s grows throughout", column.Name)
		case drift.Level <= -limit:
			return fmt.Sprintf("a trend: %s falls throughout", column.Name)
		case drift.Swing >= limit:
			return fmt.Sprintf("a trend: the swings of %s grow without bound", column.Name)
		}
	}
	return ""
}

// tooFewFor is the finding when the smallest candidate has too many parameters.
func (p *Prepared) tooFewFor(s Settings) *Finding {
	lags, units := spans(s, p.source)
	needed := selection.RowsNeeded(nnet.Shape{Inputs: p.source.Inputs(lags.Min), Units: units.Min})
	return unassessed(TooFewPoints, fmt.Sprintf("too few points: the smallest candidate model needs at least %d in sequence", (needed+lags.Max)*p.Thinning))
}
