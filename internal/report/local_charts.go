package report

import (
	"math"
	"slices"
	"strconv"

	"lyapscope/analysis"
	"lyapscope/analysis/check/predictability"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/style"
)

// The plots of this file are of the best model, at the settings' h-th horizon.

var zeroRule = chart.HorizontalRule{Tone: style.Muted}

// LocalTimePlot has the local exponents over time, in their band if they have one.
func LocalTimePlot(r *analysis.Result, h int) chart.Plot {
	p := r.Data
	times, x := Times(p)
	line := func(values []float64) chart.Line { return TimeLine(p, times, values, p.Thinning, style.Modelled) }
	plot := chart.Plot{X: x, Layers: []chart.Layer{line(r.Best.Local[h].Values), zeroRule}}
	if band, ok := r.Band(h); ok {
		lower := line(band.Lower)
		plot.Layers = append(plot.Layers, chart.Band{X: lower.X, Lower: lower.Y, Upper: line(band.Upper).Y})
	}
	return plot
}

// SeriesPlot has a variable over time, with some rows marked.
func SeriesPlot(p *prepare.Data, v Variable, marked []int) chart.Plot {
	times, x := Times(p)
	return chart.Plot{X: x, Y: chart.Axis{Scale: v.Scale}, Layers: []chart.Layer{TimeLine(p, times, v.Values, 1, style.Observed), marks(marked, times, v.Values, '•')}}
}

func marks(rows []int, x, y []float64, glyph rune) chart.Points {
	return chart.Points{X: data.Pick(x, rows), Y: data.Pick(y, rows), Tone: style.Growing, Glyph: glyph}
}

// LocalStatePlots has the local exponents against each coordinate, on the scale
// of the fit, and against any susceptibles. The rows in top are marked.
func LocalStatePlots(r *analysis.Result, h int, top []int) (plots []chart.Plot) {
	p, l := r.Data, r.Best.Local[h]
	for _, x := range StateValues(p) {
		plots = append(plots, chart.Plot{X: chart.Axis{Scale: x.Scale}, Y: chart.Axis{Label: "by " + x.Name}, Layers: []chart.Layer{
			chart.Points{X: x.Values, Y: l.Values, Tone: style.Observed}, marks(top, x.Values, l.Values, 0), zeroRule}})
	}
	return plots
}

// Variable has values on a scale, for an axis that is named in the data's own units.
type Variable struct {
	Name   string
	Values []float64
	Scale  data.Scale
}

// Coordinate is the c-th of the state, on the scale of the fit if the series was prepared.
func Coordinate(p *prepare.Data, c int) Variable {
	if len(p.State) == 0 {
		return Variable{Name: data.Printable(p.Series.State[c].Name), Values: p.Series.State[c].Values}
	}
	return Variable{data.Printable(p.State[c].Name), p.State[c].Values, p.Scales[c]}
}

// Title names the variable's axis in print.
func (v Variable) Title() string {
	if t := v.Scale.Transform; t == data.Log || t == data.Sqrt {
		return v.Name + " (" + t.String() + " scale)"
	}
	return v.Name
}

// StateValues has each coordinate, then any susceptibles.
func StateValues(p *prepare.Data) (all []Variable) {
	for c := range p.State {
		all = append(all, Coordinate(p, c))
	}
	if p.Susceptibles != nil {
		all = append(all, Variable{Name: "susceptibles", Values: p.Susceptibles.Level})
	}
	return all
}

// ScaledName names a coordinate on the scale of the fit.
func ScaledName(p *prepare.Data, c data.Column) string {
	if p.Transform == data.Identity {
		return data.Printable(c.Name)
	}
	if s := p.Scales[slices.IndexFunc(p.State, func(own data.Column) bool { return own.Name == c.Name })]; s.Shift != 0 || s.Mirrored {
		return s.Of(data.Printable(c.Name))
	}
	return p.Transform.String() + " " + data.Printable(c.Name)
}

// SeasonPlot has the median of each part of the season, between its quartiles.
func SeasonPlot(p *prepare.Data, phases []predictability.Phase) chart.Plot {
	plot := chart.Plot{X: chart.Axis{Include: []float64{-0.5, float64(len(phases)) - 0.5}}}
	medians := chart.Points{Tone: style.Modelled, Glyph: '●'}
	for i, phase := range phases {
		x := float64(i)
		if length, unit := p.RowLength(); !phase.Dated {
			phase.Name, plot.X.Label = amount(float64(phase.Offset)*length), Plural(unit)+" into the season"
		}
		plot.X.Ticks = append(plot.X.Ticks, chart.Tick{Value: x, Label: phase.Name})
		plot.Layers = append(plot.Layers, chart.Line{X: []float64{x, x}, Y: []float64{phase.Q25, phase.Q75}, Tone: style.Observed})
		medians.Add(x, phase.Median)
	}
	plot.Layers = append(plot.Layers, medians, zeroRule)
	return plot
}

// HorizonPlots has histograms at up to so many of the horizons 1, 2, 4, …, to be
// stacked on the axis that they share.
func HorizonPlots(r *analysis.Result, most int) (plots []chart.Plot) {
	horizons := r.Best.Spread.Horizons
	span := []float64{0}
	for _, m := range horizons[:min(most, len(horizons))] {
		values := lyapunov.Sorted(r.LocalOver(m))
		span = append(span, ends(values)...)
		plots = append(plots, chart.Plot{Y: chart.Axis{Ticks: []chart.Tick{{}}}, Tag: "m=" + strconv.Itoa(m), Layers: []chart.Layer{
			chart.Histogram{Values: values, Below: style.Observed, Above: style.Growing}, chart.VerticalRule{Tone: style.Muted}}})
	}
	for i := range plots {
		plots[i].X.Include, plots[i].Stacked = span, i < len(plots)-1
	}
	return plots
}

// StackEvenly gives stacked plots equal shares of w×h cells.
func StackEvenly(plots []chart.Plot, w, h int) string {
	const axisRows = 2
	heights := make([]int, len(plots))
	for i := range heights {
		heights[i] = (max(0, h-axisRows) + i) / len(plots)
	}
	heights[len(plots)-1] += min(h, axisRows)
	return chart.Stack(plots, w, heights)
}

// SpreadPlot has the interquartile range against horizon, on log axes, beside
// the slope of −½ that Theorem 3.1 expects. The spread must have a slope.
func SpreadPlot(s lyapunov.Spread) chart.Plot {
	last := len(s.IQR) - 1
	x := chart.Axis{Log: true}
	var horizons, theory []float64
	for _, m := range s.Horizons {
		x.Ticks = append(x.Ticks, chart.Tick{Value: float64(m), Label: strconv.Itoa(m)})
		horizons = append(horizons, float64(m))
		theory = append(theory, s.IQR[last]*math.Sqrt(float64(s.Horizons[last])/float64(m)))
	}
	return chart.Plot{X: x, Y: chart.Axis{Log: true}, Layers: []chart.Layer{
		chart.Line{X: horizons, Y: theory, Tone: style.Muted},
		chart.Points{X: horizons, Y: s.IQR, Tone: style.Observed, Glyph: '●'},
	}}
}

// ForecastErrorPlot has each forecast's error against the local exponent of its window.
func ForecastErrorPlot(l analysis.Local, e predictability.Errors) chart.Plot {
	return chart.Plot{X: chart.Axis{Label: "local λ"}, Y: chart.Axis{Include: []float64{0}}, Layers: []chart.Layer{
		chart.Points{X: l.Values, Y: e.Errors, Tone: style.Observed}, marks(l.TopFifth(), l.Values, e.Errors, 0)}}
}

// SusceptiblePlots has the susceptibles and the reporting rate, to be stacked.
func SusceptiblePlots(p *prepare.Data) []chart.Plot {
	times, x := Times(p)
	percent := List(p.Susceptibles.ReportingRate, func(rate float64) float64 { return 100 * rate })
	return []chart.Plot{
		{X: x, Y: chart.Axis{Label: "susceptibles, less their mean"}, Stacked: true,
			Layers: []chart.Layer{TimeLine(p, times, p.Susceptibles.Level, 1, style.Modelled), zeroRule}},
		{X: x, Y: chart.Axis{Label: "% reported", Include: []float64{0}}, Layers: []chart.Layer{TimeLine(p, times, percent, 1, style.Observed)}},
	}
}

// Plane has two coordinates of the state at each row.
type Plane struct{ X, Y Variable }

// StatePlane sets cases against susceptibles, or a vector's second coordinate
// against its first, or else each value against the one a step of the model before.
func StatePlane(p *prepare.Data) Plane {
	all := StateValues(p)
	first := all[0]
	switch {
	case p.Susceptibles != nil:
		return Plane{all[len(all)-1], first}
	case len(p.State) > 1:
		return Plane{first, all[1]}
	}
	before := slices.Repeat([]float64{math.NaN()}, len(first.Values))
	for _, run := range p.Series.Runs() {
		if start := run.Start + p.Delay; start < run.End {
			copy(before[start:run.End], first.Values[run.Start:])
		}
	}
	earlier := data.Printable(p.Span(float64(p.Delay))) + " before"
	if unit := p.Series.Clock.Row; unit != "" && p.Delay == 1 {
		earlier = "the " + unit + " before"
	}
	return Plane{Variable{earlier, before, first.Scale}, first}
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
	return chart.Plot{X: chart.Axis{Label: p.X.Name, Scale: p.X.Scale}, Y: chart.Axis{Label: p.Y.Name, Scale: p.Y.Scale},
		Layers: []chart.Layer{chart.Points{X: p.X.Values, Y: p.Y.Values, Tone: style.Observed}, marks(marked, p.X.Values, p.Y.Values, '▲')}}
}
