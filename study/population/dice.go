package population

import (
	"math"
	"math/rand/v2"

	"lyapscope/analysis/work"
	"lyapscope/data/system"
)

type (
	number = system.Number
	state  = system.State
)

func num(x float64) number { return complex(x, 0) }

// dice draws a system's parameters. The same seed with a nudge gives a system of the
// same structure and nearby parameters, such as a cycle on the road to a chaotic one.
type dice struct {
	*rand.Rand
	nudge  float64
	nudges *rand.Rand
}

func newDice(seed work.Seed) dice { return dice{Rand: seed.Stream(), nudges: seed.For(0).Stream()} }

func (d dice) uniform(low, high float64) float64 {
	return low + (high-low)*math.Abs(math.Remainder(d.Float64()+d.nudge*d.nudges.NormFloat64(), 2))
}

func (d dice) logUniform(low, high float64) float64 {
	return math.Exp(d.uniform(math.Log(low), math.Log(high)))
}

func (d dice) normal(sd float64) float64 {
	return sd * (d.NormFloat64() + d.nudge*d.nudges.NormFloat64())
}

func (d dice) normals(n int, sd float64) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = d.normal(sd)
	}
	return values
}

// between includes both ends.
func (d dice) between(low, high int) int { return low + d.IntN(high-low+1) }

func (d dice) chance(p float64) bool { return d.Float64() < p }

func (d dice) sign() float64 { return float64(2*d.IntN(2) - 1) }

func pick[T any](d dice, from ...T) T { return from[d.IntN(len(from))] }

// unit is a bend: its value and its slope.
type unit func(z float64) (value, slope float64)

func (u unit) of(z number) number {
	value, slope := u(real(z))
	return system.Chain(value, slope, z)
}

var (
	smooth unit = func(z float64) (_, _ float64) { v := math.Tanh(z); return v, 1 - v*v }
	wavy   unit = math.Sincos
	bump   unit = func(z float64) (_, _ float64) { v := 2 * math.Exp(-z*z/2); return v - 1, -z * v }
	hump   unit = func(z float64) (_, _ float64) { q := 1 / (1 + z*z); return 2 * z * q, 2 * (1 - z*z) * q * q }
	kinked unit = func(z float64) (_, _ float64) { return math.Abs(z) - 1, math.Copysign(1, z) }
	square unit = func(z float64) (_, _ float64) { return z*z/2 - 1, z }
	cubic  unit = func(z float64) (_, _ float64) { return z - z*z*z/6, 1 - z*z/2 }
	grow   unit = func(z float64) (_, _ float64) { v := math.Exp(z); return v, v }
	ln     unit = func(z float64) (_, _ float64) { return math.Log(z), 1 / z }
)

func dot(w []float64, x state) number {
	var value, slope float64
	for i, c := range w {
		value, slope = value+c*real(x[i]), slope+c*imag(x[i])
	}
	return complex(value, slope)
}

// net draws a function of so many inputs, which is a sum of so many units.
func (d dice) net(u unit, inputs, units int, gain float64) func(state) number {
	weights, biases, heights := make([][]float64, units), d.normals(units, 0.8), d.normals(units, gain/math.Sqrt(float64(units)))
	for j := range weights {
		weights[j] = d.normals(inputs, 1.2/math.Sqrt(float64(inputs)))
	}
	return func(x state) (sum number) {
		for j, w := range weights {
			sum += num(heights[j]) * u.of(dot(w, x)+num(biases[j]))
		}
		return sum
	}
}

// polynomial draws a sparse one, with so many terms up to a degree.
func (d dice) polynomial(inputs, terms, degree int) func(state) number {
	factors, coefficients, constant := make([][]int, terms), d.normals(terms, 0.8), d.normal(0.7)
	for k := range factors {
		for range 1 + (k+1)%degree {
			factors[k] = append(factors[k], d.IntN(inputs))
		}
	}
	return func(x state) number {
		sum := num(constant)
		for k, term := range factors {
			product := num(coefficients[k])
			for _, i := range term {
				product *= x[i]
			}
			sum += product
		}
		return sum
	}
}

// matrix draws the rows of a square one.
func (d dice) matrix(n int, sd float64) (rows [][]float64) {
	for range n {
		rows = append(rows, d.normals(n, sd))
	}
	return rows
}

// several draws n of anything.
func several[T any](n int, draw func() T) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = draw()
	}
	return all
}
