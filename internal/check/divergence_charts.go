package check

import (
	"math"

	"lyapscope/analysis/check/divergence"
	"lyapscope/internal/chart"
	"lyapscope/internal/figure"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// divergenceCharts draw the fitted curve, with the slope of the fit's exponent unless that is NaN, and the two plain curves.
func divergenceCharts(d *divergence.Result, exponent float64) []report.Chart {
	const distance = "mean ln distance (SDs)"
	perRow, s := d.Data.StepTime, d.Stretch
	times := make([]float64, len(d.Closest))
	for h := range times {
		times[h] = float64(h) * perRow
	}
	axis, later := chart.Axis{Label: report.Plural(d.Data.Unit), Whole: perRow == 1}, "time since the neighbours were found ("+report.Plural(d.Data.Unit)+")"
	shown, y, name := len(times), d.Closest, "neighbours"
	intercept, slope := s.Line(d.Fitted)
	if !math.IsNaN(slope) {
		if shown, y = min(shown, max(3*s.To, 12)), d.Fitted; d.Noise > 0 {
			name += ", less noise"
		}
	}
	lower, upper := d.SurrogateRange()
	layers := []chart.Layer{chart.Line{X: times[:shown], Y: y[:shown], Tone: style.Observed}}
	keys := []figure.Key{figure.LineKey(style.Observed, name), figure.BandKey("linear surrogates")}
	legend := []string{report.Entry(style.Observed, "⠤", "data"), report.BandEntry("noise")}
	line := func(slope, below float64, tone style.Tone, short, long string) {
		// A line runs along the stretch, but no further up or down than twice the curve does.
		from, start := float64(s.From), intercept+float64(s.From)*s.Slope(d.Fitted)-below
		steps := float64(s.To-s.From) * min(1, 2*math.Abs(s.Slope(d.Fitted)/slope))
		layers = append(layers, chart.Line{X: []float64{from * perRow, (from + steps) * perRow}, Y: []float64{start, start + steps*slope}, Tone: tone})
		keys, legend = append(keys, figure.LineKey(tone, long)), append(legend, report.Entry(tone, "⠔", short))
	}
	if !math.IsNaN(slope+exponent) && !math.IsInf(exponent, 0) {
		// It starts lower, so as not to hide the curve.
		line(exponent*perRow, 0.4, style.Modelled, "the fit's λ", "slope of the fit's λ")
	}
	if d.Reason == "" {
		line(slope, 0, style.Strong, "line", "fitted line")
	}
	layers = append(layers, chart.Band{X: times[:shown], Lower: lower[:shown], Upper: upper[:shown]})
	plain := chart.Plot{X: axis, Layers: []chart.Layer{
		chart.Line{X: times, Y: d.Kantz, Tone: style.Settled}, chart.Line{X: times, Y: d.Rosenstein, Tone: style.Observed}}}
	caption := []string{"ln distance"}
	return []report.Chart{
		report.Single("divergence", "Divergence of nearby states", chart.Plot{X: axis, Layers: layers}, later, distance, keys...).Framed(caption, legend...),
		report.Single("divergence-plain", "Rosenstein's and Kantz's curves", plain, later, distance,
			figure.LineKey(style.Observed, "Rosenstein (lower)"), figure.LineKey(style.Settled, "Kantz (upper)")).
			Framed(caption, report.Entry(style.Observed, "⠤", "Rosenstein"), report.Entry(style.Settled, "⠒", "Kantz")),
	}
}
