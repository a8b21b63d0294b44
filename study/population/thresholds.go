package population

import "math"

// The maps of this file leap at a threshold. The tangent equations pass over the leap, so only the slopes on each side count.

// regimes follows one rule below a threshold, and another above it.
func regimes(d dice) equations {
	lags, threshold := d.between(1, 2), d.normal(0.5)
	rules := several(2, func() func(state) number {
		slopes, level, bend := d.normals(lags, 0.9), num(d.normal(1)), d.net(smooth, lags, 1, pick(d, 0, 1.0))
		return func(x state) number { return level + dot(slopes, x) + bend(x) }
	})
	return lagMap(lags, func(x state) number {
		if real(x[0]) < threshold {
			return rules[0](x)
		}
		return rules[1](x)
	})
}

// wrapped is a phase that is recorded as it is, so that it leaps from a whole turn to none. It may be stretched, or only bent.
func wrapped(stretched bool) func(dice) equations {
	return func(d dice) equations {
		slope, bend, turn := num(1), num(d.logUniform(0.02, 3)), num(d.uniform(0, 2*math.Pi))
		if stretched {
			slope, bend = num(d.sign()*d.logUniform(0.4, 2.5)), num(pick(d, 0, d.normal(0.3)))
		}
		return lagMap(1, func(x state) number {
			next := slope*x[0] + turn + bend*wavy.of(x[0])
			return next - num(2*math.Pi*math.Floor(real(next)/(2*math.Pi)))
		})
	}
}

// crashes is a population that loses most of its number whenever it passes a threshold.
func crashes(d dice) equations {
	rate, crowded, threshold := num(d.logUniform(0.15, 3)), num(d.logUniform(0.02, 1)), d.uniform(-1, 0.7)
	loss, steepness := num(d.uniform(0.5, 3)), num(pick(d, 0, d.logUniform(0.3, 4)))
	return abundances(lagMap(1, func(x state) number {
		next := x[0] + rate*(1-crowded*grow.of(x[0]))
		if real(x[0]) > threshold {
			next -= rate + loss + steepness*(x[0]-num(threshold))
		}
		return next
	}))
}
