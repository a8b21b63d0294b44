package noise

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/embed"
)

func TestStudentErrorsScoreTheirEntropy(t *testing.T) {
	const n, scale = 20_000, 0.3
	rng := rand.New(rand.NewPCG(1, 2))
	sample := embed.NewSamples(n, 1, 1, func(int, int) float64 { return rng.NormFloat64() }, func(int, int) float64 { return 0 })[0]
	sample = embed.NewSamples(n, 1, 1, sample.Input, func(row, _ int) float64 {
		return 2 - 0.7*sample.Input(row, 0) + distuv.StudentsT{Sigma: scale, Nu: 2, Src: rng}.Rand()
	})[0]
	want := scale * scale * math.Exp(2*(3-1.5*math.Ln2)) / (2 * math.Pi * math.E)
	if got := equivalentVariance(robustResiduals(sample, 1)); math.Abs(got/want-1) > 0.05 {
		t.Errorf("got %g, want %g", got, want)
	}
}
