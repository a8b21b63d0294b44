package pane

import "lyapscope/internal/report"

// Attractor draws the states in a plane, and marks those with the largest local exponents.
func Attractor(s Scene, w, h int) Drawing {
	if len(s.Result.Data.State) == 0 || s.Result.Data.Series.Len() == 0 {
		return s.noFit(w, h)
	}
	plane := report.StatePlane(s.Result.Data)
	plot := plane.Plot(s.leastPredictable(), max(1, w*h/20))
	plot.X.Label, plot.Y.Label = "", plane.YName+" against "+plane.XName
	plot = s.pointed(plot, plane.X[s.Timeline.Row], plane.Y[s.Timeline.Row])
	return Drawing{Body: plot.Render(w, h), Legend: s.topFifthLegend("▲")}
}
