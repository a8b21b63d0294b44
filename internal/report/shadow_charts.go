package report

import (
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/style"
)

// ShadowOrbit plots one coordinate's data as dots, and each piece of orbit as a line.
func ShadowOrbit(p *analysis.Prepared, s *analysis.Shadowing, c int) chart.Plot {
	times, axis := Times(p)
	orbit := chart.Line{Tone: style.Modelled}
	for _, piece := range s.Pieces {
		for row := piece.First; row <= piece.Last; row += p.Delay {
			orbit.X, orbit.Y = append(orbit.X, times[row]), append(orbit.Y, s.Orbit[c][row])
		}
		orbit.X, orbit.Y = append(orbit.X, times[piece.Last]), append(orbit.Y, math.NaN())
	}
	return chart.Plot{X: axis, Y: chart.Axis{Label: data.Printable(p.State[c].Name)}, Rug: shadowBreaks(s, times),
		Layers: []chart.Layer{chart.Points{X: times, Y: p.State[c].Values, Tone: style.Observed}, orbit}}
}

// ShadowDistance plots data less orbit, in units of noise, between the limits.
func ShadowDistance(p *analysis.Prepared, s *analysis.Shadowing) chart.Plot {
	times, axis := Times(p)
	plot := chart.Plot{X: axis, Rug: shadowBreaks(s, times)}
	for c, column := range p.State {
		misses := slices.Clone(column.Values)
		for row := range misses {
			misses[row] = (misses[row] - s.Orbit[c][row]) / s.Noise[c]
		}
		plot.Layers = append(plot.Layers, chart.Points{X: times, Y: misses, Tone: style.Observed})
	}
	plot.Layers = append(plot.Layers, chart.HorizontalRule{Y: s.Limit, Tone: style.Muted}, chart.HorizontalRule{Y: -s.Limit, Tone: style.Muted})
	return plot
}

func shadowBreaks(s *analysis.Shadowing, times []float64) chart.Rug {
	rug := chart.Rug{Tone: style.Growing}
	for _, row := range s.Breaks {
		rug.X = append(rug.X, times[row])
	}
	return rug
}
