package statespace

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/fixture"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/model/nnet"
	"lyapscope/analysis/model/regression"
	"lyapscope/data"
)

var plusOne = []data.Scale{{Transform: data.Log, Shift: 1}}

// counted returns ln(y + 1), standardised, for counts y with the given log means.
func counted(logMeans []float64, rng *rand.Rand) embed.Variable {
	values := make([]float64, len(logMeans))
	for t, x := range logMeans {
		values[t] = math.Log1p(Count(x, rng))
	}
	return embed.Standardise(values)
}

// fitLinear trains a linear model of one variable, starting from its regression.
func fitLinear(t *testing.T, v embed.Variable, lags int, counts []data.Scale) Model {
	source := &embed.Source{Delay: 1, State: []embed.Variable{v}}
	d, effort := source.Whole(lags), solver.Effort{Iterations: 50, Tolerance: 1e-3}
	flattened := nnet.Train(t.Context(), nnet.Trained{Net: nnet.Zero(nnet.Shape{Inputs: lags})}, d.Samples[0], effort)
	from := regression.Model{Lags: lags, Equations: []regression.Equation{{Trained: flattened}}}
	return Model{trained: train(t.Context(), start(d, lags, from.Equations, counts), d, effort), regression: from}.On(d).(Model)
}

func TestMisfitOfACountIsThatOfThePoissonLognormalLaw(t *testing.T) {
	const mean, sd = 2, 1.5
	for _, c := range []struct{ count, logMean, spread float64 }{{0, -1, 0.5}, {0, 3, 0.3}, {1, 0, 0.1}, {4, 2, 0.5}, {60, 1, 0.4}, {5000, 8.4, 0.2}} {
		v := embed.Variable{Values: []float64{(math.Log1p(c.count) - mean) / sd}, Mean: mean, SD: sd}
		s := new(params{Counts: plusOne}.datum(v, 0, 0)).against((c.logMean-mean)/sd, c.spread*c.spread/(sd*sd))
		probability := quad.Fixed(func(x float64) float64 {
			return distuv.Poisson{Lambda: math.Exp(x)}.Prob(c.count) * distuv.Normal{Mu: c.logMean, Sigma: c.spread}.Prob(x)
		}, c.logMean-12*c.spread, c.logMean+12*c.spread, 2000, nil, 0)
		// A count spans 1/(sd (y + 1)) of the standardised scale.
		want := -2*math.Log(probability*sd*(c.count+1)) - math.Log(2*math.Pi) - 1
		if got := s.misfit + math.Log(s.variance); math.Abs(got-want) > 0.03 {
			t.Errorf("%+v: misfit %.3f, want %.3f", c, got, want)
		}
	}
}

func TestRecoversSlopeFromSparseCounts(t *testing.T) {
	const phi, process, overdispersion = 0.8, 0.6, 0.3
	rng := rand.New(rand.NewPCG(3, 3))
	logMeans, x := make([]float64, 5000), 0.0
	for i := range logMeans {
		x = phi*x + process*rng.NormFloat64()
		logMeans[i] = 1 + x + overdispersion*rng.NormFloat64()
	}
	v := counted(logMeans, rng)
	m := fitLinear(t, v, 1, plusOne)
	noise := m.Summary().Noise[0]
	for _, c := range []struct{ got, want, tolerance float64 }{
		{m.Weights[1], phi, 0.04}, {v.SD * noise.Process, process, 0.07}, {v.SD * noise.Observation, overdispersion, 0.1},
	} {
		if math.Abs(c.got-c.want) > c.tolerance {
			t.Errorf("got %.3f, want %.3f", c.got, c.want)
		}
	}
	text, _ := m.MarshalJSON()
	opened, err := decode(text, m.design.Source)
	if err != nil {
		t.Fatal(err)
	}
	if got := opened.On(m.design.Whole(1)); !got.Summary().Counts || got.Design().Samples[0].Input(9, 0) != m.design.Samples[0].Input(9, 0) {
		t.Error("the saved model filters differently")
	}
}

func TestNegatedCountsHaveTheSameFit(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	v := counted(fixture.Autoregression(300, 1, 5, func(_ int, past []float64) float64 { return 0.7 * past[0] }), rng)
	negated := embed.Variable{Values: data.Map(v.Values, func(x float64) float64 { return -x }), Mean: -v.Mean, SD: v.SD}
	m, mirror := fitLinear(t, v, 1, plusOne), fitLinear(t, negated, 1, []data.Scale{{Transform: data.Log, Shift: 1, Mirrored: true}})
	fixture.Near(t, "slope", mirror.Weights[1], m.Weights[1], 1e-6)
	fixture.Near(t, "misfit", mirror.Misfit, m.Misfit, 1e-6)
	opened := fixture.Must(decode(fixture.Must(mirror.MarshalJSON()), mirror.design.Source)).On(mirror.design.Whole(1))
	fixture.Near(t, "saved state", opened.Design().Samples[0].Input(9, 0), -m.design.Samples[0].Input(9, 0), 1e-6)
}

func TestFindsAnOscillationUnderHeavyNoise(t *testing.T) {
	const radius, runs = 0.97, 20
	rng, found := rand.New(rand.NewPCG(4, 4)), 0
	for range runs {
		sin, cos := math.Sincos(0.5 + 2*rng.Float64())
		y, a, b := noise(200, rng), 0.0, 0.0
		for i := range y {
			// The oscillation has about a fifth of the variance.
			a, b = 2*radius*cos*a-radius*radius*b+0.17*sin*rng.NormFloat64(), a
			y[i] += a
		}
		// The roots of the fitted recursion have a modulus of √−b.
		if w := fitLinear(t, embed.Standardise(y), 2, nil).Weights; math.Sqrt(-w[2]) > 0.85 && math.Abs(w[1]-2*radius*cos) < 0.3 {
			found++
		}
	}
	if found < runs*4/5 {
		t.Errorf("found %d of %d oscillations", found, runs)
	}
}
