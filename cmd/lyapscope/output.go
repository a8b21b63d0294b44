package main

import (
	"cmp"
	"errors"
	"io"
	"os"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"lyapscope/internal/batch"
	"lyapscope/internal/export"
	"lyapscope/internal/job"
	"lyapscope/internal/option"
	"lyapscope/tui/glyph"
)

// output holds the flags that say how results are printed, and where they are kept.
type output struct{ job.Job }

func (o *output) add(cmd *cobra.Command, usage string) {
	cmd.Flags().StringVar(&o.Dir, "out", "", usage)
	cmd.Flags().BoolVar(&o.Force, "force", false, "let --out replace a different run, or write beside other files")
	addFigureFlags(cmd, &o.Style)
}

func addFigureFlags(cmd *cobra.Command, s *export.Style) {
	cmd.Flags().TextVar(&s.Formats, "figures", s.Formats, "the `formats` of exported figures: any of png, pdf and svg; or none")
	cmd.Flags().BoolVar(&s.All, "all-figures", false, "export every figure of a fit, not only those that a paper needs")
	cmd.Flags().TextVar(&s.Width, "figure-width", s.Width, "the `width` of exported figures, such as 85mm; their text keeps its size")
	cmd.Flags().BoolVar(&s.NoTitles, "no-titles", false, "leave the titles off exported figures")
}

func (o *output) addShard(cmd *cobra.Command) {
	cmd.Flags().TextVar(&o.Shard, "shard", batch.Whole, "take part `I/N` of the series, with I from 1; merge joins the parts")
}

func (o *output) addFormats(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.JSON, "json", false, "print JSON: one line for each series")
	cmd.Flags().BoolVar(&o.Rows, "rows", false, "print JSON, with each row's time, local exponent, band and susceptibles")
	cmd.Flags().BoolVar(&o.Plots, "plots", false, "also print charts of where predictability is lost")
	cmd.Flags().BoolVar(&o.Details, "details", false, "also print the models, their fit, their spectrum and their effects")
	for _, text := range []string{"plots", "details"} {
		cmd.MarkFlagsMutuallyExclusive(text, "json")
		cmd.MarkFlagsMutuallyExclusive(text, "rows")
	}
}

// job completes what the flags have set with the command's streams.
func (o *output) job(cmd *cobra.Command) job.Job {
	j := o.Job
	j.Data, j.Text = cmd.OutOrStdout(), styledFor(cmd.OutOrStdout())
	j.Shard, j.Flags = cmp.Or(o.Shard, batch.Whole), option.Decisive(cmd.Flags())
	if stderr := cmd.ErrOrStderr(); isTerminal(stderr) {
		j.Progress = &job.Progress{Terminal: legible(stderr)}
	}
	return j
}

// checkOut refuses an empty --out, as an unset shell variable gives, before any work is lost.
func checkOut(cmd *cobra.Command) error {
	if f := cmd.Flags().Lookup("out"); f != nil && f.Changed && f.Value.String() == "" {
		return option.Usage(errors.New("--out needs the name of a folder"))
	}
	return nil
}

// printText writes to the standard output, with no change of glyphs or colours.
func printText(cmd *cobra.Command, text string) error {
	_, err := io.WriteString(cmd.OutOrStdout(), text)
	return err
}

// isTerminal reports whether w is a terminal that can move its cursor.
func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(file.Fd()) && os.Getenv("TERM") != "dumb"
}

// legible fits text for people to the glyphs of w, if it is a terminal, or to
// those that were asked for. JSON and CSV never pass through it.
func legible(w io.Writer) io.Writer {
	if file, ok := w.(*os.File); ok && term.IsTerminal(file.Fd()) {
		return glyph.ForTerminal().Writer(w)
	}
	asked, _ := glyph.Asked() // chooseGlyphs has refused a bad name.
	return asked.Writer(w)
}

// styledFor passes colours on only to a terminal that wants them.
func styledFor(out io.Writer) io.Writer {
	if isTerminal(out) && os.Getenv("NO_COLOR") == "" {
		return legible(out)
	}
	return &colorprofile.Writer{Forward: legible(out), Profile: colorprofile.NoTTY}
}
