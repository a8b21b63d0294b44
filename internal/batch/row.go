package batch

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
	"lyapscope/data/table"
	"lyapscope/internal/export"
	"lyapscope/internal/report"
)

// MaxLabelWidth bounds the table's first column. A longer label is not cut: it
// pushes its own line out.
const MaxLabelWidth = 40

// Row is the gist of one series' result.
type Row struct {
	// Index is the series' place in the whole batch, from 0.
	Index int
	// File is empty unless the batch has several.
	File, Group string
	N           int
	Verdict     verdict.Verdict
	// Likely says that an inconclusive verdict leans to the side of Support.
	Likely   bool
	Support  float64
	Exponent interval.Interval
	Unit     string
	// Lags is 0 if there is no model of the dynamics.
	Lags   int
	Reason string
	// Column names the series. Reading says how it was read, and Notes what the reader decided for the user.
	Column, Reading, Notes string
	// Flags names the rules that fired, with spaces between. StandardError is Shintani & Linton's, and DrawsSD the spread behind the interval.
	Flags                  string
	StandardError, DrawsSD float64
	// Delay is the number of rows in a step of the selected model; 0 if there is none, or an earlier release wrote the row.
	Delay int
}

// NewRow takes the gist of a finished analysis.
func NewRow(index int, file string, r *analysis.Result) Row {
	f := r.Finding
	row := Row{Index: index, File: file, Group: r.Data.Series.Group, N: r.Data.N,
		Verdict: f.Verdict, Likely: report.Likely(r), Support: f.Support, Exponent: f.Exponent, Unit: r.Data.Unit, Reason: f.Reason, StandardError: math.NaN(), DrawsSD: math.NaN()}
	if r.Best != nil {
		row.Lags, row.StandardError, row.Delay = r.Best.Lags, r.Best.StandardError, r.Data.Delay
	}
	if c := f.Calibration; c != nil && row.Lags > 0 {
		row.DrawsSD = stat.StdDev(c.Exponents, nil)
	}
	row.Flags = report.Join(f.Flags, " ", func(flag verdict.Flag) string { return flag.Name.String() })
	row.Column = report.Join(r.Data.Series.State, ", ", func(c data.Column) string { return c.Name })
	notes := r.Data.Series.Notes
	if len(notes) > 0 && table.IsDescription(notes[0]) {
		row.Reading, notes = notes[0], notes[1:]
	}
	row.Notes = strings.Join(notes, "; ")
	return row
}

// Remarks returns the reason, and then the column and the reader's notes, safely for a terminal.
func (r Row) Remarks() string {
	text := report.Sentence(r.Reason)
	if r.Column != "" {
		text += " (" + data.Printable(report.Phrases("; ", "column "+r.Column, r.Notes)) + ")"
	}
	return text
}

// Notes gives each column that was read, and each of the reader's notes, once, with the series that have it.
func Notes(rows []Row) (notes []string) {
	const mostNamed = 3
	labels := map[string][]string{}
	for _, r := range rows {
		own := []string{r.Notes}
		if r.Column != "" && r.Column != r.Group {
			own = []string{"the series is column " + r.Column, r.Notes}
		}
		for _, note := range own {
			if labels[note] = append(labels[note], r.Label()); note != "" && len(labels[note]) == 1 {
				notes = append(notes, note)
			}
		}
	}
	for i, note := range notes {
		if own := labels[note]; len(own) < len(rows) {
			if len(own) > mostNamed {
				own = append(own[:mostNamed:mostNamed], fmt.Sprintf("and %d more", len(own)-mostNamed))
			}
			notes[i] = "for " + strings.Join(own, ", ") + ": " + note
		}
	}
	return notes
}

// Label names the series, safely for a terminal.
func (r Row) Label() string { return data.Printable(report.Phrases(" · ", r.File, r.Group)) }

// Heading returns the line that stands over those of Row.Line.
func Heading(labelWidth int) string {
	return line(labelWidth, "series", "n", "verdict", "λ [interval]", "per", "reason")
}

// Line returns the row as a line of a table.
func (r Row) Line(labelWidth int) string {
	exponent, unit := report.Interval(r.Exponent), data.Printable(r.Unit)
	if !report.Stated(r.Exponent) {
		exponent, unit = "-", "-"
	}
	label := report.VerdictLabel(r.Verdict)
	if r.Likely {
		label = report.LeaningLabel(r.Support)
	}
	return line(labelWidth, r.Label(), strconv.Itoa(r.N), label, exponent, unit, report.Sentence(r.Reason))
}

func line(labelWidth int, label, n, verdict, exponent, unit, reason string) string {
	label += strings.Repeat(" ", max(0, max(labelWidth, len("series"))-lipgloss.Width(label)))
	return fmt.Sprintf("%s %5s  %-24s  %-23s  %-7s  %s\n", label, n, verdict, exponent, unit, reason)
}

// rowFormat keeps any name, and every digit of a number, on one line.
const rowFormat = "%d %q %q %d %s %g %g %g %g %q %d %q"

// likelyMark follows the reason's closing quote if the row is Likely.
const likelyMark = " likely"

// readFormat comes next, if the row has a Column.
const readFormat = " read %q %q %q"

// These end the row, unless an earlier release wrote it.
const errorsFormat, delayFormat = " errors %q %g %g", " delay %d"

func (r Row) encode() string {
	e := r.Exponent
	text := fmt.Sprintf(rowFormat, r.Index+1, r.File, r.Group, r.N, r.Verdict, r.Support, e.Estimate, e.Lower, e.Upper, r.Unit, r.Lags, r.Reason)
	if r.Likely {
		text += likelyMark
	}
	if r.Column != "" {
		text += fmt.Sprintf(readFormat, r.Column, r.Reading, r.Notes)
	}
	return text + fmt.Sprintf(errorsFormat+delayFormat, r.Flags, r.StandardError, r.DrawsSD, r.Delay)
}

func decodeRow(text string) (r Row, err error) {
	e, name := &r.Exponent, ""
	unread := strings.NewReader(text)
	if _, err := fmt.Fscanf(unread, rowFormat, &r.Index, &r.File, &r.Group, &r.N, &name, &r.Support, &e.Estimate, &e.Lower, &e.Upper, &r.Unit, &r.Lags, &r.Reason); err != nil {
		return r, err
	}
	r.Index--
	// next reads an optional part, if the rest of the text starts with its first word.
	next := func(format string, into ...any) bool {
		word, _, _ := strings.Cut(format, "%")
		found := strings.HasPrefix(text[len(text)-unread.Len():], word)
		if found && err == nil {
			_, err = fmt.Fscanf(unread, format, into...)
		}
		return found
	}
	r.Likely, r.StandardError, r.DrawsSD = next(likelyMark), math.NaN(), math.NaN()
	next(readFormat, &r.Column, &r.Reading, &r.Notes)
	next(errorsFormat, &r.Flags, &r.StandardError, &r.DrawsSD)
	if next(delayFormat, &r.Delay); err != nil {
		return r, err
	}
	return r, r.Verdict.UnmarshalText([]byte(name))
}

// CSV returns the rows as a tidy table.
func CSV(rows []Row) []byte {
	records := [][]string{{"series", "file", "group", "n", "verdict", "support", "exponent", "lower", "upper", "unit", "lags", "reason", "column", "notes", "flags", "standard_error", "draws_sd", "delay"}}
	for _, r := range rows {
		e, delay := r.Exponent, ""
		if r.Delay > 0 {
			delay = strconv.Itoa(r.Delay)
		}
		records = append(records, []string{strconv.Itoa(r.Index + 1), export.Text(r.File), export.Text(r.Group), strconv.Itoa(r.N), r.Verdict.String(),
			export.Number(r.Support), export.Number(e.Estimate), export.Number(e.Lower), export.Number(e.Upper), export.Text(r.Unit), strconv.Itoa(r.Lags), export.Text(r.Reason),
			export.Text(r.Column), export.Text(report.Phrases("; ", r.Reading, r.Notes)), r.Flags, export.Number(r.StandardError), export.Number(r.DrawsSD), delay})
	}
	// Simulated runs were read from no file.
	if !slices.ContainsFunc(rows, func(r Row) bool { return r.Column != "" }) {
		for i, record := range records {
			records[i] = record[:len(record)-6]
		}
	}
	var text bytes.Buffer
	_ = csv.NewWriter(&text).WriteAll(records) // A buffer takes any write.
	return text.Bytes()
}
