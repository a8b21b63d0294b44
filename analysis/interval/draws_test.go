package interval

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/work"
)

func known(path slopes, weight float64) Component {
	return Component{Weight: weight, Path: path, StepTime: 1, Horizons: []int{1}, Overlap: 1, Perturb: func(*rand.Rand, float64) lyapunov.Path { return path }}
}

func draw(t *testing.T, seed int, components ...Component) []Functionals {
	t.Helper()
	draws, err := Draw(t.Context(), DrawPlan{Components: components, Count: 200, Seed: work.Seed(seed)})
	if err != nil {
		t.Fatal(err)
	}
	return draws
}

func TestSamplingErrorAloneCoversWhenTheModelIsKnown(t *testing.T) {
	const runs, phi = 200, 0.5
	rng, q90 := rand.New(rand.NewPCG(3, 3)), 1.2816/math.Sqrt(1-phi*phi)
	var hits [4]float64
	for run := range runs {
		path := autoregressive(200, phi, rng)
		got := Around(Measure(path, []int{1}, 1), draw(t, run, known(path, 1)), []int{1}, Central(0.95))
		truths := [4]float64{0, -q90, q90, 0.5}
		for i, interval := range [4]Interval{got.Exponent, got.Local[0].Q10, got.Local[0].Q90, got.Local[0].PositiveFraction} {
			if interval.Lower <= truths[i] && truths[i] <= interval.Upper {
				hits[i] += 1.0 / runs
			}
		}
	}
	if slices.Min(hits[:]) < 0.89 || slices.Max(hits[:]) > 0.99 {
		t.Errorf("coverage of the exponent, q10, q90 and positive fraction: %.2f", hits)
	}
}

func TestComponentsAreDrawnByWeight(t *testing.T) {
	constant := func(x float64) slopes { return slices.Repeat(slopes{x}, 50) }
	sum, positive := 0.0, 0
	for _, d := range draw(t, 0, known(constant(-1), 0.75), known(constant(1), 0.25)) {
		if d.Exponent > 0 {
			sum, positive = sum+d.Exponent, positive+1
		}
	}
	if positive != 50 || math.Abs(sum/50-1) > 1e-9 {
		t.Errorf("%d positive draws of 200, with mean %.2f", positive, sum/float64(positive))
	}
}

func TestResampledErrorsSpreadTheDrawsWithoutMovingThem(t *testing.T) {
	c := known(slices.Repeat(slopes{1}, 50), 1)
	c.Exponent, c.Resampled, c.Perturb = 1, true, func(*rand.Rand, float64) lyapunov.Path { return slices.Repeat(slopes{1.25}, 50) }
	counts := map[float64]int{}
	for _, d := range draw(t, 0, c) {
		counts[math.Round(100*d.Exponent)]++
	}
	if counts[75]+counts[125] != 200 || min(counts[75], counts[125]) < 80 {
		t.Errorf("the draws are %v", counts)
	}
}
