// Package coverage measures how often intervals hold a known truth, and how
// often verdicts are right (Bailey, Ellner & Nychka, section 4).
package coverage

import (
	"context"
	"math"

	"lyapscope/analysis"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/verdict"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// Frame is what local exponents are measured in. Those of two frames differ
// even for one system, whereas the global exponent is the same in all.
type Frame struct {
	Transform   data.Transform
	Lags, Delay int
}

// Truth is what a study's estimates aim at. Exponent is NaN if it is unknown.
// Local has an entry for each horizon, or none if no fit could share its Frame.
type Truth struct {
	interval.Functionals
	Frame Frame
}

// Verdict returns the right verdict, or CannotAssess if the truth is unknown.
func (t Truth) Verdict() verdict.Verdict {
	switch {
	case math.IsNaN(t.Exponent):
		return verdict.CannotAssess
	case t.Exponent > 0:
		return verdict.Chaotic
	}
	return verdict.NotChaotic
}

// Study analyses many series from one source.
type Study struct {
	Draw     func(ctx context.Context, seed work.Seed) (data.Series, error)
	Truth    Truth
	Settings analysis.Settings
	Runs     int
}

// Run is the outcome for one series.
type Run struct {
	Verdict verdict.Verdict
	Reason  string
	Support float64
	interval.Intervals
	// Unit is the time that the exponents are per.
	Unit string
	// StandardError is Shintani & Linton's. Without a model it is NaN, and Frame is zero.
	StandardError float64
	Frame         Frame
}

// Series returns the series of run i, which counts from 0.
func (s Study) Series(ctx context.Context, i int) (data.Series, error) {
	return s.Draw(ctx, work.Seed(s.Settings.Seed).Named("series").For(i))
}

// Run analyses series i. The outcome depends on no other run.
func (s Study) Run(ctx context.Context, i int) (Run, error) {
	series, err := s.Series(ctx, i)
	if err != nil {
		return Run{}, err
	}
	settings := s.Settings
	settings.Seed = uint64(work.Seed(settings.Seed).Named("analysis").For(i))
	settings.Jobs, settings.Bare = max(1, work.Jobs(settings.Jobs)/s.Runs), true
	r, err := analysis.Run(ctx, series, settings, nil)
	if ctx.Err() != nil {
		return Run{}, ctx.Err()
	} else if err != nil {
		r = analysis.Refused(series, settings, err)
	}
	f := r.Finding
	run := Run{Verdict: f.Verdict, Reason: f.Reason, Support: f.Support, Intervals: f.Intervals, Unit: r.Data.Unit, StandardError: math.NaN()}
	if r.Best != nil {
		run.StandardError, run.Frame = r.Best.StandardError, Frame{r.Data.Transform, r.Best.Lags, r.Data.Delay}
	}
	return run, nil
}

// Stage is what a study's runs are scored against. Unlike a Study it can be
// saved, so the runs may be made elsewhere.
type Stage struct {
	Truth    Truth
	Settings analysis.Settings
	Runs     int
	// Example is the series of the first run.
	Example data.Series
}

// Stage describes the study.
func (s Study) Stage(ctx context.Context) (Stage, error) {
	example, err := s.Series(ctx, 0)
	return Stage{s.Truth, s.Settings, s.Runs, example}, err
}

// Conduct scores each stage in turn, and stops after the first if its power is
// good. It asks for a stage's runs by its index, and by the number of runs
// that come before it.
func Conduct(stages []Stage, runsOf func(stage, before int) ([]Run, error)) ([]*Outcome, error) {
	var outcomes []*Outcome
	before := 0
	for i, s := range stages {
		if i > 0 && outcomes[0].Right().Estimate >= GoodPower {
			break
		}
		runs, err := runsOf(i, before)
		if err != nil {
			return nil, err
		}
		outcome := Summarise(s.Truth, s.Settings, runs)
		outcome.Example = s.Example
		outcomes, before = append(outcomes, outcome), before+s.Runs
	}
	return outcomes, nil
}

// GoodPower is the customary share of right verdicts for a design to be adequate.
const GoodPower = 0.8

// Power answers "could these data have told?".
type Power struct {
	Data *analysis.Result
	// Outcomes are at the data's length and then, if the power is poor, at
	// Stretches times it. There are none if the data leave no model to simulate.
	Outcomes []*Outcome
}

// Stretches returns the multiples of the data's length that Power.Outcomes are for.
func Stretches() []int { return []int{1, 2, 4} }

// PowerRuns returns the number of runs at each stretch. Longer series get a
// quarter, so that they cost about as much as the rest, and none if there are
// no intervals to give a verdict.
func PowerRuns(runs int, interval analysis.Method) []int {
	sizes := []int{runs}
	for interval != analysis.NoInterval && len(sizes) < len(Stretches()) {
		sizes = append(sizes, max(min(runs, 10), runs/4))
	}
	return sizes
}

// PowerStudies returns the studies of an analysis's bootstrap, if it has one.
func PowerStudies(r *analysis.Result, runs int) (studies []Study) {
	bootstrap := BootstrapOf(r)
	if bootstrap == nil {
		return nil
	}
	study := Study{Truth: Truth{bootstrap.Truth(), Frame{r.Data.Transform, r.Best.Lags, max(1, bootstrap.Settings().Delay)}}, Settings: bootstrap.Settings()}
	for i, size := range PowerRuns(runs, r.Settings.Interval) {
		study.Runs = size
		study.Draw = func(_ context.Context, seed work.Seed) (data.Series, error) {
			return bootstrap.Draw(seed, Stretches()[i]), nil
		}
		studies = append(studies, study)
	}
	return studies
}
