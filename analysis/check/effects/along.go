package effects

import (
	"math"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/model"
)

// along reads some effects at each step of a design, one effect after another, on the winner's scale.
func (m *Matrix) along(rival model.Rival, d *embed.Design, some []Effect) (starts []int, read reader) {
	const step = 1e-3
	n, p := len(d.Starts), m.Data
	logSlope := func(c, t int) float64 {
		x := p.Series.State[c].Values[t]
		if rival.Transform == p.Transform || math.IsNaN(x) {
			return 0
		}
		return p.Scales[c].LogSlope(x) - rival.Scales[c].LogSlope(x)
	}
	// factors carry each effect to the winner's scale, by the chain rule, and a covariate's to its own units.
	factors, moved := make([]float64, 0, len(some)*n), map[int]*embed.Design{}
	for _, e := range some {
		in, unit := m.Inputs[e.Of], 1.0
		if in.Role == Covariate {
			unit = d.State[e.On].SD / embed.Standardise(in.Values).SD / step
			if moved[in.Index] == nil {
				moved[in.Index] = d.Changed(d.CovariateInput(in.Index), func(x float64) float64 { return x + step })
			}
		}
		for _, t := range d.Starts {
			stretch := logSlope(e.On, t+d.Delay)
			if in.Role == State && in.Lag <= rival.Lags {
				stretch -= logSlope(in.Index, t-(in.Lag-1)*d.Delay)
			}
			factors = append(factors, unit*math.Exp(stretch))
		}
	}
	return d.Starts, func(f embed.Map) []float64 {
		path, values, shifted := d.Path(f), make([]float64, len(factors)), map[int][][]float64{}
		var plain [][]float64
		for index, other := range moved {
			if shifted[index] = f.Predict(other.Samples); plain == nil {
				plain = f.Predict(d.Samples)
			}
		}
		for j, e := range some {
			in := m.Inputs[e.Of]
			for t := range n {
				switch {
				case in.Role == Covariate:
					values[j*n+t] = shifted[in.Index][e.On][t] - plain[e.On][t]
				case in.Role == Susceptibles:
					values[j*n+t] = path.Entry(t, e.On, path.Dim()-1)
				case in.Lag <= rival.Lags:
					values[j*n+t] = path.Entry(t, e.On, (in.Lag-1)*len(p.State)+in.Index)
				}
				values[j*n+t] *= factors[j*n+t]
			}
		}
		return values
	}
}
