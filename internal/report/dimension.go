package report

import (
	"fmt"
	"math"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/dimension"
	"lyapscope/internal/layout"
)

// DimensionText returns the report of the dimension command.
func DimensionText(r *analysis.Result, d *analysis.Dimension) string {
	var facts strings.Builder
	for _, fact := range DimensionFacts(r, d) {
		facts.WriteString(strings.Join(fact.Lines(width), "\n") + "\n")
	}
	slopes := ""
	if len(d.Sums) > 0 {
		slopes = "Slope of the correlation sum\n" + Columns(
			"  lags\t"+join(d.Sums, "\t", func(s dimension.Sum) string { return fmt.Sprint(s.Lags) }),
			"  slope\t"+join(d.Sums, "\t", func(s dimension.Sum) string { return Number(s.Slope) }))
	}
	return Sections(Wrap(Subject(r.Data))+"\n"+DimensionHeadline(d)+"\n"+Wrap(Sentence(d.Reason))+"\n",
		facts.String(), slopes, Notes(r.Data.Series.Notes))
}

// DimensionHeadline gives the answer in one line.
func DimensionHeadline(d *analysis.Dimension) string {
	if d.Plateau == nil {
		return "NO DIMENSION"
	}
	return "DIMENSION  ν = " + Interval(d.Plateau.Dimension)
}

// DimensionFact is a named line of the report.
type DimensionFact struct{ name, text string }

// Lines wraps the fact to a width, beside its name.
func (f DimensionFact) Lines(w int) []string {
	const indent = 14
	name, lines := f.name, layout.Wrap(f.text, max(1, w-indent))
	for i := range lines {
		lines[i], name = layout.Left(name, indent)+lines[i], ""
	}
	return lines
}

// DimensionFacts lists what stands behind the answer.
func DimensionFacts(r *analysis.Result, d *analysis.Dimension) (facts []DimensionFact) {
	add := func(name, format string, args ...any) {
		facts = append(facts, DimensionFact{name, fmt.Sprintf(format, args...)})
	}
	if p := d.Plateau; p != nil {
		add("Estimators", "likelihood %s; regression %s", Number(p.Dimension.Estimate), Number(p.Regression))
		if p.Corrected {
			add("Noise", "about %.2g%% of the SD, allowed for; fitted with it, ν = %s", 100*p.Noise.SD, Number(p.Noise.Dimension))
		} else {
			add("Noise", "none evident; fitted with it, ν = %s", Number(p.Noise.Dimension))
		}
		if len(p.Renyi) > 0 {
			add("Rényi", "%s", join(p.Renyi, "; ", func(q dimension.Renyi) string { return fmt.Sprintf("D%d %s", q.Order, Number(q.Dimension)) }))
		}
		add("Plateau", "distances %.2g to %.2g SD; the interval is %.4g%%", p.From, p.To, 100*r.Settings.Level)
	}
	switch {
	case d.AtLeast:
		add("Kaplan–Yorke", "at least %.0f: the fitted model does not contract", d.KaplanYorke)
	case !math.IsNaN(d.KaplanYorke):
		add("Kaplan–Yorke", "%s, for the fitted model and not for any noise", Number(d.KaplanYorke))
	}
	if len(d.Supported) > 0 {
		add("Length", "at best supports %s", join(d.Supported, ", ", func(s analysis.SupportedDimension) string {
			if !(s.Dimension >= 0.1) {
				return fmt.Sprintf("no dimension to ±%g", s.RMSE)
			}
			return fmt.Sprintf("dimension %.1f to ±%g", s.Dimension, s.RMSE)
		}))
	}
	if d.Delay > 0 {
		add("Embedding", "delay %s; Theiler window %s", Count(d.Delay, "row"), Count(d.Theiler, "row"))
	}
	if d.Rounding > 0 {
		add("Rounding", "steps of %.2g SD; nothing that small is fitted", d.Rounding)
	}
	return facts
}
