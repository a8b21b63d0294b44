package main

import (
	"context"
	"encoding/json"
	"io"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/spf13/cobra"

	"lyapscope/analysis"
	"lyapscope/data"
	"lyapscope/internal/batch"
	"lyapscope/internal/report"
)

// fitMany prints an entry for each series of the shard. With --out it keeps
// each as soon as it is done, and fits only those that are not yet there.
func (o *options) fitMany(cmd *cobra.Command, sources []string, form fitFormat, out output) error {
	members, inputs, err := o.members(cmd, sources)
	if err != nil {
		return err
	}
	width := 0
	for _, m := range members {
		width = max(width, min(batch.MaxLabelWidth, lipgloss.Width(batch.Row{File: m.file, Group: m.Name}.Label())))
	}
	journal, err := out.begin(cmd, batch.Manifest{Kind: batch.Fit, Inputs: inputs, Total: len(members), LabelWidth: width})
	if err != nil {
		return err
	}
	defer closeJournal(journal)
	own := out.shard.Within(0, len(members))
	err = form.list(cmd, o.Settings.Jobs, width, own, func(ctx context.Context, i int) (string, error) {
		if journal != nil && journal.Has(i) {
			return form.savedEntry(&journal.Folder, i)
		}
		r, refusal, err := attempt(ctx, members[i], len(own), func(series data.Series, s analysis.Settings) (*analysis.Result, error) {
			return analysis.Run(ctx, series, s, nil)
		})
		if err != nil {
			return "", err
		} else if refusal != nil {
			r = refusal
		}
		r.Origin = members[i].origin
		row := batch.NewRow(i, members[i].file, r)
		if journal != nil {
			body, err := analysis.Save(r)
			if err != nil {
				return "", err
			}
			if err := journal.Add(row, body); err != nil {
				return "", err
			}
		}
		return form.entry(row, r, width)
	})
	if err != nil || journal == nil {
		return err
	}
	return journal.Finish()
}

// list prints the entries of a batch in order, under a heading if they are text.
func (form fitFormat) list(cmd *cobra.Command, jobs, width int, indices []int, entry func(context.Context, int) (string, error)) error {
	out := cmd.OutOrStdout()
	if !form.json && !form.rows {
		out = styledFor(out)
		if _, err := io.WriteString(out, batch.Heading(width)); err != nil {
			return err
		}
	}
	return stream(cmd.Context(), newProgress(cmd.ErrOrStderr()), "series", jobs, indices, entry, func(text string) error {
		_, err := io.WriteString(out, text)
		return err
	})
}

// entry returns what is printed for one series of many.
func (form fitFormat) entry(row batch.Row, r *analysis.Result, width int) (string, error) {
	if form.plots {
		return report.Sections(row.Line(width), report.Plots(r)), nil
	} else if !form.json && !form.rows {
		return row.Line(width), nil
	}
	var object strings.Builder
	if err := form.write(&object, r); err != nil || row.File == "" {
		return object.String(), err
	}
	// An analysis knows only its file's last name, which files in two folders may share.
	file, err := json.Marshal(row.File)
	return `{"file":` + string(file) + "," + object.String()[1:], err
}

func (form fitFormat) savedEntry(f *batch.Folder, i int) (string, error) {
	row, body, err := f.Record(i)
	var r *analysis.Result
	if err == nil && form != (fitFormat{}) {
		r, err = analysis.Open(body)
	}
	if err != nil {
		return "", err
	}
	return form.entry(row, r, f.Manifest.LabelWidth)
}

// printBatch prints a saved batch as far as it has got.
func (form fitFormat) printBatch(cmd *cobra.Command, dir string) error {
	f, err := batch.Open(dir)
	if err != nil {
		return err
	}
	if f.Manifest.Kind == batch.Coverage {
		return merge(cmd, []string{dir}, form, output{})
	}
	rows, err := f.Rows()
	if err != nil {
		return err
	}
	indices := make([]int, len(rows))
	for i, row := range rows {
		indices[i] = row.Index
	}
	if err := form.list(cmd, 0, f.Manifest.LabelWidth, indices, func(_ context.Context, i int) (string, error) { return form.savedEntry(f, i) }); err != nil {
		return err
	}
	return f.Finished()
}
