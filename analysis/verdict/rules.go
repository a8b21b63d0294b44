package verdict

import (
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis/internal/diagnose"
	"lyapscope/analysis/internal/threshold"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/cycle"
	"lyapscope/analysis/prepare/susceptible"
	"lyapscope/data"
)

func (e Evidence) label(row int) string { return e.Data.Series.Clock.Label(e.Data.Series.Tick(row)) }

// firstColumn returns the first message that a test gives, of a column on the scale of the fit and on its own.
func (e Evidence) firstColumn(test func(c int, name string, scaled, raw []float64) string) string {
	for c, column := range e.Data.State {
		raw := slices.Clone(e.Data.Series.State[c].Values)
		for t, x := range column.Values {
			if math.IsNaN(x) {
				raw[t] = x
			}
		}
		if message := test(c, column.Title(), column.Values, raw); message != "" {
			return message
		}
	}
	return ""
}

func trend(e Evidence) string {
	const unsteady = ", so it is not the steady series that an exponent describes; analyse a steady part, "
	if drift, swelling := e.Data.Trend(threshold.StrongTrend); swelling {
		return drift + unsteady + "which lyapscope windows can find"
	} else if drift != "" {
		return drift + unsteady + "or use --prepare detrend"
	}
	if model.Linear(e.Best) && !model.Outweigh(e.Nulls) && e.Diverging > threshold.Unstable {
		return "an unstable linear model fits best, which means growth, not chaos"
	}
	return ""
}

// Vaccinated names a lasting fall in the cases for each birth, which the balance of susceptibles cannot tell from poorer reporting.
func Vaccinated(s data.Series) string {
	if s.Births == nil || len(s.Runs()) > 1 {
		return ""
	}
	row, left := susceptible.Fall(s.State[0].Values, s.Births, threshold.Vaccinated)
	if row == 0 {
		return ""
	}
	return fmt.Sprintf("from %s the cases for each birth are %.0f%% lower than before, and the model takes that for under-reporting; take any who were vaccinated from the births, or end with --to %s",
		s.Clock.Label(row), 100*(1-left), s.Clock.Word(row-1))
}

// transient spares a random walk, which settles nowhere.
func transient(e Evidence) string {
	if e.lasting() {
		return ""
	}
	return e.firstColumn(func(_ int, name string, scaled, _ []float64) string {
		if rows := diagnose.Transient(scaled); rows > 0 && len(e.Data.Series.Runs()) == 1 {
			return fmt.Sprintf("%s starts far from where it settles, and that transient sways the fit; leave it out with --from %s", name, e.Data.Series.Clock.Word(rows))
		}
		return ""
	})
}

func outlier(e Evidence) string {
	gap := float64(threshold.OutlierGap)
	if condition, _ := e.explanation(); condition == Shocks {
		gap = threshold.HeavyOutlierGap
	}
	return e.firstColumn(func(_ int, name string, scaled, raw []float64) string {
		if row := diagnose.Outlier(scaled, gap); row >= 0 {
			return fmt.Sprintf("%s is %g at %s, so far from the rest that it distorts the fit; if that is an error, correct it or leave it blank", name, raw[row], e.label(row))
		}
		return ""
	})
}

func loneEvent(e Evidence) string {
	return e.firstColumn(func(_ int, name string, _, raw []float64) string {
		if row := diagnose.LoneEvent(raw); row >= 0 {
			return fmt.Sprintf("most of the variation of %s is one excursion, at %s; what happens once cannot show chaos", name, e.label(row))
		}
		return ""
	})
}

// jumps spares a state of which some column moves smoothly: the other has merely a brief spike. The calibration
// knows spikes and resets, but errs on a phase that wraps round, which is best given as an angle.
func jumps(e Evidence) string {
	runs := e.Data.Series.Runs()
	// A root or a logarithm may hide the wrap, so the data's own scale is asked too.
	wraps := func(c int) bool {
		return slices.ContainsFunc([]data.Column{e.Data.State[c], e.Data.Series.State[c]}, func(own data.Column) bool {
			return diagnose.Wraps(own.Values, runs) && (!e.Calibrated || diagnose.Fills(own.Values))
		})
	}
	for c, column := range e.Data.State {
		if !wraps(c) && (e.Calibrated || !diagnose.Jumps(column.Values, runs)) {
			return ""
		}
	}
	message := e.Data.State[0].Title() + " moves by sudden jumps or resets, which a smooth model mistakes for diverging paths"
	if wraps(0) {
		message += "; if it is an angle, use --prepare angle"
	}
	return message
}

// fewLevels spares banded chaos: a model that predicts the place within a level has measured a slope.
func fewLevels(e Evidence) string {
	return e.firstColumn(func(c int, name string, _, raw []float64) string {
		if count, within := diagnose.Levels(raw); count > 0 && 1-e.Explained[c] >= within {
			return fmt.Sprintf("%s keeps to %d levels, and the slopes between them are a guess", name, count)
		}
		return ""
	})
}

func fewCycles(e Evidence) string {
	if period := cycle.TooFew(e.Best.Design()); period > 0 {
		return fmt.Sprintf("the series goes round its cycle of about %s too few times to show that paths diverge", e.Data.Span(period))
	}
	return ""
}

func noiseInduced(e Evidence) string {
	const trials = 20
	if !(e.Skeleton < 0) || Of(e.Support, e.Cuts) != Chaotic || e.Best.Summary().Family == model.Basis {
		return ""
	}
	exponents := make([]float64, trials)
	for i := range exponents {
		exponents[i] = model.Skeleton(e.Best.Design(), model.Nearby(e.Best, e.Seed.Named("skeleton").For(i)), 1)
	}
	if lyapunov.Quantile(lyapunov.Sorted(exponents), threshold.StableSkeletons) < 0 {
		return "nearby paths diverge, but the sensitivity is induced by noise: without it, the fitted model settles on a stable orbit"
	}
	return ""
}
