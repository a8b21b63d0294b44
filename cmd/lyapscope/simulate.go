package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/data/system"
	"lyapscope/internal/option"
	"lyapscope/internal/report"
)

// maxTruthHorizon bounds the work, which is the steps times the horizon.
const maxTruthHorizon = 1000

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
	if f.options.Params, err = parseSystemParams(f.params); err != nil {
		return err
	}
	return s.Check(f.options)
}

// simulation holds the flags of the simulate command.
type simulation struct {
	systemFlags
	truth, asJSON, describe bool
	horizons                []int
}

func newSimulateCommand() *cobra.Command {
	var sim simulation
	cmd := &cobra.Command{
		Use:   "simulate [SYSTEM]",
		Short: "Print a series from a known system, or its true exponents",
		Long:  "Print a series from a known system as CSV, or with --truth its true exponents.\nWithout SYSTEM, list the systems; --describe explains one's parameters.",
		Example: "  lyapscope simulate ikeda -n 400 --param mu=0.75 > ikeda.csv\n" +
			"  lyapscope simulate henon --truth --horizon 1,5",
		RunE: sim.run,
	}
	for _, s := range system.All() {
		cmd.ValidArgs = append(cmd.ValidArgs, s.Name)
	}
	sim.add(cmd, "number of rows; --truth uses a long orbit unless this is given")
	flags := cmd.Flags()
	flags.Uint64Var(&sim.options.Seed, "seed", 1, "random seed")
	flags.BoolVar(&sim.truth, "truth", false, "print the exponents from the system's tangent equations")
	flags.BoolVar(&sim.describe, "describe", false, "explain the system's parameters and noise")
	flags.IntSliceVar(&sim.horizons, "horizon", []int{1, 5}, "with --truth, the `steps` of the local exponents")
	flags.BoolVar(&sim.asJSON, "json", false, "with --truth, print JSON")
	return cmd
}

func (sim *simulation) run(cmd *cobra.Command, args []string) error {
	out := cmd.OutOrStdout()
	if len(args) == 0 && cmd.Flags().NFlag() == 0 {
		return listSystems(out)
	}
	s, err := sim.resolve(cmd, args)
	if err != nil {
		return option.Usage(err)
	}
	if sim.describe {
		return describeSystem(out, s)
	}
	var ergodicity *trueErgodicity
	if stability, known := s.Stability(sim.options.Params); known && sim.truth {
		ergodicity = &trueErgodicity{stability.Ergodic(), stability.R, stability.S, report.Float(stability.Growth)}
		// An orbit that escapes, or that dies away without noise, has no lasting path to measure.
		if !ergodicity.Ergodic || cmd.Flags().Changed("noise") && sim.noise == 0 {
			growth := ergodicity.Skeleton
			truth := trueExponents{"step", growth, []report.Float{growth}, []trueLocal{}, ergodicity}
			return sim.print(out, truth, s.Name+": the true exponent per step is the skeleton's\n"+ergodicity.text())
		}
	}
	orbit, err := s.Simulate(cmd.Context(), sim.options)
	if err != nil {
		return err
	}
	if !sim.truth {
		return orbit.WriteCSV(out)
	}
	stepTime := cmp.Or(orbit.DT, 1)
	measured, err := measureOrbit(cmd.Context(), orbit, sim.horizons, stepTime)
	if err != nil {
		return err
	}
	truth := trueExponents{Exponent: report.Float(measured.Exponent), Unit: cmp.Or(orbit.Series.Clock.Row, "step"), trueErgodicity: ergodicity}
	if orbit.DT > 0 {
		truth.Unit = "time unit"
	}
	for _, exponent := range lyapunov.Spectrum(orbit) {
		// An integrated row's Jacobian loses to rounding what shrinks by more than e^25.
		if orbit.Sampling != (system.Sampling{}) && exponent < -25 {
			break
		}
		truth.Spectrum = append(truth.Spectrum, report.Float(exponent/stepTime))
	}
	for i, local := range measured.Local {
		truth.Local = append(truth.Local, trueLocal{sim.horizons[i], report.Float(local.Q10), report.Float(local.Q90), report.Float(local.PositiveFraction)})
	}
	return sim.print(out, truth, truth.text(s.Name, orbit.Len()))
}

func (sim *simulation) print(out io.Writer, truth trueExponents, text string) error {
	if sim.asJSON {
		return json.NewEncoder(out).Encode(truth)
	}
	_, err := io.WriteString(out, text)
	return err
}

// resolve finds the system, completes the options from the flags and checks them.
func (sim *simulation) resolve(cmd *cobra.Command, args []string) (system.System, error) {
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
	return s, checkTruthHorizons(sim.horizons, sim.options.N)
}

func checkTruthHorizons(horizons []int, steps int) error {
	longest := min(maxTruthHorizon, steps)
	if slices.ContainsFunc(horizons, func(m int) bool { return m < 1 || m > longest }) {
		return fmt.Errorf("--horizon must be from 1 to %d", longest)
	}
	return nil
}

// measureOrbit is interval.Measure, but can be cancelled between horizons.
func measureOrbit(ctx context.Context, orbit *system.Orbit, horizons []int, stepTime float64) (interval.Functionals, error) {
	f := interval.Measure(orbit, nil, stepTime)
	for _, m := range horizons {
		if err := ctx.Err(); err != nil {
			return f, err
		}
		f.Local = append(f.Local, lyapunov.Summarise(lyapunov.Local(orbit, m)).Per(stepTime))
	}
	return f, nil
}

func parseSystemParams(pairs []string) (map[string]float64, error) {
	params := map[string]float64{}
	for _, pair := range pairs {
		name, text, _ := strings.Cut(pair, "=")
		name = strings.TrimSpace(name)
		value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil {
			return nil, fmt.Errorf("--param takes name=number, as in mu=0.75, not %q", pair)
		}
		if _, repeated := params[name]; repeated {
			return nil, fmt.Errorf("--param sets %q twice", name)
		}
		params[name] = value
	}
	return params, nil
}

func listSystems(w io.Writer) error {
	const indent, width = "    ", 80
	var b strings.Builder
	for _, s := range system.All() {
		var defaults []string
		for _, p := range s.Params {
			defaults = append(defaults, fmt.Sprintf("%s=%.7g", p.Name, p.Default))
		}
		wrapped := ansi.Wrap(strings.Join(defaults, " "), width-len(indent), "")
		fmt.Fprintf(&b, "%s: %s\n%s%s\n", s.Name, s.About, indent, strings.ReplaceAll(wrapped, "\n", "\n"+indent))
	}
	_, err := io.WriteString(w, b.String()+"\nTry: lyapscope simulate ikeda -n 400 --param mu=0.75\n     lyapscope simulate measles --describe\n")
	return err
}

func describeSystem(w io.Writer, s system.System) error {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s\n\n", s.Name, s.About)
	for _, p := range s.Params {
		fmt.Fprintf(&b, "--param %s=%.7g\n    %s, from %g to %g\n", p.Name, p.Default, p.About, p.Min, p.Max)
	}
	fmt.Fprintf(&b, "--noise %g\n    %s\n", s.Noise, s.NoiseLaw)
	_, err := io.WriteString(w, ansi.Wrap(b.String(), 80, ""))
	return err
}

type trueExponents struct {
	Unit     string         `json:"unit"`
	Exponent report.Float   `json:"exponent"`
	Spectrum []report.Float `json:"spectrum"`
	Local    []trueLocal    `json:"local"`
	*trueErgodicity
}

type trueErgodicity struct {
	Ergodic  bool         `json:"ergodic"`
	R        int          `json:"r"`
	S        int          `json:"s"`
	Skeleton report.Float `json:"skeleton_exponent"`
}

func (e trueErgodicity) text() string {
	answer := "no: the skeleton does not shrink from every start"
	if e.Ergodic {
		answer = "yes: the skeleton shrinks from every start"
	}
	return fmt.Sprintf("\nergodic   %s\nskeleton  %.3f a step, on its fastest-growing cycle of signs\nr, s      %d, %d\n", answer, e.Skeleton, e.R, e.S)
}

type trueLocal struct {
	Horizon          int          `json:"horizon"`
	Q10              report.Float `json:"q10"`
	Q90              report.Float `json:"q90"`
	PositiveFraction report.Float `json:"positive_fraction"`
}

func (t trueExponents) text(name string, steps int) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: true exponents per %s, from an orbit of %d steps\n\nexponent %7.3f\nspectrum", name, t.Unit, steps, t.Exponent)
	for _, exponent := range t.Spectrum {
		fmt.Fprintf(&b, " %7.3f", exponent)
	}
	b.WriteString("\n\nhorizon  10th percentile  90th percentile  positive\n")
	for _, l := range t.Local {
		fmt.Fprintf(&b, "%7d  %15.3f  %15.3f  %7.1f%%\n", l.Horizon, l.Q10, l.Q90, 100*l.PositiveFraction)
	}
	if t.trueErgodicity != nil {
		b.WriteString(t.trueErgodicity.text())
	}
	return b.String()
}
