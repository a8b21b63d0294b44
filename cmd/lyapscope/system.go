package main

import (
	"github.com/spf13/cobra"

	"lyapscope/data/system"
)

// systemFlags are the flags that set up a built-in system.
type systemFlags struct {
	options system.Options
	params  []string
	noise   float64
	burnIn  int
}

func (f *systemFlags) add(cmd *cobra.Command, lengthUsage string) {
	flags := cmd.Flags()
	flags.IntVarP(&f.options.N, "length", "n", 400, lengthUsage)
	flags.StringSliceVar(&f.params, "param", nil, "parameters, as `name=value,...`")
	flags.Float64Var(&f.noise, "noise", 0, "size of the process noise (default: the system's own)")
	flags.Float64Var(&f.options.ObsNoise, "obs-noise", 0, "Gaussian observation noise, as a fraction of each column's SD")
	flags.IntVar(&f.burnIn, "burn-in", system.DefaultBurnIn, "steps dropped before the first row")
}

// complete fills in the options from the parsed flags, and checks them.
func (f *systemFlags) complete(cmd *cobra.Command, s system.System) (err error) {
	if cmd.Flags().Changed("noise") {
		f.options.Noise = &f.noise
	}
	f.options.BurnIn = &f.burnIn
	if f.options.Params, err = system.ParseParams(f.params); err != nil {
		return err
	}
	return s.Check(f.options)
}
