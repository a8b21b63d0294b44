package pane

import (
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// Attractor draws the states in a plane, and marks those with the largest local exponents.
func Attractor(s Scene, w, h int) Drawing {
	if len(s.Result.Data.State) == 0 || s.Result.Data.Series.Len() == 0 {
		return s.noFit(w, h)
	}
	plane, top := report.StatePlane(s.Result.Data), s.leastPredictable()
	plot := plane.Plot(top, max(1, w*h/20))
	plot.X.Label, plot.Y.Label = "", plane.YName+" against "+plane.XName
	d := Drawing{Body: s.pointed(plot, plane.X[s.Timeline.Row], plane.Y[s.Timeline.Row]).Render(w, h)}
	if len(top) > 0 {
		d.Legend = []string{entry(style.Growing, "▲", "least predictable fifth"), style.Muted.Render(steps(s.local().Horizon) + " ahead")}
	}
	return d
}
