package report

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/coverage"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/figure"
	"lyapscope/internal/layout"
	"lyapscope/internal/style"
)

// CoveragePanels are those of Figure 2 of Bailey, Ellner & Nychka, for the
// first horizon; none if the study has no intervals.
func CoveragePanels(o *coverage.Outcome) (panels []figure.Panel) {
	add := func(title string, plot chart.Plot) {
		panels = append(panels, figure.Panel{Title: fmt.Sprintf("(%c) %s", 'a'+len(panels), title), Plot: plot})
	}
	limits := func(title string, t coverage.Tally) {
		if t.Covered+t.TooLow+t.TooHigh > 0 {
			add(title, limitsPlot(t))
		}
	}
	if len(o.Local) > 0 {
		l := o.Local[0]
		limits(fmt.Sprintf("%d-step 10th percentile", l.Horizon), l.Q10)
		limits(fmt.Sprintf("%d-step 90th percentile", l.Horizon), l.Q90)
	}
	limits("global exponent", o.Exponent)
	if panels != nil {
		add("a typical realisation", realisationPlot(o.Example))
	}
	return panels
}

func coverageFigure(o *coverage.Outcome) string {
	panels := List(CoveragePanels(o), func(p figure.Panel) string { return p.Title + "\n" + p.Plot.Render(width/2-1, 14) })
	if len(panels) == 0 {
		return ""
	}
	var rows []string
	for pair := range slices.Chunk(panels, 2) {
		rows = append(rows, layout.Beside(slices.Insert(slices.Clone(pair), 1, "  ")...)+"\n")
	}
	return Sections(append(rows, Wrap("Each mark is one run's interval: • covers, x misses. Dense lines are the truth, "+
		"so the top left quarter covers; sparse ones are the mean estimate.")+"\n")...)
}

func limitsPlot(t coverage.Tally) chart.Plot {
	hits, misses := chart.Points{Tone: style.Observed, Glyph: '•'}, chart.Points{Tone: style.Growing, Glyph: 'x'}
	for _, i := range t.Intervals {
		points := &misses
		if i.Lower <= t.Truth && t.Truth <= i.Upper {
			points = &hits
		}
		points.X, points.Y = append(points.X, i.Lower), append(points.Y, i.Upper)
	}
	across := func(values ...[]float64) []float64 {
		span := ends(append(slices.Concat(values...), t.Truth, t.MeanEstimate))
		if span == nil {
			return []float64{0, 0}
		}
		low, high := span[0], span[1]
		return []float64{low - (high-low)/8, high + (high-low)/8}
	}
	const dots = 15
	xs, ys := across(hits.X, misses.X), across(hits.Y, misses.Y)
	truth, mean := []float64{t.Truth, t.Truth}, slices.Repeat([]float64{t.MeanEstimate}, dots)
	dotted := func(ends []float64) []float64 { return floats.Span(make([]float64, dots), ends[0], ends[1]) }
	return chart.Plot{X: chart.Axis{Label: "lower"}, Y: chart.Axis{Label: "upper"}, Layers: []chart.Layer{
		chart.Points{X: mean, Y: dotted(ys), Tone: style.Modelled}, chart.Points{X: dotted(xs), Y: mean, Tone: style.Modelled},
		chart.Line{X: truth, Y: ys}, chart.Line{X: xs, Y: truth},
		hits, misses,
	}}
}

// realisationPlot sets the first two columns against each other, or one against its next value.
func realisationPlot(s data.Series) chart.Plot {
	x := s.State[0]
	y := data.Column{Name: "next " + x.Name, Values: x.Values[1:]}
	if len(s.State) > 1 {
		y = s.State[1]
	}
	return chart.Plot{X: chart.Axis{Label: x.Name}, Y: chart.Axis{Label: y.Name},
		Layers: []chart.Layer{chart.Points{X: x.Values[:len(y.Values)], Y: y.Values, Tone: style.Observed}}}
}
