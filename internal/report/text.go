package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"lyapscope/analysis"
	"lyapscope/analysis/model"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/verdict"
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
	if !Stated(e) {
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

// Text returns the report of a finished analysis: is it chaotic, when is it predictable, how sure are we, and what to try next.
func Text(r *analysis.Result, details bool) string {
	doc := VerdictDoc(r)
	var sections []string
	if r.Best != nil {
		doc.Answer = append(doc.Answer, Sentence(Pace(r)), Sentence(Further(r.Finding)))
		sections = []string{localSection(r), confidenceSection(r)}
		if details {
			sections = append(sections, modelSection(r), localDetails(r), effectsSection(r), susceptibleSection(r.Data), gridSection(r))
		} else {
			sections = append(sections, nextSection(r))
		}
	}
	return Sections(doc.Text(), Sections(sections...), Notes(r.Finding.Notes))
}

// indented wraps a paragraph under a heading.
func indented(format string, args ...any) string {
	return "  " + strings.Join(layout.Wrap(fmt.Sprintf(format, args...), width-2), "\n  ") + "\n"
}

// Further states the exponents after the first, and the dimension, of a series that is likely chaotic.
func Further(f *analysis.Finding) string {
	s := f.Spectrum
	if f.Calibration == nil || f.Lean() != verdict.Chaotic || s.KaplanYorke == nil && s.Reason == "" {
		return ""
	}
	parts := []string{"the data resolve " + data.Count(1+len(s.Further), "exponent")}
	for k, i := range s.Further {
		parts = append(parts, fmt.Sprintf("λ%d = %s", k+2, Interval(i)))
	}
	if s.KaplanYorke != nil {
		parts = append(parts, "the Kaplan–Yorke dimension is "+Interval(*s.KaplanYorke))
	}
	return strings.Join(parts, "; ")
}

func localSection(r *analysis.Result) string {
	text := "When is it predictable?\n"
	if r.Finding.Outweighed {
		return text + indented("%s --interval likelihood gives the best net's.", Outweighed(r))
	} else if !r.HasLocal() {
		return ""
	}
	if behind := Behind(r); behind != "" {
		text += indented("This applies only %s.", behind)
	}
	for h, l := range r.Finding.Local {
		if r.Best.Local[h].Count == 0 {
			text += indented("No window of %s is free of gaps.", Horizon(r.Data, l.Horizon))
			continue
		}
		text += indented("Over %s, errors grow %s of the time.", Horizon(r.Data, l.Horizon), PercentInterval(l.PositiveFraction))
		text += indented("Local λ: 10th percentile %s, 90th %s.", Interval(l.Q10), Interval(l.Q90)) + whereLines(r, h)
	}
	if r.Data.Source.LagsInNorm && r.Best.Lags > 1 {
		text += indented("They count the lags too, as the release that saved this run did.")
	}
	return text
}

func confidenceSection(r *analysis.Result) string {
	f, text := r.Finding, "How sure are we?\n"
	if r.Settings.Interval == analysis.NoInterval {
		text += indented("No interval was asked for.")
	} else {
		text += indented("Support for chaos is %s; brackets are %s %s intervals.", Support(f.Support), Level(r.Settings.Level), r.Settings.Interval)
	}
	if families := Families(f); len(families) > 1 {
		text += indented("Weight: %s.", Join(families, ", ", func(k Family) string { return k.Name + " " + Percent(k.Weight) }))
	}
	best := "Best model"
	if model.Outweigh(f.Nulls) {
		best = "Best model of the dynamics"
	}
	return text + indented("%s: %s; it explains %s.", best, winnerWithInputs(r), Join(r.Best.Explained, ", ", explained))
}

func explained(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// nextSection offers the commands that would most test or add to this answer.
func nextSection(r *analysis.Result) string {
	rows := []string{"  lyapscope coverage\tcould data like these have told?"}
	switch {
	case len(r.Data.Series.Covariates) > 0:
		rows = []string{"  lyapscope drivers\tdo the covariates matter?"}
	case r.Finding.Lean() == verdict.Chaotic && r.Data.N >= 500:
		rows = []string{"  lyapscope divergence\tthe exponent again, without a model"}
	case r.Finding.Lean() == verdict.Chaotic:
		rows = []string{"  lyapscope surrogate\twould coloured noise look the same?"}
	}
	return "Try next\n" + Columns(append(rows, "  --details\tthe models, their fit and their effects")...)
}

func winnerWithInputs(r *analysis.Result) string {
	winner := Winner(r.Best)
	if inputs := Inputs(r); inputs != nil {
		winner += ", with " + strings.Join(inputs, ", ")
	}
	if r.Data.Delay > 1 {
		winner += ", delay " + r.Data.Span(float64(r.Data.Delay))
	}
	return winner
}

// Sections joins the sections that are not empty, with a blank line between.
func Sections(sections ...string) string { return Phrases("\n", sections...) }

// Phrases joins those that are not empty.
func Phrases(separator string, phrases ...string) string {
	return strings.Join(filled(phrases), separator)
}

func filled(texts []string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" })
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
	fmt.Fprint(table, ended(rows...))
	_ = table.Flush() // A strings.Builder cannot fail.
	return text.String()
}
