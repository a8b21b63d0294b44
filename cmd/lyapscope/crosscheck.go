package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"lyapscope/analysis"
	"lyapscope/data"
	"lyapscope/internal/export"
	"lyapscope/internal/job"
	"lyapscope/internal/option"
	"lyapscope/internal/report"
	"lyapscope/internal/store"
)

const jsonUsage = "print JSON: one object, or with --by one line for each group"

// crossCheck is a command that examines each series as fit prepares it.
type crossCheck[T any] struct {
	// stage names the work in the line of progress.
	stage string
	// analyse, if set, stands in for analysis.Run without intervals.
	analyse func(context.Context, data.Series, analysis.Settings, func(analysis.Event)) (*analysis.Result, error)
	// check gets a finished result, whose Best is nil if no model could be
	// fitted. It may report the share that is done from any goroutine.
	check func(ctx context.Context, r *analysis.Result, progress func(done float64)) (T, error)
	// text returns the report, and json writes one line that names the group.
	text func(r *analysis.Result, outcome T) string
	json func(w io.Writer, r *analysis.Result, outcome T) error
	// charts are the figures of --out.
	charts func(r *analysis.Result, outcome T) []export.Chart
	// ownFlags are those of a fit to which the command gives a meaning of its own.
	ownFlags []string
}

// command gives cmd its FILE, the flags of the series, the model and the output, and its action.
func (c crossCheck[T]) command(cmd *cobra.Command) *cobra.Command {
	var (
		o   options
		out output
	)
	o.AddFlags(cmd.Flags())
	asJSON := cmd.Flags().Bool("json", false, jsonUsage)
	out.add(cmd, "write the JSON and, without --by, the figures to this `folder`")
	cmd.Args = cobra.ExactArgs(1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if store.Holds(args[0]) {
			return c.runSaved(cmd, &o, args[0], *asJSON, out)
		}
		members, inputs, err := o.tasks(cmd, args)
		if err != nil {
			return err
		}
		return c.run(cmd, &o, members, inputs, *asJSON, out)
	}
	return cmd
}

// checked is a series' outcome or, for one group of many, why there is none.
type checked[T any] struct {
	result  *analysis.Result
	outcome T
	refused bool
}

// runSaved checks a saved run as it was fitted.
func (c crossCheck[T]) runSaved(cmd *cobra.Command, o *options, dir string, asJSON bool, out output) error {
	if err := o.Check(); err != nil {
		return err
	}
	fitting := slices.DeleteFunc(slices.Sorted(maps.Keys(option.Decisive(cmd.Flags()))), func(name string) bool { return slices.Contains(c.ownFlags, name) })
	if err := refuseFlags(cmd, "a saved run, which is checked as it was fitted", fitting...); err != nil {
		return err
	}
	r, err := store.Open(dir)
	if err != nil {
		return err
	}
	input := store.Input{Name: data.Printable(dir)}
	if out.Dir != "" {
		record, err := analysis.Save(r)
		if err != nil {
			return err
		}
		input.Hash = fmt.Sprintf("%x", sha256.Sum256(record))
	}
	if r.Settings.Jobs = o.Settings.Jobs; cmd.Flags().Changed("level") {
		r.Settings.Level = o.Settings.Level
	}
	c.analyse = func(context.Context, data.Series, analysis.Settings, func(analysis.Event)) (*analysis.Result, error) {
		return r, nil
	}
	return c.run(cmd, &options{}, []job.Task{{}}, []store.Input{input}, asJSON, out)
}

func (c crossCheck[T]) run(cmd *cobra.Command, o *options, members []job.Task, inputs []store.Input, asJSON bool, out output) error {
	bundle, err := out.reserve(cmd, inputs)
	if err != nil {
		return err
	}
	defer bundle.Close()
	var (
		ctx, line = cmd.Context(), newProgress(cmd.ErrOrStderr())
		saved     bytes.Buffer
		charts    []export.Chart
		gap       string
	)
	write := func(done checked[T]) (err error) {
		if bundle != nil {
			err = c.writeJSON(&saved, done)
		}
		if asJSON || err != nil {
			return cmp.Or(err, c.writeJSON(cmd.OutOrStdout(), done))
		}
		_, err = io.WriteString(styledFor(cmd.OutOrStdout()), gap+c.report(done))
		gap = "\n"
		return err
	}
	if o.Selection.By != "" {
		err = job.Stream(ctx, line, "series", o.Settings.Jobs, members, func(ctx context.Context, t job.Task) (checked[T], error) {
			done, refusal, err := job.Attempt(ctx, t, len(members), func(series data.Series, s analysis.Settings) (checked[T], error) {
				return c.examine(ctx, series, s, nil)
			})
			if refusal != nil {
				done = checked[T]{result: refusal, refused: true}
			}
			return done, err
		}, write)
	} else {
		var done checked[T]
		done, err = c.examine(ctx, members[0].Series, members[0].Settings, line)
		if line.Clear(); err == nil {
			err = write(done)
		}
		if err == nil && bundle != nil {
			charts = c.charts(done.result, done.outcome)
		}
	}
	if err != nil || bundle == nil {
		return err
	}
	return bundle.Write(ctx, saved.Bytes(), charts)
}

func (c crossCheck[T]) writeJSON(w io.Writer, done checked[T]) error {
	r := done.result
	if done.refused {
		return json.NewEncoder(w).Encode(map[string]string{"group": r.Data.Series.Group, "reason": r.Finding.Reason})
	}
	return c.json(w, r, done.outcome)
}

func (c crossCheck[T]) report(done checked[T]) string {
	if done.refused {
		return report.Summary(done.result)
	}
	return c.text(done.result, done.outcome)
}

func (c crossCheck[T]) examine(ctx context.Context, series data.Series, s analysis.Settings, line *job.Progress) (checked[T], error) {
	if c.analyse == nil {
		c.analyse, s.Interval = analysis.Run, analysis.NoInterval
	}
	r, err := c.analyse(ctx, series, s, line.Follow())
	if err != nil {
		return checked[T]{}, err
	}
	outcome, err := c.check(ctx, r, func(done float64) { line.Show(c.stage, done) })
	return checked[T]{result: r, outcome: outcome}, err
}
