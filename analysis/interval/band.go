package interval

import (
	"math"
	"slices"
)

// Band has limits for each of a series of estimates, one at a time; NaN where there are none.
type Band struct{ Lower, Upper []float64 }

// Pointwise returns the band that leaves out a share tail of count draws on each
// side, and always holds the estimates. Of n draws at a point, its limits are the
// ⌊(n+1)·tail⌋-th from each end, or else the extremes. Only the tails are kept.
func Pointwise(estimates []float64, count int, tail float64, draw func(i int) []float64) Band {
	rank := func(n int) int { return max(1, int(float64(n+1)*tail+1e-9)) }
	kept, drawn := rank(count), make([]int, len(estimates))
	lows := slices.Repeat([]float64{math.Inf(1)}, kept*len(estimates))
	negatedHighs := slices.Clone(lows)
	for i := range count {
		for t, v := range draw(i) {
			if !math.IsNaN(v) {
				drawn[t]++
				keepLeast(lows[t*kept:][:kept], v)
				keepLeast(negatedHighs[t*kept:][:kept], -v)
			}
		}
	}
	band := Band{make([]float64, len(estimates)), make([]float64, len(estimates))}
	for t, estimate := range estimates {
		band.Lower[t], band.Upper[t] = math.NaN(), math.NaN()
		if at := t*kept + rank(drawn[t]) - 1; drawn[t] > 0 {
			band.Lower[t], band.Upper[t] = min(estimate, lows[at]), max(estimate, -negatedHighs[at])
		}
	}
	return band
}

// keepLeast inserts v among sorted values, and drops the greatest.
func keepLeast(sorted []float64, v float64) {
	if at, _ := slices.BinarySearch(sorted, v); at < len(sorted) {
		copy(sorted[at+1:], sorted[at:])
		sorted[at] = v
	}
}
