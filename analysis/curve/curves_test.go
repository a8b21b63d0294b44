package curve

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"lyapscope/analysis/work"
	"lyapscope/data"
)

// The curves are those of the definitions, computed pair by pair, across gaps and runs.
func TestCurvesAgreeWithBruteForce(t *testing.T) {
	for seed := range work.Seed(12) {
		const n, steps = 160, 9
		rng := seed.Stream()
		s := Series{Runs: []data.Span{{End: 70}, {Start: 70, End: n}}}
		for range 1 + rng.IntN(2) {
			x := make([]float64, n)
			for i := range x {
				x[i] = rng.NormFloat64()
			}
			x[rng.IntN(n)] = math.NaN()
			s.Columns = append(s.Columns, x)
		}
		plan := Plan{Embedding: Embedding{1 + rng.IntN(4), 1 + rng.IntN(3), rng.IntN(20)}, Steps: steps, Room: rng.IntN(steps), Neighbours: 1 + rng.IntN(4)}
		distance := func(a, b, h int) (sum float64) {
			for _, row := range []int{a, b} {
				if end := row + h + plan.Window(); end >= n || row < 70 && end >= 70 {
					return math.NaN()
				}
			}
			for _, x := range s.Columns {
				for lag := range plan.Lags {
					gap := x[a+h+lag*plan.Delay] - x[b+h+lag*plan.Delay]
					sum += gap * gap
				}
			}
			return math.Sqrt(sum)
		}
		var rows []int
		for a := range n {
			if end := a + plan.Window() + plan.Room; distance(a, a, 0) == 0 && end < n && (a >= 70 || end < 70) {
				rows = append(rows, a)
			}
		}
		near := map[int][]int{}
		for _, a := range rows {
			near[a] = slices.DeleteFunc(slices.Clone(rows), func(b int) bool { return max(a-b, b-a) <= plan.Theiler && a < 70 == (b < 70) })
			slices.SortFunc(near[a], func(b, c int) int { return cmp.Compare(distance(a, b, 0), distance(a, c, 0)) })
		}
		got, err := Follow(t.Context(), s, plan)
		if err != nil {
			t.Fatal(err)
		}
		for k, curve := range map[int][]float64{1: got.Rosenstein, plan.Neighbours: got.Kantz} {
			for h, y := range curve {
				sum, count := 0.0, 0.0
				for _, a := range rows {
					mean := 0.0
					for _, b := range near[a][:k] {
						mean += distance(a, b, h) / float64(k)
					}
					if !math.IsNaN(mean) {
						sum, count = sum+math.Log(mean), count+1
					}
				}
				if !(math.Abs(y-sum/count) < 1e-9) {
					t.Fatalf("seed %d, %d neighbours, step %d: got %g, want %g", seed, k, h, y, sum/count)
				}
			}
		}
	}
}

// On a circle every pair lies on one track, so all that alignment leaves is the noise.
func TestAlignmentLeavesTheNoise(t *testing.T) {
	const sd, lags = 0.01, 7
	x, rng := make([]float64, 400), work.Seed(1).Stream()
	for i := range x {
		x[i] = math.Sin(2*math.Pi*float64(i)/40.5) + sd*rng.NormFloat64()
	}
	c, err := Follow(t.Context(), Series{[][]float64{x}, []data.Span{{End: len(x)}}}, Plan{Embedding: Embedding{lags, 6, 40}, Steps: 60, Room: 60, Neighbours: 1, Align: true})
	if err != nil {
		t.Fatal(err)
	}
	if want := 2 * (lags - 1) * sd * sd; math.Abs(c.Noise/want-1) > 0.35 || math.Abs(math.Exp(2*c.Closest[60])/want-1) > 0.35 {
		t.Errorf("noise %g and squared distance %g, want about %g", c.Noise, math.Exp(2*c.Closest[60]), want)
	}
}
