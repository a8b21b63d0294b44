package pairs

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sort"
	"testing"

	"lyapscope/data"
)

// randomCase has gaps, runs, ties and, now and then, several stripes and tasks.
func randomCase(seed uint64) ([][]float64, Plan) {
	rng := rand.New(rand.NewPCG(seed, 1))
	n := rng.IntN(90)
	plan := Plan{
		Embeddings: 1 + rng.IntN(5), Delay: 1 + rng.IntN(3), Theiler: rng.IntN(3) * rng.IntN(9),
		Jobs: 1 + rng.IntN(4), Blocks: rng.IntN(2) * rng.IntN(MaxBlocks+1),
	}
	if seed%100 == 0 {
		n, plan.Embeddings, plan.Blocks = 2200, 2, int(seed/100)
	}
	plan.Runs = []data.Span{{End: n}}
	if cut := rng.IntN(n + 1); rng.IntN(2) == 0 {
		plan.Runs = []data.Span{{End: cut}, {Start: min(cut+rng.IntN(2), n), End: n}}
	}
	step, gaps := []float64{1e-14, 0.1, 1}[rng.IntN(3)], 0.05*float64(rng.IntN(2))
	columns := make([][]float64, 1+rng.IntN(2))
	for c := range columns {
		for range n {
			x := step * math.Round(rng.NormFloat64()/step)
			if rng.Float64() < gaps {
				x = math.NaN()
			}
			columns[c] = append(columns[c], x)
		}
	}
	return columns, plan
}

// bruteAdd enters the pair of rows i and j in each embedding that has it.
func bruteAdd(into []Histogram, columns [][]float64, plan Plan, edges []float64, i, j int) {
	inRun := func(first, last int) bool {
		return slices.ContainsFunc(plan.Runs, func(r data.Span) bool { return r.Start <= first && last < r.End })
	}
	size := 0.0
	for m := range into {
		ahead := m * plan.Delay
		if max(i-j, j-i) <= plan.Theiler || !inRun(i, i+ahead) || !inRun(j, j+ahead) {
			return
		}
		for _, c := range columns {
			d := c[i+ahead] - c[j+ahead]
			size += float64(d * d)
		}
		if math.IsNaN(size) {
			return
		}
		into[m].Pairs++
		bin := sort.Search(len(edges), func(k int) bool {
			edge := float64(float32(edges[k] * edges[k])) // the exact square has three bits
			return size == 0 || size < edge
		})
		if bin < len(edges) {
			into[m].Bins[bin]++
		}
	}
}

func TestCountAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(300) {
		columns, plan := randomCase(seed)
		got, err := Count(t.Context(), columns, plan)
		if err != nil {
			t.Fatal(err)
		}
		n, left := len(columns[0]), int(seed)%max(plan.Blocks, 1)
		all, rest := newHistograms(plan.Embeddings), newHistograms(plan.Embeddings)
		for i := range n {
			for j := range i {
				bruteAdd(all, columns, plan, got.Edges, i, j)
				if i*plan.Blocks/n != left && j*plan.Blocks/n != left {
					bruteAdd(rest, columns, plan, got.Edges, i, j)
				}
			}
		}
		if !reflect.DeepEqual(got.All, all) || plan.Blocks > 0 && !reflect.DeepEqual(got.Without(left), rest) {
			t.Fatalf("seed %d, %+v: the counts differ", seed, plan)
		}
		for _, h := range got.All {
			if binned := h.Below()[len(h.Bins)-1]; binned != h.Pairs {
				t.Fatalf("seed %d: %d of %d pairs are in a bin", seed, binned, h.Pairs)
			}
		}
	}
}

func TestNeighboursAgreeWithBruteForce(t *testing.T) {
	checked := 0
	for seed := range uint64(300) {
		columns, plan := randomCase(seed)
		got, err := Neighbours(t.Context(), columns, plan, 7)
		if err != nil || len(got) > 7 {
			t.Fatalf("seed %d: error %v, or too many references", seed, err)
		}
		plan.Blocks = 0
		s, err := newSpace(columns, plan)
		if err != nil {
			t.Fatal(err)
		}
		for r, row := range data.Pick(s.clouds[0].rows, s.references(7)) {
			want := newHistograms(plan.Embeddings)
			for j := range columns[0] {
				bruteAdd(want, columns, plan, got[r].Edges, row, j)
			}
			if checked++; !reflect.DeepEqual(got[r].All, want) {
				t.Fatalf("seed %d, row %d: the counts differ", seed, row)
			}
		}
	}
	if checked < 1000 {
		t.Errorf("only %d references were drawn", checked)
	}
}

func noise(n int) [][]float64 {
	rng, x := rand.New(rand.NewPCG(1, 2)), make([]float64, n)
	for i := range x {
		x[i] = rng.NormFloat64()
	}
	return [][]float64{x}
}

func TestProgressRisesToOneAndCancellingStops(t *testing.T) {
	var seen []float64
	_, err := Count(t.Context(), noise(500), Plan{Blocks: 8, Jobs: 3, Progress: func(done float64) { seen = append(seen, done) }})
	if err != nil || !slices.IsSorted(seen) || seen[len(seen)-1] != 1 {
		t.Errorf("error %v, progress %v", err, seen)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	last := 0.0
	_, err = Count(ctx, noise(100_000), Plan{Jobs: 2, Progress: func(done float64) { last = done; cancel() }})
	if !errors.Is(err, context.Canceled) || last > 0.01 {
		t.Errorf("error %v after %v of the work", err, last)
	}
}

func TestBadInputIsRefused(t *testing.T) {
	for _, plan := range []Plan{{Blocks: MaxBlocks + 1}, {Embeddings: -1}, {Theiler: -1}, {Runs: []data.Span{{End: 11}}}} {
		if _, err := Count(t.Context(), noise(10), plan); err == nil {
			t.Errorf("%+v was accepted", plan)
		}
	}
	for _, columns := range [][][]float64{nil, {{1, 2}, {1}}, {{-1e308, 1e308}}} {
		if _, err := Count(t.Context(), columns, Plan{}); err == nil {
			t.Errorf("%v was accepted", columns)
		}
	}
}

func BenchmarkCount(b *testing.B) {
	x := noise(10_000)
	for _, plan := range []Plan{{}, {Blocks: MaxBlocks}} {
		plan.Embeddings, plan.Jobs = 10, 1
		b.Run(fmt.Sprintf("blocks=%d", plan.Blocks), func(b *testing.B) {
			for b.Loop() {
				if _, err := Count(b.Context(), x, plan); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
