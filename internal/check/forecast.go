package check

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"lyapscope/analysis"
	"lyapscope/analysis/check/forecast"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/figure"
	"lyapscope/internal/layout"
	"lyapscope/internal/option"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// Forecast scores six methods on held-out rows, and goes on past the end.
var Forecast = &Check{
	// A fit to the whole series would have seen the held-out rows.
	Name: "forecast", View: "Forecast",
	Guide: "What comes next, and how far ahead the series can be predicted. Skill of 1 is perfect, and 0 is no better than the mean.",
	Stage: "forecasting", Needs: NeedsSeries, Options: forecastOptions,
	Short: "Forecast a series, and show how far ahead it can be predicted",
	Long: "Forecast tunes six methods on the first two thirds of a series, scores them on\n" +
		"the rest, and goes on past its end. FILE may be - or example:NAME.",
	Example: "  lyapscope forecast example:lynx\n" +
		"  lyapscope forecast measles.csv --column cases --season 4 --horizon 12 --json",
	Panes: []Pane{
		{Title: "Forecast", Shows: []report.Part{"forecast"}, Empty: "No forecast.", Wide: true, Yields: true,
			Help: "The end of the series and its forecast, by the method chosen on the first two thirds. The interval comes from that method's errors on the last third."},
		{Title: "Skill", Shows: []report.Part{"forecast-skill"}, Empty: "Too few held-out values to score.",
			Help: "How much of the mean's squared error each method removes on the last third, which none of them was tuned on: n the net, l local linear, s simplex, a the linear autoregression, v the last value. 1 is perfect."},
		{Title: "Neighbours", Shows: []report.Part{"forecast-neighbours"}, Empty: "Too few neighbours.",
			Help: "The error of local linear forecasts against the number of neighbours that they use. A dip at few neighbours, well under the linear model's error, suggests nonlinear dynamics, though not always chaos."},
		{Title: "Values", Shows: []report.Part{"values", report.AnswerPart, report.NotesPart},
			Help: "How far ahead the series could be predicted, and the forecasts in the data's own units. lyapscope forecast prints them all."},
	},
}

func forecastOptions() Options {
	steps := []int{forecast.DefaultSteps}
	return Options{
		List: []option.Option{
			own("horizon", "forecast up to this many `steps` ahead", option.Ints(&steps)),
			{Name: "level", Help: "the `level` of the prediction intervals", Value: func(r *option.Request) pflag.Value { return option.Float(&r.Settings.Level) }},
		},
		Check: func() error {
			if slices.Min(steps) < 1 || slices.Max(steps) > forecast.MaxSteps {
				return data.Flag("horizon").Usagef("--horizon must lie between 1 and %d", forecast.MaxSteps)
			}
			return nil
		},
		Run: func(ctx context.Context, r *analysis.Result, w Watcher) (*report.Doc, error) {
			return runForecast(ctx, r, slices.Max(steps), w)
		},
	}
}

func runForecast(ctx context.Context, r *analysis.Result, steps int, w Watcher) (*report.Doc, error) {
	f, err := forecast.Run(ctx, r.Data.Series, r.Settings, steps, w.Progress)
	if err != nil {
		return nil, err
	}
	doc := &report.Doc{Subject: report.SeriesSubject(f.Series), Answer: []string{forecastAnswer(f)},
		InputNotes: f.Series.Notes, Notes: f.Notes[len(f.Series.Notes):], JSON: forecastJSON(f)}
	if f.Plan == nil {
		return doc, nil
	}
	skills := []string{"step\tsimplex\tlocal\tnet\tlinear\tlast\tmean\tcount"}
	for _, s := range f.Scores {
		skills = append(skills, fmt.Sprintf("%d\t%s\t%d", s.Horizon, report.Join(s.Skill[:], "\t", skill), s.Count))
	}
	strong, neighbours := style.Strong.Render, neighboursChart(f)
	doc.Blocks = []report.Block{
		report.Table("values", strong("Forecast, with "+report.Level(f.Level)+" prediction intervals"), forecastRows(f)...),
		report.Table("", strong("Skill on the held-out rows")+" (1 is perfect, 0 no better than the mean)", skills...),
		report.Table("", strong("Settings, chosen on the training rows"), forecastSettings(r.Data, f)...),
		{Title: strong("Local linear error against neighbours") + " (an early dip suggests nonlinearity)",
			Lines: func(w, _ int) []string { return layout.Lines(neighbours.Render(w-2, 9)) }},
	}
	doc.Charts = []report.Chart{forecastChart(*r.Data, f)}
	if f.Scores[0].Count >= forecast.FewestScored {
		doc.Charts = append(doc.Charts, skillChart(f))
	}
	if len(f.Plan.Curve) > 0 {
		doc.Charts = append(doc.Charts, neighbours)
	}
	return doc, nil
}

func methodName(m forecast.Method) string { return strings.ReplaceAll(m.String(), "_", " ") }

// forecastAnswer says how well, and how far, the series was predicted.
func forecastAnswer(f *forecast.Result) string {
	// A skill below this is of little use, and within sampling error of none.
	const useful = 0.2
	if f.Plan == nil {
		return "No forecast. " + report.Sentence(f.Reason)
	}
	lead, first := f.Plan.Ranking[0], f.Scores[0]
	text := fmt.Sprintf("The %s forecast was chosen on the first %d rows. ", methodName(lead), f.Split)
	reach := 0
	for reach < len(f.Scores) && f.Scores[reach].Skill[lead] >= useful {
		reach++
	}
	switch {
	case math.IsNaN(first.Skill[lead]):
		return text + "Too few of the rest could be forecast to measure its skill."
	case lead == forecast.Mean:
		return text + "No other method did clearly better there."
	case reach == 0:
		return text + fmt.Sprintf("On %d held-out values it showed little or no skill (%s one step ahead).", first.Count, skill(first.Skill[lead]))
	}
	text += fmt.Sprintf("On %d held-out values its skill one step ahead is %s", first.Count, skill(first.Skill[lead]))
	if lead != forecast.Linear {
		text += fmt.Sprintf(" (linear model: %s)", skill(first.Skill[forecast.Linear]))
	}
	if reach == len(f.Scores) || math.IsNaN(f.Scores[reach].Skill[lead]) {
		return text + fmt.Sprintf(", and it stays above %g for at least %s%s.", useful, data.Count(reach, "step"), ahead(f, reach))
	}
	return text + fmt.Sprintf(", and it falls below %g at step %d%s.", useful, reach+1, ahead(f, reach+1))
}

// ahead gives so many steps in the clock's time, if it has a unit.
func ahead(f *forecast.Result, steps int) string {
	length, unit := f.Series.Clock.RowLength()
	if unit == "" {
		return ""
	}
	return fmt.Sprintf(" (%.4g %s ahead)", length*float64(steps*f.Delay), report.Plural(unit))
}

func skill(x float64) string {
	if x < -99 {
		return "<-99"
	} else if math.IsNaN(x) {
		return "n/a"
	}
	return strings.Replace(fmt.Sprintf("%.2f", x), "-0.00", "0.00", 1)
}

// forecastRows lists the forecasts past the end, in the data's units.
func forecastRows(f *forecast.Result) []string {
	series, rows := f.Series, []string{"time\tforecast\tlower\tupper\tmethod"}
	if len(series.Replicates) > 1 || len(series.State) > 1 {
		rows[0] = "of\t" + rows[0]
	}
	for _, p := range f.Future {
		var of []string
		if len(series.Replicates) > 1 {
			of = append(of, series.Replicates[f.Replicate(p.Origin)].Name)
		}
		if len(series.State) > 1 {
			of = append(of, series.State[p.Column].Name)
		}
		row := series.Clock.Label(p.Tick) + "\t" + forecastCells(p.By[p.Method]) + "\t" + methodName(p.Method)
		if of != nil {
			row = data.Printable(strings.Join(of, " ")) + "\t" + row
		}
		rows = append(rows, row)
	}
	return rows
}

// forecastCells show three digits of the distance between the limits, whatever the level of the series.
func forecastCells(v interval.Interval) string {
	digits := 4
	if extra := math.Log10(math.Abs(v.Estimate) / (v.Upper - v.Lower)); extra > 1 {
		digits = 3 + int(min(math.Ceil(extra), 7))
	}
	return report.Join([]float64{v.Estimate, v.Lower, v.Upper}, "\t", func(x float64) string {
		switch size := math.Abs(x); {
		case math.IsNaN(x):
			return "n/a"
		case size >= math.Pow10(digits-1) && size < 1e12:
			return strconv.FormatFloat(x, 'f', 0, 64)
		}
		return strconv.FormatFloat(x, 'g', digits, 64)
	})
}

func forecastSettings(p *prepare.Data, f *forecast.Result) []string {
	rows := []string{"scale\t" + f.Scale, "step\t" + report.Rows(p, f.Delay)}
	for _, m := range f.Plan.Ranking {
		c := f.Plan.Choices[m]
		text := "error " + report.Number(c.Error) + " SD"
		if m < forecast.LastValue {
			text += ", " + data.Count(c.Lags, "lag")
		}
		if c.Neighbours > 0 {
			text += ", " + data.Count(c.Neighbours, "neighbour")
		}
		rows = append(rows, methodName(m)+"\t"+text)
	}
	return rows
}

// forecastChart draws the end of the first column, in its last replicate, and its forecast.
func forecastChart(p prepare.Data, f *forecast.Result) report.Chart {
	series, final := f.Series, f.Future[len(f.Future)-1]
	p.Series = data.Series{Clock: series.Clock}
	series.Clock = report.TimeClock(&p)
	_, axis := report.Times(&p)
	axis.Include = nil
	past := chart.Line{Tone: style.Observed}
	for t := max(series.Runs()[f.Replicate(final.Origin)].Start, final.Origin-max(30, 3*len(f.Scores))*f.Delay); t <= final.Origin; t++ {
		past.Add(series.Clock.At(series.Tick(t)), series.State[0].Values[t])
	}
	now, last := past.X[len(past.X)-1], past.Y[len(past.Y)-1]
	ahead := chart.Line{X: []float64{now}, Y: []float64{last}, Tone: style.Modelled}
	band := chart.Band{X: []float64{now}, Lower: []float64{last}, Upper: []float64{last}}
	for _, p := range f.Future {
		if v := p.By[p.Method]; p.Origin == final.Origin && p.Column == 0 {
			ahead.Add(series.Clock.At(p.Tick), v.Estimate)
			band.Add(series.Clock.At(p.Tick), v.Lower, v.Upper)
		}
	}
	plot := chart.Plot{X: axis, Layers: []chart.Layer{past, ahead, band, chart.VerticalRule{X: now, Tone: style.Muted}}}
	name, method, level := series.State[0].Name, methodName(final.Method), report.Level(f.Level)+" interval"
	return report.Single("forecast", "Forecast: "+method, plot, axis.Label, name,
		figure.LineKey(style.Observed, "data"), figure.LineKey(style.Modelled, "forecast"), figure.BandKey(level)).
		Framed([]string{data.Printable(name), method}, report.Entry(style.OnShade, "⠤", "forecast"), report.BandEntry(level))
}

// skillMarks say how each method is drawn, the first on top. The mean is the line at 0.
var skillMarks = []struct {
	method forecast.Method
	short  string
	glyph  rune
	tone   style.Tone
}{
	{forecast.Net, "net", 'n', style.Modelled}, {forecast.LocalLinear, "local", 'l', style.Settled},
	{forecast.Simplex, "simplex", 's', style.Observed}, {forecast.Linear, "AR", 'a', style.Plain}, {forecast.LastValue, "last", 'v', style.Muted},
}

// skillChart draws skill against horizon, leaving out what is far worse than the mean.
func skillChart(f *forecast.Result) report.Chart {
	const lowest = -0.5
	var lines, marks []chart.Layer
	var keys []figure.Key
	var legend []string
	steps := report.List(f.Scores, func(s forecast.Score) float64 { return float64(s.Horizon) })
	for _, mark := range skillMarks {
		skills := report.List(f.Scores, func(s forecast.Score) float64 {
			if y := s.Skill[mark.method]; y >= lowest {
				return y
			}
			return math.NaN()
		})
		lines = slices.Insert(lines, 0, chart.Layer(chart.Line{X: steps, Y: skills, Tone: mark.tone}))
		marks = slices.Insert(marks, 0, chart.Layer(chart.Points{X: steps, Y: skills, Tone: mark.tone, Glyph: mark.glyph}))
		keys = append(keys, figure.DotKey(mark.tone, mark.glyph, methodName(mark.method)))
		legend = append(legend, report.Entry(mark.tone, string(mark.glyph), mark.short))
	}
	plot := chart.Plot{X: chart.Axis{Label: "steps", Whole: true}, Y: chart.Axis{Include: []float64{0, 1}},
		Layers: append(append(lines, marks...), chart.HorizontalRule{Tone: style.Muted})}
	n := f.Scores[0].Count
	return report.Single("forecast-skill", "Forecast skill on "+data.Count(n, "held-out value")+" (below −0.5 not shown)",
		plot, "horizon (steps)", "skill over the mean", keys...).Framed([]string{fmt.Sprintf("%d held out", n)}, legend...)
}

// neighboursChart draws Casdagli's curve, with the linear model's error for comparison.
func neighboursChart(f *forecast.Result) report.Chart {
	curve, best := chart.Line{Tone: style.Modelled}, f.Plan.Choices[forecast.LocalLinear]
	for _, c := range f.Plan.Curve {
		curve.Add(float64(c.Neighbours), c.Error)
	}
	plot := chart.Plot{X: chart.Axis{Label: "neighbours", Log: true}, Y: chart.Axis{Include: []float64{0}}, Layers: []chart.Layer{
		curve, chart.Points{X: curve.X, Y: curve.Y, Tone: style.Modelled, Glyph: '•'},
		chart.HorizontalRule{Y: f.Plan.Choices[forecast.Linear].Error, Tone: style.Muted, Label: "linear"},
	}}
	return report.Single("forecast-neighbours", "Error of local linear forecasts", plot, "neighbours", "error (standard deviations)").
		Framed([]string{"error in SD", data.Count(best.Lags, "lag")}, report.Named("least error at", data.Count(best.Neighbours, "neighbour")))
}

func forecastJSON(f *forecast.Result) report.Object {
	choice := func(c forecast.Choice) report.Object {
		return report.Object{{"lags", c.Lags}, {"neighbours", report.Optional(c.Neighbours)}, {"error", c.Error}}
	}
	var ranking []forecast.Method
	var settings map[forecast.Method]report.Object
	var curve, skills []report.Object
	if f.Plan != nil {
		ranking, settings = f.Plan.Ranking, byMethod(report.List(f.Plan.Choices[:], choice))
		curve = append(curve, report.List(f.Plan.Curve, choice)...)
	}
	for _, s := range f.Scores {
		skills = append(skills, report.Object{{"horizon", s.Horizon}, {"count", s.Count},
			{"skill", byMethod(report.Floats(s.Skill[:]))}, {"error", byMethod(report.Floats(s.Error[:]))}})
	}
	prediction := func(p forecast.Prediction) report.Object {
		replicate := ""
		if len(f.Series.Replicates) > 0 {
			replicate = f.Series.Replicates[f.Replicate(p.Origin)].Name
		}
		methods := report.List(p.By[:], report.IntervalJSON)
		return slices.Concat(report.Object{{"replicate", report.Optional(replicate)}, {"column", f.Series.State[p.Column].Name},
			{"time", f.Series.Clock.Label(p.Tick)}, {"horizon", p.Horizon}, {"method", p.Method}}, methods[p.Method], report.Object{{"methods", byMethod(methods)}})
	}
	return report.Object{
		{"group", report.Optional(f.Series.Group)}, {"reason", f.Reason}, {"training_rows", f.Split}, {"scale", f.Scale},
		{"delay", f.Delay}, {"level", f.Level}, {"ranking", ranking}, {"settings", settings}, {"curve", curve}, {"skill", skills},
		{"forecast", report.List(f.Future, prediction)}, {"test", report.List(f.Test, prediction)}, {"notes", f.Notes},
	}
}

func byMethod[T any](values []T) map[forecast.Method]T {
	named := map[forecast.Method]T{}
	for m := range forecast.Methods {
		named[m] = values[m]
	}
	return named
}
