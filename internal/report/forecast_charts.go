package report

import (
	"math"

	"lyapscope/analysis"
	"lyapscope/analysis/forecast"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/style"
)

// ForecastPlot draws the end of the first column, in its last replicate, and its forecast.
func ForecastPlot(f *analysis.Forecast) chart.Plot {
	series, origin := f.Series, f.Future[len(f.Future)-1].Origin
	_, axis := Times(&analysis.Prepared{Series: data.Series{Clock: series.Clock}})
	axis.Include = nil
	past := chart.Line{Tone: style.Observed}
	for t := max(series.Runs()[f.Replicate(origin)].Start, origin-max(30, 3*len(f.Scores))*f.Delay); t <= origin; t++ {
		past.X, past.Y = append(past.X, series.Clock.At(series.Tick(t))), append(past.Y, series.State[0].Values[t])
	}
	now, last := past.X[len(past.X)-1], past.Y[len(past.Y)-1]
	ahead := chart.Line{X: []float64{now}, Y: []float64{last}, Tone: style.Modelled}
	band := chart.Band{Lower: []float64{last}, Upper: []float64{last}, Tone: style.Muted}
	for _, p := range f.Future {
		if v := p.By[p.Method]; p.Origin == origin && p.Column == 0 {
			ahead.X, ahead.Y = append(ahead.X, series.Clock.At(p.Tick)), append(ahead.Y, v.Estimate)
			band.Lower, band.Upper = append(band.Lower, v.Lower), append(band.Upper, v.Upper)
		}
	}
	band.X = ahead.X
	return chart.Plot{X: axis, Layers: []chart.Layer{past, ahead, band, chart.VerticalRule{X: now, Tone: style.Muted}}}
}

// SkillMark is how a method is drawn on SkillPlot.
type SkillMark struct {
	Method forecast.Method
	Glyph  rune
	Tone   style.Tone
}

// SkillMarks lists the methods that SkillPlot draws, the last on top. The mean is its line at 0.
func SkillMarks() []SkillMark {
	return []SkillMark{
		{forecast.LastValue, 'v', style.Muted}, {forecast.Linear, 'a', style.Plain}, {forecast.Simplex, 's', style.Observed},
		{forecast.LocalLinear, 'l', style.Settled}, {forecast.Net, 'n', style.Modelled},
	}
}

// SkillPlot draws skill against horizon, leaving out what is far worse than the mean.
func SkillPlot(f *analysis.Forecast) chart.Plot {
	const lowest = -0.5
	var lines, marks []chart.Layer
	for _, mark := range SkillMarks() {
		line := chart.Line{Tone: mark.Tone}
		for _, s := range f.Scores {
			y := s.Skill[mark.Method]
			if y < lowest {
				y = math.NaN()
			}
			line.X, line.Y = append(line.X, float64(s.Horizon)), append(line.Y, y)
		}
		lines, marks = append(lines, line), append(marks, chart.Points{X: line.X, Y: line.Y, Tone: mark.Tone, Glyph: mark.Glyph})
	}
	return chart.Plot{X: chart.Axis{Label: "steps", Whole: true}, Y: chart.Axis{Include: []float64{0, 1}},
		Layers: append(append(lines, marks...), chart.HorizontalRule{Y: 0, Tone: style.Muted})}
}

// NeighboursPlot draws Casdagli's curve, with the linear model's error for comparison.
func NeighboursPlot(f *analysis.Forecast) chart.Plot {
	curve := chart.Line{Tone: style.Modelled}
	for _, c := range f.Plan.Curve {
		curve.X, curve.Y = append(curve.X, float64(c.Neighbours)), append(curve.Y, c.Error)
	}
	return chart.Plot{X: chart.Axis{Label: "neighbours", Log: true}, Y: chart.Axis{Include: []float64{0}}, Layers: []chart.Layer{
		curve, chart.Points{X: curve.X, Y: curve.Y, Tone: style.Modelled, Glyph: '•'},
		chart.HorizontalRule{Y: f.Plan.Choices[forecast.Linear].Error, Tone: style.Muted, Label: "linear"},
	}}
}
