package population

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"
)

// A shape is a function of the time since an event, in units of its length.
type shape func(d dice) func(age float64) float64

func bumps(d dice) func(float64) float64 {
	parts := several(d.between(1, 4), func() [3]float64 { return [3]float64{d.normal(1), d.uniform(0.2, 0.8), d.logUniform(0.03, 0.15)} })
	return func(age float64) (sum float64) {
		for _, p := range parts {
			z := (age - p[1]) / p[2]
			sum += p[0] * math.Exp(-z*z/2)
		}
		return sum
	}
}

func ringing(d dice) func(float64) float64 {
	turns, decay, rise := d.uniform(0, 4), d.uniform(2, 6), d.logUniform(0.01, 0.2)
	return func(age float64) float64 {
		return -math.Expm1(-age/rise) * math.Exp(-decay*age) * math.Cos(2*math.Pi*turns*age)
	}
}

func harmonics(d dice) func(float64) float64 {
	sizes, decay := d.normals(2*d.between(1, 5), 1), d.uniform(0.5, 2)
	return func(age float64) (sum float64) {
		for k := 0; k < len(sizes); k += 2 {
			sin, cos := math.Sincos(math.Pi * float64(k+2) * min(age, 1))
			sum += (sizes[k]*sin + sizes[k+1]*(cos-1)) / math.Pow(float64(k/2+1), decay)
		}
		return sum
	}
}

// events repeats a shape at independent times, which may overlap or must wait for the last to end.
func events(draw shape, waiting bool) func(dice) equations {
	return func(d dice) equations {
		type event struct{ at, height float64 }
		f, length, regularity, heights := draw(d), d.logUniform(4, 40), pick(d, 1, d.logUniform(1, 20)), pick(d, 0, d.logUniform(0.03, 0.5))
		pause, onRows, recent := length*d.logUniform(0.2, 3), d.chance(0.4), []event{{}}
		return drawn(math.NaN(), func(t float64, rng *rand.Rand) (sum float64) {
			for last := recent[len(recent)-1].at; last <= t; {
				if last += (distuv.Gamma{Alpha: regularity, Beta: regularity / pause, Src: rng}).Rand(); waiting {
					last += length
				}
				if onRows {
					last = math.Ceil(last)
				}
				recent = append(recent[max(0, len(recent)-30):], event{last, math.Exp(heights * rng.NormFloat64())})
			}
			for _, e := range recent {
				if e.at <= t {
					sum += e.height * f((t-e.at)/length)
				}
			}
			return sum
		})
	}
}

// resets climbs to a threshold by noisy steps, and starts again.
func resets(d dice) equations {
	step, noise, leak, x := d.logUniform(0.04, 0.3), d.logUniform(0.03, 1), pick(d, 0, d.uniform(0, 0.9)), 0.0
	return drawn(math.NaN(), func(_ float64, rng *rand.Rand) float64 {
		if x += step * (1 - leak*x + noise*rng.NormFloat64()); x > 1 {
			x--
		}
		return x
	})
}

// beats stretches a shape to each cycle's own length, and gives it a height, both of which may have a linear memory.
func beats(draw shape) func(dice) equations {
	return func(d dice) equations {
		f, period, jitter, memory := draw(d), d.logUniform(6, 50), d.logUniform(0.01, 0.2), pick(d, 0, d.uniform(-0.5, 0.9))
		heights, phase, length, height := pick(d, 0, d.logUniform(0.02, 0.3)), 0.0, 0.0, 0.0
		return drawn(0, func(_ float64, rng *rand.Rand) float64 {
			if phase += math.Exp(-jitter*length) / period; phase >= 1 {
				fresh := math.Sqrt(1 - memory*memory)
				phase, length, height = phase-math.Floor(phase), memory*length+fresh*rng.NormFloat64(), memory*height+fresh*rng.NormFloat64()
			}
			return math.Exp(heights*height) * f(phase)
		})
	}
}

// wandering is a cycle whose phase diffuses.
func wandering(d dice) equations {
	f, period, diffusion, phase := pick[shape](d, harmonics, bumps)(d), d.logUniform(4, 50), d.logUniform(0.005, 0.15), 0.0
	return drawn(0, func(_ float64, rng *rand.Rand) float64 {
		phase += 1/period + diffusion*rng.NormFloat64()/math.Sqrt(period)
		return f(phase - math.Floor(phase))
	})
}

// torus is a random function of one to three steady phases.
func torus(d dice) equations {
	periods, bend := several(d.between(1, 3), func() float64 { return d.logUniform(3, 40) }), pick(d, 0, d.uniform(0, 1))
	sizes := several(len(periods), func() float64 { return d.uniform(0.3, 1) })
	return drawn(0, func(t float64, _ *rand.Rand) (sum float64) {
		for k, period := range periods {
			sum += sizes[k] * math.Sin(2*math.Pi*t/period+float64(k))
		}
		return sum + bend*math.Cos(2*sum+1)/2
	})
}
