package pane

import (
	"fmt"

	"lyapscope/analysis"
	"lyapscope/internal/chart"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

const noOrbit = "No orbit to show."

func breaksLegend(found *analysis.Shadowing) string {
	if len(found.Breaks) == 0 {
		return style.Muted.Render("no break")
	}
	return entry(style.Growing, "▅", report.Count(len(found.Breaks), "break"))
}

// ShadowOrbit draws the noise-free orbits through the data.
func ShadowOrbit(s Scene, found *analysis.Shadowing, w, h int) Drawing {
	if len(found.Pieces) == 0 {
		return Message(noOrbit, w, h)
	}
	plots := make([]chart.Plot, len(found.Orbit))
	for c := range plots {
		plots[c] = report.ShadowOrbit(s.Result.Data, found, c)
	}
	return Drawing{
		Caption: s.dataCaption(),
		Legend:  []string{entry(style.Observed, "⠂", "data"), entry(style.Modelled, "⠤", "orbit"), breaksLegend(found)},
		Body:    s.overTime(w, h, plots[0].Rug, s.value, func(c int) []chart.Layer { return plots[c].Layers }),
	}
}

// ShadowDistance draws how far the data lie from the orbits.
func ShadowDistance(s Scene, found *analysis.Shadowing, w, h int) Drawing {
	if len(found.Pieces) == 0 {
		return Message(noOrbit, w, h)
	}
	return Drawing{
		Caption: []string{"(data − orbit)/noise"},
		Legend:  []string{figure("RMS", report.Number(found.Distance)), figure("limit", fmt.Sprintf("±%.1f", found.Limit)), breaksLegend(found)},
		Body:    report.ShadowDistance(s.Result.Data, found).Render(w, h),
	}
}

// ShadowPieces lists the longest orbits.
func ShadowPieces(s Scene, found *analysis.Shadowing, w, h int) Drawing {
	if len(found.Pieces) == 0 {
		return Message(noOrbit, w, h)
	}
	lines := report.ShadowPieces(s.Result.Data, found, h-2)
	lines[0] = style.Muted.Render(lines[0])
	for i := range lines {
		lines[i] = " " + lines[i]
	}
	return Drawing{Caption: []string{fmt.Sprintf("%d of %d rows", found.Followed, found.Rows)}, Body: layout.Block(w, h, lines...)}
}

// ShadowAnswer gives the outcome in words and, as far as there is room, its limits and figures.
func ShadowAnswer(s Scene, found *analysis.Shadowing, w, h int) Drawing {
	var d Drawing
	lines := layout.Wrap(report.ShadowAnswer(found), w-2)
	if len(found.Pieces) > 0 {
		d.Legend = []string{style.Muted.Render("no test of chaos or determinism")}
		var figures []string
		for _, f := range report.ShadowFigures(s.Result, found) {
			figures = append(figures, layout.Wrap(f[0]+": "+f[1], w-2)...)
		}
		for _, more := range [][]string{layout.Wrap(report.ShadowCaveat, w-2), figures} {
			if len(lines)+len(more) < h {
				lines = append(append(lines, ""), more...)
			}
		}
	}
	for i := range lines {
		lines[i] = " " + lines[i]
	}
	d.Body = layout.Block(w, h, lines...)
	return d
}
