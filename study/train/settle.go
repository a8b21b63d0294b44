package train

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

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
	f.Cuts = calibration.Cuts{Calm: f.cut(examples, true, calibration.Denials), Chaotic: rounded(1 - f.cut(examples, false, calibration.FalseAlarms))}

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
	widen(&f.Local, hasPercentiles, func(e Example, a calibration.Assessment) (hits []bool) {
		for k, t := range a.Local[0] {
			limits := t.Interval(calibration.CutLevel)
			hits = append(hits, limits.Lower <= e.Percentiles[k] && e.Percentiles[k] <= limits.Upper)
		}
		return hits
	})
	for k := range f.Further {
		widen(&f.Further[k], hasFurther(k), func(e Example, a calibration.Assessment) []bool {
			limits := a.Further[k].Interval(calibration.CutLevel)
			return []bool{Covers(limits.Lower, limits.Upper, e.Spectrum[k])}
		})
	}
}

// cut returns the greatest doubt of the truth that a firm verdict may leave, if the rate of wrong ones on one class is to stay under
// a limit with 95% confidence. Errors come in families, so the standard error is that of a sample of families.
func (f Fitted) cut(examples []Example, chaotic bool, limit float64) float64 {
	const z = 1.645
	families, all := map[string][]float64{}, []float64(nil)
	for _, e := range examples {
		if e.Chaotic != chaotic {
			continue
		}
		doubt := f.Without(e.Family).Assess(e.Evidence).Chaos
		if !chaotic {
			doubt = 1 - doubt
		}
		families[e.Family], all = append(families[e.Family], doubt), append(all, doubt)
	}
	slices.Sort(all)
	n := float64(len(all))
	for wrong := int(limit * n); wrong > 0; wrong-- {
		rate, squares := float64(wrong)/n, 0.0
		for _, name := range slices.Sorted(maps.Keys(families)) {
			own := families[name]
			excess := float64(floats.Count(func(doubt float64) bool { return doubt < all[wrong] }, own)) - rate*float64(len(own))
			squares += excess * excess
		}
		if rate+z*math.Sqrt(squares)/n <= limit {
			return rounded(all[wrong])
		}
	}
	return 0
}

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
