package system

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
)

// Delayed is x[t+1] = f(x[t], …, x[t−lags+1]) + shock. Its state is that delay
// vector, so its local exponents are those that a model of lags estimates.
func Delayed(lags int, f func(x State) Number) Process {
	return Process{Dim: lags, Step: func(_ int, x, e State) {
		next := f(x) + e[0]
		copy(x[1:], x)
		x[0] = next
	}}
}

// fold reflects x into [0, 1), which changes only the sign of a slope. Rounding
// up to 1 would trap an orbit at 0 for ever.
func fold(x Number) Number {
	const belowOne = 1 - 0x1p-53
	folded := math.Remainder(real(x), 2)
	return Chain(min(math.Abs(folded), belowOne), math.Copysign(1, folded), x)
}

func lesser(a, b Number) Number {
	if real(b) < real(a) {
		return b
	}
	return a
}

// Logistic is x' = r x (1 − x) (May 1976), reflected at 0 and 1.
func Logistic(r Number) Process {
	return Process{Dim: 1, Step: func(_ int, x, e State) { x[0] = fold(r*x[0]*(1-x[0]) + e[0]) }}
}

// Tent is x' = μ min(x, 1 − x), reflected at 0 and 1. Its exponent is ln μ.
func Tent(mu Number) Process {
	width := 0.0
	if mu == 2 {
		// Doubling shifts a bit out each step, and would end at 0 within 53. A
		// jitter refills them; one of only a few bits would bias the density.
		width = 1e-12
	}
	jitter := func(rng *rand.Rand, _ float64) float64 { return uniform(rng, width) }
	return Process{Dim: 1, Laws: []Law{jitter, Gaussian}, Step: func(_ int, x, e State) {
		x[0] = fold(mu*lesser(x[0], 1-x[0]) + e[0] + e[1])
	}}
}

// SkewTent is the tent map with its peak moved. It has the autocorrelations of AR(1) 2·peak − 1.
func SkewTent(peak Number) Process {
	return Process{Dim: 1, Step: func(_ int, x, e State) { x[0] = fold(lesser(x[0]/peak, (1-x[0])/(1-peak)) + e[0]) }}
}

// Henon is x[t+1] = 1 − a x[t]² + b x[t−1] (Hénon 1976).
func Henon(a, b Number) Process {
	return Delayed(2, func(x State) Number { return 1 - a*x[0]*x[0] + b*x[1] })
}

// BaierKlein is Baier & Klein's generalised Hénon map, with three lags.
func BaierKlein(a, b Number) Process {
	return Delayed(3, func(x State) Number { return a - x[1]*x[1] - b*x[2] })
}

// Ikeda is z' = 1 + μ z exp(iθ) with θ = 0.4 − 6/(1 + |z|²) and z = x + iy
// (Bailey, Ellner & Nychka, eqs. 4.4–4.7).
func Ikeda(mu Number) Process {
	return Process{Dim: 2, Step: func(_ int, p, e State) {
		x, y := p[0], p[1]
		theta := 0.4 - 6/(1+x*x+y*y)
		s, c := math.Sincos(real(theta))
		sin, cos := Chain(s, c, theta), Chain(c, -s, theta)
		p[0], p[1] = 1+mu*(x*cos-y*sin)+e[0], mu*(x*sin+y*cos)+e[1]
	}}
}

// Ricker is x' = x exp(r(1 − x) + shock) (Ricker 1954).
func Ricker(r Number) Process {
	return Process{Dim: 1, Step: func(_ int, x, e State) { x[0] *= cmplx.Exp(r*(1-x[0]) + e[0]) }}
}

// Lorenz is the convection flow of Lorenz (1963), sampled every dt.
func Lorenz(sigma, rho, beta Number, dt float64) Process {
	return Process{Dim: 3, DT: dt, MaxStep: 0.01, Velocity: func(_ float64, v, p State) {
		x, y, z := p[0], p[1], p[2]
		v[0], v[1], v[2] = sigma*(y-x), x*(rho-z)-y, x*y-beta*z
	}}
}

// Rossler is the spiral flow of Rössler (1976), sampled every dt.
func Rossler(a, b, c Number, dt float64) Process {
	return Process{Dim: 3, DT: dt, MaxStep: 0.025, Velocity: func(_ float64, v, p State) {
		x, y, z := p[0], p[1], p[2]
		v[0], v[1], v[2] = -y-z, x+a*y, b+z*(x-c)
	}}
}
