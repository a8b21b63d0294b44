package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/charmbracelet/colorprofile"
	"github.com/spf13/cobra"

	"lyapscope/analysis"
	"lyapscope/data"
	"lyapscope/internal/batch"
	"lyapscope/internal/dataset"
	"lyapscope/internal/report"
	"lyapscope/internal/store"
)

// fitFormat is the form in which fit prints.
type fitFormat struct{ json, rows, plots bool }

func (form *fitFormat) add(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&form.json, "json", false, "print JSON: one line for each series")
	cmd.Flags().BoolVar(&form.rows, "rows", false, "print JSON, with each row's time, local exponent, band and susceptibles")
	cmd.Flags().BoolVar(&form.plots, "plots", false, "also print charts of where predictability is lost")
	cmd.MarkFlagsMutuallyExclusive("plots", "json")
	cmd.MarkFlagsMutuallyExclusive("plots", "rows")
}

func (form fitFormat) write(out io.Writer, r *analysis.Result) error {
	if form.rows {
		return report.JSONWithRows(out, r)
	} else if form.json {
		return report.JSON(out, r)
	}
	text := report.Text(r)
	if form.plots {
		text = report.Sections(text, report.Plots(r))
	}
	_, err := io.WriteString(styledFor(out), text)
	return err
}

func newFitCommand() *cobra.Command {
	var (
		o    options
		form fitFormat
		out  output
	)
	cmd := &cobra.Command{
		Use:   "fit FILE...",
		Short: "Print the verdict, exponents and intervals for a series, or for many",
		Long: "Fit prints the analysis that the screen shows. FILE may be - or example:NAME.\n" +
			"With --by or several files, it prints a line for each series. Given the folder\n" +
			"of an earlier --out, it prints that without fitting again.",
		Example: "  lyapscope fit example:lynx\n" +
			"  lyapscope fit measles.csv --column cases --transform log --season 4\n" +
			"  lyapscope fit plots.csv --column count --by plot --out verdicts",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, sources []string) error { return o.fitAll(cmd, sources, form, out) },
	}
	o.AddFlags(cmd.Flags())
	form.add(cmd)
	out.add(cmd, "save the run, tables and figures in this `folder`; for many series, each result, so that the same command resumes")
	out.addShard(cmd)
	return cmd
}

func (o *options) fitAll(cmd *cobra.Command, sources []string, form fitFormat, out output) error {
	if len(sources) == 1 && isFolder(sources[0]) {
		return form.printSaved(cmd, sources[0])
	}
	if len(sources) > 1 || o.Selection.By != "" {
		return o.fitMany(cmd, sources, form, out)
	}
	if out.shard != batch.Whole {
		return usageError{errors.New("--shard divides many series: give --by or several files")}
	}
	return o.fitOne(cmd, sources[0], form, out)
}

func (o *options) fitOne(cmd *cobra.Command, source string, form fitFormat, out output) error {
	in, series, err := o.loadSeries(cmd, source)
	if err != nil {
		return err
	}
	origin := originOf(in)
	if out.dir != "" {
		if batch.Is(out.dir) {
			return fmt.Errorf("%s holds a batch, and cannot hold a single run too: choose another --out", out.dir)
		}
		if err := store.Check(out.dir, origin, out.force); err != nil {
			return err
		}
	}
	line := newProgress(cmd.ErrOrStderr())
	defer line.clear()
	r, err := analysis.Run(cmd.Context(), series[0], in.Settings, line.follow())
	if err != nil {
		return err
	}
	line.clear()
	r.Origin = origin
	// Saving comes first, since a closed pipe ends the program. If it fails, the fit is still printed.
	if out.dir != "" {
		err = store.Write(cmd.Context(), out.dir, store.Run{Result: r, Force: out.force})
	}
	if err = errors.Join(form.write(cmd.OutOrStdout(), r), err); err == nil && out.dir != "" && isTerminal(cmd.ErrOrStderr()) {
		fmt.Fprintf(legible(cmd.ErrOrStderr()), "\nThe run, its tables and its figures are saved in %s.\n", data.Printable(out.dir))
	}
	return err
}

func originOf(in dataset.Input) analysis.Origin {
	return in.Request().Origin(in.Source, in.Table.Hash)
}

// printSaved prints the run or the batch in a folder.
func (form fitFormat) printSaved(cmd *cobra.Command, dir string) error {
	if err := refuseFlags(cmd, "a folder, which is printed as it was fitted", append(slices.Sorted(maps.Keys(decisiveFlags(cmd))), "out", "shard")...); err != nil {
		return err
	}
	if batch.Is(dir) {
		return form.printBatch(cmd, dir)
	}
	r, err := store.Open(dir)
	if err != nil {
		return err
	}
	return form.write(cmd.OutOrStdout(), r)
}

// styledFor passes colours on only to a terminal that wants them.
func styledFor(out io.Writer) io.Writer {
	if isTerminal(out) && os.Getenv("NO_COLOR") == "" {
		return legible(out)
	}
	return &colorprofile.Writer{Forward: legible(out), Profile: colorprofile.NoTTY}
}

// follow returns a receiver of one analysis's events that shows its progress.
func (p *progress) follow() func(analysis.Event) {
	var sofar analysis.Result
	return func(e analysis.Event) {
		sofar.Apply(e)
		stage, done := sofar.Progress()
		p.show(stage.String(), done)
	}
}
