package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/check/predictability"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/data"
)

// The sections of this file are those of --details.

func modelSection(r *analysis.Result) string {
	var facts Facts
	b, f := r.Best, r.Finding
	if f.Calibration == nil && len(f.Nulls) > 0 {
		facts.Add("Rivals", "%s; the set has the rest of the weight", Join(f.Nulls, "; ", func(n model.Null) string { return explanation(n, r.Data) + " (" + Percent(n.Weight) + ")" }))
	}
	if s := r.Set; s != nil {
		facts.Add("Set", "%d members, %d near the cutoff", len(s.Members), s.NearCutoff)
	}
	fit := "RSS " + Join(b.RSS, ", ", Significant)
	if r.Data.Thinning > 1 {
		fit += "; " + Thinned(r.Data)
	}
	facts.Add("Model", "%s; %s", Winner(b), fit)
	observation := "observation noise not in the model"
	if b.StateSpace {
		observation = "observation SD " + Join(b.Noise, ", ", func(n model.Noise) string { return Significant(n.Observation) })
	}
	if b.Counts {
		observation += ", beyond that of counting"
	}
	facts.Add("Noise", "process SD %s; %s", Join(b.Noise, ", ", func(n model.Noise) string { return Significant(n.Process) }), observation)
	if b.Lags > 0 {
		facts.Add("Spectrum", "%s (of this model alone); without noise, λ = %s; Shintani–Linton SE %s", Join(b.Spectrum, ", ", Number), Number(b.Skeleton), Number(b.StandardError))
	}
	if reason := f.Spectrum.Reason; reason != "" {
		facts.Add("Dimension", "none: %s", reason)
	}
	if len(f.Checks) > 0 {
		facts.Add("Residuals", "Ljung–Box p %s", Join(f.Checks, ", ", func(c analysis.Check) string { return Probability(c.LjungBoxP) }))
		if n := f.Checks[0].HeldOut; n > 0 {
			whose := ""
			if !InGrid(b) {
				whose = ", by the best net"
			}
			facts.Add("Skill", "%s over the mean; %s over linear; on %d held-out steps%s",
				Join(f.Checks, ", ", func(c analysis.Check) string { return Percent(c.SkillOverMean) }),
				Join(f.Checks, ", ", func(c analysis.Check) string { return Percent(c.SkillOverLinear) }), n, whose)
		}
	}
	return facts.Block("", 10).text()
}

func localDetails(r *analysis.Result) (text string) {
	if !r.HasLocal() {
		return ""
	}
	for h, l := range r.Best.Local {
		if l.Count == 0 {
			continue
		}
		a, e := lyapunov.Summarise(l.Amplification), predictability.ForecastErrors(r, h)
		text += fmt.Sprintf("This model's local exponents over %s, in %s\n", Horizon(r.Data, l.Horizon), data.Count(l.Count, "window")) + Columns(
			"  median\t"+Number(l.Median),
			fmt.Sprintf("  noise amplification\t×%s in variance (10th to 90th: ×%s to ×%s)", amount(a.Median), amount(a.Q10), amount(a.Q90)))
		answer := ForecastAnswer(e)
		if !math.IsNaN(e.Correlation.Lower) {
			answer += "; rank correlation " + Interval(e.Correlation)
		}
		text += indented("Do large ones precede large forecast errors? %s.", answer)
	}
	if s := r.Best.Spread; !math.IsNaN(s.Slope) {
		text += fmt.Sprintf("Their spread falls with horizon at slope %s on log axes (theory: -0.5)\n", Number(s.Slope))
	}
	return text
}

// rivals is the number of candidates that a printed report lists.
const rivals = 4

// gridSection lists the candidates with the least GCV or, if the interval is
// calibrated, the rivals behind it.
func gridSection(r *analysis.Result) string {
	if c := r.Finding.Calibration; c != nil {
		search := fmt.Sprintf("a search of lags %s and units %s", r.Grid.Lags, r.Grid.Units)
		if slices.ContainsFunc(c.Rivals, func(m model.Rival) bool { return m.Family == model.Basis }) {
			search = fmt.Sprintf("radial bases and nets (lags %s, units %s)", r.Grid.Lags, r.Grid.Units)
		}
		return "Models behind the interval, from " + search + "\n" + Rivals(r, rivals+2)
	}
	ranked := slices.SortedStableFunc(slices.Values(r.Grid.Candidates), func(a, b analysis.Candidate) int { return cmp.Compare(a.GCV, b.GCV) })
	rows := []string{"  model\tGCV\tλ"}
	for _, c := range ranked[:min(rivals, len(ranked))] {
		rows = append(rows, fmt.Sprintf("  %s\t%.4g\t%s", Cell(c.Lags, c.Units), c.GCV, Number(c.Exponent)))
	}
	kind := "candidate"
	if !InGrid(r.Best) {
		kind = "net"
	}
	return fmt.Sprintf("Best of %s (lags %s, units %s), all scored on the same %d rows\n",
		data.Count(len(ranked), kind), r.Grid.Lags, r.Grid.Units, r.Grid.Rows) + Columns(rows...)
}
