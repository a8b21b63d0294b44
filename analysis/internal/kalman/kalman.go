// Package kalman has the two steps of an extended Kalman filter whose state is the lags of some
// coordinates, latest first. The Jacobian is then a companion matrix, of which only the top rows are given.
package kalman

import (
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/kernel"
)

// State is a normal law. Each slice but Mean has a vector or rows of the length Stride, whose entries past Dim are scratch.
type State struct {
	Dim, Coordinates, Stride int
	Mean, Covariance         []float64
	// Top has each coordinate's gradient, which the caller sets, and Cross its covariance with the state before the last Predict.
	Top, Cross []float64
	// Gain is that of the last Update.
	Gain []float64

	loss []float64
}

// New returns a state that keeps its mean in the given slice.
func New(mean []float64, coordinates int) *State {
	dim, n := len(mean), solver.RoundUp(len(mean), kernel.Lanes)
	rows := func(count int) []float64 { return make([]float64, count*n) }
	return &State{dim, coordinates, n, mean, rows(dim), rows(coordinates), rows(coordinates), rows(1), rows(1)}
}

// Row returns the first Dim entries of row i of one of the state's matrices.
func (s *State) Row(matrix []float64, i int) []float64 { return matrix[i*s.Stride:][:s.Dim] }

// Variance points to that of entry i.
func (s *State) Variance(i int) *float64 { return &s.Covariance[i*s.Stride+i] }

// Predict takes each coordinate's forecast and process variance, and sets P to J P Jᵀ plus those variances.
func (s *State) Predict(next, process []float64) {
	p, n, fresh := s.Covariance, s.Stride, s.Coordinates
	for c := range fresh {
		kernel.Combine(s.Cross[c*n:][:n], p, s.Row(s.Top, c))
	}
	if s.Dim > fresh {
		copy(p[fresh*n+fresh:], p)
		copy(s.Mean[fresh:], s.Mean)
	}
	for c, x := range next {
		cross := s.Row(s.Cross, c)
		for other := range c + 1 {
			sum := 0.0
			for i, g := range s.Row(s.Top, other) {
				sum += g * cross[i]
			}
			// Rounding that broke the symmetry would grow at twice the exponent.
			p[c*n+other], p[other*n+c] = sum, sum
		}
		for i, u := range cross[:s.Dim-fresh] {
			p[c*n+fresh+i], p[(fresh+i)*n+c] = u, u
		}
		s.Mean[c], p[c*n+c] = x, p[c*n+c]+process[c]
	}
}

// Update takes in the error of coordinate c's forecast, whose variance includes the observation noise.
func (s *State) Update(c int, innovation, variance float64) {
	precision := 1 / variance
	for i, u := range s.Row(s.Covariance, c) {
		s.Gain[i], s.loss[i] = u*precision, -u
		s.Mean[i] += u * precision * innovation
	}
	kernel.AddOuter(s.Covariance, s.Gain, s.loss[:s.Dim])
}
