package population

import (
	"math"
	"math/rand/v2"

	"lyapscope/data/system"
)

// traced is an orbit with one perturbation carried along it, which is all that the
// largest exponent needs (Benettin's method). It costs no more in many dimensions than the orbit does.
type traced struct {
	// Values has the first few coordinates, and then any past Dim, as system.Path has them.
	Values [][]float64
	// Growth has the logarithm of the factor by which the perturbation grew in each row.
	Growth []float64
	// End is the last state, without the perturbation, so that another run may start from it.
	End state
}

// follow traces n rows, and keeps so many of the coordinates that have tangent equations.
func follow(p system.Process, rng *rand.Rand, n, kept int) (traced, error) {
	r := p.Begin(rng)
	trace := traced{Values: make([][]float64, kept+len(r.X)-p.Dim), End: r.X}
	for t, norm := 0, 0.0; t < n; t++ {
		for j, x := range r.X[:p.Dim] {
			direction := imag(x) / norm
			if norm == 0 {
				direction = system.ComplexStep * math.Sin(float64(j+1)) / math.Sqrt(float64(p.Dim))
			}
			if r.X[j] = complex(real(x), direction); j < kept {
				trace.Values[j] = append(trace.Values[j], real(x))
			}
		}
		if p.Reading != nil {
			trace.Values[0][t] = p.Reading(r.X)
		}
		if r.Advance(t, nil); r.Escaped() {
			return traced{}, system.ErrEscaped
		}
		norm = 0
		for j, x := range r.X {
			if j < p.Dim {
				norm += imag(x) / system.ComplexStep * imag(x) / system.ComplexStep
			} else {
				trace.Values[kept+j-p.Dim] = append(trace.Values[kept+j-p.Dim], real(x))
			}
		}
		norm = math.Sqrt(norm)
		trace.Growth = append(trace.Growth, math.Log(norm))
	}
	for j, x := range trace.End {
		trace.End[j] = num(real(x))
	}
	return trace, nil
}
