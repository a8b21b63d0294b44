package report

import (
	"math"

	"lyapscope/analysis/interval"
	"lyapscope/internal/chart"
	"lyapscope/internal/figure"
	"lyapscope/internal/style"
)

// ForestRow is a named interval.
type ForestRow struct {
	Name string
	interval.Interval
	Tone style.Tone
}

// Floor returns where a forest plot's axis ends on the left. The lower limits of series with
// little memory run far below the rest, and must not squeeze them.
func Floor(all []interval.Interval) float64 {
	floor, reach := 0.0, 0.0
	for _, i := range all {
		for _, x := range ends([]float64{i.Estimate, i.Upper}) {
			reach = max(reach, math.Abs(x))
		}
	}
	for _, i := range all {
		for _, x := range []float64{i.Lower, i.Estimate} {
			if x < floor && x >= -2*reach {
				floor = x
			}
		}
	}
	return floor
}

// Whisker draws an interval in row i from the top. A lower limit below the floor ends in an arrow.
func Whisker(i int, k interval.Interval, floor float64, tone style.Tone) chart.Whisker {
	if k.Lower < floor {
		k.Lower = math.Inf(-1)
	}
	return chart.Whisker{Y: -float64(i), Estimate: k.Estimate, Lower: k.Lower, Upper: k.Upper, Tone: tone}
}

// Forest is a figure with a line for each row. Past a page of them, they lose their names and close up.
func Forest(name Part, title, x string, rows []ForestRow, keys ...figure.Key) Chart {
	const page, line = 55, 10.5
	plot := chart.Plot{Y: chart.Axis{Tight: true, Include: []float64{0.6, 0.4 - float64(len(rows))}, Ticks: []chart.Tick{}}, Layers: []chart.Layer{chart.VerticalRule{Tone: style.Muted}}}
	floor := Floor(List(rows, func(r ForestRow) interval.Interval { return r.Interval }))
	for i, row := range rows {
		if len(rows) <= page {
			plot.Y.Ticks = append(plot.Y.Ticks, chart.Tick{Value: -float64(i), Label: row.Name})
		}
		plot.Layers = append(plot.Layers, Whisker(i, row.Interval, floor, row.Tone))
	}
	c := Single(name, title, plot, x, "", keys...)
	c.Figure.Height = line * float64(min(max(len(rows), 4), page))
	return c
}
