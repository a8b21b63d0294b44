package report

import (
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/check/compare"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/style"
)

// QuantityName names a compared quantity.
func QuantityName(q compare.Quantity) string {
	return [...]string{"global λ", "local q10", "local q90", "positive"}[q]
}

// ForestPlot has a row for each series. One whose unit is not the first's is
// left blank, as it cannot share the axis.
func ForestPlot(c *compare.Comparison, q compare.Quantity) chart.Plot {
	return forest(QuantityName(q), c.Series, func(s *compare.Series) (string, interval.Interval) {
		if q != compare.PositiveFraction && s.Unit != c.Series[0].Unit {
			return s.Letter, interval.Point(math.NaN())
		}
		return s.Letter, s.Intervals[q]
	})
}

// StateDifferencePlot has a row for each fifth of the state, the highest on top.
func StateDifferencePlot(p compare.Pair) chart.Plot {
	bins := slices.Clone(p.Bins)
	slices.Reverse(bins)
	return forest(pairName(p)+": mean local exponent per "+p.A.Unit+", by level", bins, func(b compare.Bin) (string, interval.Interval) {
		return shares(b.From, b.To), b.Difference
	})
}

// forest has a labelled interval for each row, all in one colour.
func forest[T any](title string, rows []T, describe func(T) (label string, _ interval.Interval)) chart.Plot {
	plot := chart.Plot{Y: chart.Axis{Label: title}, Layers: []chart.Layer{chart.VerticalRule{Tone: style.Muted}}}
	for i, row := range rows {
		label, v := describe(row)
		y := float64(len(rows) - i)
		plot.Y.Ticks = append(plot.Y.Ticks, chart.Tick{Value: y, Label: label})
		plot.Layers = append(plot.Layers, chart.Whisker{Y: y, Estimate: v.Estimate, Lower: v.Lower, Upper: v.Upper, Tone: style.Observed})
	}
	return plot
}

// HistogramPlots has each series' local exponents, on one axis where units allow.
func HistogramPlots(c *compare.Comparison) []chart.Plot {
	return eachSeries(c, func(s *compare.Series) chart.Plot {
		return chart.Plot{X: chart.Axis{Include: localSpan(c, s)}, Y: chart.Axis{Whole: true}, Layers: []chart.Layer{
			chart.Histogram{Values: lyapunov.Sorted(s.Local), Below: style.Observed, Above: style.Growing},
			chart.VerticalRule{Tone: style.Muted},
		}}
	})
}

// SeriesPlots has each series over time, with its least predictable fifth marked.
func SeriesPlots(c *compare.Comparison) []chart.Plot {
	return eachSeries(c, func(s *compare.Series) chart.Plot {
		local := analysis.Local{Values: s.Local, Summary: lyapunov.Summarise(s.Local)}
		plot := SeriesPlot(s.Result.Data, Coordinate(s.Result.Data, 0), local.TopFifth())
		plot.Y.Include = levelSpan(c, s)
		return plot
	})
}

// StatePlots has each series' local exponents against the level that they start from.
func StatePlots(c *compare.Comparison) []chart.Plot {
	return eachSeries(c, func(s *compare.Series) chart.Plot {
		level := Coordinate(s.Result.Data, 0)
		return chart.Plot{X: chart.Axis{Include: levelSpan(c, s), Scale: level.Scale}, Y: chart.Axis{Include: localSpan(c, s)}, Layers: []chart.Layer{
			chart.Points{X: level.Values[:len(s.Local)], Y: s.Local, Tone: style.Observed}, chart.HorizontalRule{Tone: style.Muted},
		}}
	})
}

func eachSeries(c *compare.Comparison, plot func(*compare.Series) chart.Plot) []chart.Plot {
	plots := make([]chart.Plot, len(c.Series))
	for i, s := range c.Series {
		plots[i] = plot(s)
		plots[i].Y.Label = SeriesName(s)
		if s.Unit != c.Series[0].Unit && s.Local != nil {
			plots[i].Y.Label = s.Letter + " (per " + s.Unit + ") " + data.Printable(s.Label)
		}
	}
	return plots
}

// localSpan covers the local exponents of every series in the unit of s.
func localSpan(c *compare.Comparison, s *compare.Series) (span []float64) {
	for _, other := range c.Series {
		if other.Unit == s.Unit {
			span = append(span, ends(other.Local)...)
		}
	}
	return span
}

// levelSpan covers every series that has the variable and the scale of s.
func levelSpan(c *compare.Comparison, s *compare.Series) (span []float64) {
	p := s.Result.Data
	for _, other := range c.Series {
		if o := other.Result.Data; o.Transform == p.Transform && o.Series.State[0].Name == p.Series.State[0].Name {
			span = append(span, ends(Coordinate(other.Result.Data, 0).Values)...)
		}
	}
	return span
}

func ends(values []float64) []float64 {
	finite := slices.DeleteFunc(slices.Clone(values), func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
	if len(finite) == 0 {
		return nil
	}
	return []float64{slices.Min(finite), slices.Max(finite)}
}
