// Package stats holds the small statistics that several methods share.
package stats

import (
	"math"
	"slices"
	"sort"

	"lyapscope/data"
)

// Ranks gives tied values the mean of their ranks, and leaves missing ones missing.
func Ranks(x []float64) []float64 {
	sorted, out := slices.Sorted(slices.Values(data.Present(x))), slices.Clone(x)
	for i, v := range x {
		if !math.IsNaN(v) {
			out[i] = float64(sort.SearchFloat64s(sorted, v)+sort.SearchFloat64s(sorted, math.Nextafter(v, math.Inf(1)))) / 2
		}
	}
	return out
}
