package export

import (
	"fmt"
	"strings"

	"lyapscope/analysis/check/compare"
	"lyapscope/internal/figure"
	"lyapscope/internal/report"
)

// CompareCharts returns the charts of a comparison at each horizon.
func CompareCharts(horizons ...*compare.Comparison) (charts []report.Chart) {
	for _, c := range horizons {
		first := c.Series[0]
		name := func(kind string) report.Part { return report.Part(fmt.Sprintf("compare-%s-h%d", kind, first.Horizon)) }
		over := " " + report.Horizons(c)
		var forests, histograms, series, states []figure.Panel
		var names []figure.Key
		for _, q := range compare.Quantities {
			x := report.QuantityName(q) + per(first.Unit)
			if q == compare.PositiveFraction {
				x = "share of local λ above 0"
			}
			forests = append(forests, report.Panel("", forest(report.ForestPlot(c, q)), x, ""))
		}
		counts, times, levels := report.HistogramPlots(c), report.SeriesPlots(c), report.StatePlots(c)
		for i, s := range c.Series {
			p, title, local := s.Result.Data, report.SeriesName(s), "local λ"+per(s.Unit)
			level := report.Coordinate(p, 0).Title()
			names = append(names, figure.Key{Label: title})
			// A narrow panel has room for only the start of the name, which its key completes.
			short, _, _ := strings.Cut(title, " · ")
			histograms = append(histograms, report.Panel(short, counts[i], local, "windows"))
			series = append(series, report.Panel(title, times[i], times[i].X.Label, level))
			states = append(states, report.Panel(short, levels[i], level, local))
		}
		charts = append(charts,
			report.Grid(name("intervals"), "Exponents and their intervals; local ones"+over, 2, forests, names...),
			report.Grid(name("histograms"), "Local exponents"+over, 2, histograms, names...),
			report.Grid(name("series"), "The series, with local exponents"+over, 1, series, topFifthKey),
			report.Grid(name("states"), "Local exponents"+over+", by the level that they start from", 2, states, names...))
		for i, p := range c.Pairs {
			if p.Bins != nil {
				charts = append(charts, report.Single(name(fmt.Sprint("difference", i+1)), "Difference in local exponents: "+report.SeriesName(p.A)+" less "+report.SeriesName(p.B),
					forest(report.StateDifferencePlot(p)), "difference in mean local λ"+per(p.A.Unit), "percentile of the level"))
			}
		}
	}
	return charts
}
