package report

import (
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/dimension"
	"lyapscope/internal/chart"
	"lyapscope/internal/style"
)

// DimensionSumPlot has the correlation sum of each embedding, on log axes.
func DimensionSumPlot(d *analysis.Dimension) chart.Plot {
	plot := dimensionCurves(d, func(p dimension.Point) float64 { return p.Sum })
	plot.Y.Log = true
	return plot
}

// DimensionSlopePlot has the local slopes of each embedding.
func DimensionSlopePlot(d *analysis.Dimension) chart.Plot {
	plot := dimensionCurves(d, func(p dimension.Point) float64 { return p.Slope })
	plot.Y.Include = []float64{0}
	return withDimension(plot, d)
}

// DimensionEmbeddingPlot has the slope of each embedding, beside that of white noise.
func DimensionEmbeddingPlot(d *analysis.Dimension) chart.Plot {
	points := chart.Points{Tone: style.Observed, Glyph: '●'}
	for _, s := range d.Sums {
		points.X, points.Y = append(points.X, float64(s.Coordinates)), append(points.Y, s.Slope)
	}
	return withDimension(chart.Plot{X: chart.Axis{Whole: true}, Y: chart.Axis{Include: []float64{0}},
		Layers: []chart.Layer{chart.Line{X: points.X, Y: points.X, Tone: style.Muted}, points}}, d)
}

func withDimension(plot chart.Plot, d *analysis.Dimension) chart.Plot {
	if p := d.Plateau; p != nil {
		plot.Layers = append(plot.Layers, chart.HorizontalRule{Y: p.Dimension.Estimate, Tone: style.Strong, Label: "ν"})
	}
	return plot
}

func dimensionCurves(d *analysis.Dimension, y func(dimension.Point) float64) chart.Plot {
	plot := chart.Plot{X: chart.Axis{Log: true}}
	var onTop []chart.Layer
	for _, s := range d.Sums {
		line := chart.Line{Tone: style.Observed}
		for _, p := range s.Curve() {
			line.X, line.Y = append(line.X, p.Radius), append(line.Y, y(p))
		}
		if d.Plateau != nil && slices.Contains(d.Plateau.Lags, s.Lags) {
			line.Tone = style.Modelled
			onTop = append(onTop, line)
		} else {
			plot.Layers = append(plot.Layers, line)
		}
	}
	if p := d.Plateau; p != nil {
		onTop = append(onTop, chart.VerticalRule{X: p.From, Tone: style.Modelled}, chart.VerticalRule{X: p.To, Tone: style.Modelled, Label: "ε"})
	}
	plot.Layers = append(plot.Layers, onTop...)
	return plot
}
