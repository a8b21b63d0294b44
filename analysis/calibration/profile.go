package calibration

import (
	"math"
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/diagnose"
	"lyapscope/analysis/model/regression"
)

// Profile is what a series shows without any model. It can be taken while the models are fitted.
type Profile struct {
	// unforced is the share of the variance that its anomalies have, and pace the SD of their steps over that of their values.
	unforced, pace float64
	short, long    neighbours
	shape          shape
	beats          beats
	parting        parting
}

// ProfileOf examines a series at the grid's step.
func ProfileOf(source *embed.Source) Profile {
	source, unforced := anomalies(source)
	pace := math.Sqrt(2 * diagnose.Semivariance(source.State[0].Values, source.Spans(), source.Delay))
	return Profile{unforced, pace, neighboursOf(source, 2), neighboursOf(source, 5), shapeOf(source), beatsOf(source), partingOf(source, pace)}
}

// anomalies takes out the linear effect of the season and the covariates, and returns the share of the first
// variable's variance that is left. Otherwise noise under a strong season looks like a clean cycle, whose exponent is 0.
func anomalies(source *embed.Source) (_ *embed.Source, unforced float64) {
	if source.Exogenous() == 0 {
		return source, 1
	}
	own := *source
	own.State, own.Thinning = slices.Clone(source.State), 1
	d := own.Whole(1)
	for c, sample := range d.Samples {
		residuals, _ := regression.Residuals(sample, source.Exogenous())
		own.State[c] = embed.Standardise(d.ByTime(residuals, d.Delay))
	}
	own.Thinning = source.Thinning
	return &own, own.State[0].SD*own.State[0].SD + 1e-9
}
