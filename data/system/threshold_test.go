package system

import (
	"math"
	"testing"
)

func TestTsayPairs(t *testing.T) {
	for i, want := range [][2]int{{1, 0}, {1, 2}, {3, 4}, {7, 8}, {1, 2}, {31, 32}, {63, 64}, {1, 2}, {33, 40}, {3, 4}} {
		if r, s := tsayPair(i + 1); [2]int{r, s} != want {
			t.Errorf("delay %d: r, s = %d, %d, want %v", i+1, r, s, want)
		}
	}
}

// skeletonGrowth iterates the skeleton, rescaled, from every pattern of signs.
func skeletonGrowth(a, b float64, delay int) float64 {
	const steps = 1000
	fastest := math.Inf(-1)
	for pattern := range 1 << delay {
		y, sum := make([]float64, delay, delay+steps), 0.0
		for i := range y {
			y[i] = float64(pattern>>i&1)*2 - 1
		}
		for t := delay; t < delay+steps; t++ {
			next := b * y[t-1]
			if y[t-delay] <= 0 {
				next = a * y[t-1]
			}
			y, sum = append(y, math.Copysign(1, next)), sum+math.Log(math.Abs(next))
		}
		fastest = max(fastest, sum/steps)
	}
	return fastest
}

func TestGrowthMatchesTheSkeleton(t *testing.T) {
	slopes := []float64{-6, -1.3, -0.6, 0, 0.1, 0.5, 0.9, 1.2}
	for delay := 1; delay <= 6; delay++ {
		for _, a := range slopes {
			for _, b := range slopes {
				got, want := thresholdStability(a, b, delay), skeletonGrowth(a, b, delay)
				if math.Abs(got.Growth-want) > 0.02 || got.Ergodic() != (want < 0) {
					t.Errorf("a=%g b=%g delay=%d: %+v, but the skeleton grows at %g", a, b, delay, got, want)
				}
			}
		}
	}
}

func TestTheBoundaryIsNotErgodic(t *testing.T) {
	for _, p := range [][2]float64{{-10, 0.01}, {0.04, -5}, {-0.1, -10}, {1, 0.5}, {-1, -1}} {
		if thresholdStability(p[0], p[1], 2).Ergodic() {
			t.Errorf("a, b = %v is ergodic", p)
		}
	}
}

func TestThresholdOrbitObeysItsRule(t *testing.T) {
	orbit := simulate(t, named("threshold"), Options{N: 200, Params: map[string]float64{"delay": 3}})
	x, got := orbit.Series.State[0].Values, []float64{0}
	for row := 3; row < len(x); row++ {
		want := 0.5
		if x[row-3] <= 0 {
			want = -1.3
		}
		if orbit.Apply(row-1, got, []float64{1}); got[0] != want {
			t.Fatalf("row %d: slope %g, want %g", row, got[0], want)
		}
	}
}
