// Package analysis is the pipeline from a series and settings to a verdict on
// chaos. It never prints: it reports its progress as events.
package analysis

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis/calibration"
	"lyapscope/analysis/internal/diagnose"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/regression"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/verdict"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// Run analyses a series. It calls emit, which may be nil, from the caller's
// goroutine. A series that cannot be assessed is a verdict, not an error.
func Run(ctx context.Context, series data.Series, s Settings, emit func(Event)) (*Result, error) {
	return RunWith(ctx, calibration.Fitted(), series, s, emit)
}

// RunWith takes another calibration than the one that this build ships, which may be for other inputs while it is being refitted.
func RunWith(ctx context.Context, function *calibration.Function, series data.Series, s Settings, emit func(Event)) (*Result, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	r := &run{fits: fits{series: series, asked: s, function: function}, emit: emit, cores: work.Share(s.Jobs)}
	finding, err := r.screen(ctx)
	if err == nil && model.Outweigh(finding.Nulls) && finding.Nulls[0].Kind == model.Forced && s.Season == 0 && !s.SeasonSettled {
		// With the tone as their season, all the families may use it, and the winner has local exponents.
		r.tone = finding.Nulls[0].Period
		finding, err = r.screen(ctx)
	}
	if err != nil {
		return nil, err
	}
	series, _ = r.seasoned(s)
	return r.finish(ctx, series, finding)
}

// screen analyses the series until no more wild values are found. A gross one may mask a lesser one.
func (r *run) screen(ctx context.Context) (*Finding, error) {
	series, s := r.seasoned(r.asked)
	finding, err := r.analyse(ctx, series, s)
	for wild := wildRows(nil); errors.As(err, &wild); {
		r.wild, r.screenings = append(r.wild, wild...), r.screenings+1
		finding, err = r.analyse(ctx, series, s)
	}
	return finding, err
}

func (r *run) finish(ctx context.Context, series data.Series, f *Finding) (_ *Result, err error) {
	f.Notes = slices.Concat(series.Notes, f.Notes)
	r.report(Finished{f})
	if r.Settings.AlsoSet && r.Set == nil && r.Best != nil {
		err = r.sampleSet(ctx)
	}
	return &r.Result, err
}

// Refused returns the result for a series that Run rejected, for callers that
// report on many series and must not stop at one.
func Refused(series data.Series, s Settings, cause error) *Result {
	return &Result{Settings: s.WithDefaults(), Data: &prepare.Data{Series: series, N: prepare.Observed(series.State)},
		Finding: &Finding{Decision: *verdict.Unassessed(verdict.Unusable, cause.Error())}}
}

// SettleSeason resolves an automatic season, and notes it in the series if there is one.
func SettleSeason(series data.Series, s Settings) (data.Series, Settings) {
	if s.Season != 0 || s.SeasonSettled {
		return series, s
	}
	if s.Season, s.SeasonSettled = prepare.Season(series); s.Season > 0 {
		series.Notes = append(slices.Clone(series.Notes),
			fmt.Sprintf("added a season of %.5g rows, since the series follows the calendar's year; --season none leaves it out", s.Season))
	}
	return series, s
}

// seasoned settles the season by the calendar, or else by a tone that was found.
func (f *fits) seasoned(s Settings) (data.Series, Settings) {
	series, s := SettleSeason(f.series, s.WithDefaults())
	if f.tone > 0 {
		s.Season, series.Notes = f.tone, append(slices.Clone(series.Notes),
			fmt.Sprintf("added a season of %.5g rows, since a tone of that period predicts better than the series' past alone; --season none leaves it out", f.tone))
	}
	return series, s
}

type run struct {
	Result
	fits
	emit  func(Event)
	cores work.Cores
	// screenings counts the searches that found wild values.
	screenings int
}

// analyse starts afresh, with any wild values left out.
func (r *run) analyse(ctx context.Context, series data.Series, s Settings) (*Finding, error) {
	options := s.Preparation()
	// The likelihood set keeps to the paper's scales.
	options.Wild, options.TrimEnds, options.AnyOrigin = r.wild, s.Wild == Omit, s.Interval != Likelihood
	scales, err := prepare.Scales(series, options)
	if err != nil {
		return nil, err
	}
	if s.Delay == 0 && s.Interval != Likelihood && aliased(ctx, scales[0], work.Seed(s.Seed).Named("delay")) {
		options.Delay = 1
		if scales, err = prepare.Scales(series, options); err != nil {
			return nil, err
		}
	}
	r.scales, r.rivals, r.mixture, r.basesExponent = nil, nil, nil, 0
	for _, p := range scales {
		r.scales = append(r.scales, &model.Scale{Data: p})
	}
	r.report(Started{s, scales[0]})
	finding := &Finding{}
	if unmet := verdict.Preconditions(r.Data); unmet != nil {
		finding.Decision = *unmet
		return finding, nil
	}
	return finding, r.assess(ctx, finding)
}

func (r *run) report(e Event) {
	r.Apply(e)
	if r.emit != nil {
		r.emit(e)
	}
}

func (r *Result) seed(kind string) work.Seed { return work.Seed(r.Settings.Seed).Named(kind) }

func (r *run) assess(ctx context.Context, f *Finding) error {
	err := r.search(ctx)
	if few := (model.TooFewRowsError{}); errors.As(err, &few) {
		f.Decision = *verdict.TooFewFor(few.Needed * r.Data.Thinning)
		return nil
	} else if err != nil {
		return err
	}
	// These stages fill the cores that the others leave idle.
	if source := r.Grid.Data.Source; r.Settings.Interval == Calibrated {
		r.profile = work.Start(r.cores, func() (p calibration.Profile, err error) {
			err = r.cores.Do(ctx, func() { p = calibration.ProfileOf(source) })
			return p, err
		})
	}
	if r.Settings.Interval != NoInterval {
		r.nulls = work.Start(r.cores, func() ([]model.Null, error) { return r.explain(ctx) })
	}
	grid, seed := r.rivals[0].Grid, r.seed("hold-out")
	r.skills = work.Start(r.cores, func() ([]regression.Skill, error) { return regression.HoldOut(ctx, grid, seed, r.cores) })
	var best *Fit
	if err := r.cores.Do(ctx, func() { best = r.describe(r.Data, model.Whole(ctx, r.rivals[0].Model)) }); err != nil {
		return err
	}
	r.report(Selected{best})
	return r.conclude(ctx, f)
}

// conclude goes from the fits to intervals and a verdict. It keeps any mixture that r has.
func (r *run) conclude(ctx context.Context, f *Finding) error {
	skills, err := r.skills()
	if err != nil {
		return err
	}
	for c, skill := range skills {
		f.Checks = append(f.Checks, Check{diagnose.LjungBox(r.Best.Residuals(r.Data, c), r.Data.Delay, r.Best.Lags), skill})
	}
	e := verdict.Evidence{Data: r.Data, Best: r.Best.Model, Support: math.NaN(), Explained: r.Best.Explained, Skeleton: r.Best.Skeleton,
		Intervals: interval.Around(r.Best.functionals(), nil, r.Settings.Horizons, nil), Season: r.Settings.Season, Seed: work.Seed(r.Settings.Seed)}
	var tried []model.Null
	if r.nulls != nil {
		if tried, err = r.nulls(); err != nil {
			return err
		}
		f.Nulls = model.WeighNulls(slices.Clone(tried), model.Least(r.rivals))
	}
	switch r.Settings.Interval {
	case Calibrated:
		if r.mixture == nil {
			err = r.gather(ctx, tried, f.Nulls)
		}
		if err == nil {
			r.calibrate(f, &e)
		}
	case Likelihood:
		if err = r.sampleSet(ctx); r.Set != nil {
			r.judgeSet(f, &e)
		}
	case NoInterval:
	}
	if err != nil {
		return err
	}
	e.Nulls, e.Calibrated = f.Nulls, f.Calibration != nil
	f.Decision = verdict.Decide(e)
	kept := r.fits
	f.Notes, f.fits = r.notes(f), &kept
	r.OfferBands(f)
	return ctx.Err()
}
