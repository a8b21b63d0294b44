package interval

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestPointwiseTakesOrderStatistics(t *testing.T) {
	order := rand.New(rand.NewPCG(1, 2)).Perm(199)
	band := Pointwise([]float64{100, 500, math.NaN()}, len(order), 0.025, func(i int) []float64 {
		v := float64(order[i] + 1)
		return []float64{v, v, v}
	})
	if band.Lower[0] != 5 || band.Upper[0] != 195 || band.Upper[1] != 500 || !math.IsNaN(band.Lower[2]) {
		t.Errorf("band %v", band)
	}
}

func TestRankCorrelationAllowsForOverlap(t *testing.T) {
	const trials, n, window = 600, 150, 8
	rng := rand.New(rand.NewPCG(3, 4))
	movingSums := func() []float64 {
		sums := make([]float64, n)
		for end := range n + window - 1 {
			shock := rng.NormFloat64()
			for i := max(0, end-window+1); i <= min(end, n-1); i++ {
				sums[i] += shock
			}
		}
		return sums
	}
	misses := 0
	for range trials {
		if rho, _ := RankCorrelation(movingSums(), movingSums(), 2*window, 0.95); rho.Lower > 0 || rho.Upper < 0 {
			misses++
		}
	}
	if share := float64(misses) / trials; share < 0.015 || share > 0.08 {
		t.Errorf("95%% intervals missed zero in %.3f of unrelated pairs", share)
	}
}
