package job

import (
	"context"
	"fmt"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/check/compare"
	"lyapscope/data"
	"lyapscope/data/example"
	"lyapscope/internal/dataset"
	"lyapscope/internal/export"
	"lyapscope/internal/report"
	"lyapscope/internal/store"
)

// Subject is one series to compare, and where it came from.
type Subject struct {
	dataset.Input
	Series data.Series
}

// Subjects returns an input's groups or, with split, its columns. Each is
// labelled with its own name and then the input's, which name makes from the source's.
func Subjects(in dataset.Input, split bool, name func(source string) string) (subjects []Subject, _ error) {
	in.Selection.Columns = in.Table.Names(in.Selection.Columns)
	states := [][]string{in.Selection.Columns}
	if split && in.Selection.By == "" && len(in.Selection.Columns) > 1 {
		states = slices.Collect(slices.Chunk(in.Selection.Columns, 1))
	}
	for _, columns := range states {
		in.Selection.Columns = columns
		groups, err := in.Table.Series(in.Selection)
		if err != nil {
			return nil, err
		}
		for i, series := range groups {
			series.Notes = append(series.Notes, example.Named(in.Source).Notes...)
			if in.Group, in.Label = i, name(series.Source); len(states) > 1 {
				in.Label = columns[0] + " · " + in.Label
			} else if series.Group != "" {
				in.Label = series.Group + " · " + in.Label
			}
			subjects = append(subjects, Subject{in, series})
		}
	}
	return subjects, nil
}

// Entries analyses the subjects in turn.
func (j Job) Entries(ctx context.Context, subjects []Subject) (entries []compare.Entry, _ error) {
	defer j.Progress.Clear()
	for _, s := range subjects {
		result, err := analysis.Run(ctx, s.Series, s.Settings, j.Progress.Follow())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.Label, err)
		}
		entries = append(entries, compare.Entry{Label: s.Label, Result: result})
	}
	return entries, nil
}

// Compare prints and saves the comparison of the subjects that the arguments gave.
func (j Job) Compare(ctx context.Context, args []string, subjects []Subject) error {
	inputs := report.List(args, func(arg string) store.Input { return store.Input{Name: data.Printable(arg)} })
	for _, s := range subjects {
		inputs = append(inputs, identify(s.Input, []data.Series{s.Series}))
	}
	return j.publish(ctx, "compare", inputs, report.List(subjects, func(s Subject) data.Series { return s.Series }), func(show showFunc, _ *store.Report) error {
		entries, err := j.Entries(ctx, subjects)
		if err != nil {
			return err
		}
		var horizons []*compare.Comparison
		for h := range entries[0].Result.Settings.Horizons {
			if err := ctx.Err(); err != nil {
				return err
			}
			horizons = append(horizons, compare.New(entries, h))
		}
		var attached report.Attachments
		if j.Dir != "" {
			attached.Charts = export.CompareCharts(horizons...)
		}
		return show(report.ComparisonJSON(horizons), func() string { return report.Comparison(horizons) }, attached)
	})
}
