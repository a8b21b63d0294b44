package population

import (
	"math"
	"math/rand/v2"

	"lyapscope/data/system"
)

// modulated has a tone that scales a map so deeply that the response may be rough in its phase, with chaos or without.
func modulated(d dice) equations {
	e, tone, steady := pick(d, lagNet(smooth, 1, 1), lagNet(smooth, 1, 2), lagNet(hump, 1, 1), oneHump)(d), d.logUniform(0.15, 2.5), d.uniform(0, 0.8)
	inner, depth := e.Step, d.uniform(0.8, 3)
	e.Step, e.toned = func(t int, x, shocks state) {
		inner(t, x, shocks)
		x[0] *= num(steady + depth*math.Sin(tone*float64(t)))
	}, true
	return e
}

// toned forces a system with a sinusoid, whose period the user declares, or not.
func toned(declared bool, draw ...func(dice) equations) func(dice) equations {
	return func(d dice) equations {
		e := pick(d, draw...)(d)
		e.toned = true
		period, size, phase := d.logUniform(2.5, 40), d.logUniform(0.03, 1), d.uniform(0, 2*math.Pi)
		if declared {
			period = pick(d, 4.0, 6, 12, 12, 26)
			e.season = period
		}
		if inner := e.Velocity; inner != nil {
			e.period = d.uniform(3, 12)
			e.Velocity = func(t float64, v, x state) {
				inner(t, v, x)
				v[1] += num(2 * math.Sqrt(size) * math.Sin(2*math.Pi*t/e.period+phase))
			}
			return e
		}
		inner, multiplies, steady := e.Step, !e.logarithms && d.chance(0.3), num(1-size)
		e.Step = func(t int, x, shocks state) {
			inner(t, x, shocks)
			if tone := num(size * math.Sin(2*math.Pi*float64(t)/period+phase)); multiplies {
				x[0] *= steady + 2*tone
			} else {
				x[0] += tone
			}
		}
		return e
	}
}

// weathered drives a map with red noise, which the user has measured, or not.
func weathered(measured bool, draw ...func(dice) equations) func(dice) equations {
	return func(d dice) equations {
		e := pick(d, draw...)(d)
		inner, n, memory, size := e.Step, e.Dim, d.uniform(0, 0.9), d.logUniform(0.03, 0.5)
		e.Laws = append(several(n, func() system.Law { return system.Gaussian }), func(rng *rand.Rand, _ float64) float64 { return rng.NormFloat64() })
		e.Start = func(rng *rand.Rand) state { return several(n+1, func() number { return num(rng.Float64() / 5) }) }
		e.Step = func(t int, x, shocks state) {
			inner(t, x[:n], shocks)
			x[n] = num(memory)*x[n] + num(math.Sqrt(1-memory*memory))*shocks[n]
			x[0] += num(size) * x[n]
		}
		e.covariate, e.hidden = measured, !measured
		return e
	}
}
