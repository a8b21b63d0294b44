package nnet

import (
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/data"
)

// Nets is a net for each coordinate of a state. It implements embed.Map.
type Nets []Net

// Inputs returns the number of inputs, which the nets share.
func (ns Nets) Inputs() int { return ns[0].Inputs }

// Linear reports whether no net has a hidden unit.
func (ns Nets) Linear() bool { return slices.Max(ns.Units()) == 0 }

// At returns coordinate c's value, as Net.At does.
func (ns Nets) At(c int, x, gradient []float64) float64 { return ns[c].At(x, gradient) }

// Predict returns each coordinate's forecast for each row.
func (ns Nets) Predict(samples []*embed.Sample) [][]float64 {
	predicted := make([][]float64, len(ns))
	for c, net := range ns {
		predicted[c] = net.Predict(samples[c])
	}
	return predicted
}

// Gradients implements embed.Map.
func (ns Nets) Gradients(dst []float64, width int, d *embed.Design, first int) {
	for c, net := range ns {
		net.Gradients(dst[c*width:], len(ns)*width, d.Samples[c], first)
	}
}

// Units returns the number of hidden units in each net.
func (ns Nets) Units() []int { return data.Map(ns, func(n Net) int { return n.Units }) }

// Parameters returns the number of weights in each net.
func (ns Nets) Parameters() []int { return data.Map(ns, Net.Parameters) }

// Shifted returns the nets moved by scale × direction, which has each net's part in turn.
func (ns Nets) Shifted(direction []float64, scale float64) Nets {
	moved := make(Nets, len(ns))
	for c, net := range ns {
		moved[c], direction = net.Shifted(direction[:len(net.Weights)], scale), direction[len(net.Weights):]
	}
	return moved
}
