package basis

import (
	"math"
	"slices"

	"lyapscope/analysis/model"
)

// The constants in this file were set on chaotic flows; go run ./study flows checks them.

// winning returns the share of the contested weight that the family wins from a
// champion. A linear or a small model keeps it unless it is plainly beaten. A larger net must plainly
// win, since it can forecast as well and still have a spurious exponent. Its
// errors are not cross-validated, so they are inflated as GCV would.
func winning(champion model.Model, theirs, ours model.Errors) float64 {
	const margin, leastDoubt = 0.45, 0.1
	lead, standardError := theirs.Behind(ours)
	if s := champion.Summary(); model.Linear(champion) || s.Lags*len(s.Units) < roomy {
		lead -= margin
	} else {
		lead += margin + math.Log(model.GCV(1, slices.Max(champion.Summary().EDF), len(champion.Design().Starts)))
	}
	if math.IsNaN(lead + standardError) {
		return 0
	}
	// A model that cannot forecast even two steps has found no flow.
	const noSkill, skill = -0.15, -0.6
	return ramp(ours[:1].Score(), noSkill, skill) / (1 + math.Exp(-lead/math.Hypot(leastDoubt, standardError/2)))
}

// nonlinear returns the chance that the family has found more than a linear model
// has. On mere noise it forecasts as well as any, with a slightly positive exponent.
func nonlinear(linear, ours model.Errors) float64 {
	const margin, leastDoubt = 0.05, 0.03
	lead, standardError := linear.Behind(ours)
	if math.IsNaN(lead + standardError) {
		return 0
	}
	return 1 / (1 + math.Exp(-(lead-margin)/math.Hypot(leastDoubt, standardError/2)))
}

// weigh shares a weight among ranked candidates. Those that forecast about equally
// well count about equally, however many origins the trial had.
func weigh(ranked []candidate, share float64) (rivals []model.Rival) {
	const leastDoubt = 0.12
	total := 0.0
	for _, c := range ranked {
		gap, standardError := c.errors.Behind(ranked[0].errors)
		if c.Weight = math.Exp(-gap / (leastDoubt + standardError/3)); math.IsNaN(c.Weight) {
			c.Weight = 0
		}
		total += c.Weight
		rivals = append(rivals, c.Rival)
	}
	for i := range rivals {
		rivals[i].Weight *= share / max(total, 1)
	}
	return rivals
}

// ramp runs from 0 to 1 as x goes from one value to another.
func ramp(x, from, to float64) float64 { return min(max((x-from)/(to-from), 0), 1) }
