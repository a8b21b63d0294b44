package train

import (
	"math"

	"lyapscope/analysis/calibration"
)

// binaryLoss is that of a logit, for an event that happened or did not.
func binaryLoss(happened bool, logit float64) (loss, slope float64) {
	if happened {
		loss, slope = binaryLoss(false, -logit)
		return loss, -slope
	}
	return max(logit, 0) + math.Log1p(math.Exp(-math.Abs(logit))), calibration.Logistic(logit)
}

// sideLoss is that of ln |λ| under the law that some outputs make of an anchor. Rates past Fastest are censored.
func sideLoss(a calibration.Anchor, size float64, out, slopes []float64) (loss float64) {
	s := a.Side(out)
	gap, scale, side := math.Log(min(size, calibration.Fastest))-s.Centre, s.Below, 0
	if gap >= 0 {
		scale, side = s.Above, 1
	}
	// The slopes are in z, and in the scales with z held.
	z, total := gap/scale, s.Below+s.Above
	byZ, byScale := math.Tanh(z/2), [2]float64{1 / total, 1 / total}
	switch nearer := 2 * scale / total * calibration.Logistic(-math.Abs(z)); {
	case size < calibration.Fastest:
		loss = math.Log(total/2) + math.Abs(z) + 2*math.Log1p(math.Exp(-math.Abs(z)))
	case side == 1:
		loss, byZ = math.Log(total/2/scale)+z+math.Log1p(math.Exp(-z)), calibration.Logistic(z)
		byScale[1] -= 1 / scale
	default:
		odds := nearer / (1 - nearer)
		loss, byZ, byScale = -math.Log1p(-nearer), odds*calibration.Logistic(-z), [2]float64{odds * (1/scale - 1/total), -odds / total}
	}
	byScale[side] -= byZ * z / scale
	own, missed, guess := a.Parts(out)
	byCentre := -byZ / scale
	slopes[0], slopes[1], slopes[2] = byCentre*(1-missed)*a.Scale, byScale[0]*own.Below, byScale[1]*own.Above
	slopes[3], slopes[4] = (byCentre*(guess-own.Centre)+byScale[0]+byScale[1])*missed*(1-missed), byCentre*missed
	return loss
}

// tailsLoss is that of the true percentiles under the Tails that some outputs set.
func tailsLoss(p calibration.Percentiles, logPace float64, truths, out, slopes []float64) (loss float64) {
	clear(slopes)
	for k, t := range p.Tails(out, logPace, 1) {
		scale, output := t.Below, 2*k
		if truths[k] > t.Centre {
			scale, output = t.Above, 2*k+1
		}
		z := math.Abs(truths[k]-t.Centre) / scale
		loss += math.Log(scale) + z + 2*math.Log1p(math.Exp(-z))
		_, slope := calibration.Missed(out[output], logPace)
		slopes[output] = (1 - z*math.Tanh(z/2)) / scale * slope
	}
	return loss
}
