package kalman

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// So many steps would let any asymmetry in the rounding errors grow.
func TestStepsAgreeWithTheTextbookMatrices(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, size := range [][2]int{{1, 1}, {1, 4}, {1, 8}, {1, 12}, {2, 2}, {2, 8}, {3, 6}, {3, 12}} {
		coordinates, dim := size[0], size[1]
		s, mean, p := New(make([]float64, dim), coordinates), mat.NewVecDense(dim, nil), mat.NewDense(dim, dim, nil)
		for range 500 {
			j, next, process := mat.NewDense(dim, dim, nil), make([]float64, coordinates), make([]float64, coordinates)
			for i := coordinates; i < dim; i++ {
				j.Set(i, i-coordinates, 1)
			}
			for c := range next {
				for i := range dim {
					s.Row(s.Top, c)[i] = rng.NormFloat64() / 2
				}
				j.SetRow(c, s.Row(s.Top, c))
			}
			mean.MulVec(j, mean)
			p.Product(j, mat.DenseCopyOf(p), j.T())
			p.Add(p, mat.DenseCopyOf(p.T()))
			p.Scale(0.5, p)
			for c := range next {
				next[c], process[c] = mean.AtVec(c), rng.Float64()
				p.Set(c, c, p.At(c, c)+process[c])
			}
			s.Predict(next, process)
			for c := range next {
				innovation, shared := rng.NormFloat64()-s.Mean[c], mat.VecDenseCopyOf(p.ColView(c))
				mean.AddScaledVec(mean, innovation/(p.At(c, c)+1), shared)
				p.RankOne(p, -1/(p.At(c, c)+1), shared, shared)
				s.Update(c, innovation, *s.Variance(c)+1)
			}
		}
		for i := range dim {
			if !floats.EqualApprox(s.Row(s.Covariance, i), p.RawRowView(i), 1e-9) || !floats.EqualApprox(s.Mean, mean.RawVector().Data, 1e-9) {
				t.Fatalf("%d coordinates in %d: row %d is %v, want %v", coordinates, dim, i, s.Row(s.Covariance, i), p.RawRowView(i))
			}
		}
	}
}
