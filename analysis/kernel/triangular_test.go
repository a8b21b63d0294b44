package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// ridged returns XXᵀ + ridge·I for a random p×rank matrix X.
func ridged(rng *rand.Rand, p, rank int, ridge float64) *mat.SymDense {
	var a mat.SymDense
	a.SymOuterK(1, mat.NewDense(p, rank, deviates(rng, p*rank)))
	for i := range p {
		a.SetSym(i, i, a.At(i, i)+ridge)
	}
	return &a
}

func deviates(rng *rand.Rand, n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = rng.NormFloat64()
	}
	return values
}

// layOut stores a and b as Cholesky takes them, with NaN in all the scratch.
func layOut(t *testing.T, rng *rand.Rand, a *mat.SymDense, b []float64) (u []float64, stride int) {
	p := len(b)
	stride = roundUp(p+1, Lanes) + Lanes*rng.IntN(2)
	u = guarded(t, rng, roundUp(p, tile)*stride)
	floats.AddConst(math.NaN(), u)
	for i := range p {
		for j := i; j < p; j++ {
			u[i*stride+j] = a.At(i, j)
		}
		u[i*stride+p] = b[i]
	}
	return u, stride
}

func TestCholeskyAndSolves(t *testing.T) {
	eachVersion(t, func(t *testing.T, rng *rand.Rand) {
		for p := 1; p <= 104; p++ {
			a, b := ridged(rng, p, 2*p, 1), deviates(rng, p)
			u, stride := layOut(t, rng, a, b)
			twin := slices.Clone(u)
			var reference mat.Cholesky
			if !Cholesky(u, stride, p) || !choleskyGo(twin, stride, p) || !reference.Factorize(a) {
				t.Fatalf("p=%d: not positive definite", p)
			}
			x := slices.Clone(b)
			blas64.Trsv(blas.Trans, reference.RawU().(*mat.TriDense).RawTriangular(), blas64.Vector{N: p, Data: x, Inc: 1})
			for i := range p {
				for j := i; j <= p; j++ {
					want := x[i]
					if j < p {
						want = reference.RawU().At(i, j)
					}
					if at := i*stride + j; !within(u[at], want, 1e-12) || !within(u[at], twin[at], 1e-12) {
						t.Fatalf("p=%d, entry (%d,%d): %v, twin %v, want %v", p, i, j, u[at], twin[at], want)
					}
				}
			}
			BackSolve(u, stride, x)
			var product mat.VecDense
			product.MulVec(a, mat.NewVecDense(p, x))
			if !floats.EqualApprox(product.RawVector().Data, b, 1e-12) {
				t.Fatalf("p=%d: A x differs from b", p)
			}
		}
	})
}

// A lightly damped fit gives nearly singular matrices, for which UᵀU must
// still be A to rounding, at any scale.
func TestCholeskyIsBackwardStable(t *testing.T) {
	eachVersion(t, func(t *testing.T, rng *rand.Rand) {
		for p := 2; p <= 40; p++ {
			a := ridged(rng, p, 1+rng.IntN(p-1), 1e-11)
			a.ScaleSym([]float64{1e-200, 1, 1e200}[p%3], a)
			u, stride := layOut(t, rng, a, make([]float64, p))
			if !Cholesky(u, stride, p) {
				t.Fatalf("p=%d: not positive definite", p)
			}
			for i := range p {
				for j := i; j < p; j++ {
					got := 0.0
					for k := 0; k <= i; k++ {
						got += u[k*stride+i] * u[k*stride+j]
					}
					if !within(got, a.At(i, j), 1e-14*math.Sqrt(a.At(i, i))*math.Sqrt(a.At(j, j))) {
						t.Fatalf("p=%d, entry (%d,%d): %v, want %v", p, i, j, got, a.At(i, j))
					}
				}
			}
		}
	})
}

func TestCholeskyRefusesIndefiniteMatrices(t *testing.T) {
	eachVersion(t, func(t *testing.T, rng *rand.Rand) {
		for p := 1; p <= 18; p++ {
			a := ridged(rng, p, 2*p, 1)
			refuses := func(i, j int, value float64) {
				u, stride := layOut(t, rng, a, make([]float64, p))
				u[i*stride+j] = value
				if Cholesky(u, stride, p) {
					t.Fatalf("p=%d: accepted %v at (%d,%d)", p, value, i, j)
				}
			}
			for j := range p {
				for _, value := range []float64{0, 5e-324, -1, math.NaN(), math.Inf(1)} {
					refuses(j, j, value)
				}
				for i := range j {
					refuses(i, j, 1e6)
					refuses(i, j, math.NaN())
				}
			}
		}
	})
}
