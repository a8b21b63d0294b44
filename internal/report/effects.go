package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/check/effects"
	"lyapscope/analysis/interval"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/style"
)

// InputName names an input, with its lag if the model has several.
func InputName(m *effects.Matrix, of int) string {
	in := m.Inputs[of]
	if in.Role == effects.State && m.Best.Lags > 1 {
		return fmt.Sprintf("%s, lag %d", data.Printable(in.Name), in.Lag)
	}
	return data.Printable(in.Name)
}

// Input is one of the model's, with the scale that it is on.
func Input(m *effects.Matrix, of int) Variable {
	v := Variable{Name: InputName(m, of)}
	if in := m.Inputs[of]; in.Role == effects.State {
		v.Scale = m.Data.Scales[in.Index]
	}
	return v
}

// EffectName says what acts on what.
func EffectName(m *effects.Matrix, e effects.Effect) string {
	return InputName(m, e.Of) + " → " + data.Printable(m.Data.State[e.On].Name)
}

// Leading picks at most so many effects: those of covariates, then those furthest from zero for their intervals.
func Leading(m *effects.Matrix, means []interval.Interval, most int) (some []effects.Effect) {
	all := m.All()
	strength := func(e effects.Effect) float64 {
		i := means[e.On*len(m.Inputs)+e.Of]
		if m.Inputs[e.Of].Role == effects.Covariate {
			return math.Inf(1)
		}
		return math.Abs(i.Estimate) / cmp.Or(max(i.Upper-i.Lower, 0), 1)
	}
	some = slices.SortedStableFunc(slices.Values(all), func(a, b effects.Effect) int { return cmp.Compare(strength(b), strength(a)) })[:min(most, len(all))]
	return slices.DeleteFunc(all, func(e effects.Effect) bool { return !slices.Contains(some, e) })
}

// CoursePlot has an effect through time, with its band.
func CoursePlot(m *effects.Matrix, c effects.Course) chart.Plot {
	times, axis := Times(m.Data)
	byRow := func(values []float64) chart.Line { return RowsLine(m.Data, times, c.Rows, values, style.Modelled) }
	line := byRow(c.Estimate)
	layers := []chart.Layer{line}
	if lower, upper := byRow(c.Lower), byRow(c.Upper); len(lower.X) == len(line.X) {
		layers = append(layers, chart.Band{X: line.X, Lower: lower.Y, Upper: upper.Y})
	}
	return chart.Plot{X: axis, Layers: append(layers, zeroRule)}
}

// ResponsePlot has a response curve, with its band.
func ResponsePlot(m *effects.Matrix, e effects.Effect, r effects.Response) chart.Plot {
	return chart.Plot{X: chart.Axis{Scale: Input(m, e.Of).Scale}, Y: chart.Axis{Scale: m.Data.Scales[e.On]}, Layers: []chart.Layer{chart.Line{X: r.X, Y: r.Estimate, Tone: style.Modelled}, chart.Band{X: r.X, Lower: r.Lower, Upper: r.Upper}}}
}

// DriverPlot has the local exponents at the h-th horizon against a covariate, with their median in each fifth of it.
func DriverPlot(r *analysis.Result, h int, driver data.Column) chart.Plot {
	points, medians := chart.Points{Tone: style.Observed}, chart.Line{Tone: style.Strong}
	rows := make([]int, 0, len(driver.Values))
	local := r.Best.Local[h].Values
	for t, x := range driver.Values {
		if !math.IsNaN(x + local[t]) {
			rows = append(rows, t)
			points.Add(x, local[t])
		}
	}
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(driver.Values[a], driver.Values[b]) })
	for fifth := range slices.Chunk(rows, max(1, (len(rows)+4)/5)) {
		values := slices.Sorted(slices.Values(data.Pick(local, fifth)))
		medians.Add(driver.Values[fifth[len(fifth)/2]], values[len(values)/2])
	}
	return chart.Plot{Layers: []chart.Layer{points, medians, zeroRule}}
}

// effectsSection is the matrix of means, three coordinates at a time.
func effectsSection(r *analysis.Result) string {
	const across, mostLags = 3, 3
	m := effects.Of(r)
	if r.Best.Lags == 0 && len(r.Data.Series.Covariates) == 0 {
		return ""
	}
	means, text := m.Means(), "Mean effects on the next value, on the scale of the fitted model (not causes)\n"
	for first := 0; first < len(r.Data.State); first += across {
		shown := r.Data.State[first:min(first+across, len(r.Data.State))]
		rows := []string{"  of\t" + Join(shown, "\t", func(c data.Column) string { return "on " + data.Printable(c.Name) })}
		for of, in := range m.Inputs {
			if row := "  " + InputName(m, of); in.Lag <= mostLags {
				for on := range shown {
					row += "\t" + Interval(means[(first+on)*len(m.Inputs)+of])
				}
				rows = append(rows, row)
			}
		}
		text += Columns(rows...)
	}
	if r.Best.Lags > mostLags {
		text += "  Longer lags are in the JSON and the export.\n"
	}
	return text
}

func effectsJSON(r *analysis.Result) []Object {
	m, list := effects.Of(r), []Object{}
	if m == nil {
		return list
	}
	means := m.Means()
	for i, e := range m.All() {
		list = append(list, Object{{"on", r.Data.State[e.On].Name}, {"of", m.Inputs[e.Of].Name}, {"lag", m.Inputs[e.Of].Lag}, {"mean", means[i]}})
	}
	return list
}
