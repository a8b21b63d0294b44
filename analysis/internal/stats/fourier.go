package stats

import "gonum.org/v1/gonum/dsp/fourier"

// Periodogram returns the power of some values, padded with zeros as the caller needs, at frequencies from 0 to ½.
func Periodogram(padded []float64) (power []float64) {
	for _, c := range fourier.NewFFT(len(padded)).Coefficients(nil, padded) {
		power = append(power, real(c)*real(c)+imag(c)*imag(c))
	}
	return power
}

// LagProducts returns the sum of x[t]·x[t+lag] at each lag, times the length. Lags wrap round, so the second half must be zeros.
func LagProducts(padded []float64) []float64 {
	var coefficients []complex128
	for _, p := range Periodogram(padded) {
		coefficients = append(coefficients, complex(p, 0))
	}
	return fourier.NewFFT(len(padded)).Sequence(nil, coefficients)
}
