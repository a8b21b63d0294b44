// Package pinned keeps finished runs for comparison with a later one.
package pinned

import (
	"cmp"
	"maps"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/check/compare"
	"lyapscope/internal/dataset"
	"lyapscope/internal/option"
	"lyapscope/internal/report"
)

// Runs are the pinned runs, in order. The zero Runs has none.
type Runs struct {
	Entries []compare.Entry
	// inputs are those of the runs that came through With.
	inputs map[*analysis.Finding]dataset.Input
}

// Has says whether the run with a finding is pinned.
func (p Runs) Has(f *analysis.Finding) bool {
	return slices.ContainsFunc(p.Entries, func(e compare.Entry) bool { return e.Result.Finding == f })
}

// Accepts says whether a run has a verdict and is not yet pinned.
func (p Runs) Accepts(r *analysis.Result) bool { return r.Finding != nil && !p.Has(r.Finding) }

// With returns the runs and, if they accept it, one more with its input.
// If that has no label, it is named by its series and model.
func (p Runs) With(r analysis.Result, in dataset.Input) Runs {
	if !p.Accepts(&r) {
		return p
	}
	name := report.Subject(r.Data)
	if r.Best != nil {
		name += " · " + report.Model(r.Best.Summary)
	}
	in.Table = nil // It may be large, and is not needed.
	inputs := map[*analysis.Finding]dataset.Input{r.Finding: in}
	maps.Copy(inputs, p.inputs)
	return Runs{append(slices.Clip(p.Entries), compare.Entry{Label: cmp.Or(in.Label, name), Result: &r}), inputs}
}

// Compare compares the runs at a horizon. If they are all of one series, they
// are named by the settings in which they differ.
func (p Runs) Compare(horizon int) *compare.Comparison {
	entries, first := slices.Clone(p.Entries), p.Entries[0].Result
	source := p.inputs[first.Finding].Source
	var requests []option.Request
	for _, e := range entries {
		if in, known := p.inputs[e.Result.Finding]; known && in.Source == source && e.Result.Data.Series.Group == first.Data.Series.Group {
			requests = append(requests, in.Request())
		}
	}
	if len(requests) == len(entries) {
		for i, label := range option.TellApart(source, requests) {
			entries[i].Label = label
		}
	}
	return compare.New(entries, horizon)
}
