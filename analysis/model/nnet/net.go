// Package nnet fits single-hidden-layer logistic nets by least squares
// (Bailey, Ellner & Nychka, eq. 4.1):
//
//	f(x) = β₀ + Σ_j β_j φ(μ_j + γ_jᵀx),  φ(u) = 1/(1 + e⁻ᵘ).
//
// A net with no units is the linear model, and with no inputs either, the mean.
// Inputs and targets are expected to be standardised.
package nnet

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/kernel"
)

// Shape is the size of a net.
type Shape struct{ Inputs, Units int }

// Parameters returns the number of weights.
func (s Shape) Parameters() int {
	if s.Units == 0 {
		return 1 + s.Inputs
	}
	return 1 + s.Units*(s.Inputs+2)
}

// Net is a shape with its weights: β₀ … β_k, then μ_j and γ_j for each unit;
// for the linear model, the intercept and the slopes.
type Net struct {
	Shape
	Weights []float64
}

// Zero returns the net of a shape whose weights are all zero.
func Zero(shape Shape) Net { return Net{shape, make([]float64, shape.Parameters())} }

// Clone returns a copy that shares nothing.
func (n Net) Clone() Net { return Net{n.Shape, slices.Clone(n.Weights)} }

// Shifted returns the net whose weights are moved by scale × direction.
func (n Net) Shifted(direction []float64, scale float64) Net {
	moved := n.Clone()
	floats.AddScaled(moved.Weights, scale, direction)
	return moved
}

// unitAt returns the place of μ_j among the weights.
func (s Shape) unitAt(j int) int { return 1 + s.Units + j*(1+s.Inputs) }

// unit returns μ_j followed by γ_j.
func (n Net) unit(j int) []float64 { return n.Weights[n.unitAt(j):][:1+n.Inputs] }

// features returns the number of columns that the output is linear in.
func (s Shape) features() int {
	if s.Units == 0 {
		return 1 + s.Inputs
	}
	return 1 + s.Units
}

// forward writes the tile's feature columns to the front of cols, and the
// net's output to out.
func (n Net) forward(t embed.Tile, cols, out []float64) {
	rows, x := len(t.Y), t.Inputs(n.Inputs)
	if n.Units == 0 {
		copy(cols, x)
	} else {
		copy(cols, x[:rows])
	}
	for j := range n.Units {
		kernel.Sigmoid(cols[(1+j)*rows:(2+j)*rows], x, n.unit(j))
	}
	kernel.Combine(out, cols[:n.features()*rows], n.Weights[:n.features()])
}

// Predict returns the net's output for each row.
func (n Net) Predict(s *embed.Sample) []float64 {
	predicted := make([]float64, 0, s.Rows())
	var cols, out []float64
	for _, t := range s.Tiles {
		cols, out = solver.Resize(cols, n.features()*len(t.Y)), solver.Resize(out, len(t.Y))
		n.forward(t, cols, out)
		predicted = append(predicted, out[:t.Rows]...)
	}
	return predicted
}

// Gradients sets dst[row*stride+i] to ∂f/∂x at each row, for the inputs
// first+i from first on.
func (n Net) Gradients(dst []float64, stride int, s *embed.Sample, first int) {
	if n.Units == 0 {
		for row := range s.Rows() {
			copy(dst[row*stride:], n.Weights[1+first:])
		}
		return
	}
	scratch := workspaces.Get().(*workspace)
	defer workspaces.Put(scratch)
	for number, t := range s.Tiles {
		rows, x := len(t.Y), t.Inputs(n.Inputs)
		scratch.cols = solver.Resize(scratch.cols, (n.Units+1)*rows+n.Units)
		slopes, column, gamma := scratch.cols[:n.Units*rows], scratch.cols[n.Units*rows:][:rows], scratch.cols[(n.Units+1)*rows:]
		for j := range n.Units {
			kernel.Sigmoid(column, x, n.unit(j))
			kernel.Slopes(slopes[j*rows:(j+1)*rows], x[:rows], column, n.Weights[1+j])
		}
		for i := first; i < n.Inputs; i++ {
			for j := range gamma {
				gamma[j] = n.unit(j)[1+i]
			}
			kernel.Combine(column, slopes, gamma)
			for row, g := range column[:t.Rows] {
				dst[(number*embed.TileRows+row)*stride+i-first] = g
			}
		}
	}
}

// At returns f(x) for one input vector, and sets gradient, unless it is nil, to ∂f/∂x.
func (n Net) At(x, gradient []float64) float64 {
	if n.Units == 0 {
		copy(gradient, n.Weights[1:])
		return affine(n.Weights, x)
	}
	clear(gradient)
	f := n.Weights[0]
	for j := range n.Units {
		w := n.unit(j)
		h := 1 / (1 + math.Exp(-affine(w, x)))
		f += n.Weights[1+j] * h
		for i := range gradient {
			gradient[i] += n.Weights[1+j] * h * (1 - h) * w[1+i]
		}
	}
	return f
}

// affine returns w[0] + Σ w[1+i] x[i].
func affine(w, x []float64) float64 {
	sum := w[0]
	for i, wi := range w[1:] {
		sum += wi * x[i]
	}
	return sum
}
