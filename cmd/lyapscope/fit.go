package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"lyapscope/data"
	"lyapscope/internal/dataset"
	"lyapscope/internal/job"
	"lyapscope/internal/option"
)

func newFitCommand() *cobra.Command {
	var (
		o   options
		out output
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
		RunE: func(cmd *cobra.Command, sources []string) error { return o.fitAll(cmd, sources, out) },
	}
	o.AddFlags(cmd.Flags())
	out.addFormats(cmd)
	out.add(cmd, "save the run, tables and figures in this `folder`; for many series, each result, so that the same command resumes")
	out.addShard(cmd)
	return cmd
}

func (o *options) fitAll(cmd *cobra.Command, sources []string, out output) error {
	ctx, j := cmd.Context(), out.job(cmd)
	if len(sources) == 1 && dataset.IsFolder(sources[0]) {
		if err := refuseFlags(cmd, "a folder, which is printed as it was fitted", append(decisiveFlags(cmd), "out", "shard")...); err != nil {
			return err
		}
		return j.Saved(ctx, sources[0])
	}
	many := len(sources) > 1 || o.Selection.By != ""
	if !many && out.Shard.Count > 1 {
		return option.Usage(errors.New("--shard divides many series: give --by or several files"))
	}
	tasks, inputs, err := job.Read(ctx, o.reader(cmd), sources)
	if err != nil {
		return err
	} else if many {
		return j.FitMany(ctx, tasks, inputs)
	}
	if err = j.FitOne(ctx, tasks[0]); err == nil && out.Dir != "" && isTerminal(cmd.ErrOrStderr()) {
		fmt.Fprintf(legible(cmd.ErrOrStderr()), "\nThe run, its tables and its figures are saved in %s.\n", data.Printable(out.Dir))
	}
	return err
}

func newMergeCommand() *cobra.Command {
	var out output
	cmd := &cobra.Command{
		Use:   "merge DIR...",
		Short: "Join the shards of a fit or a coverage study",
		Long: "Merge prints what one run would have printed, from the --out folders of its shards.\n" +
			"It names any shard that is missing, repeated, unfinished or from another command.",
		Example: "  lyapscope merge shards/* --out all",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, dirs []string) error {
			return out.job(cmd).Merge(cmd.Context(), dirs)
		},
	}
	out.addFormats(cmd)
	out.add(cmd, "also write the whole batch to this `folder`")
	return cmd
}
