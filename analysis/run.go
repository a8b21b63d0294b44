// Package analysis is the pipeline from a series and settings to a verdict on
// chaos. It never prints: it reports its progress as events.
package analysis

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"lyapscope/analysis/diagnose"
	"lyapscope/analysis/ensemble"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/selection"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// Run analyses a series. It calls emit, which may be nil, from the caller's
// goroutine. A series that cannot be assessed is a verdict, not an error.
func Run(ctx context.Context, series data.Series, s Settings, emit func(Event)) (*Result, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	series, s = settleSeason(series, s.WithDefaults())
	scales, err := prepare(series, s)
	if err != nil {
		return nil, err
	}
	r := &run{emit: emit, scales: scales, cores: work.Share(s.Jobs)}
	r.report(Started{s, scales[0]})
	finding := r.Data.obstacle()
	if finding == nil {
		if finding, err = r.assess(ctx); err != nil {
			return nil, err
		}
	}
	finding.Notes = slices.Concat(series.Notes, finding.Notes)
	r.report(Finished{finding})
	if s.AlsoSet && r.Set == nil && r.Best != nil {
		err = r.sampleSet(ctx)
	}
	return &r.Result, err
}

// Refused returns the result for a series that Run rejected, for callers that
// report on many series and must not stop at one.
func Refused(series data.Series, s Settings, cause error) *Result {
	p := &Prepared{Series: series, N: observed(series.State)}
	return &Result{Settings: s.WithDefaults(), Data: p, Finding: unassessed(Unusable, cause.Error())}
}

type run struct {
	Result
	emit  func(Event)
	cores work.Cores
	// scales, searches and rhythms run in step; members are ranked, the winner first.
	scales   []*Prepared
	searches []ensemble.Search
	members  []ensemble.Member
	rhythms  []diagnose.Rhythm
}

func (r *run) report(e Event) {
	r.Apply(e)
	if r.emit != nil {
		r.emit(e)
	}
}

func (r *run) seed(kind string) work.Seed { return work.Seed(r.Settings.Seed).Named(kind) }

func (r *run) assess(ctx context.Context) (*Finding, error) {
	err := r.search(ctx)
	if errors.Is(err, selection.ErrTooFewRows) {
		return r.Data.tooFewFor(r.Settings), nil
	} else if err != nil {
		return nil, err
	}
	// What is studied on the side of a scale that then loses is abandoned.
	aside, abandon := context.WithCancel(ctx)
	defer abandon()
	sides := r.sideStudies(aside)
	// The likelihood set is defined for a regression only.
	if r.members, err = ensemble.Build(ctx, r.searches, r.Settings.Interval != Likelihood, r.cores); err != nil {
		return nil, err
	}
	winner := r.members[0]
	if winner.Scale != 0 {
		r.report(Started{r.Settings, r.scales[winner.Scale]})
		r.report(Searched{r.Data.grid(r.searches[winner.Scale].Table, Grid{})})
	}
	var bias func() (*interval.Functionals, error)
	if r.Settings.Interval == Calibrated {
		bias = work.Start(r.cores, func() (*interval.Functionals, error) { return r.filterBias(aside) })
	}
	f := &Finding{}
	if err := r.examine(ctx, f, sides); err != nil {
		return nil, err
	}
	switch r.Settings.Interval {
	case Calibrated:
		err = r.calibrate(ctx, f, bias)
	case Likelihood:
		err = r.sampleSet(ctx)
	case NoInterval:
	}
	if err != nil {
		return nil, err
	}
	if r.Set != nil {
		f.Intervals, f.Support, f.bands = r.Set.Intervals, r.Set.support(), r.setBands()
	} else if f.Calibration == nil {
		f.Intervals, f.Support = interval.Around(r.Best.functionals(), nil, r.Settings.Horizons, nil), 0.5
	}
	r.judge(ctx, f)
	return f, ctx.Err()
}

// search fits the grid on each scale. Only the first is shown as it fills; the
// others are scored on its rows, and start from about the size of its winner.
func (r *run) search(ctx context.Context) error {
	plan := selection.Plan{Seed: r.seed("search"), Cores: r.cores}
	plan.Lags, plan.Units = spans(r.Settings, r.Data.source)
	plan.Report = func(t *selection.Table) { r.report(Searched{r.Data.grid(t, r.Grid)}) }
	first, err := r.scales[0].search(ctx, plan)
	if err != nil {
		return err
	}
	reach := first.Table.Lags.Max
	plan.Report, plan.Reach, plan.Lags.Limit = nil, reach, reach
	if !r.Settings.Lags.Given {
		plan.Lags.Max = min(max(2, first.Table.Best().Lags+1), reach)
	}
	var others []func() (ensemble.Search, error)
	for _, p := range r.scales[1:] {
		others = append(others, work.Start(r.cores, func() (ensemble.Search, error) { return p.search(ctx, plan) }))
	}
	r.searches = []ensemble.Search{first}
	for _, wait := range others {
		search, failure := wait()
		r.searches, err = append(r.searches, search), cmp.Or(err, failure)
	}
	return err
}

func (p *Prepared) search(ctx context.Context, plan selection.Plan) (search ensemble.Search, err error) {
	if search.Table, err = selection.Search(ctx, p.source, plan); err != nil {
		return search, err
	}
	if p.Transform != data.Identity {
		search.Offset = ensemble.ParameterCost
	}
	for c := range p.State {
		for _, t := range search.Table.Design.Starts {
			search.Offset += 2 * p.logStretch(c, t+p.Delay)
		}
	}
	return search, nil
}
