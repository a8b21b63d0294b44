package pane

import (
	"fmt"
	"math"

	"lyapscope/analysis/check/predictability"
	"lyapscope/analysis/lyapunov"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// OverTime draws the local exponents over time, in their band.
var OverTime = needsLocal(func(s Scene, w, h int) Drawing {
	plot, every := s.windowed(report.LocalTimePlot(s.Result, s.Horizon)).Averaged(w)
	plot.Y.Tight = true
	d := s.ofLocal(s.marked(plot, byRow(s.local().Values)).Render(w, h))
	if _, ok := s.Result.Band(s.Horizon); ok {
		d.Legend = []string{report.BandEntry(report.BandName(s.Result.Settings))}
	}
	d.Legend = append(d.Legend, averaged(every)...)
	return d
})

// averaged tells of a plot that shows means.
func averaged(every int) []string {
	if every == 1 {
		return nil
	}
	return []string{style.Muted.Render(fmt.Sprintf("means of %d", every))}
}

func (s Scene) ofLocal(body string) Drawing {
	return s.qualified(Drawing{Body: body, Caption: []string{"over " + s.horizon(), "per " + s.Result.Data.Unit}})
}

// qualified marks the local exponents of a model that has lost to an explanation.
func (s Scene) qualified(d Drawing) Drawing {
	if s.Fit == s.Result.Best && report.Behind(s.Result) != "" {
		d.Legend = append([]string{style.Doubtful.Render("if nets are right")}, d.Legend...)
	}
	return d
}

// omitting tells of the plots that had no room, if any.
func (d Drawing) omitting(plots int) Drawing {
	if plots > 0 {
		d.Legend = []string{style.Muted.Render(fmt.Sprintf("%d more: zoom", plots))}
	}
	return d
}

// ByState draws the local exponents against the state that they start from.
var ByState = needsLocal(func(s Scene, w, h int) Drawing {
	plots := report.LocalStatePlots(s.Result, s.Horizon, s.leastPredictable())
	for i, x := range report.StateValues(s.Result.Data) {
		plots[i] = s.pointed(plots[i], x.Values[s.Timeline.Row], s.local().Values[s.Timeline.Row])
	}
	across := min(len(plots), max(1, w/18))
	shown := min(len(plots), across*max(1, h/9))
	return s.ofLocal(report.PlotGrid(plots[:shown], across, w, h)).omitting(len(plots) - shown)
})

// BySeason draws the local exponents by the part of the season that they start in.
var BySeason = needsLocal(func(s Scene, w, h int) Drawing {
	phases := predictability.BySeason(s.Result, s.Horizon)
	if phases == nil {
		return Message("This needs two full seasons. If the series has a season, press s to give its period.", w, h)
	}
	d := s.ofLocal(report.SeasonPlot(s.Result.Data, phases).Render(w, h))
	d.Legend = []string{entry(style.Modelled, "●", "median"), entry(style.Observed, "⡇", "quartiles")}
	return d
})

// ByHorizon stacks histograms of the local exponents at horizons 1, 2, 4, …
var ByHorizon = needsLocal(func(s Scene, w, h int) Drawing {
	plots := report.HorizonPlots(s.Result, max(1, (h-2)/2))
	if len(plots) == 0 {
		return Message("Too few local exponents for a histogram.", w, h)
	}
	d := Drawing{Body: layout.Block(w, h, report.StackEvenly(plots, w, h)), Caption: []string{"over m × " + report.Duration(s.Result.Data, 1), "per " + s.Result.Data.Unit}}
	return d.omitting(len(s.Fit.Spread.Horizons) - len(plots))
})

// Spread draws the interquartile range of the local exponents against horizon.
var Spread = needsLocal(func(s Scene, w, h int) Drawing {
	return Drawing{Body: spread(s.Fit.Spread, w, h), Caption: []string{"log axes", "× " + report.Duration(s.Result.Data, 1)}}
})

// ForecastErrors answers whether large local exponents precede large forecast errors.
var ForecastErrors = needsLocal(func(s Scene, w, h int) Drawing {
	e := predictability.ForecastErrors(s.Result, s.Horizon)
	lines := layout.Hang("", 1, report.ForecastAnswer(e), style.Strong, w)
	d := Drawing{Caption: []string{"over " + s.horizon(), "in SDs of the series"},
		Body: layout.Block(w, h, append(lines, report.ForecastErrorPlot(s.local(), e).Render(w, max(0, h-len(lines))))...)}
	if !math.IsNaN(e.Correlation.Estimate) {
		name := layout.FirstFit(w-28, "rank correlation", "rank r")
		d.Legend = []string{named(name, report.Interval(e.Correlation))}
	}
	return d
})

// Susceptibles draws the reconstructed susceptibles and, given room, the reporting rate.
func Susceptibles(s Scene, w, h int) Drawing {
	found := s.Result.Data.Susceptibles
	if found == nil {
		return Message("The susceptibles could not be reconstructed.", w, h)
	}
	plots := report.SusceptiblePlots(s.Result.Data)
	plots[0] = s.inTime(plots[0], byRow(found.Level))
	plots[1] = s.inTime(plots[1], func(row int) float64 { return 100 * found.ReportingRate[row] })
	if h < 12 {
		plots = plots[:1]
		plots[0].Stacked, plots[0].Y.Label = false, ""
	}
	return Drawing{Body: layout.Block(w, h, report.StackEvenly(plots, w, h)), Caption: []string{"reconstructed"},
		Legend: []string{style.Muted.Render(found.Unit), report.Significant(100*found.MeanReportingRate()) + style.Muted.Render("% reported")}}
}

// Local draws the histogram of local exponents at the horizon. Given room, it
// adds how their spread shrinks with the horizon, and how noise is amplified.
var Local = needsLocal(func(s Scene, w, h int) Drawing {
	l := s.local()
	global, summary := report.Estimates(s.Result, s.Fit, s.Horizon)
	d := Drawing{
		Caption: []string{"over " + s.horizon(), data.Count(l.Count, "window"), "per " + s.Result.Data.Unit},
		Legend:  []string{style.Growing.Render(report.Percent(summary.PositiveFraction)) + " positive", entry(style.Strong, "λ", "global exponent")},
	}
	quantiles := " " + layout.FirstFit(w-1,
		named("10th percentile", report.Number(summary.Q10))+"   "+named("90th percentile", report.Number(summary.Q90)),
		named("q10", report.Number(summary.Q10))+"  "+named("q90", report.Number(summary.Q90)),
		named("80%", report.Number(summary.Q10)+" to "+report.Number(summary.Q90)), named("q90", report.Number(summary.Q90)))
	histogram := report.LocalHistogramPlot(s.Ranking.of(l).sorted, global)
	if s.Timeline.Pointing {
		histogram.Layers = append(histogram.Layers, chart.VerticalRule{X: l.Values[s.Timeline.Row], Tone: style.Strong, Label: string(cursorGlyph)})
	}
	if d = s.qualified(d); w < narrow { // The frame has no room for it.
		histogram.Y.Label, d.Caption = d.Caption[0], nil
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
	plot.Y.Label = layout.FirstFit(w-1, "Interquartile range by horizon  "+slope, "IQR by horizon  "+slope, slope)
	return plot.Render(w, h)
}

// amplification plots over time the factor by which noise in a forecast grows (eq. 2.3).
func (s Scene) amplification(w, h int) string {
	values := s.local().Amplification
	median := named("median", "×"+report.Significant(lyapunov.Summarise(values).Median))
	plot := s.inTime(report.AmplificationPlot(s.Result.Data, s.local()), byRow(values))
	plot.Y.Label = layout.FirstFit(w-1, "Noise amplification, in variance  "+median, "Noise amplification  "+median, "Amplification  "+median, median)
	return plot.Render(w, h)
}

// needsLocal draws a pane if there are local exponents, or else says why there are none.
func needsLocal(draw Func) Func {
	return needsFit(func(s Scene, w, h int) Drawing {
		switch {
		case s.Fit.Lags == 0:
			return Message("The mean forgets any perturbation at once, so it has no local exponents.", w, h)
		case !s.HasLocal():
			return Message(report.Outweighed(s.Result)+" Open a net in Models to see its own.", w, h)
		case s.local().Count == 0:
			return Message(fmt.Sprintf("No stretch of the series is %s long. Press - for a shorter horizon.", s.horizon()), w, h)
		}
		return draw(s, w, h)
	})
}
