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
	return Engine{Calibration: calibration.Fitted}.Run(ctx, series, s, emit)
}

// Engine is the method, as a study may vary it.
type Engine struct {
	Calibration *calibration.Function
	// Without is the name of a family that is left out, and OneStep leaves out the trial of iterated forecasts.
	Without string
	OneStep bool
}

// Run is the package's Run by this engine.
func (e Engine) Run(ctx context.Context, series data.Series, s Settings, emit func(Event)) (*Result, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	r := &run{fits: fits{series: series, asked: s, engine: e}, emit: emit, cores: work.Share(s.Jobs)}
	finding, err := r.analyse(ctx)
	if err != nil {
		return nil, err
	}
	series, _ = r.seasoned(s)
	return r.finish(ctx, series, finding)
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
}

// analyse searches until no more wild values and no tone are found, and then concludes.
func (r *run) analyse(ctx context.Context) (*Finding, error) {
	// A gross wild value may mask a lesser one.
	const mostScreenings = 2
	for screenings := 0; ; {
		if err := r.prepare(ctx); err != nil {
			return nil, err
		}
		if unmet := verdict.Preconditions(r.Data); unmet != nil {
			return &Finding{Decision: *unmet}, nil
		}
		plan, err := r.searchGrid(ctx)
		if few := (model.TooFewRowsError{}); errors.As(err, &few) {
			return &Finding{Decision: *verdict.TooFewFor(few.Needed * r.Data.Thinning)}, nil
		} else if err != nil {
			return nil, err
		}
		if wild := r.wildRows(plan.Regressions); wild != nil && screenings < mostScreenings {
			r.wild, screenings = append(r.wild, wild...), screenings+1
			continue
		}
		if err := r.contest(ctx, plan); err != nil {
			return nil, err
		}
		nulls := r.weights.Nulls
		if !model.Outweigh(nulls) || nulls[0].Kind != model.Forced {
			return r.assess(ctx)
		}
		// With the tone as their season, all the families may use it, and the winner has local exponents.
		r.tone = nulls[0].Period
	}
}

// prepare starts afresh, with any wild values left out.
func (r *run) prepare(ctx context.Context) error {
	series, s := r.seasoned(r.asked)
	options := s.Preparation()
	// The likelihood set keeps to the paper's scales.
	options.Wild, options.TrimEnds, options.AnyOrigin = r.wild, s.Wild == Omit, s.Interval != Likelihood
	scales, err := prepare.Scales(series, options)
	if err == nil && s.Delay == 0 && s.Interval != Likelihood && aliased(ctx, scales[0], work.Seed(s.Seed).Named("delay")) {
		options.Delay = 1
		scales, err = prepare.Scales(series, options)
	}
	if err != nil {
		return err
	}
	r.scales = nil
	for _, p := range scales {
		r.scales = append(r.scales, &model.Scale{Data: p})
	}
	r.report(Started{s, scales[0]})
	return nil
}

func (r *run) report(e Event) {
	r.Apply(e)
	if r.emit != nil {
		r.emit(e)
	}
}

func (r *Result) seed(kind string) work.Seed { return work.Seed(r.Settings.Seed).Named(kind) }

func (r *run) assess(ctx context.Context) (*Finding, error) {
	// These stages fill the cores that the others leave idle.
	if source := r.Grid.Data.Source; r.Settings.Interval == Calibrated {
		r.profile = work.Start(r.cores, func() (p calibration.Profile, err error) {
			err = r.cores.Do(ctx, func() { p = calibration.ProfileOf(source) })
			return p, err
		})
	}
	grid, seed := r.winner().Grid, r.seed("hold-out")
	r.skills = work.Start(r.cores, func() ([]regression.Skill, error) {
		if r.Settings.Bare {
			return nil, nil
		}
		return regression.HoldOut(ctx, grid, seed, r.cores)
	})
	var best *Fit
	if err := r.cores.Do(ctx, func() { best = r.describe(r.Data, model.Whole(ctx, r.winner().Model)) }); err != nil {
		return nil, err
	}
	r.report(Selected{best})
	f := &Finding{}
	return f, r.conclude(ctx, f)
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
	f.Nulls = r.weights.Nulls
	switch r.Settings.Interval {
	case Calibrated:
		if r.mixture == nil {
			err = r.gather(ctx)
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
