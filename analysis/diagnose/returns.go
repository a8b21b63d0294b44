package diagnose

import (
	"math"
	"slices"

	"lyapscope/analysis/embed"
)

// ReturnsStayClose reports whether the states that pass closest to each other are
// still about as close so many steps later. Then the data lie on a cycle or a
// torus. They say nothing of the directions off it, where a net's slopes are
// arbitrary, and may well give a positive exponent.
func ReturnsStayClose(d *embed.Design, steps int) bool {
	const (
		mostPairs, fewestPairs = 200, 10
		// Near is in standard deviations; further apart, growth could have saturated.
		near, mostGrowth = 0.15, 1.6
	)
	// One more lag than the model's keeps false neighbours apart.
	lags := d.Lags + 1
	usable, inputs := d.Times(lags), d.Inputs(lags)
	var starts []int
	for i := 0; i+steps < len(usable) && len(starts) < 4096; i++ {
		if usable[i+steps] == usable[i]+steps*d.Delay {
			starts = append(starts, usable[i])
		}
	}
	states := func(offset int) []float64 {
		all := make([]float64, 0, len(starts)*inputs)
		for _, t := range starts {
			for i := range inputs {
				all = append(all, d.Input(t+offset, i))
			}
		}
		return all
	}
	apart := func(all []float64, a, b int) float64 {
		sum, other := 0.0, all[b*inputs:][:inputs]
		for i, x := range all[a*inputs:][:inputs] {
			sum += (x - other[i]) * (x - other[i])
		}
		return sum / float64(inputs)
	}
	before, after := states(0), states(steps*d.Delay)
	var growths, ends []float64
	for a := 0; a < len(starts); a += 1 + len(starts)/mostPairs {
		nearest, least := -1, math.Inf(1)
		for b, t := range starts {
			if squared := apart(before, a, b); squared < least && max(t-starts[a], starts[a]-t) > d.Delay {
				nearest, least = b, squared
			}
		}
		if nearest >= 0 {
			end := math.Sqrt(apart(after, a, nearest))
			growths, ends = append(growths, (end+1e-9)/(math.Sqrt(least)+1e-9)), append(ends, end)
		}
	}
	median := func(x []float64) float64 { return slices.Sorted(slices.Values(x))[len(x)/2] }
	return len(ends) >= fewestPairs && median(growths) < mostGrowth && median(ends) < near
}
