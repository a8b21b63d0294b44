// Package pinned keeps finished runs for comparison with a later one.
package pinned

import (
	"cmp"
	"maps"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/compare"
	"lyapscope/internal/report"
)

// Runs are the pinned runs, in order. The zero Runs has none.
type Runs struct {
	Entries []compare.Entry
	// commands repeat the runs that came through With.
	commands map[*analysis.Finding]string
}

// Has says whether the run with a finding is pinned.
func (p Runs) Has(f *analysis.Finding) bool {
	return slices.ContainsFunc(p.Entries, func(e compare.Entry) bool { return e.Result.Finding == f })
}

// Accepts says whether a run has a verdict and is not yet pinned.
func (p Runs) Accepts(r *analysis.Result) bool { return r.Finding != nil && !p.Has(r.Finding) }

// With returns the runs and, if they accept it, one more, which command repeats.
// Without a label, it is named by its series and model.
func (p Runs) With(r analysis.Result, label, command string) Runs {
	if !p.Accepts(&r) {
		return p
	}
	name := report.Subject(r.Data)
	if r.Best != nil {
		name += " · " + report.Model(r.Best.Lags, r.Best.Units)
	}
	commands := map[*analysis.Finding]string{r.Finding: command}
	maps.Copy(commands, p.commands)
	return Runs{append(slices.Clip(p.Entries), compare.Entry{Label: cmp.Or(label, name), Result: &r}), commands}
}

// Compare compares the runs at a horizon. If they are all of one series, they
// are named by the settings in which they differ.
func (p Runs) Compare(horizon int) *compare.Comparison {
	entries, commands := slices.Clone(p.Entries), []string{}
	for _, e := range entries {
		if command := p.commands[e.Result.Finding]; command != "" && e.Result.Data.Series.Group == entries[0].Result.Data.Series.Group {
			commands = append(commands, command)
		}
	}
	if len(commands) == len(entries) {
		for i, label := range tellApart(commands) {
			entries[i].Label = label
		}
	}
	return compare.New(entries, horizon)
}
