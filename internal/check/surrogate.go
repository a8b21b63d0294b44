package check

import (
	"context"
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/check/surrogate"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/figure"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

const noTest = "No test could be made."

// Surrogate tests whether coloured noise would look the same.
var Surrogate = &Check{
	Name: "surrogate", View: "Surrogates",
	Guide: "Whether linear noise could have made the series. Data that stand apart from their surrogates are nonlinear, though not always chaotic.",
	Stage: "drawing surrogates", Needs: NeedsPrepared, Run: runSurrogate,
	Short: "Test whether coloured noise would look the same",
	Long: "Surrogate compares a series with linear noise that has the same values, gaps,\n" +
		"season and autocorrelations. A difference shows nonlinearity, not chaos.",
	Example: "  lyapscope surrogate example:lynx\n" +
		"  lyapscope surrogate measles.csv --column cases --season 4 --json",
	Panes: []Pane{
		{Title: "Answer", Shows: []report.Part{report.AnswerPart, "gains", report.NotesPart},
			Help: "Whether linear noise with the same values, season and autocorrelations could have made the series. The gain is the share of a linear forecast's squared error that similar pasts remove."},
		{Title: "Scores", Shows: []report.Part{"surrogate-scores"}, Empty: noTest,
			Help: "How far each surrogate's gain stands above the usual, in standard deviations. Data far to the right of them all are nonlinear, though not always chaotic."},
		{Title: "Data and noise", Shows: []report.Part{"surrogate-series"}, Empty: noTest,
			Help: "The series above one surrogate: the same values, in the order of a linear process with the same autocorrelations."},
		{Title: "Next against last", Shows: []report.Part{"surrogate-returns"}, Empty: noTest,
			Help: "Each value against the one before it, for the series and one surrogate. A curve or a hole that the noise lacks is nonlinearity."},
	},
}

func runSurrogate(ctx context.Context, r *analysis.Result, w Watcher) (*report.Doc, error) {
	t, err := surrogate.Of(ctx, r, w.Progress)
	if err != nil {
		return nil, err
	}
	// The test uses ranks, so the scale of a fit is no part of its subject.
	subject, telling := *r.Data, t.Columns[t.Telling]
	subject.Transform = data.Identity
	doc := &report.Doc{Subject: report.Subject(&subject), Headline: "CANNOT ASSESS", Answer: []string{report.Sentence(telling.Reason)}}
	var rejected *bool
	notes := slices.Clone(t.Notes)
	if !math.IsNaN(t.P) {
		rows := []string{"Column\tp\tGain\tNoise's\tLags"}
		for _, c := range t.Columns {
			if c.Reason == "" {
				rows = append(rows, fmt.Sprintf("%s\t%.3g\t%s\t%s\t%d", data.Printable(c.Name), c.P, report.Percent(c.Gain), report.Percent(c.Usual), c.Lags))
			} else {
				notes = append(notes, fmt.Sprintf("column %s was not tested: %s", c.Name, c.Reason))
			}
		}
		doc.Headline, doc.Answer = surrogateAnswer(t, r.Settings.Season > 0)
		doc.Blocks = []report.Block{report.Table("gains", "", rows...), report.Paragraph("", fmt.Sprintf(
			"The gain is the share of a linear forecast's squared error that similar pasts remove; noise's is the mean of %d surrogates.", len(telling.Scores)))}
		doc.Charts, doc.Notes, rejected = surrogateCharts(r.Data, t), notes, &t.Rejected
	}
	column := func(c surrogate.Column) report.Object {
		return report.Object{{"name", c.Name}, {"reason", report.Optional(c.Reason)}, {"p_value", c.P}, {"score", c.Score}, {"gain", c.Gain},
			{"surrogate_gain", c.Usual}, {"lags", c.Lags}, {"order", c.Order}, {"forecasts", c.Forecasts}, {"surrogates", len(c.Scores)}}
	}
	doc.JSON = report.Object{
		{"group", report.Optional(r.Data.Series.Group)}, {"n", r.Data.N}, {"p_value", t.P}, {"rejected", rejected},
		{"reason", report.Join(doc.Answer, " ", report.Sentence)}, {"size", t.Size}, {"seasonal", r.Settings.Season > 0},
		{"columns", report.List(t.Columns, column)}, {"notes", notes},
	}
	return doc, nil
}

func surrogateAnswer(t *surrogate.Outcome, seasonal bool) (headline string, meaning []string) {
	noise, others := "coloured noise", "a trend, a changing variance or a season that was not declared"
	if seasonal {
		noise, others = "seasonal coloured noise", "a trend or a changing variance"
	}
	p := fmt.Sprintf("  p = %.3g", t.P)
	if t.Rejected {
		return "NONLINEAR" + p, []string{
			fmt.Sprintf("Would %s look the same? No: similar pasts forecast this series better than they forecast noise with the same values and autocorrelations.", noise),
			fmt.Sprintf("That shows nonlinearity, not chaos. A noisy cycle can give the same result, as can %s.", others),
		}
	}
	return "COULD BE COLOURED NOISE" + p, []string{
		fmt.Sprintf("Would %s look the same? It could: similar pasts do not forecast this series clearly better than they forecast noise with the same values and autocorrelations.", noise),
		"That does not prove the series linear. A short or noisy record can hide nonlinearity, and even chaos.",
	}
}

// surrogateCharts set the column with the least p beside its surrogates.
func surrogateCharts(p *prepare.Data, t *surrogate.Outcome) []report.Chart {
	c := t.Columns[t.Telling]
	variable := report.Coordinate(p, t.Telling)
	name, frame := variable.Title(), report.Frame{Caption: []string{data.Printable(c.Name)}}
	times, axis := report.Times(p)
	var series, returns []chart.Plot
	var seriesPanels, returnPanels []figure.Panel
	add := func(title, tag string, values []float64, tone style.Tone) {
		points := chart.Points{Tone: tone}
		for _, run := range t.Runs {
			for i := run.Start + 1; i < run.End; i++ {
				points.Add(values[i-1], values[i])
			}
		}
		inTime := chart.Plot{X: axis, Y: chart.Axis{Scale: variable.Scale}, Tag: tag, Stacked: series == nil, Layers: []chart.Layer{report.RowsLine(p, times, t.Rows, values, tone)}}
		next := chart.Plot{X: chart.Axis{Scale: variable.Scale}, Y: chart.Axis{Label: tag, Scale: variable.Scale}, Layers: []chart.Layer{points}}
		series, seriesPanels = append(series, inTime), append(seriesPanels, report.Panel(title, inTime, axis.Label, name))
		returns, returnPanels = append(returns, next), append(returnPanels, report.Panel(title, next, name, "next "+name))
	}
	add("Data", "data", c.Values, style.Observed)
	add("One surrogate", "noise", c.Example, style.Modelled)
	scores := chart.Plot{X: chart.Axis{Label: "score"}, Y: chart.Axis{Whole: true}, Layers: []chart.Layer{
		chart.Histogram{Values: c.Scores, Below: style.Modelled, Above: style.Modelled},
		chart.VerticalRule{X: c.Score, Tone: style.Strong, Label: "data"},
	}}
	return []report.Chart{
		report.Single("surrogate-scores", fmt.Sprintf("Nonlinearity of %s against %s", name, data.Count(len(c.Scores), "surrogate")),
			scores, "score (standard deviations)", "surrogates").Framed(frame.Caption),
		report.Grid("surrogate-series", "The series and coloured noise", 1, seriesPanels).
			InPane(frame, func(w, h int) string { return chart.Stack(series, w, []int{(h - 1) / 2, h - (h-1)/2}) }),
		report.Grid("surrogate-returns", "Each value against the one before", 2, returnPanels).
			InPane(frame, func(w, h int) string { return layout.Beside(returns[0].Render(w/2, h), returns[1].Render(w-w/2, h)) }),
	}
}
