package nnet

import (
	"math"
	"math/rand/v2"

	"lyapscope/analysis/embed"
)

// Grow returns a starting point of the given shape that keeps what the smaller
// net has learnt: new inputs have no weight, and new units are drawn at random
// with no weight in the output. From an empty Net it is a wholly random start.
func Grow(smaller Net, shape Shape, s *embed.Sample, rng *rand.Rand) Net {
	n := Zero(shape)
	if smaller.Units > 0 {
		copy(n.Weights, smaller.Weights[:1+smaller.Units])
	}
	for j := range shape.Units {
		if j < smaller.Units {
			copy(n.unit(j), smaller.unit(j))
		} else {
			n.Redraw(j, s, rng)
		}
	}
	return n
}

// Redraw gives unit j a random direction and steepness, centred on a random
// row so that it bends where there are data, and next to no weight in the output.
func (n Net) Redraw(j int, s *embed.Sample, rng *rand.Rand) {
	w, row := n.unit(j), rng.IntN(s.Rows())
	steepness := math.Exp2(3*rng.Float64()-1) / math.Sqrt(float64(n.Inputs))
	w[0] = 0
	for i := range n.Inputs {
		w[1+i] = steepness * rng.NormFloat64()
		w[0] -= w[1+i] * s.Input(row, i)
	}
	n.Weights[1+j] = 1e-3 * rng.NormFloat64()
}
