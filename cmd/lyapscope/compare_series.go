package main

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"lyapscope/analysis/compare"
	"lyapscope/data"
	"lyapscope/data/example"
	"lyapscope/data/system"
	"lyapscope/data/table"
	"lyapscope/internal/dataset"
)

// seriesFlags are the flags that each compared series may have for itself.
type seriesFlags struct {
	options
	system systemFlags
	label  string
}

func (f *seriesFlags) add(cmd *cobra.Command) {
	f.AddFlags(cmd.Flags())
	f.system.add(cmd, "number of rows of a sim: series")
	cmd.Flags().StringVar(&f.label, "label", "", "the `name` that a series goes by")
}

// subject is one series to compare, and where it came from.
type subject struct {
	dataset.Input
	series data.Series
}

// subjects reads every argument, before any analysis starts.
func (f *seriesFlags) subjects(cmd *cobra.Command, args []string) ([]subject, error) {
	var all []subject
	for _, arg := range args {
		subjects, err := f.read(cmd, arg, len(args) == 1)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", arg, err)
		}
		all = append(all, subjects...)
	}
	if len(all) < 2 || len(all) > compare.MaxSeries {
		return nil, usageError{fmt.Errorf("compare takes 2 to %d series, not %d: name files, or split one with --by or a list of --column", compare.MaxSeries, len(all))}
	}
	return all, nil
}

// read returns an argument's series. Those of a lone argument may be its columns.
func (f *seriesFlags) read(parent *cobra.Command, arg string, alone bool) ([]subject, error) {
	source, words, err := splitArgument(arg)
	if err != nil {
		return nil, usageError{err}
	}
	own, cmd, err := f.overridden(parent, words)
	if err != nil {
		return nil, usageError{err}
	}
	in, err := own.input(cmd, source)
	if err != nil {
		return nil, err
	}
	states := [][]string{in.Selection.Columns}
	if alone && in.Selection.By == "" && len(in.Selection.Columns) > 1 {
		states = slices.Collect(slices.Chunk(in.Selection.Columns, 1))
	}
	var subjects []subject
	for _, columns := range states {
		in.Selection.Columns = columns
		groups, err := in.Table.Series(in.Selection)
		if err != nil {
			return nil, err
		}
		for i, series := range groups {
			series.Notes = append(series.Notes, example.Named(source).Notes...)
			label := []string{cmp.Or(own.label, strings.Join(append([]string{series.Source}, words...), " "))}
			if len(states) > 1 {
				label = slices.Insert(label, 0, columns[0])
			} else if series.Group != "" {
				label = slices.Insert(label, 0, series.Group)
			}
			in.Group, in.Label = i, strings.Join(label, " · ")
			subjects = append(subjects, subject{in, series})
		}
	}
	return subjects, nil
}

var flagStart = regexp.MustCompile(`\s+-`)

// splitArgument parts a source from its flags. The source is the longest start
// of the argument that names a file, so a path may hold spaces and dashes.
func splitArgument(arg string) (source string, words []string, err error) {
	exists := func(path string) bool { _, err := os.Stat(path); return err == nil }
	starts := flagStart.FindAllStringIndex(arg, -1)
	if len(starts) == 0 || exists(arg) {
		return arg, nil, nil
	}
	end := starts[0][0]
	for _, start := range starts {
		if exists(arg[:start[0]]) {
			end = start[0]
		}
	}
	reader := csv.NewReader(strings.NewReader(strings.NewReplacer("\n", " ", "\t", " ").Replace(arg[end:])))
	reader.Comma = ' '
	if words, err = reader.Read(); err != nil {
		return "", nil, errors.New(`put a value with spaces in double quotes, as in --label "New York"`)
	}
	return arg[:end], slices.DeleteFunc(words, func(word string) bool { return word == "" }), nil
}

// overridden returns the shared flags with a series' own on top, and a command
// that knows which were given.
func (f *seriesFlags) overridden(parent *cobra.Command, words []string) (*seriesFlags, *cobra.Command, error) {
	own, cmd := new(seriesFlags), &cobra.Command{}
	cmd.SetContext(parent.Context())
	cmd.SetIn(parent.InOrStdin())
	own.add(cmd)
	*own = *f
	flags := cmd.Flags()
	flags.SetOutput(io.Discard)
	if err := flags.Parse(words); err != nil {
		return nil, nil, err
	}
	if flags.NArg() > 0 {
		return nil, nil, fmt.Errorf("%q belongs to no flag: put a value with spaces in double quotes", flags.Arg(0))
	}
	flags.VisitAll(func(flag *pflag.Flag) { flag.Changed = flag.Changed || parent.Flags().Changed(flag.Name) })
	return own, cmd, own.Check()
}

// input is load, and also takes "sim:SYSTEM" for the table that simulate would print.
func (f *seriesFlags) input(cmd *cobra.Command, source string) (dataset.Input, error) {
	name, simulated := strings.CutPrefix(source, "sim:")
	if !simulated {
		return f.load(cmd, source)
	}
	in := dataset.Input{Source: source, Selection: f.Selection, Settings: f.Settings}
	s, err := system.Find(name)
	if err != nil {
		return in, usageError{err}
	}
	if f.system.options.Seed = 1; cmd.Flags().Changed("seed") {
		f.system.options.Seed = f.Settings.Seed
	}
	if err := f.system.complete(cmd, s); err != nil {
		return in, usageError{err}
	}
	orbit, err := s.Simulate(cmd.Context(), f.system.options)
	if err != nil {
		return in, err
	}
	var text bytes.Buffer
	if err := orbit.WriteCSV(&text); err != nil {
		return in, err
	}
	if len(in.Selection.Columns) == 0 {
		in.Selection.Columns = []string{orbit.Series.State[0].Name}
	}
	in.Table, err = table.Read(&text, source)
	return in, err
}
