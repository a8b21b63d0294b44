package regression

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/nnet"
)

func sampleSet(t *testing.T, shape nnet.Shape, f func(float64) float64) (nnet.Trained, *embed.Sample, []float64, []model.Member) {
	t.Helper()
	rng := rand.New(rand.NewPCG(1, 2))
	x := make([]float64, 120)
	for i := range x {
		x[i] = rng.NormFloat64()
	}
	sample := embed.NewSamples(len(x), 1, 1,
		func(row, _ int) float64 { return x[row] }, func(row, _ int) float64 { return f(x[row]) + 0.2*rng.NormFloat64() })[0]
	fit := nnet.Train(t.Context(), nnet.Trained{Net: nnet.Grow(nnet.Net{}, shape, sample, rng)}, sample,
		solver.Effort{Iterations: 200, Tolerance: 1e-6})
	m := Model{1, []Equation{{Trained: fit}}, &embed.Design{Samples: []*embed.Sample{sample}}}
	members, err := m.SampleSet(t.Context(), model.SetPlan{Level: 0.95, Report: func([]model.Member) {},
		Measure: func(f embed.Map) interval.Functionals {
			return interval.Functionals{Exponent: f.(nnet.Nets)[0].Weights[1]}
		}})
	if err != nil {
		t.Fatal(err)
	}
	return fit, sample, x, members
}

func TestCutoffForTwoParameters(t *testing.T) {
	// With p = 2 the F distribution has a closed form, which makes the cutoff S·α^(−2/(n−2)).
	if got, want := cutoff(3, 2, 50, 0.95), 3*math.Pow(0.05, -2.0/48); math.Abs(got-want) > 1e-9 {
		t.Errorf("cutoff %v, want %v", got, want)
	}
}

func TestSetIsFullDistinctAndUnderTheCutoff(t *testing.T) {
	for _, shape := range []nnet.Shape{{Inputs: 1}, {Inputs: 1, Units: 3}} {
		fit, sample, _, members := sampleSet(t, shape, math.Sin)
		limit := cutoff(fit.Variance, fit.Parameters(), sample.Rows(), 0.95)
		distinct, near := map[string]bool{}, 0
		for _, m := range members {
			distinct[fmt.Sprint(m.Map.(nnet.Nets)[0].Weights)] = true
			height := (m.Map.(nnet.Nets)[0].MeanSquare(sample) - fit.Variance) / (limit - fit.Variance)
			if height > 1+1e-6 {
				t.Fatalf("%v: a member has height %v", shape, height)
			}
			if height >= model.NearHeight {
				near++
			}
		}
		if len(distinct) != model.SetSize || near < model.NearSize {
			t.Errorf("%v: %d distinct members, %d near the cutoff", shape, len(distinct), near)
		}
	}
}

func TestLinearSetSpansTheScheffeInterval(t *testing.T) {
	fit, sample, x, members := sampleSet(t, nnet.Shape{Inputs: 1}, func(x float64) float64 { return 0.5 * x })
	var sum, squares float64
	for _, v := range x {
		sum, squares = sum+v, squares+v*v
	}
	half := math.Sqrt(float64(len(x)) * (cutoff(fit.Variance, 2, sample.Rows(), 0.95) - fit.Variance) / (squares - sum*sum/float64(len(x))))
	var slopes []float64
	for _, m := range members {
		slopes = append(slopes, m.Exponent)
	}
	span := interval.Extremes(fit.Weights[1], slopes)
	for _, reach := range []float64{(fit.Weights[1] - span.Lower) / half, (span.Upper - fit.Weights[1]) / half} {
		if reach < 0.95 || reach > 1.001 {
			t.Errorf("the set reaches %.3f of the way to the ellipse's edge", reach)
		}
	}
}
