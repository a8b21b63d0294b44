package batch

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"lyapscope/analysis/calibration"
	"lyapscope/analysis/check/against"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
	"lyapscope/internal/export"
	"lyapscope/internal/report"
)

// Member is a fitted series with its place in a design.
type Member struct {
	Row
	Value, Subject string
	// Values are those of its first column, and RowTime the length of a row in the exponent's unit.
	Values  []float64
	RowTime float64
}

// Design returns the member as a comparison sees it.
func (m Member) Design() against.Series {
	if m.Verdict == verdict.NotChaotic && math.IsNaN(m.Exponent.Estimate+m.Exponent.Upper) {
		// An exact cycle has no fit, but it is stable.
		m.Exponent, m.Support = interval.Interval{Estimate: math.Inf(-1), Lower: math.Inf(-1)}, 0
	}
	return against.Series{Name: m.Label(), Value: m.Value, Subject: m.Subject, N: m.N, Exponent: m.Exponent, Support: m.Support, Verdict: m.Verdict,
		Floor: -calibration.Fastest / float64(max(1, m.Delay)) / m.RowTime}
}

// contrasted is a comparison that is being described.
type contrasted struct {
	*against.Outcome
	members      []Member
	column, unit string
	level        float64
}

// Against compares the members by a column's values.
func Against(members []Member, column string, level float64) (*report.Doc, error) {
	c := contrasted{members: members, column: data.Printable(column), level: level}
	for _, m := range members {
		unit := cmp.Or(map[string]string{"step": "row"}[m.Unit], m.Unit)
		if math.IsNaN(m.Exponent.Estimate) {
			continue
		} else if c.unit = cmp.Or(c.unit, unit); unit != c.unit {
			return nil, fmt.Errorf("the exponent of %s is per %s, and others are per %s: bring them to one step with --bin", m.Label(), unit, c.unit)
		}
	}
	var err error
	if c.Outcome, err = against.Compare(report.List(members, Member.Design), level); err != nil {
		return nil, fmt.Errorf("column %s: %w", data.Quote(column), err)
	}
	c.Notes = append(c.Notes, flagNotes(members)...)
	doc := &report.Doc{Subject: fmt.Sprintf("%d series against %s · λ per %s · %s intervals", c.used(), c.column, data.Printable(c.unit), report.Level(level)), Notes: c.Notes, JSON: c.json(column)}
	levels := []string{c.column + "\tSeries\tMean λ\tSpread\tShare chaotic"}
	for _, l := range c.Levels {
		spread, share := "-", report.VerdictWords(l.Series[0].Verdict)
		if len(l.Series) > 1 {
			spread, share = report.Number(l.Spread), report.PercentInterval(l.ShareChaotic)
		}
		levels = append(levels, fmt.Sprintf("%s\t%d\t%s\t%s\t%s", data.Printable(l.Value), len(l.Series), report.Interval(l.Mean), spread, share))
	}
	doc.Blocks = []report.Block{report.Table("levels", "", levels...)}
	if contrasts := []string{"Contrast\tDifference in λ\tp"}; c.Contrasts != nil {
		for _, k := range c.Contrasts {
			contrasts = append(contrasts, fmt.Sprintf("%s less %s\t%s\t%s", data.Printable(k.B), data.Printable(k.A), report.Interval(k.Difference), report.Probability(k.P)))
		}
		if doc.Blocks = append(doc.Blocks, report.Table("contrasts", "", contrasts...)); len(c.Contrasts) > 1 {
			doc.Notes = append(doc.Notes, "the p-values do not allow for the number of contrasts")
		}
	}
	if c.Sweep {
		doc.Answer, doc.Charts = c.course(), []report.Chart{c.sweep()}
	} else {
		doc.Charts = []report.Chart{c.forest()}
	}
	doc.Sheets, doc.Methods = c.sheets(), []report.Method{{Name: "against", Text: c.methods()}}
	return doc, nil
}

// flagNotes names the series that have each flag, since their exponents count all the same.
func flagNotes(members []Member) (notes []string) {
	labels := map[string][]string{}
	for _, m := range members {
		for flag := range strings.FieldsSeq(m.Flags) {
			labels[flag] = append(labels[flag], m.Label())
		}
	}
	for _, flag := range slices.Sorted(maps.Keys(labels)) {
		notes = append(notes, fmt.Sprintf("the flag %s is raised for %s; fit says why", flag, data.List(labels[flag])))
	}
	return notes
}

// used counts the series that were not left out.
func (c contrasted) used() (count int) {
	for _, l := range c.Levels {
		count += len(l.Series)
	}
	return count
}

func (c contrasted) course() []string {
	lines := []string{fmt.Sprintf("The slope of λ on %s is %s; p %s.", c.column, report.Interval(c.Slope), report.Probability(c.P))}
	for _, o := range c.Onsets {
		lines = append(lines, fmt.Sprintf("Chaos %s between %g and %g.", map[verdict.Verdict]string{verdict.Chaotic: "sets in", verdict.NotChaotic: "ends"}[o.Verdict], o.From, o.To))
	}
	if c.Onsets == nil {
		lines = append(lines, "No two values have opposite firm verdicts.")
	}
	return lines
}

func (c contrasted) methods() string {
	text := fmt.Sprintf("We estimated the Lyapunov exponent of each of %d series with lyapscope, and compared them by %s, with the series as the unit. Means are random-effects means, weighted by the series' lengths. "+
		"Each side of a %s interval is the wider of two: one from the scatter between the series, and one recovered from their own intervals. "+
		"Rates of contraction count as at most %g a step, and a series with only an upper bound as anywhere from there to that.", c.used(), c.column, report.Level(c.level), calibration.Fastest)
	if left := len(c.members) - c.used(); left > 0 {
		text += fmt.Sprintf(" We left out %d more, which got no interval.", left)
	}
	if c.members[0].Subject != "" {
		text += " Contrasts are means of the differences within subjects."
	} else if c.Contrasts != nil {
		text += " Contrasts have Welch's degrees of freedom."
	}
	if c.Sweep {
		text += " The slope is by weighted least squares."
	}
	return text
}

func (c contrasted) json(column string) report.Object {
	value := func(text string) any {
		if x, err := strconv.ParseFloat(text, 64); err == nil && c.Sweep {
			return x
		}
		return text
	}
	var slope report.Object
	if c.Sweep {
		slope = report.IntervalJSON(c.Slope)
	}
	return report.Object{{"level", c.level}, {"unit", c.unit},
		{"series", report.List(c.members, func(m Member) report.Object {
			return report.Object{{"label", m.Label()}, {"value", value(m.Value)}, {"subject", report.Optional(m.Subject)}, {"n", m.N}, {"verdict", m.Verdict}, {"support", m.Support}, {"exponent", m.Exponent}}
		})},
		{"against", report.Object{{"column", column},
			{"levels", report.List(c.Levels, func(l against.Level) report.Object {
				return report.Object{{"value", value(l.Value)}, {"series", len(l.Series)}, {"mean", l.Mean}, {"spread", l.Spread}, {"share_chaotic", l.ShareChaotic}}
			})},
			{"contrasts", report.List(c.Contrasts, func(k against.Contrast) report.Object {
				return report.Object{{"a", value(k.A)}, {"b", value(k.B)}, {"difference", k.Difference}, {"p", k.P}}
			})},
			{"slope", slope}, {"slope_p", c.P},
			{"onsets", report.List(c.Onsets, func(o against.Onset) report.Object {
				return report.Object{{"from", o.From}, {"to", o.To}, {"verdict", o.Verdict}}
			})}}},
		{"notes", c.Notes}}
}

func (c contrasted) sheets() []report.Sheet {
	member := func(m Member) []string {
		e := m.Exponent
		return export.Row([]string{export.Text(m.Label()), export.Text(m.Value), export.Text(m.Subject), m.Verdict.String()}, e.Estimate, e.Lower, e.Upper, m.Support)
	}
	level := func(l against.Level) []string {
		return export.Row([]string{export.Text(l.Value)}, l.Mean.Estimate, l.Mean.Lower, l.Mean.Upper, float64(len(l.Series)), l.Spread, l.ShareChaotic.Estimate)
	}
	contrast := func(k against.Contrast) []string {
		return export.Row([]string{export.Text(k.A), export.Text(k.B)}, k.Difference.Estimate, k.Difference.Lower, k.Difference.Upper, k.P)
	}
	return []report.Sheet{
		report.SheetOf("members", "series,value,subject,verdict,exponent,lower,upper,support", c.members, member),
		report.SheetOf("levels", "value,mean,lower,upper,series,spread,share_chaotic", c.Levels, level),
		report.SheetOf("contrasts", "a,b,difference,lower,upper,p", c.Contrasts, contrast),
	}
}
