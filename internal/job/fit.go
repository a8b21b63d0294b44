// Package job runs analyses for the commands and the screen: one series, many
// side by side, or the runs of a coverage study.
package job

import (
	"context"
	"errors"
	"io"

	"charm.land/lipgloss/v2"

	"lyapscope/analysis"
	"lyapscope/analysis/saved"
	"lyapscope/data/version"
	"lyapscope/internal/batch"
	"lyapscope/internal/export"
	"lyapscope/internal/store"
)

// Job is one command's work.
type Job struct {
	Format
	// Data takes JSON. Text takes what is for people, with any colours.
	Data, Text io.Writer
	Progress   *Progress
	// Dir is where the results are kept. Without it they are only printed.
	Dir   string
	Force bool
	Style export.Style
	Shard batch.Shard
	// Flags has each given flag that can change a result, to tell one batch from another.
	Flags map[string]string
}

// begin completes a manifest and opens its journal, which is nil without a folder.
func (j Job) begin(ctx context.Context, m batch.Manifest) (*batch.Journal, error) {
	m.Program, m.Flags, m.Shard = version.String(), j.Flags, j.Shard
	return batch.Begin(ctx, j.Dir, m, j.Force)
}

// FitOne saves and prints the analysis of one series. Saving comes first, since
// a closed pipe ends the program. If it fails, the fit is still printed.
func (j Job) FitOne(ctx context.Context, t Task) error {
	r, err := j.fitAndSave(ctx, t)
	if r == nil {
		return err
	}
	return errors.Join(j.result(r), err)
}

// fitAndSave holds the folder from before the fit, so that a refusal wastes no work.
func (j Job) fitAndSave(ctx context.Context, t Task) (_ *analysis.Result, err error) {
	var folder *store.Folder
	if j.Dir != "" {
		if folder, err = store.Lock(ctx, j.Dir); err != nil {
			return nil, err
		}
		defer folder.Close()
		if err := folder.Admit(store.RunClaim(t.Origin, t.Series, j.Force)); err != nil {
			return nil, err
		}
	}
	r, err := analysis.Run(ctx, t.Series, t.Settings, j.Progress.Follow())
	if j.Progress.Clear(); err != nil {
		return nil, err
	}
	if r.Origin = t.Origin; folder != nil {
		err = folder.Save(ctx, store.Run{Result: r, Style: j.Style, Force: j.Force})
	}
	return r, err
}

// FitMany prints an entry for each series of the shard. With a folder it keeps
// each as soon as it is done, and fits only those that are not yet there.
func (j Job) FitMany(ctx context.Context, tasks []Task, inputs []store.Input) error {
	m := batch.Manifest{Kind: batch.Fit, Inputs: inputs, Total: len(tasks)}
	for _, t := range tasks {
		m.LabelWidth = max(m.LabelWidth, min(batch.MaxLabelWidth, lipgloss.Width(batch.Row{File: t.File, Group: t.Series.Group}.Label())))
	}
	journal, err := j.begin(ctx, m)
	if err != nil {
		return err
	}
	defer journal.Close()
	own := j.Shard.Within(0, len(tasks))
	err = j.list(ctx, tasks[0].Settings.Jobs, m, own, func(ctx context.Context, i int) (listed, error) {
		if journal.Has(i) {
			return j.savedEntry(&journal.Folder, i)
		}
		r, err := tasks[i].Fit(ctx, len(own))
		if err != nil {
			return listed{}, err
		}
		row := batch.NewRow(i, tasks[i].File, r)
		if journal != nil {
			body, err := saved.Save(r)
			if err == nil {
				err = journal.Add(row, body)
			}
			if err != nil {
				return listed{}, err
			}
		}
		return j.entry(row, r, m.LabelWidth)
	})
	if err != nil {
		return err
	}
	return journal.Finish(ctx, nil, j.Style)
}
