package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"lyapscope/analysis"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
	"lyapscope/internal/layout"
)

// width is that of a printed report.
const width = 80

// Summary returns the verdict in a few lines.
func Summary(r *analysis.Result) string {
	if r.Finding == nil {
		return ""
	}
	return VerdictDoc(r).Text()
}

// VerdictDoc has the verdict of a finished analysis, and its reasons.
func VerdictDoc(r *analysis.Result) *Doc {
	return &Doc{Subject: Subject(r.Data), Headline: headline(r), Answer: Reasons(r.Finding)}
}

// SeriesSubject names a series by its source, group and columns.
func SeriesSubject(s data.Series) string {
	parts := []string{s.Source}
	if s.Group != "" {
		parts = append(parts, s.Group)
	}
	return data.Printable(strings.Join(append(parts, columnNames(s.State)), " · "))
}

func columnNames(columns []data.Column) string {
	return Join(columns, ", ", func(c data.Column) string { return data.Printable(c.Name) })
}

// Subject says what was analysed.
func Subject(p *prepare.Data) string {
	parts := []string{SeriesSubject(p.Series)}
	if n := len(p.Series.Replicates); n > 1 {
		parts = append(parts, data.Count(n, "replicate"))
	}
	if p.Transform != data.Identity {
		parts = append(parts, p.Scale)
	}
	return strings.Join(append(parts, "n="+strconv.Itoa(p.N)), " · ")
}

func headline(r *analysis.Result) string {
	e := r.Finding.Exponent
	if math.IsNaN(e.Estimate) || math.IsInf(e.Estimate, -1) && math.IsNaN(e.Upper) {
		return Label(r)
	}
	return fmt.Sprintf("%-13s %s per %s", Label(r), Lambda(e), r.Data.Unit)
}

// Sentence turns a reason or a note into a sentence that is safe to print.
func Sentence(text string) string {
	if text == "" {
		return ""
	}
	text = data.Printable(strings.TrimSuffix(text, "."))
	// The name of a file or a column keeps its case.
	word, _, _ := strings.Cut(text, " ")
	if first := text[0]; first >= 'a' && first <= 'z' && !strings.ContainsAny(word, "._/0123456789") {
		text = string(first-'a'+'A') + text[1:]
	}
	return text + "."
}

// Wrap breaks text into lines as wide as a report.
func Wrap(text string) string { return strings.Join(layout.Wrap(text, width), "\n") }

// Text returns the whole report of a finished analysis.
func Text(r *analysis.Result) string {
	sections := []string{Summary(r)}
	if r.Best != nil {
		sections = append(sections, modelSection(r), localSection(r), effectsSection(r), susceptibleSection(r.Data), gridSection(r))
	}
	sections = append(sections, Notes(r.Finding.Notes))
	return Sections(sections...)
}

// Sections joins the sections that are not empty, with a blank line between.
func Sections(sections ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(sections), func(s string) bool { return s == "" }), "\n")
}

// trimmed drops the padding at the end of each line.
func trimmed(text string) string {
	return Join(layout.Lines(text), "\n", func(line string) string { return strings.TrimRight(line, " ") })
}

// Notes lists notes, one paragraph each.
func Notes(notes []string) string {
	return Join(notes, "", func(note string) string { return Wrap("Note: "+Sentence(note)) + "\n" })
}

// Columns aligns rows whose cells are separated by tabs.
func Columns(rows ...string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, row)
	}
	_ = table.Flush() // A strings.Builder cannot fail.
	return text.String()
}

func modelSection(r *analysis.Result) string {
	var facts Facts
	b, f := r.Best, r.Finding
	if r.Settings.Interval != analysis.NoInterval {
		how := fmt.Sprintf("%s %s; support for chaos %s", Level(r.Settings.Level), r.Settings.Interval, Support(f.Support))
		if b.Lags > 0 {
			how += "; Shintani–Linton SE " + Number(b.StandardError)
		}
		facts.Add("Interval", "%s", how)
	}
	if pace := Pace(r); pace != "" {
		facts.Add("Pace", "%s", pace)
	}
	if f.Calibration == nil && len(f.Nulls) > 0 {
		facts.Add("Rivals", "%s; the set has the rest of the weight", Join(f.Nulls, "; ", func(n model.Null) string { return explanation(n) + " (" + Percent(n.Weight) + ")" }))
	}
	if s := r.Set; s != nil {
		facts.Add("Set", "%d members, %d near the cutoff", len(s.Members), s.NearCutoff)
	}
	winner := Winner(b)
	if inputs := Inputs(r); inputs != nil {
		winner += ", with " + strings.Join(inputs, ", ")
	}
	if r.Data.Delay > 1 {
		winner += ", delay " + strconv.Itoa(r.Data.Delay)
	}
	if r.Data.Thinning > 1 {
		winner += ", " + Thinned(r.Data)
	}
	facts.Add("Model", "%s; explains %s; RSS %s", winner,
		Join(b.Explained, ", ", func(x float64) string { return fmt.Sprintf("%.1f%%", 100*x) }), Join(b.RSS, ", ", Significant))
	observation := "observation noise not in the model"
	if b.StateSpace {
		observation = "observation SD " + Join(b.Noise, ", ", func(n model.Noise) string { return Significant(n.Observation) })
	}
	if b.Counts {
		observation += ", beyond that of counting"
	}
	facts.Add("Noise", "process SD %s; %s", Join(b.Noise, ", ", func(n model.Noise) string { return Significant(n.Process) }), observation)
	if b.Lags > 0 {
		facts.Add("Spectrum", "%s (of this model alone); without noise, λ = %s", Join(b.Spectrum, ", ", Number), Number(b.Skeleton))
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

func localSection(r *analysis.Result) string {
	if r.Finding.Outweighed {
		return Wrap(Outweighed(r)+" --interval likelihood gives the best net's.") + "\n"
	} else if !r.HasLocal() {
		return ""
	}
	text := ""
	if behind := Behind(r); behind != "" {
		text = Wrap(fmt.Sprintf("These local exponents apply only %s. The best explanation, %s, has none.", behind, data.Printable(r.Finding.Nulls[0].In(r.Data)))) + "\n"
	}
	for i, l := range r.Finding.Local {
		local := r.Best.Local[i]
		text += fmt.Sprintf("Local exponents over %s, in %s\n", Horizon(r.Data, l.Horizon), data.Count(local.Count, "window"))
		if local.Count == 0 {
			continue
		}
		a := lyapunov.Summarise(local.Amplification)
		text += Columns(
			"  10th percentile\t"+Interval(l.Q10),
			"  median\t"+Number(local.Median)+" (of the selected model alone)",
			"  90th percentile\t"+Interval(l.Q90),
			"  positive\t"+PercentInterval(l.PositiveFraction),
			fmt.Sprintf("  noise amplification\t×%s in variance (10th to 90th: ×%s to ×%s)", amount(a.Median), amount(a.Q10), amount(a.Q90)))
		text += whereLines(r, i)
	}
	if s := r.Best.Spread; !math.IsNaN(s.Slope) {
		text += fmt.Sprintf("Their spread falls with horizon at slope %s on log axes (theory: -0.5)\n", Number(s.Slope))
	}
	if r.Data.Source.LagsInNorm && r.Best.Lags > 1 {
		text += "They count the lags too, as the release that saved this run did\n"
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
		return "Models behind the interval, from " + search + "\n" + Rivals(r.Finding, rivals+2)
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
