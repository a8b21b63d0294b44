package train

import (
	"math"

	"lyapscope/analysis/calibration"
	"lyapscope/analysis/lyapunov"
)

// settle sets the factor of the logit for the greatest likelihood, the cuts for their rates of error, and
// the factors of the widths for their coverage, all on held-out families.
func (f Fitted) settle(examples []Example) {
	supports := func(chaotic bool) (all []float64) {
		for _, e := range examples {
			if e.Chaotic == chaotic {
				all = append(all, f.Without(e.Family).Assess(e.Evidence).Chaos)
			}
		}
		return lyapunov.Sorted(all)
	}
	classes := [][]float64{supports(false), supports(true)}
	f.Chaos.Factor = least(func(factor float64) bool {
		slope := 0.0
		for truth, class := range classes {
			for _, p := range class {
				logit := math.Log((p + 1e-15) / (1 - p + 1e-15))
				slope += logit * (calibration.Logistic(factor*logit) - float64(truth)) / float64(len(class))
			}
		}
		return slope > 0
	})
	chaotic, calm := supports(true), supports(false)
	f.Cuts = calibration.Cuts{Calm: rounded(lyapunov.Quantile(chaotic, safely(calibration.Denials, len(chaotic)))),
		Chaotic: rounded(lyapunov.Quantile(calm, 1-safely(calibration.FalseAlarms, len(calm))))}

	// widen sets a part's factor so that the level's share of the truths is covered.
	widen := func(part *calibration.Part, uses func(Example) bool, covers func(Example, calibration.Assessment) []bool) {
		part.Factor = least(func(factor float64) bool {
			part.Factor = factor
			surplus := 0.0
			for _, e := range examples {
				if !uses(e) {
					continue
				}
				for _, hit := range covers(e, f.Without(e.Family).Assess(e.Evidence)) {
					if surplus -= calibration.CutLevel; hit {
						surplus++
					}
				}
			}
			return surplus >= 0
		})
	}
	const tail = (1 - calibration.CutLevel) / 2
	widen(&f.Rising, func(e Example) bool { return e.Chaotic }, func(e Example, a calibration.Assessment) []bool {
		limits := a.Interval(f.Cuts, calibration.CutLevel)
		return []bool{Covers(limits.Lower, limits.Upper, e.Exponent)}
	})
	widen(&f.Falling, func(e Example) bool { return e.Exponent < 0 }, func(e Example, a calibration.Assessment) []bool {
		return []bool{Covers(-math.Exp(a.Falling.Quantile(1-tail)), -math.Exp(a.Falling.Quantile(tail)), e.Exponent)}
	})
	widen(&f.Local, func(e Example) bool { return e.Percentiles != nil }, func(e Example, a calibration.Assessment) (hits []bool) {
		for k, t := range a.Local[0] {
			hits = append(hits, t.Quantile(tail) <= e.Percentiles[k] && e.Percentiles[k] <= t.Quantile(1-tail))
		}
		return hits
	})
}

// safely returns a rate less one standard error of its measurement on so many series.
func safely(rate float64, series int) float64 { return rate - math.Sqrt(rate*(1-rate)/float64(series)) }

// least bisects for the least factor, from a quarter to four, that is enough.
func least(enough func(factor float64) bool) float64 {
	low, high := 0.25, 4.0
	for range 10 {
		if middle := math.Sqrt(low * high); enough(middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return rounded(high)
}
