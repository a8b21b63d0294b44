package export

import (
	"fmt"
	"strings"

	"lyapscope/analysis"
	"lyapscope/internal/chart"
	"lyapscope/internal/figure"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// panel gives a plot the full axis labels that a terminal has no room for.
func panel(title string, plot chart.Plot, x, y string) figure.Panel {
	plot.X.Label, plot.Y.Label = x, y
	return figure.Panel{Title: title, Plot: plot}
}

func single(name, title string, plot chart.Plot, x, y string, keys ...figure.Key) Chart {
	return grid(name, title, 1, []figure.Panel{panel("", plot, x, y)}, keys...)
}

func grid(name, title string, columns int, panels []figure.Panel, keys ...figure.Key) Chart {
	return Chart{name, figure.Figure{Title: title, Panels: panels, Columns: columns, Legend: keys}}
}

// stacked has a panel for each coordinate, on one time axis.
func stacked(p *analysis.Prepared, prefix string, plot func(coordinate int) chart.Plot) []figure.Panel {
	panels := make([]figure.Panel, len(p.State))
	for c, column := range p.State {
		each := plot(c)
		each.Stacked = c < len(panels)-1
		panels[c] = panel("", each, each.X.Label, prefix+report.ScaledName(p, column))
	}
	return panels
}

// forest keeps the first and last rows of a forest plot off its edges, and draws
// them in one colour, since the sign of an estimate is no verdict.
func forest(plot chart.Plot) chart.Plot {
	for i, layer := range plot.Layers {
		if k, ok := layer.(chart.Whisker); ok {
			k.Tone = style.Observed
			plot.Layers[i] = k
		}
	}
	for _, t := range plot.Y.Ticks {
		plot.Y.Include = append(plot.Y.Include, t.Value-0.5, t.Value+0.5)
	}
	return plot
}

var topFifthKey = dotKey(style.Growing, 0, "least predictable fifth")

func dotKey(tone style.Tone, glyph rune, label string) figure.Key {
	return figure.Key{Label: label, Sample: chart.Points{Tone: tone, Glyph: glyph}}
}

func lineKey(tone style.Tone, label string) figure.Key {
	return figure.Key{Label: label, Sample: chart.Line{Tone: tone}}
}

func dashKey(label string) figure.Key {
	return figure.Key{Label: label, Sample: chart.HorizontalRule{Tone: style.Muted}}
}

func bandKey(label string) figure.Key {
	return figure.Key{Label: label, Sample: chart.Band{Tone: style.Muted}}
}

func per(unit string) string {
	if unit == "" {
		return ""
	}
	return " (per " + unit + ")"
}

func percent(level float64) string { return fmt.Sprintf("%.4g%%", 100*level) }

// typeset gives formatted numbers a true minus sign.
var typeset = strings.NewReplacer("+inf", "∞", "inf", "∞", "-", "−").Replace
