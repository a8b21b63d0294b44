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
	mass := make([]float64, points)
	for _, s := range supports {
		s = min(max(s, surest), 1-surest)
		for i, share := range shares {
			mass[i] += math.Log(share*s + (1-share)*(1-s))
		}
	}
	total := floats.LogSumExp(mass)
	for i, x := range mass {
		mass[i] = math.Exp(x - total)
	}
	floats.CumSum(mass, mass)
	quantile := func(p float64) float64 {
		return math.Round(1000*shares[min(sort.SearchFloat64s(mass, p), points-1)]) / 1000
	}
	return interval.Interval{Estimate: quantile(0.5), Lower: quantile((1 - level) / 2), Upper: quantile((1 + level) / 2)}
}
