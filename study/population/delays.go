package population

import (
	"math/rand/v2"

	"lyapscope/data/system"
)

// delayEquation is x′ = f(x, x(t − τ), x(t − τ/2)), by Heun's method on a ring of past values. The
// ring is the state, after x itself, so the exponent is that of the equation as it is integrated.
func delayEquation(tau float64, f func(now, past, between number) number) equations {
	const step = 0.125
	slots := 2 * int(tau/step/2)
	return equations{step: step, Process: system.Process{Dim: 1 + slots, Step: func(t int, x, e state) {
		ring, now := x[1:], x[0]
		slope := f(now, ring[t%slots], ring[(t+slots/2)%slots])
		x[0] += step/2*(slope+f(now+step*slope, ring[(t+1)%slots], ring[(t+1+slots/2)%slots])) + e[0]
		ring[t%slots] = now
	}, Start: func(rng *rand.Rand) state {
		level := rng.NormFloat64()
		return several(1+slots, func() number { return num(level) })
	}}}
}

func delayedFeedback(u unit) func(dice) equations {
	return func(d dice) equations {
		f := d.net(u, 1, d.between(1, 2), d.uniform(1.5, 4))
		past := make(state, 1)
		return delayEquation(d.logUniform(1.5, 7), func(now, then, _ number) number { past[0] = then; return f(past) - now })
	}
}

func twoDelays(d dice) equations {
	f, past := d.net(pick(d, smooth, bump, wavy), 2, 3, d.uniform(1.5, 4)), make(state, 2)
	return delayEquation(d.logUniform(1.5, 7), func(now, then, between number) number { past[0], past[1] = then, between; return f(past) - now })
}

// delayedBirths is a population whose recruits, born earlier, are a random hump of its size then.
func delayedBirths(d dice) equations {
	growth := crowding(d, d.chance(0.5))
	return abundances(delayEquation(d.logUniform(1.5, 8), func(now, then, _ number) number {
		return smooth.of((grow.of(then-now+growth(grow.of(then)))-1)/4) * 4
	}))
}
