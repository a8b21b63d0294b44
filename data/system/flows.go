package system

import "math"

// Sampled returns a flow with dt between rows. Its rows must resolve its
// oscillations, since each is integrated in five steps.
func (p Process) Sampled(dt float64) Process {
	p.DT, p.MaxStep = dt, dt/5
	return p
}

// driven is an oscillator with the given acceleration, plus force·sin(frequency·t).
func driven(force, frequency float64, acceleration func(x, y Number) Number) Process {
	return Process{Dim: 2, Velocity: func(t float64, v, p State) {
		v[0], v[1] = p[1], acceleration(p[0], p[1])+number(force*math.Sin(frequency*t))
	}}
}

// Duffing is the forced oscillator with two wells.
func Duffing(force float64) Process {
	return driven(force, 1, func(x, y Number) Number { return x - x*x*x - y/4 })
}

// VanDerPol is the relaxation oscillator of van der Pol (1926), which may be forced.
func VanDerPol(mu Number, force, frequency float64) Process {
	return driven(force, frequency, func(x, y Number) Number { return mu*(1-x*x)*y - x })
}
