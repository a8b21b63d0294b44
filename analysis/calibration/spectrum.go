package calibration

import (
	"math"
	"math/rand/v2"

	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
)

// Spectrum is what the data say of the exponents after the first.
type Spectrum struct {
	// Further has the second and the third, as far as they are resolved: an interval is narrower than its exponent's size plus the first's.
	Further []interval.Interval
	// KaplanYorke is the dimension. If it is nil, Reason says why.
	KaplanYorke *interval.Interval
	Reason      string
}

// Spectrum reads the laws that were made of the models' own further exponents. The dimension's is that of independent draws from them.
func (a Assessment) Spectrum(own Pair, first interval.Interval, level float64, rng *rand.Rand) (s Spectrum) {
	above := first
	for _, law := range a.Further[:own.Count()] {
		i := law.Interval(level)
		if i.Upper-i.Lower > math.Abs(i.Estimate)+first.Estimate {
			break
		}
		// The exponents are in order by definition.
		above = interval.Interval{Estimate: min(i.Estimate, above.Estimate), Lower: min(i.Lower, above.Estimate), Upper: min(i.Upper, above.Upper)}
		s.Further = append(s.Further, above)
	}
	if own.Count() == 0 {
		s.Reason = "the fitted models have no second exponent to contract by"
		return s
	}
	dimensions := make([]float64, 1000)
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
	if d := interval.Central(level)(0, dimensions); d.Upper < math.Inf(1) {
		s.KaplanYorke = &d
	} else {
		s.Reason = "the three leading exponents may not sum to less than zero"
	}
	return s
}
