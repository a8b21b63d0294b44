package calibration

import (
	"math"

	"lyapscope/analysis/interval"
)

// Split is a logistic law with another scale on each side of its centre. The share Under of it lies below.
type Split struct{ Centre, Below, Above, Under float64 }

// newSplit has a density that is continuous.
func newSplit(centre, below, above float64) Split {
	return Split{centre, below, above, below / (below + above)}
}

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

// Interval returns the median, and limits that leave out equal tails.
func (s Split) Interval(level float64) interval.Interval {
	return interval.Interval{Estimate: s.Quantile(0.5), Lower: s.Quantile((1 - level) / 2), Upper: s.Quantile((1 + level) / 2)}
}

// shortest returns the median, and the nearest limits that hold a share of a law, with from one to nine tenths of the rest below them.
func shortest(quantile func(p float64) float64, level float64) interval.Interval {
	best := interval.Interval{Estimate: quantile(0.5)}
	for tenths := 1.0; tenths < 10; tenths++ {
		below := (1 - level) * tenths / 10
		if low, high := quantile(below), quantile(below+level); tenths == 1 || high-low < best.Upper-best.Lower {
			best.Lower, best.Upper = low, high
		}
	}
	return best
}

func (s Split) below(x float64) float64 {
	if x < s.Centre {
		return 2 * s.Under * Logistic((x-s.Centre)/s.Below)
	}
	return 1 - 2*(1-s.Under)*Logistic((s.Centre-x)/s.Above)
}

// Side is the law of ln |λ| on one side of zero: a mixture, in which Missed has a Chance.
type Side struct {
	Caught, Missed Split
	Chance         float64
}

// Widened multiplies the scales of Caught by a factor, and those of Missed by its square. On unseen families most
// surprises lie there, and so a series whose dynamics were surely caught keeps a tight interval.
func (s Side) Widened(factor float64) Side {
	return Side{s.Caught.Widened(factor), s.Missed.Widened(factor * factor), s.Chance}
}

// Quantile bisects between those of the two parts.
func (s Side) Quantile(p float64) float64 {
	a, b := s.Caught.Quantile(p), s.Missed.Quantile(p)
	low, high := min(a, b), max(a, b)
	for range 24 {
		if middle := (low + high) / 2; (1-s.Chance)*s.Caught.below(middle)+s.Chance*s.Missed.below(middle) < p {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}

// Law is that of the exponent, per step of the grid.
type Law struct {
	// Chaos is the probability that it is positive, and Neutral that it is 0 if it is not positive, as along a cycle.
	Chaos, Neutral float64
	// Rising and Falling are the laws of ln |λ| on each side of zero.
	Rising, Falling Side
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
