package calibration

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Net has one layer of hinge units.
type Net struct {
	// Units have a bias and a weight for each input, and Outputs a bias and a weight for each unit.
	Units   [][]float64
	Outputs [][]float64
}

// Hinge is max(0, a) with its corner rounded, and its slope.
func Hinge(a float64) (value, slope float64) {
	root := math.Sqrt(a*a + 0.1)
	return (a + root) / 2, (1 + a/root) / 2
}

// Committee is a set of nets, each fitted without some families, whose outputs are averaged.
type Committee []Net

// At returns the mean outputs for standardised inputs.
func (c Committee) At(z []float64) []float64 {
	out := make([]float64, len(c[0].Outputs))
	for _, net := range c {
		units := make([]float64, len(net.Units))
		for j, w := range net.Units {
			units[j], _ = Hinge(w[0] + floats.Dot(w[1:], z))
		}
		for k, w := range net.Outputs {
			out[k] += (w[0] + floats.Dot(w[1:], units)) / float64(len(c))
		}
	}
	return out
}
