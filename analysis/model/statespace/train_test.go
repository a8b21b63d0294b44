package statespace

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/model/nnet"
	"lyapscope/analysis/model/regression"
)

func noise(n int, rng *rand.Rand) []float64 {
	values := make([]float64, n)
	for t := range values {
		values[t] = rng.NormFloat64()
	}
	return values
}

func TestScoreMatchesFiniteDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct {
		lags   int
		units  []int
		counts bool
	}{{1, []int{0}, false}, {3, []int{0}, false}, {1, []int{2}, false}, {3, []int{3}, false}, {1, []int{2, 3}, false}, {2, []int{0, 2}, false},
		{1, []int{0}, true}, {3, []int{3}, true}, {2, []int{0, 2}, true}} {
		source := &embed.Source{Delay: 1, Forcing: [][]float64{noise(60, rng)}}
		m, size := params{Lags: c.lags}, 0
		for range c.units {
			values := noise(60, rng)
			v := embed.Standardise(values)
			if c.counts {
				v, m.Counts = counted(values, rng), append(m.Counts, plusOne...)
			}
			source.State = append(source.State, v)
		}
		source.State[0].Values[30] = math.NaN()
		for _, units := range c.units {
			shape := nnet.Shape{Inputs: source.Inputs(c.lags), Units: units}
			m.Shapes, size = append(m.Shapes, shape), size+shape.Parameters()+2
		}
		m.Weights = noise(size, rng)
		p := newProblem(source.Embed(c.lags, source.Times(c.lags)), m)
		want := fd.Gradient(nil, func(w []float64) float64 {
			misfit, _ := p.Evaluate(w)
			return -misfit / 2
		}, m.Weights, &fd.Settings{Formula: fd.Central})
		p.Equations.Linearise(p, m.Weights)
		for i := range want {
			if got := p.Descent(i); math.Abs(got-want[i]) > 1e-5*(1+math.Abs(want[i])) {
				t.Errorf("%+v: score[%d] = %v, want %v", c, i, got, want[i])
			}
		}
	}
}

func TestRecoversSlopeAndBothNoises(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	y, x := make([]float64, 5000), 0.0
	for i := range y {
		x = 0.8*x + rng.NormFloat64()
		y[i] = x + 1.5*rng.NormFloat64()
	}
	source := &embed.Source{Delay: 1, State: []embed.Variable{embed.Standardise(y)}}
	d, effort := source.Embed(1, source.Times(1)), solver.Effort{Iterations: 50, Tolerance: 1e-3}
	flattened := nnet.Train(t.Context(), nnet.Trained{Net: nnet.Zero(nnet.Shape{Inputs: 1})}, d.Samples[0], effort)
	fit := train(t.Context(), start(d, 1, []regression.Equation{{Trained: flattened}}, nil), d, effort)
	process, observation := fit.variances(0)
	sd := source.State[0].SD
	for _, c := range []struct{ got, want, tolerance float64 }{
		{flattened.Weights[1], 0.8 / (1 + 2.25*0.36), 0.05}, {fit.Weights[1], 0.8, 0.04},
		{sd * math.Sqrt(process), 1, 0.12}, {sd * math.Sqrt(observation), 1.5, 0.1},
	} {
		if math.Abs(c.got-c.want) > c.tolerance {
			t.Errorf("got %.3f, want %.3f", c.got, c.want)
		}
	}
}
