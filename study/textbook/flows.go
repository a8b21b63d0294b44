package textbook

import (
	"math/cmplx"
	"math/rand/v2"

	"lyapscope/data/system"
)

// threeD is an autonomous flow in x, y and z. It has yet to be Sampled.
func threeD(velocity func(x, y, z number) (dx, dy, dz number)) system.Process {
	return system.Process{Dim: 3, Velocity: func(_ float64, v, p state) { v[0], v[1], v[2] = velocity(p[0], p[1], p[2]) }}
}

// jerk is a flow given by the third derivative of x, from x and its first two.
func jerk(third func(x, y, z number) number) system.Process {
	return threeD(func(x, y, z number) (_, _, _ number) { return y, z, third(x, y, z) })
}

// Thomas is the cyclically symmetric flow of Thomas (1999), with damping b.
func Thomas(b number) system.Process {
	p := threeD(func(x, y, z number) (_, _, _ number) {
		return cmplx.Sin(y) - b*x, cmplx.Sin(z) - b*y, cmplx.Sin(x) - b*z
	})
	p.Start = above(1, 0.1, -0.5)
	return p
}

// Rucklidge is the double convection of Rucklidge (1992).
func Rucklidge() system.Process {
	return threeD(func(x, y, z number) (_, _, _ number) { return -2*x + 6.7*y - y*z, x, y*y - z })
}

// MooreSpiegel is the thermally excited oscillator of Moore & Spiegel (1966), with T = 6 and R = 20.
func MooreSpiegel() system.Process {
	return jerk(func(x, y, z number) number { return -z - (20*x*x-14)*y - 6*x })
}

// GenesioTesi is the flow of Genesio & Tesi (1992), with damping a.
func GenesioTesi(a number) system.Process {
	return jerk(func(x, y, z number) number { return x*x - x - 1.1*y - a*z })
}

// Arneodo is the cubic flow of Arneodo, Coullet & Tresser (1981).
func Arneodo() system.Process {
	return jerk(func(x, y, z number) number { return 5.5*x - 3.5*y - z - x*x*x })
}

// Hadley is the general circulation of Lorenz (1984), with heating f.
func Hadley(f number) system.Process {
	return threeD(func(x, y, z number) (_, _, _ number) {
		return (f-x)/4 - y*y - z*z, x*y - 4*x*z - y + 1, 4*x*y + x*z - z
	})
}

// BurkeShaw is the flow of Burke & Shaw (Shaw 1981), with S = 10 and V = 13.
func BurkeShaw() system.Process {
	return threeD(func(x, y, z number) (_, _, _ number) { return -10 * (x + y), -10*x*z - y, 10*x*y + 13 })
}

// FoodChain is the three species of Hastings & Powell (1991); b is the grazer's saturation.
func FoodChain(b number) system.Process {
	p := threeD(func(x, y, z number) (_, _, _ number) {
		grazed, hunted := 5*x*y/(1+b*x), 0.1*y*z/(1+2*y)
		return x*(1-x) - grazed, grazed - hunted - 0.4*y, hunted - 0.01*z
	})
	p.Start = above(0.65, 0.13, 8)
	return p
}

// SprottF is case F of Sprott (1994).
func SprottF() system.Process {
	return threeD(func(x, y, z number) (_, _, _ number) { return y + z, y/2 - x, x*x - z })
}

// SprottM is case M of Sprott (1994).
func SprottM() system.Process {
	return threeD(func(x, y, z number) (_, _, _ number) { return -z, -x*x - y, 1.7*(1+x) + y })
}

// Sprott is case H, J, K, O, Q or S of Sprott (1994), at about 20 rows to a swing. No constant of the product was set on these.
func Sprott(name rune) system.Process {
	c := map[rune]struct {
		dt       float64
		velocity func(x, y, z number) (_, _, _ number)
	}{
		'H': {0.28, func(x, y, z number) (_, _, _ number) { return z*z - y, x + y/2, x - z }},
		'J': {0.25, func(x, y, z number) (_, _, _ number) { return 2 * z, z - 2*y, y + y*y - x }},
		'K': {0.32, func(x, y, z number) (_, _, _ number) { return x*y - z, x - y, x + 0.3*z }},
		'O': {0.3, func(x, y, z number) (_, _, _ number) { return y, x - z, x + x*z + 2.7*y }},
		'Q': {0.18, func(x, y, z number) (_, _, _ number) { return -z, x - y, 3.1*x + y*y + z/2 }},
		'S': {0.16, func(x, y, z number) (_, _, _ number) { return -x - 4*y, x + z*z, 1 + x }},
	}[name]
	p := threeD(c.velocity).Sampled(c.dt)
	// The usual start may lie outside the basin of case O.
	p.Start = func(rng *rand.Rand) state { return state{complex(0.05+rng.Float64()/100, 0), 0.05, 0.05} }
	return p
}
