package pane

import (
	"cmp"
	"fmt"
	"strings"

	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// needsFit draws a pane once there is a model.
func needsFit(draw Func) Func {
	return func(s Scene, w, h int) Drawing {
		if s.Fit == nil {
			return s.noFit(w, h)
		}
		return draw(s, w, h)
	}
}

// Fitted draws a model's one-step predictions over the data.
var Fitted = needsFit(func(s Scene, w, h int) Drawing {
	glyph := s.marker(w)
	return Drawing{
		Caption: report.DataCaption(s.Result.Data),
		Legend:  []string{entry(style.Observed, "⠤", "data"), entry(style.Modelled, string(cmp.Or(glyph, '⠂')), "one step ahead")},
		Body:    s.overTime(w, h, chart.Rug{}, s.value, func(c int) chart.Plot { return report.FittedPlot(s.Result.Data, s.Fit, c, glyph) }),
	}
})

// Residuals draws what a model's predictions miss, over time.
var Residuals = needsFit(func(s Scene, w, h int) Drawing {
	return Drawing{
		Caption: []string{"data − fit"},
		Legend:  []string{style.Muted.Render("a good fit leaves no pattern")},
		Body:    s.overTime(w, h, chart.Rug{}, s.residual, func(c int) chart.Plot { return report.ResidualPlot(s.Result.Data, s.Fit, c, s.marker(w)) }),
	}
})

// Spectrum lists a model's size, its fit and all of its exponents.
var Spectrum = needsFit(func(s Scene, w, h int) Drawing {
	f := s.Fit
	var lines []string
	for c, column := range s.Result.Data.State {
		lines = append(lines, " "+layout.Parts(w-1, "  ",
			layout.Cut(data.Printable(column.Name), w/4),
			named("R²", fmt.Sprintf("%.3f", f.Explained[c])), named("RSS", report.Significant(f.RSS[c])),
			data.Count(f.Parameters[c], "parameter")))
	}
	d := Drawing{Caption: []string{report.Model(f.Lags, f.Units), "per " + s.Result.Data.Unit}}
	if best := s.Result.Best; best != nil {
		d.Legend = []string{named("the best has λ", report.Number(best.Exponent)), report.Winner(best)}
	}
	n := len(f.Spectrum)
	if room := h - len(lines) - 3; n <= room && f.Lags > 0 {
		pitch := min(2, (room-1)/max(1, n-1))
		lines = append(lines, "", report.SpectrumPlot(f).Render(w-1, (n-1)*pitch+3))
	} else {
		lines = append(lines, layout.Hang("", 1, "Exponents: "+report.Join(f.Spectrum, ", ", report.Number), style.Plain, w-1)...)
	}
	if spare := h - len(layout.Lines(strings.Join(lines, "\n"))) - 1; spare >= 8 {
		lines = append(lines, "", report.DataByFitPlot(s.Result.Data, f).Render(w-1, spare))
	}
	d.Body = layout.Block(w, h, lines...)
	return d
})

// marker returns the glyph for each row of the series, or 0 for fine dots if
// glyphs would crowd w columns.
func (s Scene) marker(w int) rune {
	if shown := s.Timeline.Shown(s.Result.Data.Series.Len()); shown.End-shown.Start > 2*w {
		return 0
	}
	return '•'
}
