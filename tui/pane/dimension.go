package pane

import (
	"strings"

	"lyapscope/analysis"
	"lyapscope/internal/chart"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// Dimension states the dimension or the reason for none, and what else fits.
func Dimension(s Scene, d *analysis.Dimension, w, h int) Drawing {
	lines := append([]string{style.Strong.Render(report.DimensionHeadline(d))}, layout.Wrap(report.Sentence(d.Reason), w-2)...)
	for _, fact := range report.DimensionFacts(s.Result, d) {
		if more := fact.Lines(w - 2); len(lines)+len(more) <= h {
			lines = append(lines, more...)
		}
	}
	return Drawing{Body: layout.Block(w, h, " "+strings.Join(lines, "\n "))}
}

// DimensionSlopes draws the local slopes of the correlation sums.
func DimensionSlopes(_ Scene, d *analysis.Dimension, w, h int) Drawing {
	return dimensionChart(d, report.DimensionSlopePlot, "by distance, in SDs", w, h)
}

// DimensionSums draws the correlation sums.
func DimensionSums(_ Scene, d *analysis.Dimension, w, h int) Drawing {
	return dimensionChart(d, report.DimensionSumPlot, "by distance, in SDs", w, h)
}

// DimensionByEmbedding draws the slope against the number of coordinates.
func DimensionByEmbedding(_ Scene, d *analysis.Dimension, w, h int) Drawing {
	drawing := dimensionChart(d, report.DimensionEmbeddingPlot, "slope by coordinates", w, h)
	if len(d.Sums) > 0 {
		drawing.Legend = []string{entry(style.Observed, "●", "slope"), entry(style.Muted, "⠔", "white noise")}
	}
	return drawing
}

func dimensionChart(d *analysis.Dimension, plot func(*analysis.Dimension) chart.Plot, caption string, w, h int) Drawing {
	if len(d.Sums) == 0 {
		return Message("No pairs were counted.", w, h)
	}
	drawing := Drawing{Body: plot(d).Render(w, h), Caption: []string{caption},
		Legend: []string{entry(style.Observed, "⠤", "1 to "+report.Count(len(d.Sums), "lag"))}}
	if d.Plateau != nil {
		drawing.Legend = append(drawing.Legend, entry(style.Modelled, "│⠤│", "plateau"))
	}
	return drawing
}
