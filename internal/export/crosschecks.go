package export

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/compare"
	"lyapscope/analysis/coverage"
	"lyapscope/analysis/forecast"
	"lyapscope/internal/chart"
	"lyapscope/internal/figure"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// DimensionCharts returns the charts of a dimension; none if no pairs were counted.
func DimensionCharts(d *analysis.Dimension) []Chart {
	if len(d.Sums) == 0 {
		return nil
	}
	const distance = "distance ε (standard deviations)"
	keys := []figure.Key{lineKey(style.Observed, "a curve for each of 1 to "+report.Count(len(d.Sums), "lag"))}
	if d.Plateau != nil {
		keys = append(keys, lineKey(style.Modelled, "curves and bounds of the plateau"))
	}
	return []Chart{
		single("dimension-sums", "Correlation sums", report.DimensionSumPlot(d), distance, "share of pairs closer than ε", keys...),
		single("dimension-slopes", "Local slopes of the correlation sums", report.DimensionSlopePlot(d), distance, "slope on log axes", keys...),
		single("dimension-embedding", "Slope by embedding", report.DimensionEmbeddingPlot(d), "coordinates", "slope on log axes",
			dotKey(style.Observed, 0, "data"), lineKey(style.Muted, "white noise")),
	}
}

// ForecastCharts returns the charts of a forecast; none if it could not be made.
func ForecastCharts(f *analysis.Forecast) []Chart {
	if f.Plan == nil {
		return nil
	}
	plot := report.ForecastPlot(f)
	charts := []Chart{single("forecast", "Forecast: "+report.MethodName(f.Future[len(f.Future)-1].Method), plot, plot.X.Label, f.Series.State[0].Name,
		lineKey(style.Observed, "data"), lineKey(style.Modelled, "forecast"), bandKey(percent(f.Level)+" interval"))}
	if n := f.Scores[0].Count; n >= forecast.FewestScored {
		var keys []figure.Key
		for _, mark := range slices.Backward(report.SkillMarks()) {
			keys = append(keys, dotKey(mark.Tone, mark.Glyph, report.MethodName(mark.Method)))
		}
		charts = append(charts, single("forecast-skill", "Forecast skill on "+report.Count(n, "held-out value")+" (below −0.5 not shown)",
			report.SkillPlot(f), "horizon (steps)", "skill over the mean", keys...))
	}
	if len(f.Plan.Curve) > 0 {
		charts = append(charts, single("forecast-neighbours", "Error of local linear forecasts", report.NeighboursPlot(f), "neighbours", "error (standard deviations)"))
	}
	return charts
}

// SurrogateCharts returns the charts of a surrogate test of r; none if it could not be made.
func SurrogateCharts(r *analysis.Result, t *analysis.SurrogateTest) []Chart {
	if math.IsNaN(t.P) {
		return nil
	}
	c := t.Columns[t.Telling]
	series, returns := report.SurrogateSeriesPlots(r.Data, t), report.SurrogateReturnPlots(t)
	name := report.ScaledName(r.Data, c.Column)
	var overTime, next []figure.Panel
	for i, title := range []string{"Data", "One surrogate"} {
		overTime = append(overTime, panel(title, series[i], series[i].X.Label, name))
		next = append(next, panel(title, returns[i], name, "next "+name))
	}
	return []Chart{
		single("surrogate-scores", fmt.Sprintf("Nonlinearity of %s against %s", name, report.Count(len(c.Scores), "surrogate")),
			report.SurrogateScoresPlot(t), "score (standard deviations)", "surrogates"),
		grid("surrogate-series", "The series and coloured noise", 1, overTime),
		grid("surrogate-returns", "Each value against the one before", 2, next),
	}
}

// ShadowCharts returns the charts of the orbits that shadow r; none if there are none.
func ShadowCharts(r *analysis.Result, s *analysis.Shadowing) []Chart {
	if len(s.Pieces) == 0 {
		return nil
	}
	var breaks []figure.Key
	if len(s.Breaks) > 0 {
		breaks = []figure.Key{{Label: "break in the orbit", Sample: chart.VerticalRule{Tone: style.Growing}}}
	}
	distance := report.ShadowDistance(r.Data, s)
	return []Chart{
		grid("shadow-orbit", "Noise-free orbits that follow the data", 1, stacked(r.Data, "", func(c int) chart.Plot { return report.ShadowOrbit(r.Data, s, c) }),
			append([]figure.Key{dotKey(style.Observed, 0, "data"), lineKey(style.Modelled, "orbit")}, breaks...)...),
		single("shadow-distance", "Distance from the orbits", distance, distance.X.Label, "(data − orbit) / noise", append(breaks, dashKey("limit"))...),
	}
}

// CompareCharts returns the charts of a comparison at each horizon.
func CompareCharts(horizons ...*compare.Comparison) (charts []Chart) {
	for _, c := range horizons {
		first := c.Series[0]
		name := func(kind string) string { return fmt.Sprintf("compare-%s-h%d", kind, first.Horizon) }
		over := " " + report.Horizons(c)
		var forests, histograms, series, states []figure.Panel
		var names []figure.Key
		for _, q := range compare.Quantities {
			x := report.QuantityName(q) + per(first.Unit)
			if q == compare.PositiveFraction {
				x = "share of local λ above 0"
			}
			forests = append(forests, panel("", forest(report.ForestPlot(c, q)), x, ""))
		}
		counts, times, levels := report.HistogramPlots(c), report.SeriesPlots(c), report.StatePlots(c)
		for i, s := range c.Series {
			p, title, local := s.Result.Data, report.SeriesName(s), "local λ"+per(s.Unit)
			level := report.ScaledName(p, p.Series.State[0])
			names = append(names, figure.Key{Label: title})
			// A narrow panel has room for only the start of the name, which its key completes.
			short, _, _ := strings.Cut(title, " · ")
			histograms = append(histograms, panel(short, counts[i], local, "windows"))
			series = append(series, panel(title, times[i], times[i].X.Label, level))
			states = append(states, panel(short, levels[i], level, local))
		}
		charts = append(charts,
			grid(name("intervals"), "Exponents and their intervals; local ones"+over, 2, forests, names...),
			grid(name("histograms"), "Local exponents"+over, 2, histograms, names...),
			grid(name("series"), "The series, with local exponents"+over, 1, series, topFifthKey),
			grid(name("states"), "Local exponents"+over+", by the level that they start from", 2, states, names...))
		for i, p := range c.Pairs {
			if p.Bins != nil {
				charts = append(charts, single(name(fmt.Sprint("difference", i+1)), "Difference in local exponents: "+report.SeriesName(p.A)+" less "+report.SeriesName(p.B),
					forest(report.StateDifferencePlot(p)), "difference in mean local λ"+per(p.A.Unit), "percentile of the level"))
			}
		}
	}
	return charts
}

// CoverageCharts returns Figure 2 of Bailey, Ellner & Nychka for a study; nothing if it has no intervals.
func CoverageCharts(o *coverage.Outcome) []Chart {
	titles, plots := report.CoveragePlots(o)
	if plots == nil {
		return nil
	}
	panels := make([]figure.Panel, len(plots))
	for i, plot := range plots {
		for j, layer := range plot.Layers {
			// In print, the dotted lines of the mean would pass for runs.
			if dots, ok := layer.(chart.Points); ok && dots.Tone == style.Modelled {
				plot.Layers[j] = chart.HorizontalRule{Y: dots.Y[0], Tone: style.Muted}
				if dots.X[0] == dots.X[1] {
					plot.Layers[j] = chart.VerticalRule{X: dots.X[0], Tone: style.Muted}
				}
			}
		}
		panels[i] = figure.Panel{Title: titles[i], Plot: plot}
	}
	return []Chart{grid("coverage", "Lower and upper limits of each run's interval", 2, panels, dotKey(style.Observed, 0, "covers"),
		dotKey(style.Growing, 'x', "misses"), lineKey(style.Plain, "truth"), dashKey("mean estimate"))}
}
