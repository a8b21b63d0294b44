package export

import (
	"fmt"
	"math"

	"lyapscope/analysis"
	"lyapscope/analysis/check/predictability"
	"lyapscope/analysis/lyapunov"
	"lyapscope/internal/chart"
	"lyapscope/internal/figure"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

func localCharts(r *analysis.Result) (charts []report.Chart) {
	if !r.HasLocal() {
		return nil
	}
	local := "local λ" + per(r.Data.Unit)
	for h, l := range r.Best.Local {
		if l.Count > 0 {
			charts = append(charts, horizonCharts(r, h, local)...)
		}
	}
	var histograms []figure.Panel
	for i, plot := range report.HorizonPlots(r, len(r.Best.Spread.Horizons)) {
		plot.Y, plot.Stacked = chart.Axis{Whole: true}, false
		histograms = append(histograms, report.Panel(report.Horizon(r.Data, r.Best.Spread.Horizons[i]), plot, local, "windows"))
	}
	if histograms != nil {
		charts = append(charts, report.Grid("horizons", "Local exponents by horizon", 3, histograms))
	}
	if s := r.Best.Spread; !math.IsNaN(s.Slope) {
		charts = append(charts, report.Single("spread", "Spread of local exponents by horizon: slope "+typeset(report.Number(s.Slope)), report.SpreadPlot(s),
			"horizon (× "+report.Duration(r.Data, 1)+")", "interquartile range"+per(r.Data.Unit), figure.DotKey(style.Observed, 0, "observed"), figure.LineKey(style.Muted, "slope −0.5, as theory expects at long horizons")))
	}
	return charts
}

// attractorMarks is as many marks as a figure has room for.
const attractorMarks = 400

// horizonCharts are those of the local exponents at the settings' h-th horizon.
func horizonCharts(r *analysis.Result, h int, local string) []report.Chart {
	p, l := r.Data, r.Best.Local[h]
	name := func(kind string) report.Part { return report.Part(fmt.Sprintf("%s-h%d", kind, l.Horizon)) }
	over := " over " + report.Horizon(p, l.Horizon)
	global, summary := report.Estimates(r, r.Best, h)
	overTime := report.LocalTimePlot(r, h)
	var band []figure.Key
	if _, ok := r.Band(h); ok {
		band = []figure.Key{figure.LineKey(style.Modelled, "estimate"), figure.BandKey(report.BandName(r.Settings) + ", pointwise")}
	}
	var states []figure.Panel
	for c, plot := range report.LocalStatePlots(r, h, l.TopFifth()) {
		x := report.StateValues(p)[c].Title()
		if c >= len(p.State) {
			x += " (" + p.Susceptibles.Unit + ")"
		}
		states = append(states, report.Panel("", plot, x, local))
	}
	plane := report.StatePlane(p)
	if p.Susceptibles != nil {
		plane.X.Name += " less mean (" + p.Susceptibles.Unit + ")"
	} else if len(p.State) == 1 {
		plane.X.Name = plane.Y.Name + ", " + plane.X.Name
	}
	charts := []report.Chart{
		report.Single(name("attractor"), "The attractor, marked by local exponent"+over, plane.Plot(l.TopFifth(), attractorMarks), plane.X.Title(), plane.Y.Title(),
			figure.DotKey(style.Observed, 0, "state"), figure.DotKey(style.Growing, '▲', topFifthKey.Label)),
		report.Single(name("local-histogram"), "Local exponents"+over+": "+report.Percent(summary.PositiveFraction)+" positive", report.LocalHistogramPlot(lyapunov.Sorted(l.Values), global), local, "windows",
			figure.Key{Label: "errors fade", Sample: chart.Histogram{Above: style.Observed}}, figure.Key{Label: "errors grow", Sample: chart.Histogram{Above: style.Growing}},
			figure.RuleKey(style.Strong, "global exponent")),
		report.Single(name("local-time"), "Local exponents"+over, overTime, overTime.X.Label, local, band...),
		report.Grid(name("local-state"), "Local exponents"+over+", by the state that they start from", 2, states, topFifthKey),
		report.Grid(name("series-marked"), "Where the series is least predictable"+over, 1, report.Stacked(p, "", func(c int) chart.Plot { return report.SeriesPlot(p, report.Coordinate(p, c), l.TopFifth()) }), topFifthKey),
		report.Single(name("amplification"), "Amplification of noise"+over, report.AmplificationPlot(p, l), overTime.X.Label, "forecast variance / noise variance"),
		report.Single(name("forecast-errors"), "Forecast errors against local exponents"+over, report.ForecastErrorPlot(l, predictability.ForecastErrors(r, h)), local, "error (standard deviations)", topFifthKey),
	}
	if phases := predictability.BySeason(r, h); phases != nil {
		plot := report.SeasonPlot(p, phases)
		charts = append(charts, report.Single(name("local-season"), "Local exponents"+over+", by season", plot, report.Phrases(", ", "start of the window", plot.X.Label), local,
			figure.DotKey(style.Modelled, 0, "median"), figure.RuleKey(style.Observed, "interquartile range")))
	}
	return charts
}
