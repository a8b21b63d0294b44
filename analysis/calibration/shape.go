package calibration

import (
	"math"
	"math/bits"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/embed"
	"lyapscope/data"
)

// mostSteps bounds the work on a long series.
const mostSteps = 4096

// shape describes the first variable, at the grid's step.
type shape struct {
	// stepKurtosis is the log kurtosis of its steps, which is high for spikes.
	stepKurtosis float64
	// late is the greatest autocorrelation from a quarter to half of the record, which only a cycle keeps.
	late float64
	// flatness is Wiener's entropy: the log ratio of the geometric mean of the power spectrum to its arithmetic mean.
	flatness float64
}

func shapeOf(s *embed.Source) shape {
	var x []float64
	for t, all := 0, s.State[0].Values; t < len(all) && len(x) < mostSteps; t += s.Delay {
		if len(x) > 0 || !math.IsNaN(all[t]) {
			x = append(x, all[t])
		}
	}
	values := data.Present(x)
	if len(values) < 8 {
		return shape{math.NaN(), math.NaN(), math.NaN()}
	}
	n, mean := len(x), stat.Mean(values, nil)
	out := shape{stepKurtosis: math.Log(3 + stat.ExKurtosis(data.Present(floats.SubTo(make([]float64, n-1), x[1:], x[:n-1])), nil)), late: -1}
	padded, tapered := make([]float64, 2<<bits.Len(uint(n))), make([]float64, 2<<bits.Len(uint(n)))
	for t, v := range x {
		if !math.IsNaN(v) {
			padded[t], tapered[t] = v-mean, (v-mean)*math.Pow(math.Sin(math.Pi*(float64(t)+0.5)/float64(n)), 2)
		}
	}
	fft := fourier.NewFFT(len(padded))
	coefficients := fft.Coefficients(nil, padded)
	for k, c := range coefficients {
		coefficients[k] = complex(real(c)*real(c)+imag(c)*imag(c), 0)
	}
	covariances := fft.Sequence(nil, coefficients)
	for lag := n / 4; lag <= n/2; lag++ {
		out.late = max(out.late, covariances[lag]/covariances[0]*float64(n)/float64(n-lag))
	}
	var power []float64
	for _, c := range fft.Coefficients(nil, tapered) {
		power = append(power, real(c)*real(c)+imag(c)*imag(c)+1e-12)
	}
	floats.Scale(1/stat.Mean(power, nil), power)
	for k, p := range power {
		power[k] = math.Log(p)
	}
	out.flatness = stat.Mean(power, nil)
	return out
}
