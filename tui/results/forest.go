package results

import (
	"math"

	"lyapscope/analysis/interval"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/job"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
	"lyapscope/tui/dialog"
)

// forest draws the shown rows' intervals beside their names, on an axis that suits all the visible ones.
func (m *Model) forest(shown []*job.Row, w int) []string {
	names, plot := 0, chart.Plot{X: chart.Axis{Label: "λ"}, Y: chart.Axis{Tight: true, Ticks: []chart.Tick{}}}
	plot.Y.Include = []float64{0.49, 0.51 - float64(len(shown))}
	all := report.List(m.visible, func(row *job.Row) interval.Interval { return row.Exponent })
	floor := report.Floor(all)
	plot.X.Include = append(report.List(all, func(i interval.Interval) float64 { return i.Upper }), floor)
	plot.Layers = []chart.Layer{chart.VerticalRule{Tone: style.Muted}}
	units := map[string]bool{}
	for _, row := range m.visible {
		names = min(max(names, len(row.Name)), w/3)
		if !math.IsNaN(row.Exponent.Estimate) {
			units[row.Unit] = true
		}
	}
	if len(units) > 1 {
		plot.X.Label = "λ, in mixed units"
	}
	labels := make([]string, len(shown))
	for i, row := range shown {
		labels[i] = "  " + dialog.Shortened(data.Printable(row.Name), names)
		if m.first+i == m.cursor {
			labels[i] = style.Accent.Render("▸") + style.Strong.Inverse(labels[i][1:])
		}
		if row.Assessed {
			plot.Layers = append(plot.Layers, report.Whisker(i, row.Exponent, floor, row.Tone()))
		}
	}
	return layout.Lines(layout.Beside(layout.Block(names+2, len(shown)+2, labels...), plot.Render(w-names-3, len(shown)+2)))
}
