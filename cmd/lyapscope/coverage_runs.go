package main

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"lyapscope/analysis"
	"lyapscope/analysis/coverage"
	"lyapscope/internal/batch"
	"lyapscope/internal/report"
)

// savedStudy is all that merge needs besides the runs.
type savedStudy struct {
	// Fit is the saved analysis of a FILE; it is empty for a SYSTEM.
	Fit    []byte
	Stages []coverage.Stage
}

// conduct makes the runs that the journal lacks, and reports. fit is nil for a SYSTEM.
func (f *studyFlags) conduct(cmd *cobra.Command, journal *batch.Journal, fit *analysis.Result, studies []coverage.Study, line *progress) error {
	ctx := cmd.Context()
	stages, err := stagesOf(ctx, journal, fit, studies)
	if err != nil {
		return err
	}
	runsOf := func(stage, before int) (runs []coverage.Run, err error) {
		study := studies[stage]
		own := f.out.shard.Within(before, before+study.Runs)
		err = stream(ctx, line, "runs", f.Settings.Jobs, own,
			func(ctx context.Context, i int) (coverage.Run, error) {
				return journalledRun(ctx, journal, study, stages[stage], i, before)
			},
			func(r coverage.Run) error { runs = append(runs, r); return nil })
		return runs, err
	}
	if f.out.shard != batch.Whole {
		// A shard cannot tell whether the longer series will be needed, so it makes them too.
		before := 0
		for i, stage := range stages {
			if _, err := runsOf(i, before); err != nil {
				return err
			}
			before += stage.Runs
		}
		if err := journal.Finish(); err != nil {
			return err
		}
		_, err := fmt.Fprintf(cmd.ErrOrStderr(), "Shard %s is done. To see the study, merge the shards' folders.\n", f.out.shard)
		return err
	}
	outcomes, err := coverage.Conduct(stages, runsOf)
	if err == nil && journal != nil {
		err = finishBatch(ctx, journal, outcomes)
	}
	if err != nil {
		return err
	}
	line.clear()
	return printStudy(cmd.OutOrStdout(), fit, outcomes, f.asJSON)
}

// finishBatch adds the table of results and, for a study, the figure at the data's own length.
func finishBatch(ctx context.Context, journal *batch.Journal, outcomes []*coverage.Outcome) error {
	if err := journal.Finish(); err != nil || len(outcomes) == 0 {
		return err
	}
	return journal.Draw(ctx, outcomes[0])
}

// stagesOf describes the studies, and keeps that in the journal, if there is one.
func stagesOf(ctx context.Context, journal *batch.Journal, fit *analysis.Result, studies []coverage.Study) (_ []coverage.Stage, err error) {
	saved := savedStudy{Stages: make([]coverage.Stage, len(studies))}
	for i, study := range studies {
		if saved.Stages[i], err = study.Stage(ctx); err != nil {
			return nil, err
		}
	}
	if journal == nil {
		return saved.Stages, nil
	}
	if fit != nil {
		if saved.Fit, err = analysis.Save(fit); err != nil {
			return nil, err
		}
	}
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(saved); err != nil {
		return nil, err
	}
	return saved.Stages, journal.SetStudy(body.Bytes())
}

// journalledRun returns run i of the batch, whose earlier stages have so many runs before this one's.
func journalledRun(ctx context.Context, journal *batch.Journal, study coverage.Study, stage coverage.Stage, i, before int) (coverage.Run, error) {
	if journal != nil && journal.Has(i) {
		return readRun(&journal.Folder, i)
	}
	r, err := study.Run(ctx, i-before)
	if err != nil || journal == nil {
		return r, err
	}
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(r); err != nil {
		return r, err
	}
	return r, journal.Add(batch.Row{Index: i, Group: fmt.Sprint("run ", i-before+1), N: stage.Example.Len(),
		Verdict: r.Verdict, Support: r.Support, Exponent: r.Exponent, Unit: r.Unit, Lags: r.Frame.Lags, Reason: r.Reason}, body.Bytes())
}

func readRun(f *batch.Folder, i int) (r coverage.Run, err error) {
	_, body, err := f.Record(i)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(body)).Decode(&r)
	}
	return r, err
}

// readStudy scores the runs that the shards hold. Its fit is nil for a SYSTEM.
func readStudy(shards batch.Shards) (fit *analysis.Result, outcomes []*coverage.Outcome, err error) {
	body, err := shards[0].Study()
	if err != nil {
		return nil, nil, err
	}
	var saved savedStudy
	if err := gob.NewDecoder(bytes.NewReader(body)).Decode(&saved); err != nil {
		return nil, nil, err
	}
	if len(saved.Fit) > 0 {
		if fit, err = analysis.Open(saved.Fit); err != nil {
			return nil, nil, err
		}
	}
	outcomes, err = coverage.Conduct(saved.Stages, func(stage, before int) (runs []coverage.Run, err error) {
		for i := before; i < before+saved.Stages[stage].Runs; i++ {
			r, err := readRun(shards.Holder(i), i)
			if err != nil {
				return nil, err
			}
			runs = append(runs, r)
		}
		return runs, nil
	})
	return fit, outcomes, err
}

func printStudy(out io.Writer, fit *analysis.Result, outcomes []*coverage.Outcome, asJSON bool) (err error) {
	power := &coverage.Power{Data: fit, Outcomes: outcomes}
	switch {
	case fit == nil && asJSON:
		return report.CoverageJSON(out, outcomes[0])
	case fit == nil:
		_, err = io.WriteString(styledFor(out), report.Coverage(outcomes[0]))
	case asJSON:
		return report.PowerJSON(out, power)
	default:
		_, err = io.WriteString(out, report.Power(power))
	}
	return err
}
