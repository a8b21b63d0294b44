package calibration

import (
	"math"

	"gonum.org/v1/gonum/floats/scalar"

	"lyapscope/analysis/interval"
)

// The cuts are placed for these rates of wrong firm verdicts on held-out families, at this level.
const (
	FalseAlarms = 0.01
	Denials     = 0.02
	CutLevel    = 0.95
)

// Likely is the support from which a series is likely chaotic: odds of three to one, a convention.
const Likely = 0.75

// Cuts are the supports up to which a series is not chaotic, and from which it is chaotic.
type Cuts struct {
	Calm    float64 `json:"calm"`
	Chaotic float64 `json:"chaotic"`
}

// At moves the cuts to another level. The doubt that a firm verdict allows is in proportion to 1 − level, but it is always likely.
func (c Cuts) At(level float64) Cuts {
	moved := func(doubt float64) float64 { return min(doubt*(1-level)/(1-CutLevel), 1-Likely) }
	return Cuts{scalar.Round(moved(c.Calm), 8), scalar.Round(1-moved(1-c.Chaotic), 8)}
}

// Given returns the law on the side of zero that the cuts settle on, or the whole law if they settle on neither.
func (l Law) Given(c Cuts) Law {
	if l.Chaos >= c.Chaotic {
		l.Chaos = 1
	} else if l.Chaos <= c.Calm {
		l.Chaos = 0
	}
	return l
}

// Interval returns the median on the likelier side of zero, and a share of the law Given the cuts. For chaos, whose law is very skewed, that is the
// shortest one. Otherwise it is the central one, whose tails are never more than the doubt that a cut allows, so it spans zero unless the verdict is firm.
// Where the mean predicts best, the data set no lower limit.
func (a Assessment) Interval(c Cuts, level float64) interval.Interval {
	below, above, given := (1-level)/2, (1+level)/2, a.Given(c)
	if given.Chaos == 1 {
		return shortest(given.Quantile, level)
	} else if given.Chaos > 0 {
		below, above = min(below, 1-c.Chaotic), max(above, 1-c.Calm)
	}
	limits := interval.Interval{Estimate: a.Given(Cuts{0.5, 0.5}).Quantile(0.5), Lower: given.Quantile(below), Upper: given.Quantile(above)}
	if a.forgets && limits.Estimate < 0 {
		limits.Estimate, limits.Lower = math.Inf(-1), math.Inf(-1)
	}
	return limits
}
