package export

import (
	"fmt"
	"math"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/lyapunov"
	"lyapscope/internal/chart"
	"lyapscope/internal/figure"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

func localCharts(r *analysis.Result) (charts []Chart) {
	if r.Best.Lags == 0 {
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
		histograms = append(histograms, panel(report.Count(r.Best.Spread.Horizons[i], "step"), plot, local, "windows"))
	}
	if histograms != nil {
		charts = append(charts, grid("horizons", "Local exponents by horizon", 3, histograms))
	}
	if s := r.Best.Spread; !math.IsNaN(s.Slope) {
		charts = append(charts, single("spread", "Spread of local exponents by horizon: slope "+typeset(report.Number(s.Slope)), report.SpreadPlot(s),
			"horizon (steps)", "interquartile range"+per(r.Data.Unit), dotKey(style.Observed, 0, "observed"), lineKey(style.Muted, "slope −0.5, as theory expects at long horizons")))
	}
	return charts
}

// attractorMarks is as many marks as a figure has room for.
const attractorMarks = 400

// horizonCharts are those of the local exponents at the settings' h-th horizon.
func horizonCharts(r *analysis.Result, h int, local string) []Chart {
	p, l := r.Data, r.Best.Local[h]
	name := func(kind string) string { return fmt.Sprintf("%s-h%d", kind, l.Horizon) }
	over := " over " + report.Count(l.Horizon, "step")
	overTime := report.LocalTimePlot(r, h)
	var band []figure.Key
	if _, ok := r.Band(h); ok {
		band = []figure.Key{lineKey(style.Modelled, "estimate"), bandKey(report.BandName(r.Settings) + ", pointwise")}
	}
	var states []figure.Panel
	for c, plot := range report.LocalStatePlots(r, h, l.TopFifth()) {
		x := strings.TrimPrefix(plot.Y.Label, "by ")
		if c >= len(p.State) {
			x += " (" + p.Susceptibles.Unit + ")"
		}
		states = append(states, panel("", plot, x, local))
	}
	plane := report.StatePlane(p)
	if p.Susceptibles != nil {
		plane.XName += " less mean (" + p.Susceptibles.Unit + ")"
	} else if len(p.State) == 1 {
		plane.XName = plane.YName + ", " + plane.XName
	}
	charts := []Chart{
		single(name("attractor"), "The attractor, marked by local exponent"+over, plane.Plot(l.TopFifth(), attractorMarks), plane.XName, plane.YName,
			dotKey(style.Observed, 0, "state"), dotKey(style.Growing, '▲', topFifthKey.Label)),
		single(name("local-histogram"), "Local exponents"+over+": "+report.Percent(l.PositiveFraction)+" positive", report.LocalHistogramPlot(lyapunov.Sorted(l.Values), r.Best.Exponent), local, "windows",
			figure.Key{Label: "errors fade", Sample: chart.Histogram{Above: style.Observed}}, figure.Key{Label: "errors grow", Sample: chart.Histogram{Above: style.Growing}},
			figure.Key{Label: "global exponent", Sample: chart.VerticalRule{Tone: style.Strong}}),
		single(name("local-time"), "Local exponents"+over, overTime, overTime.X.Label, local, band...),
		grid(name("local-state"), "Local exponents"+over+", by the state that they start from", 2, states, topFifthKey),
		grid(name("series-marked"), "Where the series is least predictable"+over, 1, stacked(p, "", func(c int) chart.Plot { return report.MarkedSeriesPlot(r, h, c) }), topFifthKey),
		single(name("amplification"), "Amplification of noise"+over, report.AmplificationPlot(p, l), overTime.X.Label, "forecast variance / noise variance"),
		single(name("forecast-errors"), "Forecast errors against local exponents"+over, report.ForecastErrorPlot(l, r.ForecastErrors(h)), local, "error (standard deviations)", topFifthKey),
	}
	if phases := r.BySeason(h); phases != nil {
		charts = append(charts, single(name("local-season"), "Local exponents"+over+", by season", report.SeasonPlot(phases), "start of the window", local,
			dotKey(style.Modelled, 0, "median"), figure.Key{Label: "interquartile range", Sample: chart.VerticalRule{Tone: style.Observed}}))
	}
	return charts
}
