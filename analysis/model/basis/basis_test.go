package basis

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/fixture"
)

func randomFit(coordinates, lags int, rng *rand.Rand) (fitted, *embed.Design) {
	source := &embed.Source{Delay: 1, Thinning: 1}
	for c := range coordinates + 1 {
		v := embed.Standardise(fixture.Autoregression(150, 1, uint64(c), func(_ int, past []float64) float64 { return 0.8 * past[0] }))
		if c == coordinates {
			source.Forcing = [][]float64{v.Values}
		} else {
			source.State = append(source.State, v)
		}
	}
	source.State[0].Values[70] = math.NaN()
	d := source.Whole(lags)
	f := fitted{expansion: newExpansion(source, lags, narrow, spreadCentres(d, 11))}
	for range coordinates * f.features() {
		f.weights = append(f.weights, 0.2*rng.NormFloat64())
	}
	return f, d
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	f, d := randomFit(2, 3, rand.New(rand.NewPCG(1, 1)))
	x, gradient := make([]float64, f.inputs), make([]float64, f.inputs)
	for i := range x {
		x[i] = d.Samples[0].Input(9, i)
	}
	for c, predicted := range f.Predict(d.Samples) {
		fixture.Near(t, "value", f.At(c, x, gradient), predicted[9], 1e-12)
		for i, want := range fd.Gradient(nil, func(x []float64) float64 { return f.At(c, x, nil) }, x, &fd.Settings{Formula: fd.Central}) {
			fixture.Near(t, "slope", gradient[i], want, 1e-7)
		}
	}
}

func TestRoughnessIsTheSumOfSquaredSlopes(t *testing.T) {
	f, d := randomFit(1, 3, rand.New(rand.NewPCG(2, 2)))
	x, gradient, want := make([]float64, f.inputs), make([]float64, f.inputs), 0.0
	for row := range d.Starts {
		for i := range x {
			x[i] = d.Samples[0].Input(row, i)
		}
		f.At(0, x, gradient)
		want += floats.Dot(gradient, gradient)
	}
	fixture.Near(t, "roughness", floats.Dot(f.weights, newTrainer(params{fitted: f}, d).pull(f.weights))/want, 1, 0.1)
}

// The steady Kalman filter of x′ = φx + noise solves a Riccati equation in closed form.
func TestFilterOfALinearMapIsKalmans(t *testing.T) {
	const phi, ratio = 0.9, 0.5
	f, d := randomFit(1, 1, rand.New(rand.NewPCG(3, 3)))
	clear(f.weights)
	f.weights[2] = phi
	b := 1 - phi*phi - ratio
	fixture.Near(t, "mean ln S", filter(f, d, ratio, nil, nil).logSpread, math.Log(1+(math.Sqrt(b*b+4*ratio)-b)/2), 0.01)
}

// The gains of a linear map do not depend on its intercepts or its slopes in the forcing, so there the derivatives are exact.
func TestNormalEquationsHaveTheSlopeOfTheInnovations(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {1, 5}, {3, 1}, {2, 3}} {
		f, d := randomFit(size[0], size[1], rand.New(rand.NewPCG(4, 4)))
		for c := range d.State {
			clear(f.of(c)[1+f.inputs:])
		}
		for _, d := range []*embed.Design{d, d.Bridged(2).Whole(size[1])} {
			trainer, count := newTrainer(params{fitted: f, ratio: 0.5}, d), len(f.weights)
			trainer.linearise()
			want := fd.Gradient(nil, func(w []float64) float64 {
				got := filter(fitted{f.expansion, w}, d, 0.5, nil, nil)
				return -got.squares * got.count / 2
			}, f.weights, &fd.Settings{Formula: fd.Central})
			for i := range count {
				got := 0.0
				for fold := range foldCount {
					got += trainer.matrices[fold*sizeFor(count)+i*strideFor(count)+count]
				}
				if i%f.features() < 2 {
					fixture.Near(t, "slope", got, want[i], 1e-5)
				}
			}
		}
	}
}
