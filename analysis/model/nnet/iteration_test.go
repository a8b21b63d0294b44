package nnet

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// iteration is one Levenberg–Marquardt step from a fixed net: the Jacobian, the
// normal equations, their solution, and the RSS at the new weights. It leaves
// the step in step. The sigmoids of the trial serve the next Jacobian, so each
// version evaluates them once.
type iteration func(step []float64)

const benchmarkDamping = 1e-3

func tunedIteration(p problem) iteration {
	w := borrow(p.truth.Shape, p.sample)
	return func(step []float64) {
		w.Evaluate(p.truth.Weights)
		w.Equations.Linearise(w, p.truth.Weights)
		copy(step, w.Solve(p.truth.Weights, 0, benchmarkDamping))
	}
}

// gonumIteration is the same step written with gonum's mat and math.Exp, with
// every buffer reused.
func gonumIteration(p problem) iteration {
	net, rows, size := p.truth, len(p.x), p.truth.Parameters()
	jacobian, residual := mat.NewDense(rows, size, nil), mat.NewVecDense(rows, nil)
	gram, gradient := mat.NewSymDense(size, nil), mat.NewVecDense(size, nil)
	var cholesky mat.Cholesky
	return func(step []float64) {
		for t, x := range p.x {
			row, f := jacobian.RawRowView(t), net.Weights[0]
			row[0] = 1
			for j := range net.Units {
				h := 1 / (1 + math.Exp(-affine(net.unit(j), x)))
				f += net.Weights[1+j] * h
				slope, unit := net.Weights[1+j]*h*(1-h), row[1+net.Units+j*(1+net.Inputs):]
				row[1+j], unit[0] = h, slope
				for i, xi := range x {
					unit[1+i] = slope * xi
				}
			}
			residual.SetVec(t, p.y[t]-f)
		}
		gram.SymOuterK(1, jacobian.T())
		gradient.MulVec(jacobian.T(), residual)
		for i := range size {
			gram.SetSym(i, i, gram.At(i, i)+benchmarkDamping)
		}
		cholesky.Factorize(gram)
		if err := cholesky.SolveVecTo(mat.NewVecDense(size, step), gradient); err != nil {
			panic(err)
		}
	}
}

func iterationProblem() problem {
	return newProblem(Shape{Inputs: 2, Units: 7}, 400, 0.1, rand.New(rand.NewPCG(6, 6)))
}

func TestTunedIterationTakesGonumsStep(t *testing.T) {
	p := iterationProblem()
	got, want := make([]float64, 29), make([]float64, 29)
	tuned := tunedIteration(p)
	tuned(got)
	gonumIteration(p)(want)
	if !floats.EqualApprox(got, want, 1e-6) {
		t.Errorf("step %v, want %v", got, want)
	}
	if n := testing.AllocsPerRun(10, func() { tuned(got) }); n != 0 {
		t.Errorf("an iteration makes %v allocations", n)
	}
}

// BenchmarkIteration times both versions at n=400, p=29, in alternating bursts.
func BenchmarkIteration(b *testing.B) {
	const burst = 50
	p, step := iterationProblem(), make([]float64, 29)
	versions := [2]iteration{tunedIteration(p), gonumIteration(p)}
	var spent [2]time.Duration
	for b.Loop() {
		for i, iterate := range versions {
			start := time.Now()
			for range burst {
				iterate(step)
			}
			spent[i] += time.Since(start)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(spent[0].Seconds()*1e6/float64(b.N*burst), "tuned-µs")
	b.ReportMetric(spent[1].Seconds()*1e6/float64(b.N*burst), "gonum-µs")
	b.ReportMetric(spent[1].Seconds()/spent[0].Seconds(), "times-as-fast")
}
