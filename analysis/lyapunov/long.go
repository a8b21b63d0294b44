package lyapunov

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Step by step, a window costs its horizon. So for a long one, every m-th step is
// made a pivot. Each window holds one pivot, and joins a product that ends there to
// one that starts there. Both grow by one Jacobian from one window to the next.

func isLong(path Path, m int) bool { return m > 32+path.Dim()*path.Dim() && m <= path.Len() }

// scaled is exp(log) times a vector, or a square matrix stored by columns.
type scaled struct {
	v   []float64
	log float64
}

func identity(d int) scaled {
	s := scaled{v: make([]float64, d*d)}
	for i := range d {
		s.v[i*d+i] = 1
	}
	return s
}

func (s *scaled) normalise() { s.log += math.Log(normalise(s.v)) }

// times sets dst to the matrix, without its scale, times a vector.
func (s *scaled) times(dst, v []float64) {
	clear(dst)
	for j, x := range v {
		floats.AddScaled(dst, x, s.v[j*len(v):(j+1)*len(v)])
	}
}

// joiner evaluates the windows round one pivot. It is given arrivals[k], which is
// e₁ carried from step pivot-m+k to the pivot, for k from 0 to m. The function that it returns
// is called for k = 0, 1, …, with the product of the k Jacobians from the pivot on.
type joiner func(pivot int, arrivals []scaled) func(k int, onward *scaled) float64

func pivoted(path Path, m int, join joiner) []float64 {
	d := path.Dim()
	out := slices.Repeat([]float64{math.NaN()}, path.Len())
	unit, column, next := identity(d), make([]float64, d), make([]float64, d*d)
	arrivals := make([]scaled, m+1)
	for start, end := range segments(path) {
		for pivot := start + m; pivot <= end; pivot += m {
			product := identity(d)
			for k := m; ; k-- {
				arrivals[k] = scaled{append(arrivals[k].v[:0], product.v[:d]...), product.log}
				if k == 0 {
					break
				}
				for j := range d {
					path.Apply(pivot-m+k-1, column, unit.v[j*d:(j+1)*d])
					product.times(next[j*d:(j+1)*d], column)
				}
				product.v, next = next, product.v
				product.normalise()
			}
			at, product := join(pivot, arrivals), identity(d)
			for k := 0; k < m && pivot+k <= end; k++ {
				if k > 0 {
					for j := range d {
						path.Apply(pivot+k-1, next[j*d:(j+1)*d], product.v[j*d:(j+1)*d])
					}
					product.v, next = next, product.v
					product.normalise()
				}
				out[pivot-m+k] = at(k, &product)
			}
		}
	}
	return out
}

func longLocal(path Path, m int) []float64 {
	end, entries := make([]float64, path.Dim()), present(path)
	return pivoted(path, m, func(_ int, arrivals []scaled) func(int, *scaled) float64 {
		return func(k int, onward *scaled) float64 {
			onward.times(end, arrivals[k].v)
			squares := 0.0
			for _, i := range entries {
				squares += end[i] * end[i]
			}
			return (arrivals[k].log + onward.log + math.Log(squares)/2) / float64(m)
		}
	})
}

// longAmplification adds the noise that entered before the pivot, carried onward, to what entered after.
func longAmplification(path Path, m int) []float64 {
	d, entries := path.Dim(), present(path)
	before, row, spread := make([]scaled, m+1), make([]float64, d), make([]float64, d)
	before[m] = scaled{make([]float64, d*d), math.Inf(-1)}
	return pivoted(path, m, func(pivot int, arrivals []scaled) func(int, *scaled) float64 {
		for k := m - 1; k >= 0; k-- {
			w, later := arrivals[k+1], before[k+1]
			sum := scaled{append(before[k].v[:0], later.v...), max(later.log, 2*w.log)}
			floats.Scale(math.Exp(later.log-sum.log), sum.v)
			for j, x := range w.v {
				floats.AddScaled(sum.v[j*d:(j+1)*d], x*math.Exp(2*w.log-sum.log), w.v)
			}
			before[k] = sum
		}
		after, half := make([]float64, d*d), make([]float64, d*d)
		return func(k int, onward *scaled) float64 {
			if k > 0 {
				applyTransposed(path, pivot+k-1, half, after)
				applyTransposed(path, pivot+k-1, after, half)
				after[0]++
			}
			carried, entered := 0.0, 0.0
			for _, i := range entries {
				for j := range d {
					row[j] = onward.v[j*d+i]
				}
				before[k].times(spread, row)
				carried, entered = carried+floats.Dot(row, spread), entered+after[i*d+i]
			}
			if math.IsNaN(entered) { // It has overflowed.
				return math.Inf(1)
			}
			return entered + math.Exp(2*onward.log+before[k].log+math.Log(max(carried, 0)))
		}
	})
}
