package effects

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
)

// Response is the mean next value of a coordinate when one input is set to each of X, and
// the rest stay as they were observed: the partial dependence of Friedman (2001).
type Response struct {
	X, Estimate []float64
	interval.Band
}

// Responses returns each coordinate's response to an input, over the middle 96% of its values.
func (m *Matrix) Responses(of int) (responses []Response) {
	const points, rows = 17, 48
	in, p := m.Inputs[of], m.Data
	sorted, standard := lyapunov.Sorted(in.Values), embed.Standardise(in.Values)
	x := floats.Span(make([]float64, points), lyapunov.Quantile(sorted, 0.02), lyapunov.Quantile(sorted, 0.98))
	rivals := slices.DeleteFunc(slices.Clone(m.rivals), func(r model.Rival) bool { return r.Transform != m.rivals[0].Transform })
	mean, band := m.band(normalised(rivals), func(rival model.Rival) reader {
		d := rival.Model.Design().Subsample(rows)
		place := map[Role]int{State: d.Inputs(in.Lag-1) + in.Index, Susceptibles: len(d.Forcing) - 1, Covariate: d.CovariateInput(in.Index)}[in.Role]
		var set []*embed.Design
		for _, value := range x {
			set = append(set, d.Changed(place, func(float64) float64 { return (value - standard.Mean) / standard.SD }))
		}
		return func(f embed.Map) []float64 {
			values := make([]float64, len(p.State)*points)
			for i, d := range set {
				for c, predicted := range f.Predict(d.Samples) {
					values[c*points+i] = d.State[c].Mean + d.State[c].SD*floats.Sum(predicted)/float64(len(predicted))
				}
			}
			return values
		}
	})
	for c := range p.State {
		part := func(values []float64) []float64 { return values[c*points:][:points] }
		responses = append(responses, Response{x, part(mean), interval.Band{Lower: part(band.Lower), Upper: part(band.Upper)}})
	}
	return responses
}
