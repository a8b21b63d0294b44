package calibration

import (
	"math"
	"math/rand/v2"
	"slices"

	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
)

// Contraction is the scale on which a further exponent is calibrated: −asinh of its ratio to the draws' first. It is 0 along a flow.
func (e Evidence) Contraction(exponent float64) float64 {
	return -math.Asinh(exponent / math.Exp(e.Rising.Centre))
}

// FurtherAnchor has the draws of the second exponent, if k is 0, or else of the third. A spurious one hides a true one that contracts more.
func (e Evidence) FurtherAnchor(k int) Anchor {
	const finest = 0.03
	own := e.Further.Centre[k]
	return Anchor{e.Contraction(own), math.Hypot(finest, e.Further.Scale[k]/math.Hypot(own, math.Exp(e.Rising.Centre))), e.Contraction(own) + 3}
}

// FurtherInputs adds the anchors to the standardised inputs, with the pace and the second exponent's nearness to zero, which mark a flow,
// and the need for each dimension, since a lag that only filters noise has a spurious exponent.
func (e Evidence) FurtherInputs(z []float64, k int) []float64 {
	second, third := e.FurtherAnchor(0).Centre, e.FurtherAnchor(1).Centre
	return append(slices.Clip(z), 2*e.Rising.Pace, second, third, math.Log(e.FurtherAnchor(k).Scale), math.Log(math.Abs(second)+0.1),
		math.Asinh(2*e.Needs[0]), math.Asinh(2*e.Needs[1]))
}

// FurtherLaw is that of an exponent whose Contraction has the law of a Side.
type FurtherLaw struct {
	contraction Side
	first       float64
}

// Quantile returns the exponent that has a share p of the law below it, or minus infinity for one past Fastest.
func (l FurtherLaw) Quantile(p float64) float64 {
	if x := -l.first * math.Sinh(l.contraction.Quantile(1-p)); x > -Fastest {
		return x
	}
	return math.Inf(-1)
}

// Interval returns the median, and the nearest limits.
func (l FurtherLaw) Interval(level float64) interval.Interval { return shortest(l.Quantile, level) }

// resolving is the share of an exponent's law that must span less than the mean of its size and the first's, if it is to be resolved.
// Its interval may yet have no lower limit, since a spurious exponent can look the same.
const resolving = 0.8

// Spectrum is what the data say of the exponents after the first.
type Spectrum struct {
	// Further has the second and the third, as far as they are resolved.
	Further []interval.Interval
	// KaplanYorke is the dimension. If it is nil, Reason says why.
	KaplanYorke *interval.Interval
	Reason      string
}

// Spectrum reads the laws that were made of the models' own further exponents. The dimension's is that of independent draws from them.
func (a Assessment) Spectrum(own Pair, first interval.Interval, level float64, rng *rand.Rand) (s Spectrum) {
	above := first
	for _, law := range a.Further[:own.Count()] {
		if bulk := law.Interval(resolving); !(bulk.Upper-bulk.Lower < (math.Abs(bulk.Estimate)+first.Estimate)/2) {
			break
		}
		i := law.Interval(level)
		// The exponents are in order by definition.
		above = interval.Interval{Estimate: min(i.Estimate, above.Estimate), Lower: min(i.Lower, above.Estimate), Upper: min(i.Upper, above.Upper)}
		s.Further = append(s.Further, above)
	}
	if own.Count() == 0 {
		s.Reason = "the fitted models have no second exponent to contract by"
		return s
	}
	dimensions := make([]float64, 600)
	for i := range dimensions {
		exponents := []float64{math.Exp(a.Rising.Quantile(rng.Float64()))}
		for k, law := range a.Further {
			exponents = append(exponents, min(law.Quantile(rng.Float64()), exponents[k]))
		}
		var unbounded bool
		if dimensions[i], unbounded = lyapunov.KaplanYorke(exponents); unbounded {
			dimensions[i] = math.Inf(1)
		}
	}
	slices.Sort(dimensions)
	if d := shortest(func(p float64) float64 { return dimensions[int(p*float64(len(dimensions)))] }, level); d.Upper < math.Inf(1) {
		s.KaplanYorke = &d
	} else {
		s.Reason = "the three leading exponents may not sum to less than zero"
	}
	return s
}
