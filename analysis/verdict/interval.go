package verdict

import (
	"context"
	"math"
	"slices"

	"lyapscope/analysis/model"
)

// readInterval gives the verdict that the interval alone would.
func readInterval(_ context.Context, ev Evidence, f *Decision) {
	e, linear := f.Exponent, model.Linear(ev.Best)
	switch {
	case ev.Winner.Lags == 0:
		f.Verdict, f.Condition, f.Reason = NotChaotic, NoDependence, "no dependence: the past does not help to predict the next value, so the exponent has only an upper bound"
		if len(ev.Data.Source.Forcing) > 0 {
			f.Reason = "no dependence beyond the season or covariates: the past adds nothing to them, so the exponent has only an upper bound"
		}
		if e.Upper >= 0 {
			f.withdraw(NoDependence, "no dependence was found, but the upper bound on the exponent is above zero")
		}
	case math.IsNaN(e.Lower):
		f.withdraw(Ordinary, "no interval was computed")
	case e.Upper < 0 && linear:
		f.Verdict, f.Reason = NotChaotic, "a stable linear model fits best: disturbances die away"
	case e.Upper < 0:
		f.Verdict, f.Reason = NotChaotic, "the whole interval is below zero: nearby paths converge"
	case linear && e.Lower > 0:
		f.withdraw(Trend, "an unstable linear model fits best, which means unbounded growth, not chaos")
	case linear:
		f.withdraw(Ordinary, "a linear model fits best, but the interval holds zero, as for a random walk or a lasting oscillation")
	case e.Lower > 0:
		f.Verdict, f.Reason = Chaotic, "the whole interval is above zero: nearby paths diverge"
	default:
		f.Verdict, f.Reason = Inconclusive, "the interval holds zero: the data fit both chaotic and stable dynamics"
	}
	// Chaos in a few dimensions passes for noise until there are points enough to see its shape.
	if f.Verdict == NotChaotic && len(ev.Best.Design().Starts) < 80 && slices.Min(ev.Explained) < 0.5 {
		found := "little dependence was found"
		if ev.Winner.Lags == 0 {
			found = "no dependence was found"
		}
		f.withdraw(f.Condition, found+", but in so short a series chaos can pass for noise; about 100 points would tell")
	}
}
