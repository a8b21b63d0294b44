package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"lyapscope/data"
	"lyapscope/data/table"
	"lyapscope/data/version"
	"lyapscope/internal/batch"
	"lyapscope/internal/store"
)

// output holds the flags that say where results are kept.
type output struct {
	dir   string
	force bool
	shard batch.Shard
}

func (o *output) add(cmd *cobra.Command, usage string) {
	cmd.Flags().StringVar(&o.dir, "out", "", usage)
	cmd.Flags().BoolVar(&o.force, "force", false, "let --out replace a different run, or write beside other files")
	o.shard = batch.Whole
}

func (o *output) addShard(cmd *cobra.Command) {
	cmd.Flags().TextVar(&o.shard, "shard", batch.Whole, "take part `I/N` of the series, with I from 1; merge joins the parts")
}

// checkOut refuses an empty --out, as an unset shell variable gives, before any work is lost.
func checkOut(cmd *cobra.Command) error {
	if f := cmd.Flags().Lookup("out"); f != nil && f.Changed && f.Value.String() == "" {
		return usageError{errors.New("--out needs the name of a folder")}
	}
	return nil
}

// begin completes a manifest and opens its journal, which is nil without --out.
func (o *output) begin(cmd *cobra.Command, m batch.Manifest) (*batch.Journal, error) {
	m.Program, m.Flags, m.Shard = version.String(), decisiveFlags(cmd), o.shard
	return o.journal(m)
}

func (o *output) journal(m batch.Manifest) (*batch.Journal, error) {
	if o.dir == "" {
		return nil, nil
	}
	if store.Holds(o.dir) {
		return nil, fmt.Errorf("%s holds the saved run of one series, and cannot hold a batch too: choose another --out", o.dir)
	}
	return batch.Begin(o.dir, m, o.force)
}

// closeJournal can lose nothing: each record was made durable as it came.
func closeJournal(j *batch.Journal) {
	if j != nil {
		j.Close()
	}
}

// decisiveFlags returns the given flags that can change a result.
func decisiveFlags(cmd *cobra.Command) map[string]string {
	flags := map[string]string{}
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if !slices.Contains([]string{"jobs", "json", "rows", "plots", "out", "force", "shard", "glyphs"}, f.Name) {
			flags[f.Name] = data.Printable(f.Value.String())
		}
	})
	return flags
}

// identify describes an input so that any change to it shows.
func identify(source string, t *table.Table, series []data.Series) batch.Input {
	in, births := batch.Input{Name: data.Printable(source), Hash: t.Hash}, sha256.New()
	for _, s := range series {
		if s.Births != nil {
			fmt.Fprintln(births, s.Births)
			in.Births = fmt.Sprintf("%x", births.Sum(nil))
		}
	}
	return in
}
