package pane

import (
	"sort"

	"lyapscope/internal/chart"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// Data draws the series, and marks the fifth of its rows from which
// perturbations grow fastest.
func Data(s Scene, w, h int) Drawing {
	times, _ := report.Times(s.Result.Data)
	top, shown := s.leastPredictable(), s.Timeline.Shown(len(times))
	rows := top[sort.SearchInts(top, shown.Start):sort.SearchInts(top, shown.End)]
	// Marks on a crowded line would bury it, so they go in a strip above.
	var rug chart.Rug
	glyph := "•"
	if len(rows) > w || len(rows) > 0 && shown.End-shown.Start > 8*w {
		rug, glyph = chart.Rug{Tone: style.Growing}, "▂▅"
		for _, row := range rows {
			rug.X = append(rug.X, times[row])
		}
	}
	d := Drawing{Caption: s.dataCaption()}
	if len(top) > 0 {
		d.Legend = []string{entry(style.Growing, glyph, "least predictable fifth"), style.Muted.Render(steps(s.local().Horizon) + " ahead")}
	}
	if rug.X != nil {
		rows = nil
	}
	d.Body = s.overTime(w, h, rug, s.value, func(c int) []chart.Layer {
		values := s.Result.Data.State[c].Values
		marks := chart.Points{Tone: style.Growing, Glyph: '•'}
		for _, row := range rows {
			marks.X, marks.Y = append(marks.X, times[row]), append(marks.Y, values[row])
		}
		return []chart.Layer{report.TimeLine(s.Result.Data, times, values, 1, style.Observed), marks}
	})
	return d
}

func (s Scene) dataCaption() []string { return report.DataCaption(s.Result.Data) }

// leastPredictable lists the rows whose local exponents are in the top fifth.
// There are none if the exponents do not vary.
func (s Scene) leastPredictable() []int {
	if s.Fit == nil {
		return nil
	}
	return s.Ranking.of(s.local()).top
}

// overTime draws each coordinate of the state, with the time cursor.
func (s Scene) overTime(w, h int, rug chart.Rug, cursor func(coordinate, row int) float64, layers func(coordinate int) []chart.Layer) string {
	_, x := report.Times(s.Result.Data)
	return report.OverTime(s.Result.Data, w, h, rug, func(c int) chart.Plot {
		return s.inTime(chart.Plot{X: x, Layers: layers(c)}, func(row int) float64 { return cursor(c, row) })
	})
}
