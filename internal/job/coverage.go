package job

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/check/coverage"
	"lyapscope/analysis/saved"
	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/data/system"
	"lyapscope/internal/batch"
	"lyapscope/internal/option"
	"lyapscope/internal/simulation"
	"lyapscope/internal/store"
)

// Simulation is a built-in system, and how its series are made and analysed.
type Simulation struct {
	System  system.System
	Options system.Options
	// Columns are those of the system that are observed.
	Columns  []string
	Settings analysis.Settings
}

// complete takes the time step, the season and the columns from the system, unless their flags were given.
func (s *Simulation) complete(flags map[string]string) error {
	sampling, all := s.System.Sampling(s.Options.Params), s.System.Columns
	if _, given := flags["dt"]; given && sampling.DT > 0 {
		return fmt.Errorf("%s is a flow: set its time between rows with --param dt=%g", s.System.Name, s.Settings.DT)
	}
	s.Settings.DT = cmp.Or(s.Settings.DT, sampling.DT)
	if _, given := flags["season"]; !given {
		s.Settings.Season = sampling.Season
	}
	if len(s.Columns) == 0 {
		s.Columns = all
	}
	for i, name := range s.Columns {
		if !slices.Contains(all, name) || slices.Contains(s.Columns[:i], name) {
			return fmt.Errorf("--column takes each of %s's columns at most once: %s", s.System.Name, strings.Join(all, ", "))
		}
	}
	return nil
}

func (s *Simulation) draw(ctx context.Context, seed work.Seed) (data.Series, error) {
	options := s.Options
	options.Seed = uint64(seed)
	orbit, err := s.System.Simulate(ctx, options)
	if err != nil {
		return data.Series{}, err
	}
	series := orbit.Series
	series.State = data.Map(s.Columns, func(name string) data.Column { return orbit.Series.State[slices.Index(s.System.Columns, name)] })
	return series, nil
}

// truth has local exponents only if the columns are the system's state.
func (s *Simulation) truth(ctx context.Context) (coverage.Truth, error) {
	truth := coverage.Truth{Frame: coverage.Frame{Transform: data.Identity, Lags: 1, Delay: 1}}
	if !s.System.HasTruth() {
		truth.Exponent = math.NaN()
		return truth, nil
	}
	options := s.Options
	options.N, options.ObsNoise, options.Seed = s.System.TruthRows(s.Options.Params), 0, s.Settings.Seed
	orbit, err := s.System.Simulate(ctx, options)
	if err != nil {
		return truth, err
	}
	var horizons []int
	if orbit.Dim() == len(s.Columns) && slices.Equal(s.Columns, s.System.Columns) {
		horizons = s.Settings.Horizons
	}
	truth.Functionals, err = simulation.Measure(ctx, orbit, horizons, cmp.Or(s.Settings.DT, 1))
	return truth, err
}

// CoverSystem scores the analyses of so many series from a built-in system.
func (j Job) CoverSystem(ctx context.Context, s Simulation, runs int) error {
	if err := s.complete(j.Flags); err != nil {
		return option.Usage(err)
	}
	journal, err := j.begin(ctx, batch.Manifest{Kind: batch.Coverage, Inputs: []store.Input{{Name: s.System.Name}}, Total: runs})
	if err != nil {
		return err
	}
	defer journal.Close()
	defer j.Progress.Clear()
	j.Progress.Show("finding the truth,", 0)
	truth, err := s.truth(ctx)
	if err != nil {
		return err
	}
	return j.conduct(ctx, journal, nil, []coverage.Study{{Draw: s.draw, Truth: truth, Settings: s.Settings, Runs: runs}})
}

// CoverFit scores the analyses of series simulated from the model that a task's data give.
func (j Job) CoverFit(ctx context.Context, t Task, input store.Input, runs int) error {
	m := batch.Manifest{Kind: batch.Coverage, Inputs: []store.Input{input}}
	for _, n := range coverage.PowerRuns(runs, t.Settings.Interval) {
		m.Total += n
	}
	journal, err := j.begin(ctx, m)
	if err != nil {
		return err
	}
	defer journal.Close()
	defer j.Progress.Clear()
	fit, err := analysis.Run(ctx, t.Series, t.Settings, j.Progress.Follow())
	if err != nil {
		return err
	}
	return j.conduct(ctx, journal, fit, coverage.PowerStudies(fit, runs))
}

// conduct makes the runs that the journal lacks and, unless this is one shard
// of several, prints the study. fit is nil for a built-in system.
func (j Job) conduct(ctx context.Context, journal *batch.Journal, fit *analysis.Result, studies []coverage.Study) error {
	stages, err := stagesOf(ctx, journal, fit, studies)
	if err != nil {
		return err
	}
	runsOf := func(stage, before int) (runs []coverage.Run, err error) {
		study := studies[stage]
		err = stream(ctx, j.Progress, "runs", study.Settings.Jobs, j.Shard.Within(before, before+study.Runs), func(ctx context.Context, i int) (coverage.Run, error) {
			if journal.Has(i) {
				return journal.Run(i)
			}
			r, err := study.Run(ctx, i-before)
			if err == nil && journal != nil {
				err = journal.AddRun(batch.Row{Index: i, Group: fmt.Sprint("run ", i-before+1), N: stages[stage].Example.Len()}, r)
			}
			return r, err
		}, func(r coverage.Run) error { runs = append(runs, r); return nil })
		return runs, err
	}
	if j.Shard != batch.Whole {
		// A shard cannot tell whether the longer series will be needed, so it makes them too.
		before := 0
		for i, stage := range stages {
			if _, err := runsOf(i, before); err != nil {
				return err
			}
			before += stage.Runs
		}
		return journal.Finish(ctx, nil, j.Style)
	}
	outcomes, err := coverage.Conduct(stages, runsOf)
	if err == nil {
		err = journal.Finish(ctx, outcomes, j.Style)
	}
	if err != nil {
		return err
	}
	return j.study(fit, outcomes)
}

// stagesOf describes the studies, and keeps that in the journal, if there is one.
func stagesOf(ctx context.Context, journal *batch.Journal, fit *analysis.Result, studies []coverage.Study) (_ []coverage.Stage, err error) {
	kept := batch.Study{Stages: make([]coverage.Stage, len(studies))}
	for i, study := range studies {
		if kept.Stages[i], err = study.Stage(ctx); err != nil {
			return nil, err
		}
	}
	if journal == nil {
		return kept.Stages, nil
	}
	if fit != nil {
		if kept.Fit, err = saved.Save(fit); err != nil {
			return nil, err
		}
	}
	return kept.Stages, journal.SetStudy(kept)
}
