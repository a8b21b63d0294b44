package analysis

import (
	"context"
	"reflect"
	"slices"

	"lyapscope/analysis/calibration"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/regression"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// fits is the part of a run that the level does not bear on.
type fits struct {
	// series, asked and engine are as Run got them.
	series  data.Series
	asked   Settings
	engine  Engine
	scales  []*model.Scale
	weights model.Weights
	// wild lists the rows that were left out.
	wild []int
	// tone is the period of a season that nobody declared, or 0.
	tone float64
	// mixture alone depends on the horizons.
	mixture *mixture
	// profile and skills wait for their stages.
	profile func() (calibration.Profile, error)
	skills  func() ([]regression.Skill, error)
}

func (f *fits) winner() model.Rival { return f.weights.Rivals[0] }

// Serves reports whether a finished run has all the fits that these settings need.
func (r *Result) Serves(series data.Series, s Settings) bool {
	if r.Finding == nil || r.Finding.fits == nil {
		return false
	}
	f := r.Finding.fits
	s.Horizons, s.Level, s.Jobs = f.asked.Horizons, f.asked.Level, f.asked.Jobs
	return reflect.DeepEqual(s.WithDefaults(), f.asked.WithDefaults()) && reflect.DeepEqual(series, f.series)
}

// Rerun gives what Run would, with the fits of r if it Serves.
func (r *Result) Rerun(ctx context.Context, series data.Series, s Settings, emit func(Event)) (*Result, error) {
	if !r.Serves(series, s) || s.Check() != nil {
		return Run(ctx, series, s, emit)
	}
	series, s = r.Finding.fits.seasoned(s)
	again := &run{fits: *r.Finding.fits, emit: emit, cores: work.Share(s.Jobs)}
	again.report(Started{s, r.Data})
	again.report(Searched{r.Grid})
	best := *r.Best
	best.Local = again.local(r.Data, model.Path(best.Model))
	again.report(Selected{&best})
	f := &Finding{}
	if !slices.Equal(s.Horizons, r.Settings.Horizons) {
		again.mixture = nil
	}
	if err := again.conclude(ctx, f); err != nil {
		return nil, err
	}
	return again.finish(ctx, series, f)
}
