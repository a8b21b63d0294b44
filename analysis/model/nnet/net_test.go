package nnet

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
)

// problem is a regression whose targets come from a known net, plus noise.
type problem struct {
	truth  Net
	x      [][]float64
	y      []float64
	sample *embed.Sample
}

func newProblem(shape Shape, rows int, noise float64, rng *rand.Rand) problem {
	p := problem{truth: Zero(shape)}
	for i := range p.truth.Weights {
		p.truth.Weights[i] = 1.5 * rng.NormFloat64()
	}
	for range rows {
		x := make([]float64, shape.Inputs)
		for i := range x {
			x[i] = rng.NormFloat64()
		}
		p.x, p.y = append(p.x, x), append(p.y, p.truth.At(x, nil)+noise*rng.NormFloat64())
	}
	p.sample = embed.NewSamples(rows, shape.Inputs, 1,
		func(row, i int) float64 { return p.x[row][i] }, func(row, _ int) float64 { return p.y[row] })[0]
	return p
}

var (
	shapes  = []Shape{{0, 0}, {3, 0}, {1, 1}, {2, 7}, {5, 3}}
	central = &fd.Settings{Formula: fd.Central}
)

func TestInputGradientsMatchFiniteDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, shape := range shapes[1:] {
		p := newProblem(shape, embed.TileRows+13, 0, rng)
		all, one := make([]float64, len(p.x)*shape.Inputs), make([]float64, shape.Inputs)
		p.truth.Gradients(all, shape.Inputs, p.sample, 0)
		if !floats.EqualApprox(p.truth.Predict(p.sample), p.y, 1e-11) {
			t.Errorf("%v: Predict differs from At", shape)
		}
		for row, x := range p.x {
			want := fd.Gradient(nil, func(x []float64) float64 { return p.truth.At(x, nil) }, x, central)
			p.truth.At(x, one)
			if got := all[row*shape.Inputs:][:shape.Inputs]; !floats.EqualApprox(got, want, 1e-7) || !floats.EqualApprox(one, want, 1e-7) {
				t.Fatalf("%v, row %d: gradients %v and %v, want %v", shape, row, got, one, want)
			}
		}
	}
}

func TestWeightGradientMatchesFiniteDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, shape := range shapes {
		for _, rows := range []int{21, 2*embed.TileRows + 5} {
			p := newProblem(shape, rows, 1, rng)
			want := fd.Gradient(nil, func(w []float64) float64 { return -float64(rows) * Net{shape, w}.MeanSquare(p.sample) / 2 }, p.truth.Weights, central)
			w := borrow(shape, p.sample)
			w.Evaluate(p.truth.Weights)
			w.Equations.Linearise(w, p.truth.Weights)
			for i := range want {
				if got := w.Descent(i); math.Abs(got-want[i]) > 1e-5 {
					t.Errorf("%v, %d rows: (Jᵀr)[%d] = %v, want %v", shape, rows, i, got, want[i])
				}
			}
		}
	}
}

func TestTrainingReachesTheNoiseLevel(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for _, rows := range []int{150, 1200} {
		p := newProblem(Shape{2, 3}, rows, 0.01, rng)
		least := math.Inf(1)
		for range 10 {
			start := Trained{Net: Grow(Net{}, p.truth.Shape, p.sample, rng)}
			least = min(least, Train(t.Context(), start, p.sample, solver.Effort{Iterations: 200, Tolerance: 0.01}).Variance)
		}
		if truth := p.truth.MeanSquare(p.sample); least > truth {
			t.Errorf("%d rows: mean square %v is above the generating net's %v", rows, least, truth)
		}
	}
}

func TestLinearModelIsOrdinaryLeastSquares(t *testing.T) {
	p := newProblem(Shape{3, 0}, 200, 0.1, rand.New(rand.NewPCG(4, 4)))
	design := mat.NewDense(200, 4, nil)
	for row, x := range p.x {
		design.SetRow(row, append([]float64{1}, x...))
	}
	var want mat.VecDense
	if err := want.SolveVec(design, mat.NewVecDense(200, p.y)); err != nil {
		t.Fatal(err)
	}
	fit := Train(t.Context(), Trained{Net: Zero(p.truth.Shape)}, p.sample, solver.Effort{Iterations: 10, Tolerance: 1e-6})
	if !floats.EqualApprox(fit.Weights, want.RawVector().Data, 1e-4) {
		t.Errorf("weights %v, want %v", fit.Weights, want.RawVector().Data)
	}
	if freedom := fit.Curvature(p.sample).EDF; math.Abs(freedom-4) > 1e-3 {
		t.Errorf("%v effective parameters, want 4", freedom)
	}
}

func TestGrowingKeepsTheFit(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	p := newProblem(Shape{3, 2}, 50, 0, rng)
	small := newProblem(Shape{2, 2}, 1, 0, rng).truth
	grown := Grow(small, Shape{3, 4}, p.sample, rng)
	if !floats.EqualApprox(grown.Predict(p.sample), small.Predict(p.sample), 0.01) {
		t.Error("the grown net predicts differently")
	}
}
