package pane

import (
	"sort"
	"sync"

	"lyapscope/analysis"
	"lyapscope/analysis/lyapunov"
	"lyapscope/internal/chart"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// Data draws the series, and marks the fifth of its rows from which
// perturbations grow fastest.
func Data(s Scene, w, h int) Drawing {
	p := s.Result.Data
	times, _ := report.Times(p)
	top, shown := s.leastPredictable(), s.Timeline.Shown(len(times))
	rows := top[sort.SearchInts(top, shown.Start):sort.SearchInts(top, shown.End)]
	// Marks on a crowded line would bury it, so they go in a strip above.
	var rug chart.Rug
	glyph := "•"
	if len(rows) > 0 && (shown.End-shown.Start > 3*w || h < 12 && 3*len(rows) > w) {
		rug = chart.Rug{X: report.List(rows, func(row int) float64 { return times[row] }), Tone: style.Growing}
		glyph, rows = "▂▅", nil
	}
	d := Drawing{Caption: report.DataCaption(p), Legend: s.topFifthLegend(glyph)}
	if n := len(p.State); n > 1 && h == 2*n+2 && rug.X != nil { // The strip would cost a coordinate.
		rug, d.Legend = chart.Rug{}, nil
	}
	d.Body = s.overTime(w, h, rug, s.value, func(c int) chart.Plot { return report.SeriesPlot(p, report.Coordinate(p, c), rows) })
	return d
}

// topFifthLegend explains the glyph that marks the least predictable rows, if there are any.
func (s Scene) topFifthLegend(glyph string) []string {
	if len(s.leastPredictable()) == 0 {
		return nil
	}
	return []string{entry(style.Growing, glyph, "least predictable fifth"), style.Muted.Render(s.horizon() + " ahead")}
}

// leastPredictable lists the rows whose local exponents are in the top fifth.
// There are none if the exponents do not vary.
func (s Scene) leastPredictable() []int {
	if !s.HasLocal() {
		return nil
	}
	return s.Ranking.of(s.local()).top
}

// overTime draws each coordinate of the state, with the time cursor.
func (s Scene) overTime(w, h int, rug chart.Rug, cursor func(coordinate, row int) float64, plot func(coordinate int) chart.Plot) string {
	return report.OverTime(s.Result.Data, w, h, rug, func(c int) chart.Plot {
		return s.inTime(plot(c), func(row int) float64 { return cursor(c, row) })
	})
}

// Attractor draws the states in a plane, and marks those with the largest local exponents.
func Attractor(s Scene, w, h int) Drawing {
	if len(s.Result.Data.State) == 0 || s.Result.Data.Series.Len() == 0 {
		return s.noFit(w, h)
	}
	plane := report.StatePlane(s.Result.Data)
	plot := plane.Plot(s.leastPredictable(), max(1, w*h/20))
	plot.X.Label, plot.Y.Label = "", plane.Y.Name+" against "+plane.X.Name
	plot = s.pointed(plot, plane.X.Values[s.Timeline.Row], plane.Y.Values[s.Timeline.Row])
	return Drawing{Body: plot.Render(w, h), Legend: s.topFifthLegend("▲")}
}

// Ranking keeps the order of one set of local exponents, which would take too
// long to find again at each move of the time cursor. The zero Ranking is ready for use.
type Ranking struct {
	fit     *analysis.Fit
	horizon int

	once   sync.Once
	sorted []float64
	top    []int
}

// For returns r if it is the ranking of this fit and horizon, or else a new one.
func (r *Ranking) For(fit *analysis.Fit, horizon int) *Ranking {
	if r != nil && r.fit == fit && r.horizon == horizon {
		return r
	}
	return &Ranking{fit: fit, horizon: horizon}
}

func (r *Ranking) of(l analysis.Local) *Ranking {
	if r == nil {
		r = &Ranking{}
	}
	r.once.Do(func() { r.sorted, r.top = lyapunov.Sorted(l.Values), l.TopFifth() })
	return r
}
