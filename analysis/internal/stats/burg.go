package stats

import (
	"math"
	"slices"
)

// Burg raises the order of an autoregression by one, by Burg's method, and returns
// the reflection coefficient. It updates the forward and backward errors at the
// given rising places, each of which follows a place that has them.
func Burg(forward, backward []float64, places []int) float64 {
	cross, squares := 0.0, math.SmallestNonzeroFloat64
	for _, t := range places {
		cross, squares = cross+2*forward[t]*backward[t-1], squares+forward[t]*forward[t]+backward[t-1]*backward[t-1]
	}
	k := cross / squares
	for _, t := range slices.Backward(places) {
		forward[t], backward[t] = forward[t]-k*backward[t-1], backward[t-1]-k*forward[t]
	}
	return k
}
