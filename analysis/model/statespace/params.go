// Package statespace fits a net to a state that is seen only through noise:
//
//	x[t+1] = f(x[t], …) + process noise,   y[t] = x[t] + observation noise
//
// (Smith's eqs. 6 and 5 together). Regressing y on its own past flattens the
// slopes of f, and with them the exponent. Here f and both variances maximise
// the likelihood of an extended Kalman filter's forecast errors instead. A count is
// Poisson with mean exp(y[t]).
package statespace

import (
	"math"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/model/nnet"
	"lyapscope/data"
)

// params are a net and two noise variances for each coordinate.
type params struct {
	Lags   int
	Shapes []nnet.Shape
	// Weights are those of each net in turn; then, for each coordinate, the
	// logarithms of the sum of its variances and of observation over process.
	Weights []float64
	// Counts is nil unless the values are counts. It has each coordinate's scale, which the state shares but for the shift.
	Counts []data.Scale
}

// nets returns the nets, which share the model's weights.
func (m params) nets() nnet.Nets {
	nets, rest := make(nnet.Nets, len(m.Shapes)), m.Weights
	for c, shape := range m.Shapes {
		nets[c], rest = nnet.Net{Shape: shape, Weights: rest[:shape.Parameters()]}, rest[shape.Parameters():]
	}
	return nets
}

func (m params) noiseAt(c int) int { return len(m.Weights) - 2*(len(m.Shapes)-c) }

// variances returns a coordinate's noise variances, on the standardised scale.
func (m params) variances(c int) (process, observation float64) {
	total, odds := math.Exp(m.Weights[m.noiseAt(c)]), m.Weights[m.noiseAt(c)+1]
	return total/(1+math.Exp(odds)) + nnet.VarianceFloor, total/(1+math.Exp(-odds)) + nnet.VarianceFloor
}

// filtered returns the design with the filter's estimate of the state in place
// of each row's observed lags. The nets' forecasts from it are the filter's.
func (m params) filtered(d *embed.Design) *embed.Design {
	f := newFilter(d, m)
	f.states = make([]float64, len(d.Starts)*len(f.inputs))
	f.misfit(m)
	return d.WithInputs(m.Lags, func(row, i int) float64 { return f.states[row*len(f.inputs)+i] })
}
