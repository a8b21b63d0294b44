package calibration

import "math"

// Split is a logistic law with another scale on each side of its centre. The share Under of it lies below.
type Split struct{ Centre, Below, Above, Under float64 }

// Logistic turns a logit into a probability.
func Logistic(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

// Widened multiplies both scales.
func (s Split) Widened(factor float64) Split {
	s.Below, s.Above = s.Below*factor, s.Above*factor
	return s
}

// Quantile returns the value that has a share p of the law below it.
func (s Split) Quantile(p float64) float64 {
	if p < s.Under {
		return s.Centre - s.Below*math.Log(2*s.Under/p-1)
	}
	return s.Centre + s.Above*math.Log(2*(1-s.Under)/(1-p)-1)
}

// Law is that of the exponent, per step of the grid.
type Law struct {
	// Chaos is the probability that it is positive, and Neutral that it is 0 if it is not positive, as along a cycle.
	Chaos, Neutral float64
	// Rising and Falling are the laws of ln |λ| on each side of zero.
	Rising, Falling Split
}

// Quantile returns the exponent that has a share p of the law below it.
func (l Law) Quantile(p float64) float64 {
	switch negative := (1 - l.Chaos) * (1 - l.Neutral); {
	case p < negative:
		return -math.Exp(l.Falling.Quantile(1 - p/negative))
	case p <= 1-l.Chaos:
		return 0
	}
	// The law was fitted to no faster rate.
	return min(Fastest, math.Exp(l.Rising.Quantile((p-1+l.Chaos)/l.Chaos)))
}
