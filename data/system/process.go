package system

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
)

// Number is a real number that carries its derivative in its imaginary part.
// Equations written in it are their own tangent equations: Im f(x + ihv)/h is
// J·v to rounding error (the complex step; Squire & Trapp 1998). They may use
// arithmetic and math/cmplx, but must compare only real parts.
type Number = complex128

// State is a point of a system's state space.
type State []Number

func number(x float64) Number { return complex(x, 0) }

// Chain returns f(x), given the value and the slope of f at the real part of x.
func Chain(value, slope float64, x Number) Number { return complex(value, slope*imag(x)) }

// Process is a system with its parameters set. One of Step, Velocity and Draw defines it.
type Process struct {
	// Dim counts the coordinates that have tangent equations. Start may add
	// others after them, for what the step remembers or tallies.
	Dim int
	// Step is a map. It moves x in place from time t, under the shocks e.
	Step func(t int, x, e State)
	// Velocity is a flow, v = dx/dt. It is integrated in steps of at most
	// MaxStep, and sampled every DT.
	Velocity    func(t float64, v, x State)
	DT, MaxStep float64
	// Draw makes a whole series at once, and so has no true exponent.
	Draw func(n int, noise float64, rng *rand.Rand) []float64

	// Start draws the first state. By default each coordinate is from 0.1 to 0.2.
	Start func(rng *rand.Rand) State
	// Noise is the size of a map's shocks, or the SD over one time unit of the
	// Brownian motion in each coordinate of a flow.
	Noise float64
	// Laws has the law of each of a map's shocks. The default is one Gaussian.
	Laws []Law
	// Reading, if not nil, is observed in place of the first coordinate.
	Reading func(x State) float64
}

// Law draws a shock of a given size.
type Law func(rng *rand.Rand, size float64) float64

// Gaussian is the normal law.
func Gaussian(rng *rand.Rand, sd float64) float64 { return sd * rng.NormFloat64() }

func uniform(rng *rand.Rand, halfWidth float64) float64 { return halfWidth * (2*rng.Float64() - 1) }

// Noisy returns the process with noise of that size, and of those laws if any are given.
func (p Process) Noisy(size float64, laws ...Law) Process {
	if p.Noise = size; laws != nil {
		p.Laws = laws
	}
	return p
}

// near starts each coordinate uniformly within a distance of a centre.
func (p Process) near(centre, distance float64) Process {
	p.Start = func(rng *rand.Rand) State {
		x := make(State, p.Dim)
		for i := range x {
			x[i] = number(centre + uniform(rng, distance))
		}
		return x
	}
	return p
}

// escaped is a size that no bounded orbit reaches, and whose square is finite.
const escaped = 1e100

// ErrEscaped reports an orbit that grew without bound.
var ErrEscaped = errors.New("the orbit escaped to infinity")

// Path is a stretch of an orbit, with the Jacobian of the step that leaves
// each row. The true exponents are those that package lyapunov finds for it.
type Path struct {
	// Values has a series for each coordinate. The state is that before each
	// step, and the coordinates past Dim are those after it.
	Values    [][]float64
	dim       int
	jacobians []float64
}

// Run drops burnIn steps, and returns the next n.
func (p Process) Run(ctx context.Context, rng *rand.Rand, burnIn, n int) (Path, error) {
	if p.Draw != nil {
		return Path{Values: [][]float64{p.Draw(n, p.Noise, rng)}}, nil
	}
	r, size := p.Begin(rng), p.Dim*p.Dim
	r.settle(-burnIn)
	path := Path{dim: p.Dim, jacobians: make([]float64, n*size)}
	for range r.X {
		path.Values = append(path.Values, make([]float64, n))
	}
	for t := -burnIn; t < n; t++ {
		if t%256 == 0 && ctx.Err() != nil {
			return Path{}, ctx.Err()
		}
		if t < 0 {
			r.Advance(t, nil)
		} else {
			for j, x := range r.X[:p.Dim] {
				path.Values[j][t] = real(x)
			}
			if p.Reading != nil {
				path.Values[0][t] = p.Reading(r.X)
			}
			r.Advance(t, path.jacobians[t*size:][:size])
			for j := p.Dim; j < len(r.X); j++ {
				path.Values[j][t] = real(r.X[j])
			}
		}
		if r.Escaped() {
			return Path{}, fmt.Errorf("%w after %d steps", ErrEscaped, t+burnIn+1)
		}
	}
	return path, nil
}

// Dim returns the dimension of the state. It is 0 without tangent equations.
func (p Path) Dim() int { return p.dim }

// Len returns the number of steps.
func (p Path) Len() int { return len(p.Values[0]) }

// Follows reports whether step t starts where step t−1 ended.
func (p Path) Follows(t int) bool { return t > 0 }

// Apply sets dst to J[t]·v. The slices must be distinct.
func (p Path) Apply(t int, dst, v []float64) {
	for i := range p.dim {
		sum := 0.0
		for j, entry := range p.jacobians[(t*p.dim+i)*p.dim:][:p.dim] {
			sum += entry * v[j]
		}
		dst[i] = sum
	}
}
