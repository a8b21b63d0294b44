package analysis

import (
	"fmt"

	"lyapscope/analysis/calibration"
	"lyapscope/analysis/internal/diagnose"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/regression"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
)

// Finding is the outcome of an analysis.
type Finding struct {
	// Decision has intervals by the settings' method. Their Local is empty if no model was fitted.
	verdict.Decision
	// Nulls are the explanations, other than fitted maps, that carry weight; the heaviest first.
	Nulls []model.Null
	// Outweighed says that those hold 95% of it, so that the best map's local exponents are no answer.
	Outweighed bool
	// Spectrum is zero unless the intervals are calibrated.
	Spectrum calibration.Spectrum
	// Calibration is nil unless the intervals are calibrated.
	Calibration *Calibration
	// Checks has an entry for each coordinate, if a model was fitted.
	Checks []Check
	Notes  []string

	bands []func() interval.Band
	// fits is nil in a saved run, or if nothing was fitted.
	fits *fits
}

// Behind reports whether the best map has lost to explanations that lack its Jacobians. Better errors for a linear map leave those as they are.
func (f *Finding) Behind(best model.Model) bool {
	return model.Outweigh(f.Nulls) && (!model.Linear(best) || f.Nulls[0].Kind != model.UnevenNoise)
}

// Check says how well the winning model describes one coordinate.
type Check struct {
	diagnose.Residuals
	regression.Skill
}

func (r *run) notes(f *Finding) []string {
	var notes []string
	note := func(when bool, format string, args ...any) {
		if when {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	p := r.Data
	note(p.Omitted != "", "treated as missing: %s", p.Omitted)
	note(r.Settings.DTUnit != "" && p.Series.Clock.Calendar != data.Plain, "--dt takes the place of the file's own step (%s)", p.Series.Clock.Row)
	note(r.wild != nil, "--wild keep would keep the wild values in the fit")
	note(p.Thinning > 1, "the series is a finely sampled flow, so it was thinned to every %d rows; horizons count steps of %d rows, and exponents are still per %s", p.Thinning, p.Delay, p.Unit)
	note(r.Best.StateSpace, "the model allows for observation noise, which would otherwise bias the exponent; the grid shows the plain regressions")
	if c := f.Calibration; c != nil {
		a := c.Assessment
		note(a.Doubt >= 1.005, "the series lies outside the simulated ones that calibrate the answer, in %s; so its intervals are %.0f%% wider, and its support is nearer a half",
			calibration.Inputs[a.Unlike].About, 100*(a.Doubt-1))
	}
	if set := r.Set; set != nil {
		note(!set.Filled(), "the likelihood set could not be filled: %d of %d members, %d near the cutoff; its intervals may be too narrow", len(set.Members), set.Size, set.NearCutoff)
	}
	for c, check := range f.Checks {
		note(check.LjungBoxP < 0.001 && r.Best.Family == model.Net && r.Best.Explained[c] < 0.999, "the residuals of %s are autocorrelated, so the model misses something: try more --lags, a --season or a --covariate", p.State[c].Title())
	}
	return notes
}
