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

// outcome is a truth on the scale of an anchor. One that is censored is only known to be at least that.
type outcome struct {
	value    float64
	censored bool
}

// logRate is the outcome of an exponent on one side of zero.
func logRate(exponent float64) outcome {
	return outcome{math.Log(min(math.Abs(exponent), calibration.Fastest)), math.Abs(exponent) >= calibration.Fastest}
}

// sideLoss is that of an outcome under the law that some outputs make of an anchor.
func sideLoss(a calibration.Anchor, truth outcome, out, slopes []float64) float64 {
	s := a.Side(out)
	caught, byCaught := splitLoss(s.Caught, truth)
	missed, byMissed := splitLoss(s.Missed, truth)
	least := min(caught, missed)
	share := s.Chance * math.Exp(least-missed)
	total := share + (1-s.Chance)*math.Exp(least-caught)
	share /= total
	_, _, far, guess := a.Parts(out)
	slopes[0] = ((1-share)*byCaught[0] + share*byMissed[0]*(1-far)) * a.Scale
	slopes[1] = ((1-share)*byCaught[1] + share*byMissed[1]) * s.Caught.Below
	slopes[2] = ((1-share)*byCaught[2] + share*byMissed[2]) * s.Caught.Above
	slopes[3] = s.Chance - share
	slopes[4] = share * (byMissed[0]*(guess-s.Caught.Centre) + byMissed[1] + byMissed[2]) * far * (1 - far)
	slopes[5] = share * byMissed[0] * far
	return least - math.Log(total)
}

// splitLoss is that under one part, with its slopes in the centre and the two scales.
func splitLoss(s calibration.Split, truth outcome) (loss float64, slopes [3]float64) {
	gap, scale, side := truth.value-s.Centre, s.Below, 0
	if gap >= 0 {
		scale, side = s.Above, 1
	}
	// The slopes are in z, and in the scales with z held.
	z, total := gap/scale, s.Below+s.Above
	byZ, byScale := math.Tanh(z/2), [2]float64{1 / total, 1 / total}
	switch nearer := 2 * scale / total * calibration.Logistic(-math.Abs(z)); {
	case !truth.censored:
		loss = math.Log(total/2) + math.Abs(z) + 2*math.Log1p(math.Exp(-math.Abs(z)))
	case side == 1:
		loss, byZ = math.Log(total/2/scale)+z+math.Log1p(math.Exp(-z)), calibration.Logistic(z)
		byScale[1] -= 1 / scale
	default:
		odds := nearer / (1 - nearer)
		loss, byZ, byScale = -math.Log1p(-nearer), odds*calibration.Logistic(-z), [2]float64{odds * (1/scale - 1/total), -odds / total}
	}
	byScale[side] -= byZ * z / scale
	return loss, [3]float64{-byZ / scale, byScale[0], byScale[1]}
}

// tailsLoss is that of the true percentiles under the Tails that some outputs set.
func tailsLoss(p calibration.Pair, logPace float64, truths, out, slopes []float64) (loss float64) {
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
