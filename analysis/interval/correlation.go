package interval

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/internal/stats"
)

// RankCorrelation returns Spearman's correlation of two series that may each be
// autocorrelated up to reach places, and the number of independent pairs that they
// are worth: n / (1 + 2 Σ ρx(k) ρy(k)), and at most n (Bartlett 1935). The limits
// are by Fisher's z, with variance 1.06/(pairs − 3) (Fieller, Hartley & Pearson 1957).
func RankCorrelation(x, y []float64, reach int, level float64) (rho Interval, pairs float64) {
	x, y = unitRanks(x), unitRanks(y)
	n, inflation := len(x), 1.0
	for k := 1; k <= min(reach, n/3); k++ {
		inflation += 2 * floats.Dot(x[k:], x[:n-k]) * floats.Dot(y[k:], y[:n-k]) * float64(n) / float64(n-k)
	}
	pairs = float64(n) / max(1, inflation)
	r := min(max(floats.Dot(x, y), -1), 1)
	margin := distuv.UnitNormal.Quantile((1+level)/2) * math.Sqrt(1.06/(pairs-3))
	return Interval{r, math.Tanh(math.Atanh(r) - margin), math.Tanh(math.Atanh(r) + margin)}, pairs
}

// unitRanks returns ranks, shared among ties, centred and scaled to unit length.
func unitRanks(values []float64) []float64 {
	ranks := stats.Ranks(values)
	floats.AddConst(-stat.Mean(ranks, nil), ranks)
	floats.Scale(1/floats.Norm(ranks, 2), ranks)
	return ranks
}
