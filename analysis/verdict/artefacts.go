package verdict

import (
	"context"
	"fmt"

	"lyapscope/analysis/diagnose"
	"lyapscope/analysis/prepare"
)

// fewLevels withdraws chaos from a series that hops between a few levels. Only
// a model that foresees the place within a level, as in banded chaos, has measured a slope.
func fewLevels(_ context.Context, ev Evidence, f *Decision) {
	for c, column := range ev.Data.Series.State {
		if f.Verdict != Chaotic {
			return
		}
		if count, within := diagnose.Levels(column.Values); count > 0 && 1-ev.Explained[c] >= within {
			f.withdraw(TooFewValues, fmt.Sprintf("the exponent is positive, but %s keeps to %d levels, and the slopes between them are a guess", column.Name, count))
		}
	}
}

// artefacts withdraws a verdict that a few rows could have decided.
func artefacts(_ context.Context, ev Evidence, f *Decision) {
	p := ev.Data
	for c, column := range p.State {
		if row := diagnose.Outlier(column.Values); row >= 0 {
			f.withdraw(Outlier, fmt.Sprintf("%s is %g at %s, so far from the rest that it distorts the fit; if that is an error, correct it or leave it blank",
				column.Name, p.Series.State[c].Values[row], p.Series.Clock.Label(p.Series.Tick(row))))
			return
		}
		if f.Verdict != Chaotic {
			continue
		}
		if row := diagnose.LoneEvent(p.Series.State[c].Values); row >= 0 {
			f.withdraw(LoneEvent, fmt.Sprintf("the exponent is positive, but it rests on one excursion of %s, at %s; what happens once cannot show chaos",
				column.Name, p.Series.Clock.Label(p.Series.Tick(row))))
		} else if runs := p.Series.Runs(); diagnose.Jumps(column.Values, runs) || diagnose.Wraps(column.Values, runs) {
			f.withdraw(Jumps, fmt.Sprintf("the exponent is positive, but %s moves by sudden jumps or resets, which a smooth model mistakes for diverging paths", column.Name))
		}
	}
}

// trend withdraws any verdict on a series that drifts.
func trend(_ context.Context, ev Evidence, f *Decision) {
	if drift := ev.Data.Trend(prepare.StrongTrend); drift != "" {
		f.withdraw(Trend, drift+", which fakes an exponent near zero; remove it, or give time as a --covariate")
	}
}
