package population

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/data/system"
	"lyapscope/study/textbook"
)

// shocks draws a law, which may have a memory of its own.
type shocks func(dice) system.Law

func normalShocks(dice) system.Law { return system.Gaussian }

func heavyShocks(dice) system.Law { return textbook.Student3 }

func skewedShocks(d dice) system.Law {
	sd := d.uniform(0.4, 1.2)
	return func(rng *rand.Rand, size float64) float64 { return size * math.Exp(sd*rng.NormFloat64()) }
}

func boundedShocks(d dice) system.Law {
	shape := d.logUniform(0.3, 2)
	return func(rng *rand.Rand, size float64) float64 {
		return size * distuv.Beta{Alpha: shape, Beta: shape, Src: rng}.Rand()
	}
}

func sparseShocks(d dice) system.Law {
	chance, between := d.logUniform(0.03, 0.3), pick(d, 0, d.logUniform(0.01, 0.2))
	return func(rng *rand.Rand, size float64) float64 {
		return size * (math.Floor(chance+rng.Float64())*rng.ExpFloat64() + between*rng.NormFloat64())
	}
}

func clusteredShocks(d dice) system.Law {
	memory, sd, level := d.uniform(0.7, 0.98), d.uniform(0.3, 1), 0.0
	return func(rng *rand.Rand, size float64) float64 {
		level = memory*level + math.Sqrt(1-memory*memory)*rng.NormFloat64()
		return size * math.Exp(sd*level) * rng.NormFloat64()
	}
}

// filter is an autoregression with random roots, real or in pairs, whose moduli lie in a range.
func filter(law shocks, fewest, most int, least, greatest float64) func(dice) equations {
	return func(d dice) equations {
		polynomial := []float64{1}
		for order := d.between(fewest, most); len(polynomial) <= order; {
			modulus := 1 - d.logUniform(1-greatest, 1-least)
			factor := []float64{1, modulus * pick(d, -1.0, -1, -1, 1)}
			if len(polynomial) < order && d.chance(0.7) {
				factor = []float64{1, -2 * modulus * math.Cos(d.logUniform(0.15, 3)), modulus * modulus}
			}
			product := make([]float64, len(polynomial)+len(factor)-1)
			for i, c := range factor {
				floats.AddScaled(product[i:][:len(polynomial)], c, polynomial)
			}
			polynomial = product
		}
		floats.Scale(-1, polynomial)
		e := lagMap(len(polynomial)-1, func(x state) number { return dot(polynomial[1:], x) })
		e.Process = e.Noisy(1, law(d))
		return e
	}
}

// faint is linear noise that a tone may far outweigh, as the year does a temperature's.
func faint(d dice) equations {
	e := linear(d)
	e.Noise = d.logUniform(0.02, 1)
	return e
}

// bent reads a system through a steep function, or one with a floor.
func bent(draw func(dice) equations) func(dice) equations {
	return func(d dice) equations {
		e := draw(d)
		e.steep = true
		return e
	}
}

// shakenNet is a random net under noise as large as its own swings.
func shakenNet(d dice) equations {
	e := lagNet(pick(d, smooth, kinked, bump, hump), 1, 3)(d)
	e.Process = e.Noisy(d.logUniform(0.3, 2))
	return e
}

// linearWeb is a few variables that drive each other linearly.
func linearWeb(d dice) equations {
	n := d.between(2, 6)
	links := d.matrix(n, d.uniform(0.4, 0.95)/math.Sqrt(float64(n)))
	e := vectorMap(n, func(i int, x state) number { return dot(links[i], x) })
	e.Noise, e.logarithms = d.logUniform(0.1, 0.5), d.chance(0.5)
	return e
}

// looseWeb is variables that may hardly drive themselves or each other, all measured.
func looseWeb(d dice) equations {
	n := d.between(2, pick(d, 3, 10))
	links := d.matrix(n, d.logUniform(0.03, 0.9)/math.Sqrt(float64(n)))
	e := vectorMap(n, func(i int, x state) number { return dot(links[i], x) })
	for i := range e.Laws {
		e.Laws[i] = pick[shocks](d, normalShocks, heavyShocks, skewedShocks, boundedShocks, boundedShocks)(d)
	}
	e.Noise, e.together = 1, true
	return e
}

// fickle is an autoregression whose coefficient is itself drawn at each step.
func fickle(d dice) equations {
	memory, spread := num(d.uniform(-0.8, 0.8)), num(d.uniform(0.1, 0.7))
	return equations{lagged: true, Process: system.Process{Dim: 1, Noise: 1, Laws: []system.Law{system.Gaussian, system.Gaussian},
		Step: func(_ int, x, e state) { x[0] = (memory+spread*e[1])*x[0] + e[0] }}}
}

// dropouts is a level that is sometimes recorded as nothing, as rainfall is, or a species that was missed.
func dropouts(d dice) equations {
	lost, memory, level := d.uniform(0.1, 0.6), pick(d, 0, d.uniform(0, 0.8)), 0.0
	law := pick[shocks](d, skewedShocks, boundedShocks)(d)
	return drawn(math.NaN(), func(_ float64, rng *rand.Rand) float64 {
		level = memory*level + law(rng, 1)
		return level * math.Floor(1-lost+rng.Float64())
	})
}

// drawn is a series with no tangent equations, whose exponent mathematics gives, or NaN if it has none.
func drawn(exponent float64, value func(t float64, rng *rand.Rand) float64) equations {
	return equations{exponent: exponent, Process: system.Process{Draw: func(n int, _ float64, rng *rand.Rand) []float64 {
		const burnIn = 200
		values := make([]float64, burnIn+n)
		for t := range values {
			values[t] = value(float64(t), rng)
		}
		return values[burnIn:]
	}}}
}

func white(d dice) equations {
	law := pick[shocks](d, normalShocks, normalShocks, heavyShocks, skewedShocks, boundedShocks, clusteredShocks)(d)
	return drawn(math.Inf(-1), func(_ float64, rng *rand.Rand) float64 { return law(rng, 1) })
}

func walk(d dice) equations {
	law, level := pick[shocks](d, normalShocks, normalShocks, heavyShocks)(d), 0.0
	return drawn(0, func(_ float64, rng *rand.Rand) float64 { level += law(rng, 1); return level })
}

// manyScales sums red noises of ever longer memory.
func manyScales(d dice) equations {
	levels, tilt := make([]float64, d.between(2, 5)), d.uniform(0.6, 1.5)
	return drawn(math.NaN(), func(_ float64, rng *rand.Rand) (sum float64) {
		for k := range levels {
			memory := math.Exp(-math.Pow(3, -float64(k)))
			levels[k] = memory*levels[k] + math.Sqrt(1-memory*memory)*rng.NormFloat64()
			sum += math.Pow(tilt, float64(k)) * levels[k]
		}
		return sum
	})
}

// switching relaxes towards one of a few levels, which it leaves at random times.
func switching(d dice) equations {
	levels, leaving, memory, noise := d.normals(d.between(2, 6), 1), d.logUniform(0.03, 0.7), pick(d, 0, d.uniform(0, 0.8)), d.logUniform(0.01, 0.4)
	at, x, inTurn := 0, 0.0, d.Float64()
	return drawn(math.NaN(), func(_ float64, rng *rand.Rand) float64 {
		if rng.Float64() < leaving {
			if at = (at + 1) % len(levels); rng.Float64() > inTurn {
				at = rng.IntN(len(levels))
			}
		}
		x = memory*x + (1-memory)*(levels[at]+noise*rng.NormFloat64())
		return x
	})
}
