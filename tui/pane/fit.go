package pane

import (
	"cmp"
	"fmt"
	"strings"

	"lyapscope/analysis"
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

// needsChecks draws a pane once the best model has been checked.
func needsChecks(draw Func) Func {
	return needsFit(func(s Scene, w, h int) Drawing {
		switch f := s.Result.Finding; {
		case f != nil && len(f.Checks) > 0:
			return draw(s, w, h)
		case s.Stopped:
			return Message("Stopped before the model was checked.", w, h)
		}
		return Message("Checking the best model…", w, h)
	})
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
	d := Drawing{Caption: []string{report.Model(f.Summary), "per " + s.Result.Data.Unit}}
	if r := s.Result; r.Best != nil && r.Finding != nil {
		d.Legend = []string{named("the verdict has λ", report.Number(r.Finding.Exponent.Estimate)), report.Winner(r.Best)}
	}
	if r := s.Result; f == r.Best && r.Finding != nil {
		if further := report.Further(r.Finding); further != "" {
			lines = append(lines, layout.Hang("", 1, report.Sentence(further), style.Plain, w-1)...)
		}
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

// ResidualsByFit draws what a model's predictions miss, against the predictions.
var ResidualsByFit = needsFit(func(s Scene, w, h int) Drawing {
	return Drawing{
		Caption: []string{"data − fit"},
		Legend:  []string{style.Muted.Render("a bend or a funnel is a misfit")},
		Body: s.byCoordinate(w, h, func(c int) chart.Plot {
			row := s.Timeline.Row
			return s.pointed(report.ResidualByFitPlot(s.Result.Data, s.Fit, c), s.Fit.Fitted[c][row], s.residual(c, row))
		}),
	}
})

// Autocorrelation draws that of the residuals, between the bounds for independent ones.
var Autocorrelation = needsChecks(func(s Scene, w, h int) Drawing {
	f := s.Result.Finding
	legend := named("Ljung–Box p", report.Join(f.Checks, " ", func(c analysis.Check) string { return report.Probability(c.LjungBoxP) }))
	return Drawing{
		Caption: []string{"of residuals"},
		Legend:  []string{legend, entry(style.Muted, "╌", fmt.Sprintf("±%.2f", f.Checks[0].Bound)), entry(style.Growing, "▲", "beyond the 95% bound")},
		Body: s.byCoordinate(w, h, func(c int) chart.Plot {
			return report.AutocorrelationPlot(f.Checks[c])
		}),
	}
})

// SkillAndNoise lists how well the model forecasts rows it has not seen, how
// much noise there is, and what the exponent would be without it.
var SkillAndNoise = needsChecks(func(s Scene, w, h int) Drawing {
	f, best := s.Result.Finding, s.Result.Best
	var lines []string
	const nameWidth = 18
	each := min(12, max(6, (w-nameWidth-1)/len(f.Checks)))
	row := func(name string, value func(c int) string) {
		line := " " + style.Muted.Render(layout.Left(name, nameWidth))
		for c := range f.Checks {
			line += layout.Right(value(c), each)
		}
		lines = append(lines, line)
	}
	explain := func(text string) {
		if h >= 18 && w >= 60 {
			lines = append(append(lines, layout.Hang("", 1, text, style.Plain, w-1)...), "")
		}
	}
	if len(f.Checks) > 1 {
		row("", func(c int) string { return " " + data.Printable(s.Result.Data.State[c].Name) })
	}
	row("skill over mean", func(c int) string { return report.Percent(f.Checks[c].SkillOverMean) })
	row("skill over linear", func(c int) string { return report.Percent(f.Checks[c].SkillOverLinear) })
	explain("Skill is the share of the other model's squared error that is saved, one step ahead, on rows left out of the fit.")
	row("process noise SD", func(c int) string { return report.Significant(best.Noise[c].Process) })
	row("observation SD", func(c int) string {
		if !best.StateSpace {
			return "n/a"
		}
		return report.Significant(best.Noise[c].Observation)
	})
	switch {
	case best.Counts:
		explain("The values are taken as Poisson counts, and observation noise is what blurs them further. Both SDs are of logarithms.")
	case best.StateSpace:
		explain("Process noise moves the system itself; observation noise only blurs the record. Both are on the scale of the fit.")
	default:
		explain("The best model makes no allowance for observation noise, so all that it misses counts as process noise.")
	}
	if best.Lags > 0 {
		for i, name := range []string{"λ with noise", "λ without noise"} {
			x := []float64{f.Exponent.Estimate, best.Skeleton}[i]
			lines = append(lines, " "+style.Muted.Render(layout.Left(name, nameWidth))+report.SignTone(x).Render(layout.Right(report.Number(x), each)))
		}
		explain("If λ is positive only with noise, the noise may induce the sensitivity.")
	}
	legend := "too short to hold rows out"
	if n := f.Checks[0].HeldOut; n > 0 {
		legend = "skill on the last " + data.Count(n, "step")
		if !report.InGrid(best) {
			legend = "best net's " + legend
		}
	}
	return Drawing{Body: layout.Block(w, h, lines...), Legend: []string{style.Muted.Render(legend)}}
})

// byCoordinate sets a plot for each coordinate side by side. If they do not all
// fit, the last line says how many are left out.
func (s Scene) byCoordinate(w, h int, plot func(coordinate int) chart.Plot) string {
	state := s.Result.Data.State
	if len(state) == 1 {
		return plot(0).Render(w, h)
	}
	shown, rows, rest := min(len(state), max(1, w/18)), h, ""
	if shown < len(state) {
		rows, rest = h-1, style.Muted.Render(" and "+data.Count(len(state)-shown, "more coordinate"))
	}
	blocks := make([]string, shown)
	for c := range blocks {
		p := plot(c)
		p.Y.Label = data.Printable(state[c].Name)
		blocks[c] = p.Render(w/shown, rows)
	}
	return layout.Block(w, h, layout.Beside(blocks...), rest)
}
