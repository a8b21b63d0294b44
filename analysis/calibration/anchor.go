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
const SideOutputs = 5

// Parts reads a net's outputs: the engine's law, shifted and stretched in units of its own scale; and how far,
// from 0 to 1, the models have missed the dynamics, so that a guess from the pace must stand in.
func (a Anchor) Parts(out []float64) (own Split, missed, guess float64) {
	// A fit starts from outputs of 0, at which the models count for most.
	const start = -2
	return Split{Centre: a.Centre + a.Scale*out[0], Below: a.Scale * math.Exp(out[1]), Above: a.Scale * math.Exp(out[2])}, Logistic(start + out[3]), a.Pace + start + out[4]
}

// Side joins the Parts in a law whose density is continuous. It closes in with the draws, unless the dynamics are missed.
func (a Anchor) Side(out []float64) Split {
	own, missed, guess := a.Parts(out)
	below, above := own.Below+missed, own.Above+missed
	return Split{own.Centre + missed*(guess-own.Centre), below, above, below / (below + above)}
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
