package report

import (
	"math"
	"slices"

	"lyapscope/analysis/prepare"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/style"
)

// Plane has two named coordinates of the state at each row.
type Plane struct {
	X, Y         []float64
	XName, YName string
}

// StatePlane sets cases against susceptibles, or a vector's second coordinate
// against its first, or else each value against the one a step of the model before.
func StatePlane(p *prepare.Data) Plane {
	first := p.State[0]
	name := ScaledName(p, first)
	switch {
	case p.Susceptibles != nil:
		return Plane{p.Susceptibles.Level, first.Values, "susceptibles", name}
	case len(p.State) > 1:
		return Plane{first.Values, p.State[1].Values, name, ScaledName(p, p.State[1])}
	}
	before := slices.Repeat([]float64{math.NaN()}, len(first.Values))
	for _, run := range p.Series.Runs() {
		if start := run.Start + p.Delay; start < run.End {
			copy(before[start:run.End], first.Values[run.Start:])
		}
	}
	earlier := data.Count(p.Delay, "row") + " before"
	if unit := p.Series.Clock.Row; unit != "" && p.Delay == 1 {
		earlier = "the " + unit + " before"
	}
	return Plane{before, first.Values, earlier, name}
}

// Plot draws every state, and marks the given rows. Of more than most, an even
// sample is marked, so that the marks do not bury the rest.
func (p Plane) Plot(marked []int, most int) chart.Plot {
	if n := len(marked); n > most {
		sample := make([]int, most)
		for i := range sample {
			sample[i] = marked[i*n/most]
		}
		marked = sample
	}
	return chart.Plot{X: chart.Axis{Label: p.XName}, Y: chart.Axis{Label: p.YName},
		Layers: []chart.Layer{chart.Points{X: p.X, Y: p.Y, Tone: style.Observed}, marks(marked, p.X, p.Y, '▲')}}
}
