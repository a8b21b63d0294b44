package calibration

import (
	"math"
	"slices"
)

// Pair places two exponents, the 10th and 90th local percentiles or the spectrum's second and third: the medians of their draws, and the scales of those.
type Pair struct {
	// Horizon is 1 for the spectrum.
	Horizon       int
	Centre, Scale [2]float64
}

// LongestHorizon is that of the population. Longer ones are corrected as it is.
const LongestHorizon = 8

// Inputs adds the pair's own to the standardised inputs.
func (p Pair) Inputs(z []float64, logPace float64) []float64 {
	z = append(slices.Clip(z), math.Log(float64(min(p.Horizon, LongestHorizon))/4))
	for k, centre := range p.Centre {
		z = append(z, math.Asinh(2*centre/math.Exp(logPace)), (math.Log(p.Scale[k])-logPace+3)/2)
	}
	return z
}

// Count is the number of the two that the models have: those that are not as good as minus infinity.
func (p Pair) Count() int {
	return len(slices.DeleteFunc(p.Centre[:], func(x float64) bool { return x <= -Fastest }))
}

// pairOf takes sorted draws.
func pairOf(horizon int, first, second []float64, pace float64) Pair {
	p := Pair{Horizon: horizon}
	for k, draws := range [][]float64{first, second} {
		centre, scale := logisticOf(draws)
		// Draws from a linear model have no spread to scale, but it may be wrong all the same.
		p.Centre[k], p.Scale[k] = centre, math.Hypot(scale, pace/100)
	}
	return p
}

// Tails are the laws of the two local percentiles.
type Tails [2]Split

// TailOutputs is the number of outputs of a net that set Tails.
const TailOutputs = 4

// Tails reads a net's outputs. They leave the draws' medians, and add to their spread on each side a share of twice the
// series' pace, for what the models have missed.
func (p Pair) Tails(out []float64, logPace, factor float64) (t Tails) {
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
