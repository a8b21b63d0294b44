package verdict

import (
	"fmt"
	"math"

	"lyapscope/analysis/internal/threshold"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/cycle"
)

var conditionOf = map[model.NullKind]Condition{model.FixedCycle: Season, model.Tones: Season, model.Forced: Season, model.JitteredCycle: Wandering,
	model.TransformedNoise: Shocks, model.UnevenNoise: Shocks, model.Events: Shocks}

// grounds says what the series is, as far as the models tell, and what would settle an open verdict.
func (e Evidence) grounds(v Verdict) (Condition, string) {
	switch {
	case math.IsNaN(e.Support):
		return Ordinary, "no interval was computed"
	case v == Chaotic && e.modelsDiverge():
		return Ordinary, "nearby paths diverge, and no explanation without chaos comes close"
	case v == Chaotic:
		return Ordinary, "the fitted models alone leave it open, but simulated series with the same diagnostics were nearly all chaotic"
	case v == NotChaotic && e.modelsDiverge():
		return Ordinary, "the fitted models diverge, but simulated series with the same diagnostics were nearly all calm"
	}
	condition, what := e.explanation()
	switch {
	case v == NotChaotic && condition == Wandering:
		return condition, what + "; for more, " + e.remedy()
	case v == NotChaotic:
		return condition, what + e.scope()
	case e.Support >= Likely && e.modelsDiverge():
		return Ordinary, "nearby paths seem to diverge, but not beyond doubt; " + e.remedy()
	case e.Support >= Likely:
		return Ordinary, "the fitted models leave it open, but most simulated series with the same diagnostics were chaotic; " + e.remedy()
	case condition == Ordinary && !model.Linear(e.Best):
		if period := cycle.Dominant(e.Data.Source.Sampled(1), e.Data.Series.Tick); period > 0 && e.mayBeForced() {
			return Season, fmt.Sprintf("a cycle of period %s makes up most of the variation, but chaos is not ruled out; if it is forced, declare --season %.3g", e.Data.Span(period), period)
		}
		return Ordinary, "the data fit both chaotic and stable dynamics; " + e.remedy()
	}
	return condition, what + ", but chaos is not ruled out; " + e.remedy()
}

// modelsDiverge reports whether the models that hold the weight say chaos. A forced one has its share of the draws.
func (e Evidence) modelsDiverge() bool {
	return e.Diverging > 0.5 && (!model.Outweigh(e.Nulls) || e.Nulls[0].Kind == model.Forced)
}

// explanation names the best account without chaos.
func (e Evidence) explanation() (Condition, string) {
	d := e.Best.Design()
	switch mean := e.Best.Summary().Lags == 0; {
	case model.Outweigh(e.Nulls):
		return conditionOf[e.Nulls[0].Kind], e.Nulls[0].In(e.Data) + " fits best"
	case mean && len(d.Forcing) > 0:
		return NoDependence, "the past adds nothing to the season or covariates"
	case mean:
		return NoDependence, "the past does not help to predict the next value"
	case e.lasting():
		return Ordinary, "a linear model fits best, and its disturbances die away slowly, if at all"
	case model.Linear(e.Best):
		return Ordinary, "a stable linear model fits best: disturbances die away"
	case e.Exponent.Upper < 0 || e.Support > e.Cuts.Calm:
		return Ordinary, "nearby paths converge"
	}
	return NoDivergence, "the exponent is at most about zero, as on a cycle or a torus"
}

// scope says what a verdict of no chaos leaves open. Variables that were not observed act as process
// noise, so where there is much of that, the exponent is only that of the part that the data resolve.
func (e Evidence) scope() string {
	noise := e.Best.Summary().Noise[0].Process
	if share := min(noise*noise, 1-e.Explained[0]); share > threshold.MuchNoise {
		return fmt.Sprintf("; noise is %.0f%% of the variance, and could hide chaos in many dimensions", 100*share)
	}
	return ""
}

// lasting reports whether the best model is linear, with a root that cannot be told from 1.
func (e Evidence) lasting() bool {
	return model.Linear(e.Best) && -lyapunov.Global(model.Path(e.Best))*float64(len(e.Best.Design().Starts)) < threshold.UnitRoot
}

// mayBeForced is false once a season is declared, and for a cycle of many years, which is the system's own.
func (e Evidence) mayBeForced() bool { return e.Season == 0 && e.Data.Series.Clock.Row != "year" }

// remedy says what would most help to settle the verdict.
func (e Evidence) remedy() string {
	s := e.Best.Summary()
	switch noise := s.Noise[0]; {
	case len(e.Nulls) > 0 && e.Nulls[0].Kind == model.JitteredCycle && model.Outweigh(e.Nulls):
		return "analyse the lengths of its cycles, with --prepare intervals"
	case len(e.Nulls) > 0 && e.Nulls[0].Kind == model.FixedCycle && e.Nulls[0].Weight > 0.5 && e.Nulls[0].Period > 3.5 && e.mayBeForced():
		return fmt.Sprintf("less noise would tell, or if it is forced, --season %.3g", e.Nulls[0].Period)
	case len(e.Best.Design().Starts) < threshold.AmplePoints*9/10:
		return fmt.Sprintf("about %d points would tell more", threshold.AmplePoints)
	case noise.Observation > noise.Process && noise.Observation > 0.1:
		return "less observation noise would tell more"
	case s.Lags > 2 && len(s.Noise) == 1:
		return "another variable of the system would tell more"
	}
	return "more points would tell more"
}
