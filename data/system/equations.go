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

// fraction is x modulo 1.
func fraction(x Number) Number { return x - number(math.Floor(real(x))) }

// Logistic is x' = r x (1 − x) (May 1976), reflected at 0 and 1.
func Logistic(r Number) Process {
	return Process{Dim: 1, Step: func(_ int, x, e State) { x[0] = fold(r*x[0]*(1-x[0]) + e[0]) }}
}

// DelayedLogistic is x[t+1] = r x[t] (1 − x[t−1]).
func DelayedLogistic(r Number) Process {
	return Delayed(2, func(x State) Number { return r * x[0] * (1 - x[1]) })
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

// Sine is x' = a sin x.
func Sine(a Number) Process { return Delayed(1, func(x State) Number { return a * cmplx.Sin(x[0]) }) }

// Cubic is x' = x (a − x²).
func Cubic(a Number) Process {
	return Delayed(1, func(x State) Number { return x[0] * (a - x[0]*x[0]) })
}

// Gauss is x' = exp(−6.2 x²) + shift, also called the mouse map.
func Gauss(shift Number) Process {
	return Delayed(1, func(x State) Number { return cmplx.Exp(-6.2*x[0]*x[0]) + shift })
}

// TanhFeedback is x[t+1] = tanh(a x[t]) − b x[t−1].
func TanhFeedback(a, b Number) Process {
	return Delayed(2, func(x State) Number { return cmplx.Tanh(a*x[0]) - b*x[1] })
}

// ForcedCubic is Venkatesan & Lakshmanan's (2001) map, observed mixed with the phase of its forcing.
func ForcedCubic() Process {
	return Process{Dim: 2, Step: func(_ int, x, _ State) {
		x[0], x[1] = x[0]*(x[0]*x[0]-1.5)-0.8*cmplx.Cos(2*math.Pi*x[1]), fraction(x[1]+math.Phi)
	}, Reading: func(x State) float64 { return real(x[0])/6 + real(x[1])/10 }}
}

// Poincare is the phase of Glass's periodically kicked oscillator. The kick must
// exceed 1, which keeps the point right of the origin, where the arc tangent is its angle.
func Poincare(kick, interval Number) Process {
	return Delayed(1, func(x State) Number {
		angle := 2 * math.Pi * x[0]
		slope := cmplx.Sin(angle) / (cmplx.Cos(angle) + kick)
		return fraction(Chain(math.Atan(real(slope)), 1/(1+real(slope)*real(slope)), slope)/(2*math.Pi) + interval)
	})
}

// Tinkerbell is the Tinkerbell map, observed as x + 1.
func Tinkerbell(c Number) Process {
	return Process{Dim: 2, Start: above(-0.03, -0.03), Step: func(_ int, x, _ State) {
		x[0], x[1] = x[0]*x[0]-x[1]*x[1]+0.9*x[0]-0.5*x[1], 2*x[0]*x[1]+c*x[0]+0.5*x[1]
	}, Reading: func(x State) float64 { return real(x[0]) + 1 }}
}

// above starts 10% to 20% beyond a point, in each coordinate.
func above(point ...Number) func(*rand.Rand) State {
	return func(rng *rand.Rand) State {
		x := Process{Dim: len(point)}.first(rng)
		for i := range x {
			x[i] = point[i] * (1 + x[i])
		}
		return x
	}
}

// Ricker is x' = x exp(r(1 − x) + shock) (Ricker 1954).
func Ricker(r Number) Process {
	return Process{Dim: 1, Step: func(_ int, x, e State) { x[0] *= cmplx.Exp(r*(1-x[0]) + e[0]) }}
}

// LogRicker is the Ricker map for the logarithm of abundance.
func LogRicker(r Number) Process {
	return Delayed(1, func(x State) Number { return x[0] + r*(1-cmplx.Exp(x[0])) })
}

// PredatorPrey is Zhang and others' (2018) model with a Crowley–Martin response.
func PredatorPrey(step Number) Process {
	return Process{Dim: 2, Start: above(1.2, 0.35), Step: func(_ int, x, _ State) {
		prey, predators := x[0], x[1]
		crowding := (1 + 0.1*prey) * (1 + 0.1*predators)
		x[0], x[1] = prey*(1+step*(2-prey-2*predators/crowding)), predators*(1+step*(1.85*prey/crowding-2))
	}}
}

// Parasitoids is Yu and others' (2009) host with two parasitoids.
func Parasitoids(r Number) Process {
	return Process{Dim: 3, Step: func(_ int, x, _ State) {
		first, second := 0.9*cmplx.Pow(x[1], 0.3), 0.8*1.4*cmplx.Pow(x[2], 0.6)
		escape := cmplx.Exp(-first - second)
		taken := x[0] * (1 - escape) / (first + second)
		x[0], x[1], x[2] = x[0]*cmplx.Exp(r*(1-x[0]/20))*escape, taken*first, taken*second
	}}
}

// Competitors is Ali and others' (2019) ring of three Ricker populations.
func Competitors(r Number) Process {
	grow := func(own, next, last Number) Number { return own * cmplx.Exp(r*(1-own-0.65*next-0.6*last)) }
	return Process{Dim: 3, Step: func(_ int, x, _ State) {
		x[0], x[1], x[2] = grow(x[0], x[1], x[2]), grow(x[1], x[2], x[0]), grow(x[2], x[0], x[1])
	}}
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
