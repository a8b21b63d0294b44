package calibration

import (
	"math"

	"lyapscope/analysis/lyapunov"
)

// Fastest is the greatest rate, per step, that is told from another: a twentieth of an error is left after one step.
const Fastest = 3.0

// logisticOf returns the logistic law that has the median of sorted values, and their range from the 10th percentile to the 90th.
func logisticOf(sorted []float64) (centre, scale float64) {
	return lyapunov.Quantile(sorted, 0.5), (lyapunov.Quantile(sorted, 0.9) - lyapunov.Quantile(sorted, 0.1)) / (2 * math.Log(9))
}

// Anchor is the engine's draws on one side of zero, as a logistic law of ln |λ|, with the series' log pace.
type Anchor struct{ Centre, Scale, Pace float64 }

// SideOutputs is the number of outputs of a net that correct an Anchor.
const SideOutputs = 6

// Parts reads a net's outputs. The models have either caught the dynamics, and then the law is the engine's, shifted and stretched in units
// of its own scale; or missed them, with some chance, and then it moves so far, from 0 to 1, towards a guess from the pace, and widens as much.
func (a Anchor) Parts(out []float64) (caught Split, chance, far, guess float64) {
	// A fit starts from outputs of 0, at which the models count for most.
	return newSplit(a.Centre+a.Scale*out[0], a.Scale*math.Exp(out[1]), a.Scale*math.Exp(out[2])), Logistic(out[3] - 1), Logistic(out[4] - 1), a.Pace - 2 + out[5]
}

// Side joins the Parts.
func (a Anchor) Side(out []float64) Side {
	caught, chance, far, guess := a.Parts(out)
	return Side{caught, newSplit(caught.Centre+far*(guess-caught.Centre), caught.Below+far, caught.Above+far), chance}
}

// AnchorOf summarises the draws of one sign. With next to none, it is only somewhere for the fit to start.
func AnchorOf(draws []float64, sign, pace float64) Anchor {
	const fewest, finest = 0.02, 0.005
	var logs []float64
	for _, x := range draws {
		if x*sign > 0 {
			logs = append(logs, math.Log(min(x*sign, Fastest)))
		}
	}
	if float64(len(logs)) <= fewest*float64(len(draws)) {
		return Anchor{math.Log(pace / 10), 0.5, math.Log(pace)}
	}
	centre, scale := logisticOf(lyapunov.Sorted(logs))
	return Anchor{centre, finest + scale, math.Log(pace)}
}
