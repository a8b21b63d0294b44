package student

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

func TestStudentErrorsScoreTheirEntropy(t *testing.T) {
	const n, scale = 20_000, 0.3
	rng := rand.New(rand.NewPCG(1, 2))
	x, y := mat.NewDense(n, 2, nil), make([]float64, n)
	for row := range y {
		x.SetRow(row, []float64{1, rng.NormFloat64()})
		y[row] = 2 - 0.7*x.At(row, 1) + distuv.StudentsT{Sigma: scale, Nu: 2, Src: rng}.Rand()
	}
	want := scale * scale * math.Exp(2*(3-1.5*math.Ln2)) / (2 * math.Pi * math.E)
	if got := studentVariance(x, y, 2); math.Abs(got/want-1) > 0.05 {
		t.Errorf("got %g, want %g", got, want)
	}
}
