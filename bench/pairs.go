package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"lyapscope/analysis/check/dimension/pairs"
	"lyapscope/analysis/work"
	"lyapscope/data/system"
)

const (
	embeddings = 10
	// d2's 100 radii fall from 1 over so many octaves. Every ninth is then a
	// power of two, and so one of our edges.
	octaves = 11
)

// d2Script prints the seconds that d2 takes, and then its correlation sums at
// the radii 2^−11 … 1, for each embedding in turn.
const d2Script = `library(tseriesChaos)
x <- scan(file("stdin"), quiet = TRUE)
took <- system.time(sums <- d2(x, m = 10, d = 1, t = 1, eps.min = 2^-11, neps = 100))
cat(sprintf("%.17g", c(took[["elapsed"]], unclass(sums)[seq(1, 100, 9), -1])))`

// benchPairs times correlation sums of the Hénon map. The rows with a peer do
// as d2 does: all pairs, in the Euclidean norm.
func benchPairs(ctx context.Context) ([]row, error) {
	short, err := henon(ctx, 10_000)
	if err != nil {
		return nil, err
	}
	long, err := henon(ctx, 100_000)
	if err != nil {
		return nil, err
	}
	peer, sums, err := runD2(ctx, short)
	if err != nil {
		return nil, err
	}
	if err := checkSums(ctx, short, sums); err != nil {
		return nil, err
	}
	cores := fmt.Sprintf("%d cores", work.Jobs(0))
	var rows []row
	for _, c := range []struct {
		row
		x    []float64
		plan pairs.Plan
	}{
		{row{work: "10,000 points, one core", peerName: "d2", peer: peer, target: 15}, short, pairs.Plan{Jobs: 1}},
		{row{work: "10,000 points, " + cores, peerName: "d2", peer: peer, target: 15}, short, pairs.Plan{}},
		{row{work: "100,000 points, " + cores}, long, pairs.Plan{}},
	} {
		c.work = "Correlation sums, embeddings 1–10, " + c.work
		c.plan.Embeddings = embeddings
		start := time.Now()
		if _, err := pairs.Count(ctx, [][]float64{c.x}, c.plan); err != nil {
			return rows, err
		}
		c.ours = time.Since(start)
		rows = append(rows, c.row)
	}
	return rows, nil
}

// henon returns an orbit scaled so that d2's largest radius, range·√10, is 1.
func henon(ctx context.Context, n int) ([]float64, error) {
	s, err := system.Find("henon")
	if err != nil {
		return nil, err
	}
	orbit, err := s.Simulate(ctx, system.Options{N: n, Seed: 1})
	if err != nil {
		return nil, err
	}
	x := orbit.Series.State[0].Values
	widest := (slices.Max(x) - slices.Min(x)) * math.Sqrt(embeddings)
	for i := range x {
		x[i] /= widest
	}
	return x, nil
}

func runD2(ctx context.Context, x []float64) (took time.Duration, sums [embeddings][octaves + 1]float64, err error) {
	numbers, err := runR(ctx, d2Script, x, 1+embeddings*(octaves+1))
	if err != nil {
		return 0, sums, fmt.Errorf("running d2: %w", err)
	}
	for m := range sums {
		copy(sums[m][:], numbers[1+m*(octaves+1):])
	}
	return time.Duration(numbers[0] * float64(time.Second)), sums, nil
}

// checkSums requires the very same numbers of pairs as d2 found.
func checkSums(ctx context.Context, x []float64, sums [embeddings][octaves + 1]float64) error {
	for m, theirs := range sums {
		// In every embedding, d2 uses only the rows that the largest can use.
		usable := x[:len(x)-(embeddings-1-m)]
		counts, err := pairs.Count(ctx, [][]float64{usable}, pairs.Plan{Embeddings: m + 1})
		if err != nil {
			return err
		}
		below := counts.All[m].Below()
		for k, sum := range theirs {
			radius := math.Ldexp(1, k-octaves)
			edge, _ := slices.BinarySearch(counts.Edges, radius)
			ours, want := below[min(edge, len(below)-1)], int64(math.Round(sum*float64(counts.All[m].Pairs)))
			if ours != want {
				return fmt.Errorf("embedding %d, radius %g: we count %d pairs, and d2 %d", m+1, radius, ours, want)
			}
		}
	}
	return nil
}
