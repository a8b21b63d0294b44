package report

import (
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/internal/chart"
	"lyapscope/internal/style"
)

// SurrogateScoresPlot marks the data's score on a histogram of the surrogates'.
// Like the plots below, it shows the telling column of a test that was made.
func SurrogateScoresPlot(t *analysis.SurrogateTest) chart.Plot {
	c := t.Columns[t.Telling]
	return chart.Plot{X: chart.Axis{Label: "score"}, Y: chart.Axis{Whole: true}, Layers: []chart.Layer{
		chart.Histogram{Values: c.Scores, Below: style.Modelled, Above: style.Modelled},
		chart.VerticalRule{X: c.Score, Tone: style.Strong, Label: "data"},
	}}
}

// SurrogateSeriesPlots draws the data and one surrogate against time.
func SurrogateSeriesPlots(p *analysis.Prepared, t *analysis.SurrogateTest) []chart.Plot {
	times, axis := Times(p)
	plot := func(values []float64, tag string, tone style.Tone) chart.Plot {
		byRow := slices.Repeat([]float64{math.NaN()}, len(times))
		for i, row := range t.Rows {
			byRow[row] = values[i]
		}
		return chart.Plot{X: axis, Tag: tag, Layers: []chart.Layer{TimeLine(p, times, byRow, p.Delay, tone)}}
	}
	c := t.Columns[t.Telling]
	plots := []chart.Plot{plot(c.Values, "data", style.Observed), plot(c.Example, "noise", style.Modelled)}
	plots[0].Stacked = true
	return plots
}

// SurrogateReturnPlots draws each value against the one before, for the data and one surrogate.
func SurrogateReturnPlots(t *analysis.SurrogateTest) []chart.Plot {
	plot := func(values []float64, label string, tone style.Tone) chart.Plot {
		points := chart.Points{Tone: tone}
		for _, run := range t.Runs {
			for i := run.Start + 1; i < run.End; i++ {
				points.X, points.Y = append(points.X, values[i-1]), append(points.Y, values[i])
			}
		}
		return chart.Plot{Y: chart.Axis{Label: label}, Layers: []chart.Layer{points}}
	}
	c := t.Columns[t.Telling]
	return []chart.Plot{plot(c.Values, "data", style.Observed), plot(c.Example, "noise", style.Modelled)}
}
