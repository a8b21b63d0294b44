package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/model"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
)

// Verdicts are in the order in which they are counted.
var Verdicts = []verdict.Verdict{verdict.Chaotic, verdict.NotChaotic, verdict.Inconclusive, verdict.CannotAssess}

// VerdictLabel returns a verdict as a headline shows it.
func VerdictLabel(v verdict.Verdict) string { return strings.ToUpper(VerdictWords(v)) }

// VerdictWords returns a verdict as a sentence has it.
func VerdictWords(v verdict.Verdict) string { return strings.ReplaceAll(v.String(), "_", " ") }

// Likely reports whether a finished analysis is inconclusive, but leans to one side.
func Likely(r *analysis.Result) bool {
	return r.Finding.Lean() != r.Finding.Verdict && !FormatOne(r)
}

// FormatOne reports whether a fit was saved in format 1, whose support is no probability.
func FormatOne(r *analysis.Result) bool { return r.Best != nil && r.Format == 1 }

// Leaning names the side that a support is on.
func Leaning(support float64) string {
	if support > 0.5 {
		return "likely chaotic"
	}
	return "likely not chaotic"
}

// LeaningLabel adds the probability of that side. Capitals are kept for verdicts.
func LeaningLabel(support float64) string {
	return Leaning(support) + " (" + Percent(min(max(support, 1-support), 0.99)) + ")"
}

// Label returns the verdict of a finished analysis, or its leaning.
func Label(r *analysis.Result) string {
	if Likely(r) {
		return LeaningLabel(r.Finding.Support)
	}
	return VerdictLabel(r.Finding.Verdict)
}

// Reasons has a sentence for the reason, and for each flag that is not the reason.
func Reasons(f *analysis.Finding) []string {
	reasons := []string{Sentence(f.Reason)}
	for _, flag := range f.Flags {
		if flag.Message != f.Reason {
			reasons = append(reasons, Sentence("also, "+flag.Message))
		}
	}
	return reasons
}

// Outweighed says why a finding has no local exponents.
func Outweighed(r *analysis.Result) string {
	f := r.Finding
	text := fmt.Sprintf("No local exponents: %s fits better than the nets", data.Printable(f.Nulls[0].In(r.Data)))
	if f.Nulls[0].Kind == model.Forced {
		return text + fmt.Sprintf(". --season %.6g gives it some.", f.Nulls[0].Period)
	}
	return text + ", and has none."
}

// Behind qualifies the local exponents of a model that has lost, but not beyond doubt. It is "" for any other.
func Behind(r *analysis.Result) string {
	if f := r.Finding; f != nil && r.HasLocal() && f.Behind(r.Best.Model) {
		return fmt.Sprintf("if the nets are right: they hold %s of the weight", Percent(model.Left(f.Nulls)))
	}
	return ""
}

// WeighedRivals returns the models behind a calibrated interval, with the weight that the explanations leave them.
func WeighedRivals(f *analysis.Finding) []model.Rival {
	if f == nil || f.Calibration == nil {
		return nil
	}
	return List(f.Calibration.Rivals, func(r model.Rival) model.Rival {
		r.Weight *= model.Left(f.Nulls)
		return r
	})
}

// Family is a kind of model or explanation, with its share of the draws.
type Family struct {
	Name   string
	Weight float64
}

// Families sums the weights behind a calibrated interval by kind, the heaviest first. Those under 1% are left out.
func Families(f *analysis.Finding) (all []Family) {
	add := func(name string, weight float64) {
		if i := slices.IndexFunc(all, func(k Family) bool { return k.Name == name }); i >= 0 {
			all[i].Weight += weight
		} else {
			all = append(all, Family{name, weight})
		}
	}
	for _, r := range WeighedRivals(f) {
		switch {
		case r.Family == model.Basis:
			add("radial bases", r.Weight)
		case slices.Max(r.Units) == 0:
			add("linear models", r.Weight)
		default:
			add("nets", r.Weight)
		}
	}
	if all != nil {
		for _, n := range f.Nulls {
			add(explanation(model.Null{Kind: n.Kind}, nil), n.Weight)
		}
	}
	slices.SortStableFunc(all, func(a, b Family) int { return cmp.Compare(b.Weight, a.Weight) })
	return slices.DeleteFunc(all, func(k Family) bool { return k.Weight < 0.01 })
}

// explanation names one in a few words.
func explanation(n model.Null, p *prepare.Data) string {
	kind, _ := n.Kind.MarshalText() // It cannot fail.
	name := strings.ReplaceAll(string(kind), "_", " ")
	if n.Period > 0 {
		name += ", period " + data.Printable(p.Span(n.Period))
	}
	return name
}

// Rivals lists the models and explanations behind a calibrated interval in n rows,
// the heaviest first. The last row sums any that are left over.
func Rivals(result *analysis.Result, n int) string {
	f := result.Finding
	type row struct {
		name, delay, scale, noise, exponent string
		weight                              float64
	}
	rows := List(f.Nulls, func(n model.Null) row { return row{name: explanation(n, result.Data), weight: n.Weight} })
	rivals := WeighedRivals(f)
	for _, r := range rivals {
		noise, scale := "ignored", r.Transform.String()
		if r.StateSpace {
			noise = "allowed for"
		}
		if r.Counts {
			noise = "Poisson counts"
		}
		if r.Transform == data.Identity {
			scale = "raw"
		}
		rows = append(rows, row{Model(r.Summary), data.Printable(result.Data.Span(float64(r.Delay))), scale, noise, Number(r.Exponent), r.Weight})
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(b.weight, a.weight) })
	if n = max(n, 2); len(rows) > n {
		rest := row{name: data.Count(len(rows)-n+1, "other")}
		for _, r := range rows[n-1:] {
			rest.weight += r.weight
		}
		rows = append(rows[:n-1], rest)
	}
	delayed := slices.ContainsFunc(rivals, func(r model.Rival) bool { return r.Delay > 1 })
	line := func(r row, weight string) string {
		if delayed {
			r.exponent += "\t" + r.delay
		}
		return "  " + strings.Join([]string{r.name, weight, r.exponent, r.scale, r.noise}, "\t")
	}
	// The heaviest row takes up the errors of rounding, so that the column adds up to 100%.
	first := 100.0
	for _, r := range rows[1:] {
		first -= math.Round(100 * r.weight)
	}
	rows[0].weight = first / 100
	lines := []string{line(row{"rivals", "delay", "scale", "obs. noise", "λ", 0}, "weight")}
	for _, r := range rows {
		lines = append(lines, line(r, Percent(math.Round(100*r.weight)/100)))
	}
	return trimmed(Columns(lines...))
}
