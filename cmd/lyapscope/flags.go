package main

import (
	"github.com/spf13/cobra"

	"lyapscope/data"
	"lyapscope/internal/dataset"
	"lyapscope/internal/option"
)

// options are the flags that say what to analyse, and how.
type options struct{ option.Request }

func (o *options) reader(cmd *cobra.Command) dataset.Reader {
	return dataset.Reader{Request: o.Request, Given: cmd.Flags().Changed, Stdin: cmd.InOrStdin()}
}

func (o *options) load(cmd *cobra.Command, source string) (dataset.Input, error) {
	return o.reader(cmd).Load(cmd.Context(), source)
}

func (o *options) loadSeries(cmd *cobra.Command, source string) (dataset.Input, []data.Series, error) {
	return o.reader(cmd).LoadSeries(cmd.Context(), source)
}
