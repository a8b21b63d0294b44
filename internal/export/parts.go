package export

import (
	"strings"

	"lyapscope/internal/chart"
	"lyapscope/internal/figure"
	"lyapscope/internal/style"
)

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

var topFifthKey = figure.DotKey(style.Growing, 0, "least predictable fifth")

func per(unit string) string {
	if unit == "" {
		return ""
	}
	return " (per " + unit + ")"
}

// typeset gives formatted numbers a true minus sign.
var typeset = strings.NewReplacer("+inf", "∞", "inf", "∞", "-", "−").Replace
