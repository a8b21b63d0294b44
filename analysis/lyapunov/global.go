package lyapunov

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// warmUp is the number of steps that a perturbation gets to turn towards the
// most unstable direction before its growth counts. Without it, every gap
// would add the same transient to the exponent.
func warmUp(dim, length int) int { return min(2*(dim-1), length/2) }

// Increments returns ln ‖J[t] u[t]‖ for the renormalised perturbation u, which
// starts as (1, 0, …, 0) in each segment. The steps of the warm-up are NaN.
func Increments(path Path) []float64 {
	out := slices.Repeat([]float64{math.NaN()}, path.Len())
	follow(path, func(t int, growth float64) { out[t] = math.Log(growth) })
	return out
}

// follow visits the growth in each step that counts. A perturbation that is annihilated starts afresh.
func follow(path Path, visit func(t int, growth float64)) {
	v, next := make([]float64, path.Dim()), make([]float64, path.Dim())
	for start, end := range segments(path) {
		reset(v)
		counted := start + warmUp(path.Dim(), end-start)
		for t := start; t < end; t++ {
			path.Apply(t, next, v)
			v, next = next, v
			growth := normalise(v)
			if growth == 0 {
				reset(v)
			}
			if t >= counted {
				visit(t, growth)
			}
		}
	}
}

// Global returns the largest exponent, the mean of the increments: eq. 2.4
// over the whole path. It is NaN for an empty path.
func Global(path Path) float64 {
	// A logarithm costs more than a step, so the growth is multiplied up for as long as a float can hold it.
	sum, product, count := 0.0, 1.0, 0.0
	follow(path, func(_ int, growth float64) {
		if math.IsNaN(growth) {
			return
		}
		if product, count = product*growth, count+1; product < 1e-100 || product > 1e100 {
			sum, product = sum+math.Log(product), 1
		}
	})
	return (sum + math.Log(product)) / count
}

// Spectrum returns all exponents, largest first: the mean logarithms of R's
// diagonal in J[t] Q[t] = Q[t+1] R, factored by modified Gram–Schmidt.
func Spectrum(path Path) []float64 { return Leading(path, path.Dim()) }

// Leading is Spectrum for at most so many exponents.
func Leading(path Path, count int) []float64 { return spectrum(path, min(count, path.Dim()), true) }

// FiniteSpectrum is Spectrum with every step counted, from the first.
func FiniteSpectrum(path Path) []float64 { return spectrum(path, path.Dim(), false) }

func spectrum(path Path, vectors int, warm bool) []float64 {
	d := path.Dim()
	frame, next := make([]float64, vectors*d), make([]float64, vectors*d)
	sums, count := make([]float64, vectors), 0.0
	for start, end := range segments(path) {
		clear(frame)
		for i := range vectors {
			frame[i*d+i] = 1
		}
		counted := start
		if warm {
			counted += warmUp(d, end-start)
		}
		for t := start; t < end; t++ {
			for i := range vectors {
				path.Apply(t, next[i*d:(i+1)*d], frame[i*d:(i+1)*d])
				growth := orthonormalise(next, d, i)
				if t >= counted {
					sums[i] += math.Log(growth)
				}
			}
			frame, next = next, frame
		}
		count += float64(end - counted)
	}
	floats.Scale(1/count, sums)
	slices.Sort(sums)
	slices.Reverse(sums)
	return sums
}

// orthonormalise makes vector i of the frame a unit vector orthogonal to those
// before it, and returns its length once they were projected out.
func orthonormalise(frame []float64, d, i int) float64 {
	v := frame[i*d : (i+1)*d]
	for j := range i {
		q := frame[j*d : (j+1)*d]
		floats.AddScaled(v, -floats.Dot(v, q), q)
	}
	return normalise(v)
}

// KaplanYorke returns j + (λ₁ + … + λⱼ)/|λⱼ₊₁|, where j exponents, largest
// first, are the most that have a sum of zero or more (Kaplan & Yorke 1979).
// If all have, it returns their number, which is then only a lower bound.
func KaplanYorke(spectrum []float64) (dimension float64, bound bool) {
	sum := 0.0
	for j, exponent := range spectrum {
		if sum+exponent < 0 {
			return float64(j) + sum/math.Abs(exponent), false
		}
		sum += exponent
	}
	return float64(len(spectrum)), true
}
