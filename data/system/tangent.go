package system

import (
	"math"
	"math/rand/v2"
)

// Trace is an orbit with one perturbation carried along it, which is all that the
// largest exponent needs (Benettin's method). It costs no more in many dimensions than the orbit does.
type Trace struct {
	// Values has the first few coordinates, and then any past Dim, as Path has them.
	Values [][]float64
	// Growth has the logarithm of the factor by which the perturbation grew in each row.
	Growth []float64
	// End is the last state, without the perturbation, so that another run may start from it.
	End State
}

// Follow traces n rows, and keeps so many of the coordinates that have tangent equations.
func (p Process) Follow(rng *rand.Rand, n, kept int) (Trace, error) {
	r := p.begin(rng)
	trace := Trace{Values: make([][]float64, kept+len(r.x)-p.Dim), End: r.x}
	for t, norm := 0, 0.0; t < n; t++ {
		for j, x := range r.x[:p.Dim] {
			direction := imag(x) / norm
			if norm == 0 {
				direction = complexStep * math.Sin(float64(j+1)) / math.Sqrt(float64(p.Dim))
			}
			if r.x[j] = complex(real(x), direction); j < kept {
				trace.Values[j] = append(trace.Values[j], real(x))
			}
		}
		if p.Reading != nil {
			trace.Values[0][t] = p.Reading(r.x)
		}
		if r.advance(t, nil); r.escaped() {
			return Trace{}, ErrEscaped
		}
		norm = 0
		for j, x := range r.x {
			if j < p.Dim {
				norm += imag(x) / complexStep * imag(x) / complexStep
			} else {
				trace.Values[kept+j-p.Dim] = append(trace.Values[kept+j-p.Dim], real(x))
			}
		}
		norm = math.Sqrt(norm)
		trace.Growth = append(trace.Growth, math.Log(norm))
	}
	for j, x := range trace.End {
		trace.End[j] = number(real(x))
	}
	return trace, nil
}
