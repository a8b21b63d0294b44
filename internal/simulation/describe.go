// Package simulation reports on the built-in systems: what they are, and their true exponents.
package simulation

import (
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"lyapscope/data/system"
)

// List prints every system with its defaults.
func List(w io.Writer) error {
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

// Describe explains a system's parameters and noise.
func Describe(w io.Writer, s system.System) error {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s\n\n", s.Name, s.About)
	for _, p := range s.Params {
		fmt.Fprintf(&b, "--param %s=%.7g\n    %s, from %g to %g\n", p.Name, p.Default, p.About, p.Min, p.Max)
	}
	fmt.Fprintf(&b, "--noise %g\n    %s\n", s.Noise, s.NoiseLaw)
	_, err := io.WriteString(w, ansi.Wrap(b.String(), 80, ""))
	return err
}
