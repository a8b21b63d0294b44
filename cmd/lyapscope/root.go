package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"lyapscope/data/version"
	"lyapscope/internal/dataset"
	"lyapscope/internal/export"
	"lyapscope/internal/option"
	"lyapscope/tui"
	"lyapscope/tui/glyph"
)

// options are the flags that say what to analyse, and how.
type options struct{ option.Request }

func (o *options) reader(cmd *cobra.Command) dataset.Reader {
	return dataset.Reader{Request: o.Request, Given: cmd.Flags().Changed, Stdin: cmd.InOrStdin()}
}

func newRootCommand() *cobra.Command {
	var o options
	var figures export.Style
	cmd := &cobra.Command{
		Use:   "lyapscope [FILE... | DIR]",
		Short: "Is this noisy time series chaotic, and how sure may you be?",
		Long: "Lyapscope fits neural-net autoregressions to a time series and reports its global\n" +
			"and local Lyapunov exponents with confidence intervals, on a live screen.\n\n" +
			"FILE may be - or example:NAME; without it, the screen offers files and examples.\n" +
			"Several files give a table of verdicts. DIR is a folder that --out or the export\n" +
			"key wrote, and opens without refitting. With no terminal, the report is printed.",
		Example: "  lyapscope example:ikeda\n  lyapscope counts.csv --column adults --transform log\n" +
			"  lyapscope fit counts.csv --out run1 && lyapscope run1",
		Version: version.String(),
		Args:    cobra.ArbitraryArgs,
		RunE:    func(cmd *cobra.Command, sources []string) error { return o.screen(cmd, sources, figures) },
	}
	o.AddFlags(cmd.Flags())
	addFigureFlags(cmd, &figures)
	cmd.PersistentFlags().String("glyphs", "auto", "the `characters` to draw with: auto, braille, block or ascii; or set "+glyph.Variable)
	_ = cmd.RegisterFlagCompletionFunc("glyphs", cobra.FixedCompletions(glyph.Names, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// chooseGlyphs puts --glyphs in the environment, beside the rest of what describes the terminal.
func chooseGlyphs(cmd *cobra.Command) error {
	source := glyph.Variable
	if f := cmd.Flag("glyphs"); f.Changed {
		source = "--glyphs"
		if err := os.Setenv(glyph.Variable, f.Value.String()); err != nil {
			return err
		}
	}
	if _, err := glyph.Asked(); err != nil {
		return option.Usage(fmt.Errorf("%s %q: %w", source, os.Getenv(glyph.Variable), err))
	}
	return nil
}

func (o *options) screen(cmd *cobra.Command, sources []string, figures export.Style) error {
	if err := checkSources(cmd, sources); err != nil {
		return err
	}
	if !isTerminal(cmd.OutOrStdout()) {
		if len(sources) == 0 {
			return option.Usage(errors.New("there is no terminal for the screen: name a FILE to print its report"))
		}
		return o.fitAll(cmd, sources, output{})
	}
	if err := o.Check(); err != nil {
		return err
	}
	return runScreen(cmd, tui.Options{Sources: sources, Figures: figures, Flags: dataset.Input{Selection: o.Selection, Settings: o.Settings}, Load: func(source string) (dataset.Input, error) {
		return o.reader(cmd).Open(cmd.Context(), source)
	}})
}

// runScreen prints the summary that the screen leaves when it closes.
func runScreen(cmd *cobra.Command, o tui.Options) error {
	summary, err := tui.Run(cmd.Context(), o)
	if err != nil {
		return err
	}
	return printText(cmd, summary)
}

// checkSources catches a mistyped command, which would pass for one file of
// several, and flags that a saved run would ignore.
func checkSources(cmd *cobra.Command, sources []string) error {
	if len(sources) == 0 {
		return nil
	}
	first := sources[0]
	if _, absent := os.Stat(first); absent != nil && len(sources) > 1 {
		cmd.SuggestionsMinimumDistance = 2
		if near := cmd.SuggestionsFor(first); len(near) > 0 {
			return option.Usage(fmt.Errorf("%q is neither a file nor a command: did you mean %q?", first, near[0]))
		}
	}
	if len(sources) == 1 && dataset.IsFolder(first) {
		return refuseFlags(cmd, "a folder, which opens as it was fitted", decisiveFlags(cmd)...)
	}
	return nil
}

// refuseFlags rejects flags that would otherwise be silently ignored.
func refuseFlags(cmd *cobra.Command, subject string, names ...string) error {
	if i := slices.IndexFunc(names, cmd.Flags().Changed); i >= 0 {
		return option.Usage(fmt.Errorf("--%s does not apply to %s", names[i], subject))
	}
	return nil
}

// decisiveFlags names the given flags that can change a result.
func decisiveFlags(cmd *cobra.Command) []string {
	return slices.Sorted(maps.Keys(option.Decisive(cmd.Flags())))
}
