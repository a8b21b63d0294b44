package calibration

import (
	"math"
	"math/bits"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/stats"
	"lyapscope/data"
)

// mostSteps bounds the work on a long series.
const mostSteps = 4096

// shape describes the first variable, at the grid's step.
type shape struct {
	// stepSkew is high if it creeps one way and leaps the other.
	stepSkew float64
	// trough is the least autocorrelation, which is near −1 for a regular swing.
	trough float64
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
		return shape{math.NaN(), math.NaN(), math.NaN(), math.NaN()}
	}
	n, mean := len(x), stat.Mean(values, nil)
	steps := data.Present(floats.SubTo(make([]float64, n-1), x[1:], x[:n-1]))
	out := shape{stepSkew: math.Asinh(math.Abs(stat.Skew(steps, nil))), late: -1}
	padded, tapered := make([]float64, 2<<bits.Len(uint(n))), make([]float64, 2<<bits.Len(uint(n)))
	for t, v := range x {
		if !math.IsNaN(v) {
			padded[t], tapered[t] = v-mean, (v-mean)*math.Pow(math.Sin(math.Pi*(float64(t)+0.5)/float64(n)), 2)
		}
	}
	covariances := stats.LagProducts(padded)
	out.trough = floats.Min(covariances[:1+min(n/2, 200)]) / covariances[0]
	for lag := n / 4; lag <= n/2; lag++ {
		out.late = max(out.late, covariances[lag]/covariances[0]*float64(n)/float64(n-lag))
	}
	power := stats.Periodogram(tapered)
	floats.AddConst(1e-12, power)
	floats.Scale(1/stat.Mean(power, nil), power)
	for k, p := range power {
		power[k] = math.Log(p)
	}
	out.flatness = stat.Mean(power, nil)
	return out
}
