package textbook

import (
	"math"
	"math/rand/v2"

	"lyapscope/data/system"
)

// Student3 is Student's t with three degrees of freedom.
func Student3(rng *rand.Rand, scale float64) float64 {
	return system.Gaussian(rng, scale) / (math.Hypot(rng.NormFloat64(), math.Hypot(rng.NormFloat64(), rng.NormFloat64())) / math.Sqrt(3))
}

// ARMA is x[t] = phi x[t−1] + e[t] + theta e[t−1].
func ARMA(phi, theta number) system.Process {
	return system.Process{Dim: 2, Noise: 1, Step: func(_ int, x, e state) { x[0], x[1] = phi*x[0]+e[0]+theta*x[1], e[0] }}
}

// Drift is a random walk whose steps have that mean.
func Drift(mean number) system.Process {
	return system.Delayed(1, func(x state) number { return x[0] + mean }).Noisy(1)
}

// SeasonalAR is x[t+1] = phi x[t] + amplitude sin(2πt/12) + shock.
func SeasonalAR(phi, amplitude number) system.Process {
	return system.Process{Dim: 1, Noise: 1, Step: func(t int, x, e state) {
		x[0] = phi*x[0] + amplitude*num(math.Sin(2*math.Pi*float64(t)/12)) + e[0]
	}}
}

// Wave is a sinusoid. Its frequency is in cycles a step.
type Wave struct{ Amplitude, Frequency float64 }

// Waves is a sum of sinusoids with random phases.
func Waves(waves ...Wave) system.Process {
	return system.Process{Draw: func(n int, _ float64, rng *rand.Rand) []float64 {
		values := make([]float64, n)
		for _, w := range waves {
			phase := rng.Float64()
			for t := range values {
				values[t] += w.Amplitude * math.Sin(2*math.Pi*(w.Frequency*float64(t)+phase))
			}
		}
		return values
	}}
}

// Coloured is noise whose spectrum goes as a power of the frequency: −1 is pink, and −2 red.
func Coloured(power float64) system.Process {
	return system.Process{Draw: func(n int, _ float64, rng *rand.Rand) []float64 {
		var waves []Wave
		for k := 1.0; k <= float64(2*n); k++ {
			waves = append(waves, Wave{math.Pow(k, power/2), k / float64(4*n)})
		}
		return Waves(waves...).Draw(n, 0, rng)
	}}
}
