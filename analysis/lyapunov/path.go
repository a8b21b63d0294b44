// Package lyapunov computes Lyapunov exponents from the Jacobians along a path
// (Bailey, Ellner & Nychka, sections 2 and 3). Exponents are natural
// logarithms per step.
package lyapunov

import (
	"iter"
	"math"
)

// Path is a sequence of Jacobians along a trajectory, which gaps may break
// into segments. Jacobians are only ever multiplied within a segment.
type Path interface {
	// Dim is the dimension of the state, and Len the number of steps.
	Dim() int
	Len() int
	// Follows reports whether step t starts where step t-1 ended.
	Follows(t int) bool
	// Apply sets dst to J[t]·v. The two do not overlap.
	Apply(t int, dst, v []float64)
}

// Lagged is a path whose state holds earlier values of its variables too. Those are
// a device of the model, so local quantities leave them out of the norm.
type Lagged interface {
	// Present lists the entries of the state that are the variables now.
	Present() []int
}

func present(path Path) []int {
	if l, ok := path.(Lagged); ok {
		return l.Present()
	}
	all := make([]int, path.Dim())
	for i := range all {
		all[i] = i
	}
	return all
}

// head is the start of a path.
type head struct {
	Path
	steps int
}

func (h head) Len() int { return h.steps }

func (h head) Present() []int { return present(h.Path) }

// segments yields each run [start, end) of consecutive steps.
func segments(path Path) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for start, n := 0, path.Len(); start < n; {
			end := start + 1
			for end < n && path.Follows(end) {
				end++
			}
			if !yield(start, end) {
				return
			}
			start = end
		}
	}
}

// reset points a perturbation along the first coordinate.
func reset(v []float64) {
	clear(v)
	v[0] = 1
}

// normalise scales v to unit length and returns the length it had.
func normalise(v []float64) float64 {
	sum := 0.0
	for _, x := range v {
		sum += x * x
	}
	norm := math.Sqrt(sum)
	if norm > 0 {
		inverse := 1 / norm
		for i := range v {
			v[i] *= inverse
		}
	}
	return norm
}
