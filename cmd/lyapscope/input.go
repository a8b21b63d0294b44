package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/data/example"
	"lyapscope/data/table"
	"lyapscope/internal/dataset"
	"lyapscope/internal/store"
)

// load reads a source: a path, "-" or "example:NAME". An example brings its own
// settings, for the flags that were not given.
func (o *options) load(cmd *cobra.Command, source string) (dataset.Input, error) {
	in := dataset.Input{Source: source, Selection: o.selection, Settings: o.settings}
	name, isExample := strings.CutPrefix(source, "example:")
	if !isExample {
		var err error
		in.Table, err = interruptible(cmd.Context(), func() (*table.Table, error) { return readTable(cmd, source, o.selection.Format) })
		return in, markUsage(err)
	}
	e, err := example.Find(name)
	if err != nil {
		return in, usageError{err}
	}
	given := cmd.Flags().Changed
	if !given("column") {
		in.Selection.Columns = e.Selection.Columns
	}
	if !given("transform") {
		in.Settings.Transform = e.Transform
	}
	if !given("horizon") && e.Horizon > 0 {
		in.Settings.Horizons = []int{e.Horizon}
	}
	births, season := e.Suits(in.Selection)
	if !given("births") {
		in.Selection.Births = births
	}
	if !given("season") {
		in.Settings.Season = season
	}
	in.Table, err = e.Table()
	return in, err
}

// loadSeries checks the flags, reads a source and picks its series.
func (o *options) loadSeries(cmd *cobra.Command, source string) (dataset.Input, []data.Series, error) {
	if err := o.check(); err != nil {
		return dataset.Input{}, nil, err
	}
	in, err := o.load(cmd, source)
	if err != nil {
		return in, nil, err
	}
	series, err := in.Table.Series(in.Selection)
	for i := range series {
		series[i].Notes = append(series[i].Notes, example.Named(source).Notes...)
	}
	return in, series, markUsage(err)
}

// markUsage makes wrong usage of a flag's value that only the table shows to be wrong.
func markUsage(err error) error {
	if errors.As(err, new(data.UsageError)) {
		return usageError{err}
	}
	return err
}

func readTable(cmd *cobra.Command, source string, format table.Format) (*table.Table, error) {
	if source == "-" {
		return format.Read(cmd.InOrStdin(), "standard input")
	}
	if store.Holds(source) {
		return nil, fmt.Errorf("%s is a saved run, and a data file is needed here: name that file, or open the run with lyapscope", source)
	} else if store.IsRecord(source) {
		return nil, fmt.Errorf("%s is part of a saved run: name its folder, %s", source, filepath.Dir(source))
	}
	file, err := os.Open(source)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return format.Read(file, filepath.Base(source))
}

// interruptible lets a signal end the wait for a read, which takes no context.
func interruptible(ctx context.Context, read func() (*table.Table, error)) (*table.Table, error) {
	var (
		t    *table.Table
		done = make(chan error, 1)
	)
	go func() {
		var err error
		crash := work.Guard(func() { t, err = read() })
		done <- errors.Join(crash, err)
	}()
	select {
	case err := <-done:
		return t, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
