package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"lyapscope/data"
	"lyapscope/data/system"
	"lyapscope/internal/option"
	"lyapscope/internal/simulation"
)

// simulateFlags holds the flags of the simulate command.
type simulateFlags struct {
	systemFlags
	truth, asJSON, describe bool
	horizons                []int
}

func newSimulateCommand() *cobra.Command {
	var sim simulateFlags
	cmd := &cobra.Command{
		Use:   "simulate [SYSTEM]",
		Short: "Print a series from a known system, or its true exponents",
		Long:  "Print a series from a known system as CSV, or with --truth its true exponents.\nWithout SYSTEM, list the systems; --describe explains one's parameters.",
		Example: "  lyapscope simulate ikeda -n 400 --param mu=0.75 > ikeda.csv\n" +
			"  lyapscope simulate henon --truth --horizon 1,5",
		RunE: sim.run,
	}
	cmd.ValidArgs = data.Map(system.All(), func(s system.System) string { return s.Name })
	sim.add(cmd, "number of rows; --truth uses a long orbit unless this is given")
	flags := cmd.Flags()
	flags.Uint64Var(&sim.options.Seed, "seed", 1, "random seed")
	flags.BoolVar(&sim.truth, "truth", false, "print the exponents from the system's tangent equations")
	flags.BoolVar(&sim.describe, "describe", false, "explain the system's parameters and noise")
	flags.IntSliceVar(&sim.horizons, "horizon", []int{1, 5}, "with --truth, the `steps` of the local exponents")
	flags.BoolVar(&sim.asJSON, "json", false, "with --truth, print JSON")
	return cmd
}

func (sim *simulateFlags) run(cmd *cobra.Command, args []string) error {
	out := cmd.OutOrStdout()
	if len(args) == 0 && cmd.Flags().NFlag() == 0 {
		return printText(cmd, simulation.List())
	}
	s, err := sim.resolve(cmd, args)
	switch {
	case err != nil:
		return option.Usage(err)
	case sim.describe:
		return printText(cmd, simulation.Describe(s))
	case !sim.truth:
		orbit, err := s.Simulate(cmd.Context(), sim.options)
		if err != nil {
			return err
		}
		return orbit.WriteCSV(out)
	}
	truth, err := simulation.TruthOf(cmd.Context(), s, sim.options, sim.horizons)
	if err != nil {
		return err
	}
	if sim.asJSON {
		return json.NewEncoder(out).Encode(truth)
	}
	return printText(cmd, truth.Text())
}

// resolve finds the system, completes the options from the flags and checks them.
func (sim *simulateFlags) resolve(cmd *cobra.Command, args []string) (system.System, error) {
	if len(args) != 1 {
		return system.System{}, errors.New("name one system: " + strings.Join(cmd.ValidArgs, ", "))
	}
	s, err := system.Find(args[0])
	if err != nil {
		return s, err
	}
	given := cmd.Flags().Changed
	if !sim.truth && (sim.asJSON || given("horizon")) {
		return s, errors.New("--json and --horizon need --truth")
	}
	if err := sim.complete(cmd, s); err != nil || !sim.truth {
		return s, err
	}
	if !s.HasTruth() {
		return s, fmt.Errorf("%s has no tangent equations, so it has no true exponent to print", s.Name)
	}
	if !given("length") {
		sim.options.N = s.TruthRows(sim.options.Params)
	}
	return s, simulation.CheckHorizons(sim.horizons, sim.options.N)
}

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
