package check

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lyapscope/analysis"
	"lyapscope/analysis/check/divergence"
	"lyapscope/data"
	"lyapscope/internal/export"
	"lyapscope/internal/option"
	"lyapscope/internal/report"
)

const noCurve = "There is no curve."

// Divergence follows nearby states, by the methods of Rosenstein and Kantz.
var Divergence = &Check{
	Name: "divergence", View: "Divergence",
	Guide: "How fast nearby states part, with no model. The curve rises for noise too, so only a straight stretch below the surrogates is an exponent.",
	Stage: "following neighbours", Needs: NeedsSeries, DrawsFit: true, Options: divergenceOptions,
	Short: "Follow nearby states, by the methods of Rosenstein and Kantz",
	Long: "Divergence draws the mean log distance between nearby states as time goes on.\n" +
		"Its slope is an exponent only over a straight stretch that noise would not give.\n" +
		"The short- and long-term slopes per cycle are given whatever the series.",
	Example: "  lyapscope simulate lorenz -n 5000 | lyapscope divergence - --column x\n" +
		"  lyapscope divergence walk.csv --column ap,ml --cycle 100 --short 0-1 --by trial",
	Panes: []Pane{
		{Title: "Curve", Shows: []report.Part{"divergence"}, Empty: noCurve,
			Help: "The mean log distance between neighbours, less observation noise, with the fitted line. The band holds the curves of linear noise, and the other line has the slope of the fit's λ."},
		{Title: "Answer", Shows: []report.Part{report.AnswerPart, "slopes", "choices", report.NotesPart},
			Help: "The exponent, or why the slope is none. The slopes per cycle describe the curve: they are positive for noise too. lyapscope divergence takes flags for each choice."},
		{Title: "Rosenstein and Kantz", Shows: []report.Part{"divergence-plain"}, Empty: noCurve,
			Help: "The two curves as their authors define them, for as long as pairs were followed: the nearest neighbour, and the mean distance to several."},
	},
}

func divergenceOptions() Options {
	s := &divergence.Settings{Short: divergence.DefaultShort, Long: divergence.DefaultLong}
	return Options{Check: func() error { return s.Check() }, Run: runDivergence(s), List: []option.Option{
		own("lags", "the embedding: the `number` of values of each column in a delay vector", option.Text(&s.Lags)),
		own("delay", "`rows` between those values", option.Text(&s.Delay)),
		own("theiler", "neighbours must be more than so many `rows` apart in time", option.Text(&s.Theiler)),
		own("range", "the `rows` over which to fit the line, such as 5-30", option.Text(&s.Range)),
		own("steps", "follow each pair for so many `rows`, and use only states that have them", option.Text(&s.Steps)),
		own("neighbours", "the `number` in each of Kantz's neighbourhoods", option.Text(&s.Neighbours)),
		own("radius", "drop states that have fewer neighbours within so many `SDs`", option.Float(&s.Radius)),
		own("cycle", "`rows` in a cycle, such as a stride (default: found in the data)", option.Float(&s.Cycle)),
		own("short", "the `cycles` of the short-term slope", option.Text(&s.Short)),
		own("long", "the `cycles` of the long-term slope", option.Text(&s.Long)),
		{Name: "transform", Help: "the `scale` of the distances: none, log or sqrt; auto is none", Value: func(r *option.Request) pflag.Value { return option.Text(&r.Settings.Transform) }},
	}}
}

func runDivergence(s *divergence.Settings) Run {
	return func(ctx context.Context, r *analysis.Result, w Watcher) (*report.Doc, error) {
		d, err := divergence.Run(ctx, r.Data.Series, r.Settings, *s, w.Progress)
		if err != nil {
			return nil, err
		}
		doc := &report.Doc{Subject: report.Subject(d.Data), Headline: "NO EXPONENT", Answer: []string{report.Sentence(d.Reason)},
			InputNotes: d.Data.Series.Notes, Notes: d.Notes, JSON: divergenceJSON(d, r.Settings.Level)}
		if d.Reason == "" {
			doc.Headline = "DIVERGENCE  " + report.Lambda(d.Exponent.Per(d.Data.StepTime)) + " per " + d.Data.Unit
			doc.Answer = []string{"Neighbours part at a steady rate, as they would not in linear noise."}
		}
		if d.Curves == nil {
			return doc, nil
		}
		fitted := math.NaN()
		slopes := divergenceSlopes(d)
		if r.Finding != nil && r.Best != nil {
			fitted = r.Finding.Exponent.Estimate
			slopes.Add("The fit", "%s; %s", report.Lambda(r.Finding.Exponent), report.Label(r))
		}
		doc.Charts, doc.Sheets = divergenceCharts(d, fitted), []report.Sheet{divergenceSheet(d)}
		doc.Blocks = []report.Block{slopes.Block("slopes", 11), divergenceChoices(d).Block("choices", 11), doc.Charts[0].Printed(14)}
		return doc, nil
	}
}

func divergenceSlopes(d *divergence.Result) (facts report.Facts) {
	if rosenstein := d.Stretch.Slope(d.Rosenstein); !math.IsNaN(rosenstein) {
		facts.Add("Slopes", "Rosenstein %s, Kantz %s per %s, over rows %d to %d", report.Number(rosenstein/d.Data.StepTime),
			report.Number(d.Stretch.Slope(d.Kantz)/d.Data.StepTime), d.Data.Unit, d.Stretch.From, d.Stretch.To)
	}
	cycle := func(c divergence.CycleSlope) string {
		if math.IsNaN(c.Slope) {
			return fmt.Sprintf("none, as the curve ends before cycle %g", c.To)
		}
		return fmt.Sprintf("%s (cycles %g to %g)", report.Number(c.Slope), c.From, c.To)
	}
	facts.Add("Per cycle", "short-term %s; long-term %s. These are descriptive measures, not evidence of chaos", cycle(d.Short), cycle(d.Long))
	return facts
}

func divergenceChoices(d *divergence.Result) (facts report.Facts) {
	p := d.Data
	lags := data.Count(d.Lags, "lag")
	if d.Lags <= len(d.FalseNeighbours) && !math.IsNaN(d.FalseNeighbours[d.Lags-1]) {
		lags += " (" + report.Percent(d.FalseNeighbours[d.Lags-1]) + " false neighbours)"
	}
	facts.Add("Embedding", "%s, delay %s; Theiler window %s; a cycle is %s", lags, report.Rows(p, d.Delay), report.Rows(p, d.Theiler), data.Printable(p.Span(d.Cycle)))
	facts.Add("Pairs", "%s followed for up to %s; Kantz's have %s", data.Count(d.Followed, "state"), report.Rows(p, d.Steps), data.Count(d.Neighbours, "neighbour"))
	return facts
}

// curveRows has the values of curveColumns at each step that has a curve.
func curveRows(d *divergence.Result) (rows [][]float64) {
	if d.Curves == nil {
		return nil
	}
	lower, upper := d.SurrogateRange()
	for h, y := range d.Rosenstein {
		if !math.IsNaN(y) {
			rows = append(rows, []float64{float64(h) * d.Data.StepTime, d.Closest[h], d.Fitted[h], y, d.Kantz[h], lower[h], upper[h]})
		}
	}
	return rows
}

var curveColumns = []string{"time", "log_distance", "denoised", "rosenstein", "kantz", "surrogate_lower", "surrogate_upper"}

func divergenceSheet(d *divergence.Result) report.Sheet {
	return report.SheetOf("divergence", "group,"+strings.Join(curveColumns, ","), curveRows(d), func(values []float64) []string {
		return export.Row([]string{export.Text(d.Data.Series.Group)}, values...)
	})
}

func divergenceJSON(d *divergence.Result, level float64) report.Object {
	var estimate, fitted, embedding report.Object
	perRow := d.Data.StepTime
	if d.Reason == "" {
		estimate = report.IntervalJSON(d.Exponent.Per(perRow))
	}
	points := report.List(curveRows(d), func(values []float64) report.Object {
		point := make(report.Object, len(values))
		for i, x := range values {
			point[i].Name, point[i].Value = curveColumns[i], x
		}
		return point
	})
	if d.Curves != nil {
		embedding = report.Object{{"lags", d.Lags}, {"delay", d.Delay}, {"theiler", d.Theiler}, {"neighbours", d.Neighbours},
			{"references", d.Followed}, {"false_neighbours", report.Floats(d.FalseNeighbours)}}
		if s := d.Stretch; s.To > 0 {
			fitted = report.Object{{"from", float64(s.From) * perRow}, {"to", float64(s.To) * perRow},
				{"rosenstein", s.Slope(d.Rosenstein) / perRow}, {"kantz", s.Slope(d.Kantz) / perRow}}
		}
	}
	cycle := func(c divergence.CycleSlope) report.Object {
		return report.Object{{"from", c.From}, {"to", c.To}, {"slope", c.Slope}}
	}
	return report.Object{{"group", report.Optional(d.Data.Series.Group)}, {"n", d.Data.N}, {"exponent", estimate}, {"reason", d.Reason},
		{"unit", d.Data.Unit}, {"level", level}, {"embedding", embedding}, {"range", fitted}, {"cycle", d.Cycle}, {"short_term", cycle(d.Short)}, {"long_term", cycle(d.Long)},
		{"curve", points}, {"notes", slices.Concat(d.Data.Series.Notes, d.Notes)}}
}
