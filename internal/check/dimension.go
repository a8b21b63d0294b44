package check

import (
	"context"
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/check/dimension"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/figure"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

const noPairs = "No pairs were counted."

// Dimension estimates the correlation dimension.
var Dimension = &Check{
	Name: "dimension", View: "Dimension",
	Guide: "How many variables it takes to describe the motion. Believe a number only where the local slopes have a level stretch in common.",
	Stage: "counting pairs", Run: runDimension,
	Short: "Estimate the correlation dimension, or say why there is none",
	Long: `Estimate the correlation dimension of a series. A dimension is given only where
the slope of the correlation sum is level over a range of distances, and the
same in three embeddings. That takes hundreds of points or more, and little noise.`,
	Example: "  lyapscope simulate henon -n 2000 | lyapscope dimension -",
	Panes: []Pane{
		{Title: "Dimension", Shows: []report.Part{report.AnswerPart, "facts"},
			Help: "The correlation dimension with its interval, or the reason why there is none, beside the other estimators and what a series of this length can support."},
		{Title: "Local slopes", Shows: []report.Part{"dimension-slopes"}, Empty: noPairs,
			Help: "The slope of each correlation sum against distance. An attractor shows as a level stretch that the embeddings share. Noise lifts the slopes at small distances, more with each lag."},
		{Title: "Correlation sums", Shows: []report.Part{"dimension-sums"}, Empty: noPairs,
			Help: "The share of pairs of states that are closer than each distance, on log axes, with a curve for each number of lags. Pairs that are close in time are left out."},
		{Title: "By embedding", Shows: []report.Part{"dimension-embedding"}, Empty: noPairs,
			Help: "The slope against the number of coordinates. It follows the diagonal upwards for noise, and levels off at the dimension for an attractor."},
	},
}

func runDimension(ctx context.Context, r *analysis.Result, w Watcher) (*report.Doc, error) {
	d, err := dimension.Of(ctx, r, w.Progress)
	if err != nil {
		return nil, err
	}
	doc := &report.Doc{Subject: report.Subject(r.Data), Headline: "NO DIMENSION", Answer: []string{report.Sentence(d.Reason)},
		Blocks: []report.Block{dimensionFacts(r, d).Block("facts", 14)}, InputNotes: r.Data.Series.Notes, JSON: dimensionJSON(r, d)}
	if d.Plateau != nil {
		doc.Headline = "DIMENSION  ν = " + report.Interval(d.Plateau.Dimension)
	}
	if len(d.Sums) > 0 {
		doc.Charts = dimensionCharts(d)
		doc.Blocks = append(doc.Blocks, report.Table("", "Slope of the correlation sum",
			"  lags\t"+report.Join(d.Sums, "\t", func(s dimension.Sum) string { return fmt.Sprint(s.Lags) }),
			"  slope\t"+report.Join(d.Sums, "\t", func(s dimension.Sum) string { return report.Number(s.Slope) })))
	}
	return doc, nil
}

func dimensionFacts(r *analysis.Result, d *dimension.Summary) (facts report.Facts) {
	if p := d.Plateau; p != nil {
		facts.Add("Estimators", "likelihood %s; regression %s", report.Number(p.Dimension.Estimate), report.Number(p.Regression))
		if p.Corrected {
			facts.Add("Noise", "about %.2g%% of the SD, allowed for; fitted with it, ν = %s", 100*p.Noise.SD, report.Number(p.Noise.Dimension))
		} else {
			facts.Add("Noise", "none evident; fitted with it, ν = %s", report.Number(p.Noise.Dimension))
		}
		if len(p.Renyi) > 0 {
			facts.Add("Rényi", "%s", report.Join(p.Renyi, "; ", func(q dimension.Renyi) string { return fmt.Sprintf("D%d %s", q.Order, report.Number(q.Dimension)) }))
		}
		facts.Add("Plateau", "distances %.2g to %.2g SD; the interval is %s", p.From, p.To, report.Level(r.Settings.Level))
	}
	switch {
	case d.AtLeast:
		facts.Add("Kaplan–Yorke", "at least %.0f: the fitted model does not contract", d.KaplanYorke)
	case !math.IsNaN(d.KaplanYorke):
		facts.Add("Kaplan–Yorke", "%s, for the fitted model and not for any noise", report.Number(d.KaplanYorke))
	}
	if len(d.Supported) > 0 {
		facts.Add("Length", "at best supports %s", report.Join(d.Supported, ", ", func(s dimension.Supported) string {
			if !(s.Dimension >= 0.1) {
				return fmt.Sprintf("no dimension to ±%g", s.RMSE)
			}
			return fmt.Sprintf("dimension %.1f to ±%g", s.Dimension, s.RMSE)
		}))
	}
	if d.Delay > 0 {
		facts.Add("Embedding", "delay %s; Theiler window %s", report.Rows(r.Data, d.Delay), report.Rows(r.Data, d.Theiler))
	}
	if d.Rounding > 0 {
		facts.Add("Rounding", "steps of %.2g SD; nothing that small is fitted", d.Rounding)
	}
	return facts
}

func dimensionCharts(d *dimension.Summary) []report.Chart {
	sums := dimensionCurves(d, chart.Axis{Log: true}, pairShare)
	slopes := dimensionCurves(d, chart.Axis{Include: []float64{0}}, localSlope)
	points := chart.Points{Tone: style.Observed, Glyph: '●'}
	for _, s := range d.Sums {
		points.Add(float64(s.Coordinates), s.Slope)
	}
	embedding := chart.Plot{X: chart.Axis{Whole: true}, Y: slopes.Y, Layers: []chart.Layer{chart.Line{X: points.X, Y: points.X, Tone: style.Muted}, points}}

	const distance, slope = "distance ε (standard deviations)", "slope on log axes"
	lags, caption := "1 to "+data.Count(len(d.Sums), "lag"), []string{"by distance, in SDs"}
	keys, legend := []figure.Key{figure.LineKey(style.Observed, "a curve for each of "+lags)}, []string{report.Entry(style.Observed, "⠤", lags)}
	if p := d.Plateau; p != nil {
		rule := chart.HorizontalRule{Y: p.Dimension.Estimate, Tone: style.Strong, Label: "ν"}
		slopes.Layers, embedding.Layers = append(slopes.Layers, rule), append(embedding.Layers, rule)
		keys = append(keys, figure.LineKey(style.Modelled, "curves and bounds of the plateau"))
		legend = append(legend, report.Entry(style.Modelled, "│⠤│", "plateau"))
	}
	return []report.Chart{
		report.Single("dimension-sums", "Correlation sums", sums, distance, "share of pairs closer than ε", keys...).Framed(caption, legend...),
		report.Single("dimension-slopes", "Local slopes of the correlation sums", slopes, distance, slope, keys...).Framed(caption, legend...),
		report.Single("dimension-embedding", "Slope by embedding", embedding, "coordinates", slope,
			figure.DotKey(style.Observed, 0, "data"), figure.LineKey(style.Muted, "white noise")).
			Framed([]string{"slope by coordinates"}, report.Entry(style.Observed, "●", "slope"), report.Entry(style.Muted, "⠔", "white noise")),
	}
}

// dimensionCurves has a curve for each embedding against distance, with those of the plateau on top.
func dimensionCurves(d *dimension.Summary, axis chart.Axis, y func(dimension.Point) float64) chart.Plot {
	var below, onTop []chart.Layer
	for _, s := range d.Sums {
		curve := s.Curve()
		line := chart.Line{X: report.List(curve, radius), Y: report.List(curve, y), Tone: style.Observed}
		if d.Plateau != nil && slices.Contains(d.Plateau.Lags, s.Lags) {
			line.Tone = style.Modelled
			onTop = append(onTop, line)
		} else {
			below = append(below, line)
		}
	}
	if p := d.Plateau; p != nil {
		onTop = append(onTop, chart.VerticalRule{X: p.From, Tone: style.Modelled}, chart.VerticalRule{X: p.To, Tone: style.Modelled, Label: "ε"})
	}
	return chart.Plot{X: chart.Axis{Log: true}, Y: axis, Layers: append(below, onTop...)}
}

func radius(p dimension.Point) float64     { return p.Radius }
func pairShare(p dimension.Point) float64  { return p.Sum }
func localSlope(p dimension.Point) float64 { return p.Slope }

func dimensionJSON(r *analysis.Result, d *dimension.Summary) report.Object {
	var estimate, plateau report.Object
	if p := d.Plateau; p != nil {
		renyi := func(q dimension.Renyi) report.Object {
			return report.Object{{"q", q.Order}, {"dimension", q.Dimension}}
		}
		estimate = report.IntervalJSON(p.Dimension)
		plateau = report.Object{{"from", p.From}, {"to", p.To}, {"lags", p.Lags}, {"regression", p.Regression},
			{"noise_dimension", p.Noise.Dimension}, {"noise_sd", p.Noise.SD}, {"noise_corrected", p.Corrected}, {"renyi", report.List(p.Renyi, renyi)}}
	}
	supported := func(s dimension.Supported) report.Object {
		return report.Object{{"rmse", s.RMSE}, {"dimension", s.Dimension}}
	}
	sum := func(s dimension.Sum) report.Object {
		each := func(value func(dimension.Point) float64) []report.Float {
			return report.Floats(report.List(s.Curve(), value))
		}
		return report.Object{{"lags", s.Lags}, {"slope", s.Slope}, {"radii", each(radius)}, {"sums", each(pairShare)}, {"local_slopes", each(localSlope)}}
	}
	return report.Object{
		{"group", report.Optional(r.Data.Series.Group)}, {"n", d.N}, {"dimension", estimate}, {"reason", d.Reason},
		{"level", r.Settings.Level}, {"plateau", plateau}, {"kaplan_yorke", d.KaplanYorke}, {"kaplan_yorke_is_lower_bound", d.AtLeast},
		{"supported", report.List(d.Supported, supported)}, {"delay", d.Delay}, {"theiler", d.Theiler}, {"rounding", d.Rounding},
		{"sums", report.List(d.Sums, sum)}, {"notes", r.Data.Series.Notes},
	}
}
