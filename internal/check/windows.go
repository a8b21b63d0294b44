package check

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"math"
	"slices"
	"strconv"

	"lyapscope/analysis"
	"lyapscope/analysis/check/windows"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/verdict"
	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/export"
	"lyapscope/internal/figure"
	"lyapscope/internal/layout"
	"lyapscope/internal/option"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

const noWindows = "No window has an exponent."

// Windows refits in sliding windows, and tests for a change of dynamics.
var Windows = &Check{
	Name: "windows", View: "Windows",
	Guide: "The exponent in sliding windows, and a test of whether the dynamics changed. Windows overlap, so judge a change by the test and not by eye.",
	Stage: "fitting windows", Needs: NeedsSeries, Options: windowsOptions,
	Short: "Refit in sliding windows, and test for a change of dynamics",
	Long: "Windows analyses each window as a series of its own, and tests the whole series\n" +
		"for one change of dynamics. With --out, the same command goes on where it stopped.",
	Example: "  lyapscope windows counts.csv --width 60\n" +
		"  lyapscope windows measles.csv --column cases --births births --width 48 --out change",
	Panes: []Pane{
		{Title: "λ in windows", Shows: []report.Part{"windows"}, Empty: noWindows, Wide: true, Yields: true,
			Help: "The exponent of each window, at its middle, with its interval. O sets their width and step."},
		{Title: "Answer", Shows: []report.Part{report.AnswerPart, report.NotesPart},
			Help: "Whether the rule that takes one value to the next changed, and when. The p-value allows for trying every time."},
		{Title: "Change", Shows: []report.Part{"windows-change"}, Empty: "Too few rows to test.",
			Help: "The share of a small model's squared error that is removed if it may change at each time. A steady series stays under the dashes."},
		{Title: "Verdicts", Shows: []report.Part{"verdicts"}, Empty: noWindows, Help: "The verdict on each window."},
	},
}

func windowsOptions() Options {
	s := &windows.Settings{}
	return Options{Check: func() error { return s.Check() }, Run: runWindows(s), List: []option.Option{
		own("width", "`rows` in a window (default: a quarter of the series)", option.Int(&s.Width)),
		own("step", "`rows` from one window to the next (default: a quarter of the width)", option.Int(&s.Step)),
	}}
}

// slide is a series with its windows, of which some may be still to come.
type slide struct {
	data     *prepare.Data
	settings analysis.Settings
	change   windows.Change
	windows  []windows.Window
	reason   string
	notes    []string
}

func runWindows(settings *windows.Settings) Run {
	return func(ctx context.Context, r *analysis.Result, w Watcher) (*report.Doc, error) {
		// The season is settled once, since a window may be too short to show it.
		series, s := analysis.SettleSeason(r.Data.Series, r.Settings.WithDefaults())
		scales, err := prepare.Scales(series, s.Preparation())
		if err != nil {
			return nil, err
		}
		s.AlsoSet, s.SeasonSettled = false, true
		v := slide{data: scales[0], settings: s, change: windows.Change{P: math.NaN()}}
		var spans []data.Span
		if spans, v.reason = settings.Lay(series); v.reason != "" {
			return v.doc(), nil
		}
		if v.change, err = windows.Test(ctx, v.data.Source, s.Level, work.Seed(s.Seed).Named("change")); err != nil {
			return nil, err
		}
		if fall := verdict.Vaccinated(series); fall != "" {
			v.notes = append(v.notes, fall)
		}
		cores := work.Jobs(s.Jobs)
		s.Jobs = max(1, cores/len(spans))
		err = work.InOrder(ctx, cores, len(spans), func(ctx context.Context, i int) (windows.Window, error) {
			return kept(w.Parts, i, func() (windows.Window, error) { return windows.Fit(ctx, series, spans[i], s) })
		}, func(i int, window windows.Window) error {
			v.windows = append(v.windows, window)
			if w.Progress(float64(i+1) / float64(len(spans))); w.Partial != nil {
				w.Partial(v.doc())
			}
			return nil
		})
		return v.doc(), err
	}
}

// kept returns part i of a check as an earlier run left it, or else works it out and keeps it.
func kept[T any](parts Parts, i int, compute func() (T, error)) (part T, err error) {
	if parts != nil && gob.NewDecoder(bytes.NewReader(parts.Get(i))).Decode(&part) == nil {
		return part, nil
	}
	if part, err = compute(); err != nil || parts == nil {
		return part, err
	}
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(part); err != nil {
		return part, err
	}
	return part, parts.Put(i, encoded.Bytes())
}

func (v slide) label(row int) string { return v.data.Series.Clock.Label(row) }

func (v slide) changed() bool { return v.change.P <= 1-v.settings.Level+1e-9 }

func (v slide) doc() *report.Doc {
	series, c := v.data.Series, v.change
	subject := *v.data
	subject.Transform = data.Identity // Each window has its own.
	doc := &report.Doc{Subject: report.Subject(&subject), InputNotes: series.Notes, Notes: v.notes}
	var change report.Object
	switch p := "  p = " + report.Significant(c.P); {
	case v.reason != "":
		doc.Headline, doc.Answer = "CANNOT ASSESS", []string{report.Sentence(v.reason)}
	case math.IsNaN(c.P):
		doc.Headline, doc.Answer = "NO TEST", []string{"The series has too few rows in sequence to test for a change."}
	case v.changed():
		doc.Headline = "CHANGE at " + report.Moment(v.data, c.Row) + p
		doc.Answer = []string{fmt.Sprintf("The rule that takes one value to the next differs before and after row %d. A slow drift, or several changes, would show as one too.", c.Row+1)}
		change = report.Object{{"row", c.Row + 1}, {"time", series.Clock.At(c.Row)}, {"time_label", v.label(c.Row)}, {"p", c.P}}
	default:
		doc.Headline, doc.Answer = "NO CHANGE FOUND"+p, []string{"One rule fits the whole series about as well as two. The windows may differ by chance."}
	}
	window := func(w windows.Window) report.Object {
		return report.Object{{"from", w.Start + 1}, {"to", w.End}, {"from_label", v.label(w.Start)}, {"to_label", v.label(w.End - 1)},
			{"verdict", w.Verdict}, {"support", w.Support}, {"exponent", w.Exponent}, {"reason", w.Reason}}
	}
	doc.JSON = report.Object{{"group", report.Optional(series.Group)}, {"n", v.data.N}, {"unit", v.unit()}, {"level", v.settings.Level},
		{"windows", report.List(v.windows, window)}, {"change", change}, {"p", c.P}, {"reason", v.reason}, {"notes", slices.Concat(series.Notes, v.notes)}}
	if v.windows != nil {
		doc.Charts, doc.Sheets = v.charts(), []report.Sheet{v.sheet()}
		doc.Blocks = []report.Block{doc.Charts[0].Printed(12), v.verdicts()}
	}
	return doc
}

func (v slide) unit() string {
	unit, _ := prepare.RowTime(v.data.Series.Clock, v.settings.DT, v.settings.DTUnit)
	return unit
}

func (v slide) verdicts() report.Block {
	table := func(row func(windows.Window) string) report.Block {
		return report.Table("verdicts", "", append([]string{"from\tverdict\tλ per " + v.unit()}, report.List(v.windows, func(w windows.Window) string {
			return v.label(w.Start) + "\t" + report.VerdictWords(w.Verdict) + "\t" + row(w)
		})...)...)
	}
	whole, brief := table(func(w windows.Window) string { return report.Interval(w.Exponent) }), table(func(w windows.Window) string { return report.Number(w.Exponent.Estimate) })
	return report.Block{Name: whole.Name, Lines: func(w, h int) []string {
		if lines := whole.Lines(w, h); !slices.ContainsFunc(lines, func(line string) bool { return layout.Width(line) > w }) {
			return lines
		}
		return brief.Lines(w, h)
	}}
}

func (v slide) sheet() report.Sheet {
	return report.SheetOf("windows", "group,from,to,from_label,to_label,verdict,support,exponent,lower,upper,reason", v.windows, func(w windows.Window) []string {
		cells := []string{export.Text(v.data.Series.Group), strconv.Itoa(w.Start + 1), strconv.Itoa(w.End), export.Text(v.label(w.Start)), export.Text(v.label(w.End - 1)), w.Verdict.String()}
		return append(export.Row(cells, w.Support, w.Exponent.Estimate, w.Exponent.Lower, w.Exponent.Upper), export.Text(w.Reason))
	})
}

func (v slide) charts() []report.Chart {
	times, axis := report.Times(v.data)
	line, band := chart.Line{Tone: style.Modelled}, chart.Band{}
	for _, w := range v.windows {
		middle := (times[w.Start] + times[w.End-1]) / 2
		line.Add(middle, w.Exponent.Estimate)
		band.Add(middle, w.Exponent.Lower, w.Exponent.Upper)
	}
	level, width := report.Level(v.settings.Level), data.Printable(v.data.Span(float64(v.windows[0].End-v.windows[0].Start)))
	exponents := chart.Plot{X: axis, Layers: []chart.Layer{line, chart.Points{X: line.X, Y: line.Y, Tone: style.Modelled}, band, chart.HorizontalRule{Tone: style.Muted}}}
	gains := chart.Plot{X: axis, Y: chart.Axis{Include: []float64{0}}, Layers: []chart.Layer{
		chart.Line{X: report.List(v.change.Rows, func(row int) float64 { return times[row] }), Y: v.change.Gain, Tone: style.Observed}, chart.HorizontalRule{Y: v.change.Chance, Tone: style.Muted}}}
	keys := []figure.Key{figure.LineKey(style.Modelled, "estimate"), figure.BandKey(level + " interval")}
	legend := []string{report.Entry(style.OnShade, "⠤", "λ"), report.BandEntry(level)}
	if v.changed() {
		rule := chart.VerticalRule{X: times[v.change.Row], Tone: style.Growing}
		exponents.Layers, gains.Layers = append(exponents.Layers, rule), append(gains.Layers, rule)
		keys, legend = append(keys, figure.RuleKey(style.Growing, "change")), append(legend, report.Entry(style.Growing, "│", "change"))
	}
	charts := []report.Chart{report.Single("windows", "The exponent in sliding windows", exponents, axis.Label+" (middle of a window of "+width+")", "λ per "+v.unit(), keys...).
		Framed([]string{width, "per " + v.unit()}, legend...)}
	if v.change.Rows != nil {
		charts = append(charts, report.Single("windows-change", "Evidence for a change of dynamics", gains, axis.Label, "share of squared error removed", figure.DashKey(level+" of steady series stay below")).
			Framed([]string{"error removed"}, report.Entry(style.Muted, "╌", "chance")))
	}
	return charts
}
