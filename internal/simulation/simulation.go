// Package simulation reports on the built-in systems: what they are, and their true exponents.
package simulation

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/data/system"
	"lyapscope/internal/report"
)

// MaxHorizon bounds the work, which is the steps times the horizon.
const MaxHorizon = 1000

// CheckHorizons refuses horizons that do not suit an orbit of so many steps.
func CheckHorizons(horizons []int, steps int) error {
	longest := min(MaxHorizon, steps)
	if slices.ContainsFunc(horizons, func(m int) bool { return m < 1 || m > longest }) {
		return fmt.Errorf("--horizon must be from 1 to %d", longest)
	}
	return nil
}

// Measure is interval.Measure, but can be cancelled between horizons.
func Measure(ctx context.Context, orbit *system.Orbit, horizons []int, stepTime float64) (interval.Functionals, error) {
	f := interval.Measure(orbit, nil, stepTime)
	for _, m := range horizons {
		if err := ctx.Err(); err != nil {
			return f, err
		}
		f.Local = append(f.Local, lyapunov.Summarise(lyapunov.Local(orbit, m)).Per(stepTime))
	}
	return f, nil
}

// Truth has a system's exponents, from its tangent equations.
type Truth struct {
	Unit     string         `json:"unit"`
	Exponent report.Float   `json:"exponent"`
	Spectrum []report.Float `json:"spectrum"`
	Local    []Local        `json:"local"`
	*Ergodicity

	name string
	// steps is the length of the orbit, or 0 if the exponent is the skeleton's.
	steps int
}

// Local summarises the local exponents at one horizon.
type Local struct {
	Horizon          int          `json:"horizon"`
	Q10              report.Float `json:"q10"`
	Q90              report.Float `json:"q90"`
	PositiveFraction report.Float `json:"positive_fraction"`
}

// Ergodicity is that of the threshold model; see system.Stability.
type Ergodicity struct {
	Ergodic  bool         `json:"ergodic"`
	R        int          `json:"r"`
	S        int          `json:"s"`
	Skeleton report.Float `json:"skeleton_exponent"`
}

// TruthOf measures an orbit. The options must have passed Check, and the system must have tangent equations.
func TruthOf(ctx context.Context, s system.System, o system.Options, horizons []int) (Truth, error) {
	truth := Truth{Unit: "step", Local: []Local{}, name: s.Name}
	if stability, known := s.Stability(o.Params); known {
		growth := report.Float(stability.Growth)
		truth.Ergodicity = &Ergodicity{stability.Ergodic(), stability.R, stability.S, growth}
		// An orbit that escapes, or that dies away without noise, has no lasting path to measure.
		if !truth.Ergodic || o.Noise != nil && *o.Noise == 0 {
			truth.Exponent, truth.Spectrum = growth, []report.Float{growth}
			return truth, nil
		}
	}
	orbit, err := s.Simulate(ctx, o)
	if err != nil {
		return truth, err
	}
	stepTime := cmp.Or(orbit.DT, 1)
	measured, err := Measure(ctx, orbit, horizons, stepTime)
	if err != nil {
		return truth, err
	}
	truth.Exponent, truth.Unit, truth.steps = report.Float(measured.Exponent), cmp.Or(orbit.Series.Clock.Row, "step"), orbit.Len()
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
		truth.Local = append(truth.Local, Local{horizons[i], report.Float(local.Q10), report.Float(local.Q90), report.Float(local.PositiveFraction)})
	}
	return truth, nil
}

// Text is the report for a terminal.
func (t Truth) Text() string {
	var b strings.Builder
	if t.steps == 0 {
		fmt.Fprintf(&b, "%s: the true exponent per step is the skeleton's\n", t.name)
	} else {
		fmt.Fprintf(&b, "%s: true exponents per %s, from an orbit of %d steps\n\nexponent %7.3f\nspectrum", t.name, t.Unit, t.steps, t.Exponent)
		for _, exponent := range t.Spectrum {
			fmt.Fprintf(&b, " %7.3f", exponent)
		}
		b.WriteString("\n\nhorizon  10th percentile  90th percentile  positive\n")
		for _, l := range t.Local {
			fmt.Fprintf(&b, "%7d  %15.3f  %15.3f  %7.1f%%\n", l.Horizon, l.Q10, l.Q90, 100*l.PositiveFraction)
		}
	}
	if e := t.Ergodicity; e != nil {
		answer := "no: the skeleton does not shrink from every start"
		if e.Ergodic {
			answer = "yes: the skeleton shrinks from every start"
		}
		fmt.Fprintf(&b, "\nergodic   %s\nskeleton  %.3f a step, on its fastest-growing cycle of signs\nr, s      %d, %d\n", answer, e.Skeleton, e.R, e.S)
	}
	return b.String()
}

// List describes every system with its defaults.
func List() string {
	const indent, width = "    ", 80
	var b strings.Builder
	for _, s := range system.All() {
		defaults := report.Join(s.Params, " ", func(p system.Param) string { return fmt.Sprintf("%s=%.7g", p.Name, p.Default) })
		wrapped := ansi.Wrap(defaults, width-len(indent), "")
		fmt.Fprintf(&b, "%s: %s\n%s%s\n", s.Name, s.About, indent, strings.ReplaceAll(wrapped, "\n", "\n"+indent))
	}
	return b.String() + "\nTry: lyapscope simulate ikeda -n 400 --param mu=0.75\n     lyapscope simulate measles --describe\n"
}

// Describe explains a system's parameters and noise.
func Describe(s system.System) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s\n\n", s.Name, s.About)
	for _, p := range s.Params {
		fmt.Fprintf(&b, "--param %s=%.7g\n    %s, from %g to %g\n", p.Name, p.Default, p.About, p.Min, p.Max)
	}
	fmt.Fprintf(&b, "--noise %g\n    %s\n", s.Noise, s.NoiseLaw)
	return ansi.Wrap(b.String(), 80, "")
}
