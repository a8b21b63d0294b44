package main

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"lyapscope/analysis/coverage"
	"lyapscope/internal/batch"
)

func newMergeCommand() *cobra.Command {
	var (
		form fitFormat
		out  output
	)
	cmd := &cobra.Command{
		Use:   "merge DIR...",
		Short: "Join the shards of a fit or a coverage study",
		Long: "Merge prints what one run would have printed, from the --out folders of its shards.\n" +
			"It names any shard that is missing, repeated, unfinished or from another command.",
		Example: "  lyapscope merge shards/* --out all",
		Args:    cobra.MinimumNArgs(1),
		RunE:    func(cmd *cobra.Command, dirs []string) error { return merge(cmd, dirs, form, out) },
	}
	form.add(cmd)
	out.add(cmd, "also write the whole batch to this `folder`")
	return cmd
}

func merge(cmd *cobra.Command, dirs []string, form fitFormat, out output) error {
	shards, err := batch.Gather(dirs)
	if err != nil {
		return err
	}
	m := shards[0].Manifest
	if m.Kind == batch.Fit {
		if err := out.copyShards(cmd.Context(), shards, m.Total, nil); err != nil {
			return err
		}
		return form.list(cmd, 0, m.LabelWidth, batch.Whole.Within(0, m.Total), func(_ context.Context, i int) (string, error) {
			return form.savedEntry(shards.Holder(i), i)
		})
	}
	if err := refuseFlags(cmd, "a coverage study", "rows", "plots"); err != nil {
		return err
	}
	fit, outcomes, err := readStudy(shards)
	if err != nil {
		return err
	}
	runs := 0
	for _, o := range outcomes {
		runs += len(o.Runs)
	}
	if err := out.copyShards(cmd.Context(), shards, runs, outcomes); err != nil {
		return err
	}
	return printStudy(cmd.OutOrStdout(), fit, outcomes, form.json)
}

// copyShards writes the folder that one run of n series would have left. Only a study has outcomes.
func (o *output) copyShards(ctx context.Context, shards batch.Shards, n int, outcomes []*coverage.Outcome) error {
	if o.dir == "" {
		return nil
	}
	if target, err := os.Stat(o.dir); err == nil {
		for _, f := range shards {
			if source, err := os.Stat(f.Dir); err == nil && os.SameFile(source, target) {
				return usageError{fmt.Errorf("--out %s is one of the shards: choose another folder", o.dir)}
			}
		}
	}
	m := shards[0].Manifest
	m.Shard = batch.Whole
	journal, err := o.journal(m)
	if err != nil {
		return err
	}
	defer journal.Close()
	if err := shards.CopyTo(ctx, journal, n); err != nil {
		return err
	}
	return finishBatch(ctx, journal, outcomes)
}
