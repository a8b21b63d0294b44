package pane

import (
	"sort"
	"strings"

	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/layout"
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

func (s Scene) dataCaption() []string {
	p := s.Result.Data
	var names []string
	for _, c := range p.State {
		names = append(names, data.Printable(c.Name))
	}
	caption := []string{strings.Join(names, ", ")}
	if p.Transform != data.Identity {
		caption = append([]string{p.Scale}, caption...)
	}
	if n := p.Series.Len(); n > 0 {
		last := 0
		for _, run := range p.Series.Runs() {
			last = max(last, p.Series.Tick(run.End-1))
		}
		if runs := len(p.Series.Replicates); runs > 1 {
			caption = append(caption, report.Count(runs, "replicate"))
		}
		if p.Thinning > 1 {
			caption = append(caption, report.Thinned(p))
		}
		caption = append(caption, p.Series.Clock.Label(0)+" to "+p.Series.Clock.Label(last))
		if n > p.N {
			caption = append(caption, report.Count(n-p.N, "gap"))
		}
	}
	return caption
}

// leastPredictable lists the rows whose local exponents are in the top fifth.
// There are none if the exponents do not vary.
func (s Scene) leastPredictable() []int {
	if s.Fit == nil {
		return nil
	}
	return s.Ranking.of(s.local()).top
}

// On fewer than fewRows, round ticks would flatten a line.
const fewRows = 6

// overTime stacks a plot for each coordinate of the state on one time axis. If
// they do not all fit, the last line says how many are left out.
func (s Scene) overTime(w, h int, rug chart.Rug, cursor func(coordinate, row int) float64, layers func(coordinate int) []chart.Layer) string {
	state := s.Result.Data.State
	_, x := report.Times(s.Result.Data)
	plot := func(c int) chart.Plot {
		return s.inTime(chart.Plot{X: x, Layers: layers(c)}, func(row int) float64 { return cursor(c, row) })
	}
	if len(state) == 1 {
		only := plot(0)
		only.Rug, only.Y.Tight = rug, h < fewRows+2
		return only.Render(w, h)
	}
	strip := min(len(rug.X), 1)
	rows, shown, rest := h-2-strip, len(state), ""
	if rows < 2*shown {
		rows--
		shown = min(shown, max(1, rows/2))
		rest = style.Muted.Render(" and " + report.Count(len(state)-shown, "more coordinate"))
	}
	plots := make([]chart.Plot, shown)
	heights := make([]int, shown)
	for c := range plots {
		plots[c] = plot(c)
		plots[c].Stacked, plots[c].Tag = c < shown-1, data.Printable(state[c].Name)
		heights[c] = (rows + c) / shown
		plots[c].Y.Tight = heights[c] < fewRows
	}
	plots[0].Rug = rug
	heights[0] += strip
	heights[shown-1] += 2
	return layout.Block(w, h, chart.Stack(plots, w, heights), rest)
}
