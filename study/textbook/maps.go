package textbook

import (
	"math"
	"math/cmplx"

	"lyapscope/data/system"
)

// fraction is x modulo 1.
func fraction(x number) number { return x - num(math.Floor(real(x))) }

// DelayedLogistic is x[t+1] = r x[t] (1 − x[t−1]).
func DelayedLogistic(r number) system.Process {
	return system.Delayed(2, func(x state) number { return r * x[0] * (1 - x[1]) })
}

// Sine is x' = a sin x.
func Sine(a number) system.Process {
	return system.Delayed(1, func(x state) number { return a * cmplx.Sin(x[0]) })
}

// Cubic is x' = x (a − x²).
func Cubic(a number) system.Process {
	return system.Delayed(1, func(x state) number { return x[0] * (a - x[0]*x[0]) })
}

// Gauss is x' = exp(−6.2 x²) + shift, also called the mouse map.
func Gauss(shift number) system.Process {
	return system.Delayed(1, func(x state) number { return cmplx.Exp(-6.2*x[0]*x[0]) + shift })
}

// TanhFeedback is x[t+1] = tanh(a x[t]) − b x[t−1].
func TanhFeedback(a, b number) system.Process {
	return system.Delayed(2, func(x state) number { return cmplx.Tanh(a*x[0]) - b*x[1] })
}

// ForcedCubic is Venkatesan & Lakshmanan's (2001) map, observed mixed with the phase of its forcing.
func ForcedCubic() system.Process {
	return system.Process{Dim: 2, Step: func(_ int, x, _ state) {
		x[0], x[1] = x[0]*(x[0]*x[0]-1.5)-0.8*cmplx.Cos(2*math.Pi*x[1]), fraction(x[1]+math.Phi)
	}, Reading: func(x state) float64 { return real(x[0])/6 + real(x[1])/10 }}
}

// Poincare is the phase of Glass's periodically kicked oscillator. The kick must
// exceed 1, which keeps the point right of the origin, where the arc tangent is its angle.
func Poincare(kick, interval number) system.Process {
	return system.Delayed(1, func(x state) number {
		angle := 2 * math.Pi * x[0]
		slope := cmplx.Sin(angle) / (cmplx.Cos(angle) + kick)
		return fraction(system.Chain(math.Atan(real(slope)), 1/(1+real(slope)*real(slope)), slope)/(2*math.Pi) + interval)
	})
}

// Tinkerbell is the Tinkerbell map, observed as x + 1.
func Tinkerbell(c number) system.Process {
	return system.Process{Dim: 2, Start: above(-0.03, -0.03), Step: func(_ int, x, _ state) {
		x[0], x[1] = x[0]*x[0]-x[1]*x[1]+0.9*x[0]-0.5*x[1], 2*x[0]*x[1]+c*x[0]+0.5*x[1]
	}, Reading: func(x state) float64 { return real(x[0]) + 1 }}
}

// LogRicker is the Ricker map for the logarithm of abundance.
func LogRicker(r number) system.Process {
	return system.Delayed(1, func(x state) number { return x[0] + r*(1-cmplx.Exp(x[0])) })
}

// PredatorPrey is Zhang and others' (2018) model with a Crowley–Martin response.
func PredatorPrey(step number) system.Process {
	return system.Process{Dim: 2, Start: above(1.2, 0.35), Step: func(_ int, x, _ state) {
		prey, predators := x[0], x[1]
		crowding := (1 + 0.1*prey) * (1 + 0.1*predators)
		x[0], x[1] = prey*(1+step*(2-prey-2*predators/crowding)), predators*(1+step*(1.85*prey/crowding-2))
	}}
}

// Parasitoids is Yu and others' (2009) host with two parasitoids.
func Parasitoids(r number) system.Process {
	return system.Process{Dim: 3, Step: func(_ int, x, _ state) {
		first, second := 0.9*cmplx.Pow(x[1], 0.3), 0.8*1.4*cmplx.Pow(x[2], 0.6)
		escape := cmplx.Exp(-first - second)
		taken := x[0] * (1 - escape) / (first + second)
		x[0], x[1], x[2] = x[0]*cmplx.Exp(r*(1-x[0]/20))*escape, taken*first, taken*second
	}}
}

// Competitors is Ali and others' (2019) ring of three Ricker populations.
func Competitors(r number) system.Process {
	grow := func(own, next, last number) number { return own * cmplx.Exp(r*(1-own-0.65*next-0.6*last)) }
	return system.Process{Dim: 3, Step: func(_ int, x, _ state) {
		x[0], x[1], x[2] = grow(x[0], x[1], x[2]), grow(x[1], x[2], x[0]), grow(x[2], x[0], x[1])
	}}
}
