package textbook

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"

	"lyapscope/data/system"
)

// RockyShore is the succession of barnacles, algae and mussels of Benincà et al. (2015), in steps of 7.5 days,
// with seasonal mortality of that strength. A shock multiplies that mortality by its exponential. The coordinates are the cover
// of all barnacles, of algae, of mussels and of overgrown barnacles. A trickle of recruits keeps each above zero.
func RockyShore(season float64) system.Process {
	const days, substeps, recruits = 7.5, 4, 1e-7
	return system.Process{Dim: 4, Start: above(0.3, 0.2, 0.1, 0.1), Step: func(t int, x, e state) {
		integrator := system.NewRungeKutta(len(x), func(day float64, v, x state) {
			barnacles, algae, mussels, overgrown := x[0], x[1], x[2], x[3]
			bare := barnacles - overgrown
			rock, heat := 1-bare-algae-mussels, num((1+season*3.4*math.Cos(2*math.Pi*(day-32)/365))*math.Exp(min(real(e[0]), 3)))
			v[0] = (0.018*barnacles+recruits)*rock - 0.078*mussels*barnacles - 0.003*barnacles
			v[1] = (0.021*algae+recruits)*rock + 0.049*algae*bare - 0.078*mussels*algae - 0.003*overgrown - heat*0.013*algae
			v[2] = (0.078*mussels+recruits)*(bare+algae) - heat*0.017*mussels
			v[3] = 0.049*algae*bare - 0.078*mussels*overgrown - 0.003*overgrown - heat*0.013*overgrown
		})
		for k := range substeps {
			integrator.Step(days*(float64(t)+float64(k)/substeps), days/substeps, x)
		}
	}}
}

// Lorenz96 is a ring of so many like variables under forcing 8 (Lorenz 1996). It is chaotic in about two thirds as many dimensions.
func Lorenz96(dim int) system.Process {
	return system.Process{Dim: dim, Velocity: func(_ float64, v, x state) {
		for i := range dim {
			v[i] = (x[(i+1)%dim]-x[(i+dim-2)%dim])*x[(i+dim-1)%dim] - x[i] + 8
		}
	}}
}

// Laser is the intensity of Haken's (1975) single-mode laser: the square of x in Lorenz's equations, at σ = 2, r = 15 and b = 1/4.
func Laser() system.Process {
	p := threeD(func(x, y, z number) (_, _, _ number) { return 2 * (y - x), x*(15-z) - y, x*y - z/4 })
	p.Reading = func(x state) float64 { return real(x[0] * x[0]) }
	return p
}

// DrivenCommunity is so many Ricker competitors, in logarithms, with the given growth rate. Each is held back by itself and
// by the next, and every other one is driven by the last coordinate, a red noise of unit variance. All other links are absent.
func DrivenCommunity(species int, rate number) system.Process {
	p := system.Process{Dim: species + 1, Step: func(_ int, x, e state) {
		before := slices.Clone(x)
		for i := range species {
			x[i] += (rate-0.1*num(float64(i)))*(1-cmplx.Exp(before[i])-0.25*cmplx.Exp(before[(i+1)%species])) + e[i]
			if i%2 == 0 {
				x[i] += 0.15 * before[species]
			}
		}
		x[species] = 0.6*before[species] + e[species]
	}}
	p.Laws = append(slices.Repeat([]system.Law{system.Gaussian}, species), func(rng *rand.Rand, _ float64) float64 { return system.Gaussian(rng, 0.8) })
	return p
}

// Beetles is the larvae, pupae and adults of Costantino et al. (1997), where adults eat pupae at that rate. Each stage has a lognormal shock of mean 1.
func Beetles(cannibalism number) system.Process {
	shock := func(rng *rand.Rand, sd float64) float64 { return math.Exp(system.Gaussian(rng, sd) - sd*sd/2) }
	return system.Process{Dim: 3, Laws: []system.Law{shock, shock, shock}, Step: func(_ int, x, e state) {
		larvae, pupae, adults := x[0], x[1], x[2]
		x[0], x[1], x[2] = 6.598*adults*cmplx.Exp(-0.01209*larvae-0.01155*adults)*e[0], 0.7945*larvae*e[1], (pupae*cmplx.Exp(-cannibalism*adults)+0.04*adults)*e[2]
	}}
}

// jolted samples a flow every so many steps of length h, in each of which one of its rates has a fresh shock.
func jolted(start state, steps int, h float64, velocity func(t float64, shock number, v, x state)) system.Process {
	return system.Process{Dim: len(start), Start: above(start...), Laws: slices.Repeat([]system.Law{system.Gaussian}, steps), Step: func(t int, x, e state) {
		var shock number
		integrator := system.NewRungeKutta(len(x), func(t float64, v, x state) { velocity(t, shock, v, x) })
		for k := range steps {
			shock = e[k]
			integrator.Step(float64(t*steps+k)*h, h, x)
		}
	}}
}

// Voles is the seasonal prey and predator of Turchin & Hanski (1997), five times a year. Shocks act on the prey's growth rate r.
func Voles(r, season, s, g, h, a, d number) system.Process {
	return jolted(state{0.05, 0.05}, 10, 0.02, func(t float64, shock number, v, x state) {
		prey, predators, summer := x[0], x[1], 1-season*num(math.Sin(2*math.Pi*t))
		v[0] = (r+shock)*(summer-prey)*prey - g*prey*prey/(prey*prey+h*h) - a*prey*predators/(prey+d)
		v[1] = s * (summer - predators/prey) * predators
	})
}

// Plankton is the nutrient, algae and grazers of Edwards et al. (1999), every so many days. Light falls with depth
// and swings with the season, and shocks act on the greatest rate of grazing, a hundred times a day.
func Plankton(grazing, satiation, wasted number, season, depth float64, days int) system.Process {
	return jolted(state{2.6, 2.6, 1.7}, 100*days, 0.01, func(t float64, shock number, v, x state) {
		uptake := num(2*(1-season*math.Sin(2*math.Pi*t/365))*math.Exp(-0.06*depth)) * x[0] * x[1] / (0.1 + x[0])
		eaten := (grazing + shock) * x[2] * (1 - cmplx.Exp(-satiation*x[1]))
		v[0], v[1], v[2] = wasted*eaten+0.1*x[1]+0.2*x[2]-uptake, uptake-eaten-0.1*x[1], (1-wasted)*eaten-0.2*x[2]
	})
}
