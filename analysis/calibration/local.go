package calibration

import (
	"math"
	"slices"

	"lyapscope/analysis/lyapunov"
)

// Percentiles places the 10th and the 90th of the local exponents at one horizon: the medians of their draws, and the scales of those.
type Percentiles struct {
	Horizon       int
	Centre, Scale [2]float64
}

// LongestHorizon is that of the population. Longer ones are corrected as it is.
const LongestHorizon = 8

// Inputs adds the horizon to the standardised inputs.
func (p Percentiles) Inputs(z []float64) []float64 {
	return append(slices.Clip(z), math.Log(float64(min(p.Horizon, LongestHorizon))/4))
}

func percentilesOf(horizon int, tenth, ninetieth []float64, pace float64) Percentiles {
	p := Percentiles{Horizon: horizon}
	for k, draws := range [][]float64{tenth, ninetieth} {
		centre, scale := logisticOf(lyapunov.Sorted(draws))
		// Draws from a linear model have no spread to scale, but it may be wrong all the same.
		p.Centre[k], p.Scale[k] = centre, math.Hypot(scale, pace/100)
	}
	return p
}

// Tails are the laws of the 10th percentile and the 90th.
type Tails [2]Split

// TailOutputs is the number of outputs of a net that set Tails.
const TailOutputs = 4

// Tails reads a net's outputs. They leave the draws' medians, and add to their spread on each side a share of twice the
// series' pace, for what the models have missed.
func (p Percentiles) Tails(out []float64, logPace, factor float64) (t Tails) {
	for k := range t {
		below, _ := Missed(out[2*k], logPace)
		above, _ := Missed(out[2*k+1], logPace)
		t[k] = Split{p.Centre[k], p.Scale[k] + below, p.Scale[k] + above, 0.5}.Widened(factor)
	}
	return t
}

// Missed returns the spread that an output adds, and its slope. A fit starts from 0, at which that is small.
func Missed(out, logPace float64) (spread, slope float64) {
	share := Logistic(out - 3)
	return 2 * math.Exp(logPace) * share, 2 * math.Exp(logPace) * share * (1 - share)
}
