package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"lyapscope/internal/dataset"
	"lyapscope/internal/option"
	"lyapscope/internal/report"
	"lyapscope/tui"
)

// comparison holds the flags of the compare command.
type comparison struct {
	shared   seriesFlags
	onScreen bool
	out      output
}

func newCompareCommand() *cobra.Command {
	var c comparison
	cmd := &cobra.Command{
		Use:   "compare SERIES...",
		Short: "Set series side by side, with an interval for each difference",
		Long: "Compare analyses several series, and says where their exponents differ.\n\n" +
			"A SERIES is a file, -, example:NAME or sim:SYSTEM. Flags apply to every series;\n" +
			"to give one its own, put them in quotes with it. One file alone is split by\n" +
			"--by, or into its --column list.",
		Example: "  lyapscope compare north.csv south.csv --transform log\n" +
			"  lyapscope compare counts.csv --column hare --column lynx\n" +
			"  lyapscope compare nyc.csv 'london.csv --aggregate quarter --label London'\n" +
			"  lyapscope compare sim:ikeda 'sim:ikeda --param mu=0.75 --seed 2' --screen",
		Args: cobra.MinimumNArgs(1),
		RunE: c.run,
	}
	c.shared.add(cmd)
	cmd.Flags().BoolVar(&c.out.JSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&c.onScreen, "screen", false, "open the comparison on the screen")
	c.out.add(cmd, "write the JSON and the figures to this `folder`")
	cmd.MarkFlagsMutuallyExclusive("json", "screen")
	cmd.MarkFlagsMutuallyExclusive("out", "screen")
	return cmd
}

func (c *comparison) run(cmd *cobra.Command, args []string) error {
	ctx, j := cmd.Context(), c.out.job(cmd)
	if c.onScreen && !isTerminal(cmd.OutOrStdout()) {
		return option.Usage(errors.New("there is no terminal for --screen"))
	}
	subjects, err := c.shared.subjects(cmd, args)
	if err != nil {
		return err
	} else if !c.onScreen {
		return j.Compare(ctx, args, subjects)
	}
	// The screen runs the last series itself.
	last := subjects[len(subjects)-1]
	pinned, err := j.Entries(ctx, subjects[:len(subjects)-1])
	if err != nil {
		return err
	}
	summary, err := tui.Run(ctx, tui.Options{
		Source: last.Source, Input: &last.Input, Pinned: pinned, Command: report.CompareCommand(append(args, option.Given(cmd.Flags(), "screen")...)),
		Load: func(source string) (dataset.Input, error) { return c.shared.reader(cmd).Load(cmd.Context(), source) },
	})
	if err != nil {
		return err
	}
	_, err = io.WriteString(cmd.OutOrStdout(), summary)
	return err
}
