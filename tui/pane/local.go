package pane

import (
	"fmt"
	"math"

	"lyapscope/analysis/lyapunov"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// Local draws the histogram of local exponents at the horizon. Given room, it
// adds how their spread shrinks with the horizon, and how noise is amplified.
var Local = needsLocal(func(s Scene, w, h int) Drawing {
	l := s.local()
	d := Drawing{
		Caption: []string{"over " + steps(l.Horizon), data.Count(l.Count, "window"), "per " + s.Result.Data.Unit},
		Legend:  []string{style.Growing.Render(report.Percent(l.PositiveFraction)) + " positive", entry(style.Strong, "λ", "global exponent")},
	}
	quantiles := " " + layout.FirstFit(w-1,
		named("10th percentile", report.Number(l.Q10))+"   "+named("median", report.Number(l.Median))+"   "+named("90th percentile", report.Number(l.Q90)),
		named("q10", report.Number(l.Q10))+"  "+named("median", report.Number(l.Median))+"  "+named("q90", report.Number(l.Q90)),
		named("q10", report.Number(l.Q10))+"  "+named("q90", report.Number(l.Q90)))
	histogram := report.LocalHistogramPlot(s.Ranking.of(l).sorted, s.Fit.Exponent)
	if s.Timeline.Pointing {
		histogram.Layers = append(histogram.Layers, chart.VerticalRule{X: l.Values[s.Timeline.Row], Tone: style.Strong, Label: string(cursorGlyph)})
	}
	if h < 18 || w < 60 {
		d.Body = layout.Block(w, h, histogram.Render(w, h-1), quantiles)
		return d
	}
	lower := max(8, h*2/5)
	d.Body = layout.Block(w, h, histogram.Render(w, h-lower-2), quantiles, "",
		layout.Beside(spread(s.Fit.Spread, w/2-1, lower), "  ", s.amplification(w-w/2-1, lower)))
	return d
})

// spread plots the interquartile range against horizon, beside the slope of −½
// that Theorem 3.1 expects at long horizons.
func spread(s lyapunov.Spread, w, h int) string {
	if math.IsNaN(s.Slope) {
		return Message("Too few or too even to show their spread by horizon.", w, h).Body
	}
	slope := named("slope", report.Number(s.Slope)) + "  " + entry(style.Muted, "⠤", "-0.5")
	plot := report.SpreadPlot(s)
	plot.Y.Label = layout.FirstFit(w-1, "Interquartile range by horizon  "+slope, "IQR by horizon  "+slope)
	return plot.Render(w, h)
}

// amplification plots over time the factor by which noise in a forecast grows (eq. 2.3).
func (s Scene) amplification(w, h int) string {
	values := s.local().Amplification
	median := named("median", "×"+report.Significant(lyapunov.Summarise(values).Median))
	plot := s.inTime(report.AmplificationPlot(s.Result.Data, s.local()), byRow(values))
	plot.Y.Label = layout.FirstFit(w-1, "Noise amplification, in variance  "+median, "Noise amplification  "+median)
	return plot.Render(w, h)
}

// needsLocal draws a pane if there are local exponents, or else says why there are none.
func needsLocal(draw Func) Func {
	return needsFit(func(s Scene, w, h int) Drawing {
		switch {
		case s.Fit.Lags == 0:
			return Message("The mean forgets any perturbation at once, so it has no local exponents.", w, h)
		case s.local().Count == 0:
			return Message(fmt.Sprintf("No stretch of the series is %s long. Press - for a shorter horizon.", steps(s.local().Horizon)), w, h)
		}
		return draw(s, w, h)
	})
}
