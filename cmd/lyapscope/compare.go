package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"lyapscope/analysis"
	"lyapscope/analysis/compare"
	"lyapscope/data"
	"lyapscope/internal/dataset"
	"lyapscope/internal/export"
	"lyapscope/internal/job"
	"lyapscope/internal/report"
	"lyapscope/internal/store"
	"lyapscope/tui"
)

// comparison holds the flags of the compare command.
type comparison struct {
	shared           seriesFlags
	asJSON, onScreen bool
	out              output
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
	cmd.Flags().BoolVar(&c.asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&c.onScreen, "screen", false, "open the comparison on the screen")
	c.out.add(cmd, "write the JSON and the figures to this `folder`")
	cmd.MarkFlagsMutuallyExclusive("json", "screen")
	cmd.MarkFlagsMutuallyExclusive("out", "screen")
	return cmd
}

func (c *comparison) run(cmd *cobra.Command, args []string) error {
	out := cmd.OutOrStdout()
	if c.onScreen && !isTerminal(out) {
		return usageError{errors.New("there is no terminal for --screen")}
	}
	subjects, err := c.shared.subjects(cmd, args)
	if err != nil {
		return err
	}
	if c.onScreen {
		return c.screen(cmd, args, subjects)
	}
	var inputs []store.Input
	for _, arg := range args {
		inputs = append(inputs, store.Input{Name: data.Printable(arg)})
	}
	for _, s := range subjects {
		inputs = append(inputs, job.Identify(s.Input, []data.Series{s.series}))
	}
	bundle, err := c.out.reserve(cmd, inputs)
	if err != nil {
		return err
	}
	defer bundle.Close()
	entries, err := analyseAll(cmd, subjects)
	if err != nil {
		return err
	}
	var horizons []*compare.Comparison
	for h := range entries[0].Result.Settings.Horizons {
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		horizons = append(horizons, compare.New(entries, h))
	}
	var object bytes.Buffer
	if err := report.ComparisonJSON(&object, horizons); err != nil {
		return err
	}
	if c.asJSON {
		_, err = out.Write(object.Bytes())
	} else {
		_, err = io.WriteString(styledFor(out), report.Comparison(horizons))
	}
	if err != nil || bundle == nil {
		return err
	}
	return bundle.Write(cmd.Context(), object.Bytes(), export.CompareCharts(horizons...))
}

// screen pins all the series but the last, which the screen runs itself.
func (c *comparison) screen(cmd *cobra.Command, args []string, subjects []subject) error {
	last := subjects[len(subjects)-1]
	pinned, err := analyseAll(cmd, subjects[:len(subjects)-1])
	if err != nil {
		return err
	}
	summary, err := tui.Run(cmd.Context(), tui.Options{
		Source: last.Source, Input: &last.Input, Pinned: pinned, Command: report.CompareCommand(append(args, givenFlags(cmd)...)),
		Load: func(source string) (dataset.Input, error) { return c.shared.load(cmd, source) },
	})
	if err != nil {
		return err
	}
	_, err = io.WriteString(cmd.OutOrStdout(), summary)
	return err
}

// givenFlags writes out the flags that were set, but for --screen.
func givenFlags(cmd *cobra.Command) (words []string) {
	cmd.Flags().Visit(func(f *pflag.Flag) {
		values := []string{f.Value.String()}
		if list, ok := f.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			if f.Name != "screen" {
				words = append(words, "--"+f.Name, value)
			}
		}
	})
	return words
}

func analyseAll(cmd *cobra.Command, subjects []subject) ([]compare.Entry, error) {
	line := newProgress(cmd.ErrOrStderr())
	defer line.Clear()
	var entries []compare.Entry
	for _, s := range subjects {
		result, err := analysis.Run(cmd.Context(), s.series, s.Settings, line.Follow())
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.Label, err)
		}
		entries = append(entries, compare.Entry{Label: s.Label, Result: result})
	}
	return entries, nil
}
