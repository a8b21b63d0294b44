// Package prevalence estimates the share of many series that are chaotic.
package prevalence

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/interval"
)

// Share returns the median and the central interval of the share's posterior, under Jeffreys's prior.
// A support s is a probability at even odds, so a series has the likelihood πs + (1 − π)(1 − s) if a share π
// is chaotic. Unlike a count of verdicts, that draws on the inconclusive series too. The series are taken as independent.
func Share(supports []float64, level float64) interval.Interval {
	// No support is trusted beyond this.
	const points, surest = 500, 0.002
	// Jeffreys's prior is even in arcsin √π.
	shares := make([]float64, points)
	for i := range shares {
		shares[i] = math.Pow(math.Sin((float64(i)+0.5)/points*math.Pi/2), 2)
	}
	// Low supports run too low on short, noisy series, by up to about the least of these powers. Each counts equally.
	powers := []float64{0.55, 0.7, 0.85, 1}
	mass, logs := make([]float64, points), make([]float64, points)
	for _, power := range powers {
		clear(logs)
		for _, s := range supports {
			s = min(math.Pow(max(s, surest), power), 1-surest)
			for i := range logs {
				logs[i] += math.Log(shares[i]*s + (1-shares[i])*(1-s))
			}
		}
		total := floats.LogSumExp(logs)
		for i, x := range logs {
			mass[i] += math.Exp(x-total) / float64(len(powers))
		}
	}
	floats.CumSum(mass, mass)
	quantile := func(p float64) float64 {
		return math.Round(1000*shares[min(sort.SearchFloat64s(mass, p), points-1)]) / 1000
	}
	return interval.Interval{Estimate: quantile(0.5), Lower: quantile((1 - level) / 2), Upper: quantile((1 + level) / 2)}
}
