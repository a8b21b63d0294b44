package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"lyapscope/internal/check"
	"lyapscope/internal/job"
	"lyapscope/internal/store"
)

func newCheckCommand(c *check.Check) *cobra.Command {
	var (
		o   options
		out output
	)
	cmd := &cobra.Command{Use: c.Name + " FILE", Short: c.Short, Long: c.Long, Example: c.Example, Args: cobra.ExactArgs(1)}
	own := c.Bind(cmd.Flags(), &o.Request)
	cmd.Flags().BoolVar(&out.JSON, "json", false, "print JSON: one object, or with --by one line for each group")
	out.add(cmd, "write the JSON, any tables and, without --by, the figures to this `folder`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(own.Check(), o.Check()); err != nil {
			return err
		}
		bound := *c
		bound.Run = own.Run
		j := out.job(cmd)
		if store.Holds(args[0]) {
			fitting := slices.DeleteFunc(decisiveFlags(cmd), own.Has)
			if err := refuseFlags(cmd, "a saved run, which is checked as it was fitted", fitting...); err != nil {
				return err
			}
			return j.CheckSaved(cmd.Context(), &bound, args[0], o.Settings)
		}
		tasks, inputs, err := job.Read(cmd.Context(), o.reader(cmd), args)
		if err != nil {
			return err
		} else if o.Selection.By != "" {
			return j.CheckMany(cmd.Context(), &bound, tasks, inputs)
		}
		return j.CheckOne(cmd.Context(), &bound, tasks[0], inputs)
	}
	return cmd
}
