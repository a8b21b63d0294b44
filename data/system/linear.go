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
