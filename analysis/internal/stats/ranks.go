// Package stats holds the small statistics that several methods share.
package stats

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat/distuv"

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

// NormalScores returns the normal quantile of each value's rank.
func NormalScores(x []float64) []float64 {
	scores, n := Ranks(x), float64(len(data.Present(x)))
	for i, rank := range scores {
		if !math.IsNaN(rank) {
			scores[i] = distuv.UnitNormal.Quantile(rank / n)
		}
	}
	return scores
}

// LeastGap returns the least difference between unequal sorted values, or infinity if all are equal.
func LeastGap(sorted []float64) float64 {
	least := math.Inf(1)
	for i := 1; i < len(sorted); i++ {
		if gap := sorted[i] - sorted[i-1]; gap > 0 {
			least = min(least, gap)
		}
	}
	return least
}
