package system

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
)

// AR is the autoregression x[t+1] = phi[0] x[t] + phi[1] x[t−1] + … + shock.
// Its exponents are the logarithms of its roots' moduli.
func AR(phi ...float64) Process {
	for len(phi) > 1 && phi[len(phi)-1] == 0 {
		phi = phi[:len(phi)-1]
	}
	return Delayed(len(phi), func(x State) Number {
		part := make([]float64, len(x))
		return complex(floats.Dot(phi, cmplxs.Real(part, x)), floats.Dot(phi, cmplxs.Imag(part, x)))
	}).Noisy(1)
}

// ARMA is x[t] = phi x[t−1] + e[t] + theta e[t−1].
func ARMA(phi, theta Number) Process {
	return Process{Dim: 2, Noise: 1, Step: func(_ int, x, e State) { x[0], x[1] = phi*x[0]+e[0]+theta*x[1], e[0] }}
}

// Drift is a random walk whose steps have that mean.
func Drift(mean Number) Process {
	return Delayed(1, func(x State) Number { return x[0] + mean }).Noisy(1)
}

// SeasonalAR is x[t+1] = phi x[t] + amplitude sin(2πt/12) + shock.
func SeasonalAR(phi, amplitude Number) Process {
	return Process{Dim: 1, Noise: 1, Step: func(t int, x, e State) {
		x[0] = phi*x[0] + amplitude*number(math.Sin(2*math.Pi*float64(t)/12)) + e[0]
	}}
}

// Wave is a sinusoid. Its frequency is in cycles a step.
type Wave struct{ Amplitude, Frequency float64 }

// Waves is a sum of sinusoids with random phases.
func Waves(waves ...Wave) Process {
	return Process{Draw: func(n int, _ float64, rng *rand.Rand) []float64 {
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
func Coloured(power float64) Process {
	return Process{Draw: func(n int, _ float64, rng *rand.Rand) []float64 {
		var waves []Wave
		for k := 1.0; k <= float64(2*n); k++ {
			waves = append(waves, Wave{math.Pow(k, power/2), k / float64(4*n)})
		}
		return Waves(waves...).Draw(n, 0, rng)
	}}
}

// FractionalBrownian sums increments whose covariance at lag k is
// (|k+1|^2H − 2|k|^2H + |k−1|^2H)/2. They are drawn exactly, by embedding that
// covariance in a circulant matrix (Davies & Harte 1987).
func FractionalBrownian(hurst float64) Process {
	return Process{Noise: 1, Draw: func(n int, noise float64, rng *rand.Rand) []float64 {
		size, power := 2<<bits.Len(uint(n)), 2*hurst
		circle := make([]complex128, size)
		circle[0] = 1
		for lag := 1; lag <= size/2; lag++ {
			// This form keeps its digits at long lags, where the three powers cancel.
			k := float64(lag)
			covariance := math.Pow(k, power) * (math.Expm1(power*math.Log1p(1/k)) + math.Expm1(power*math.Log1p(-1/k))) / 2
			circle[lag], circle[size-lag] = complex(covariance, 0), complex(covariance, 0)
		}
		fft := fourier.NewCmplxFFT(size)
		for k, eigenvalue := range fft.Coefficients(circle, circle) {
			sd := noise * math.Sqrt(max(real(eigenvalue), 0)/float64(size))
			circle[k] = complex(sd*rng.NormFloat64(), sd*rng.NormFloat64())
		}
		path := make([]float64, n)
		for t, increment := range fft.Coefficients(circle, circle)[:n] {
			path[t] = real(increment)
		}
		return floats.CumSum(path, path)
	}}
}
