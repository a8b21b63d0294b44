package main

import (
	"context"
	"fmt"
	"math"
	"time"

	"lyapscope/analysis/curve"
	"lyapscope/data"
	"lyapscope/data/system"
)

// lyapKScript prints the least of three times that lyap_k takes, and then its curve. But
// for the radius, the settings are those of the example in its manual, with every reference.
const lyapKScript = `library(tseriesChaos)
x <- scan(file("stdin"), quiet = TRUE); eps <- as.numeric(commandArgs(TRUE)[1])
sink(nullfile())
took <- min(replicate(3, system.time(kantz <<- lyap_k(x, m = 3, d = 2, t = 40, k = 2, ref = -1, s = 200, eps = eps))[["elapsed"]]))
sink(); cat(sprintf("%.17g", c(took, kantz)))`

// benchDivergence times Kantz's curve of Lorenz's x beside lyap_k, and the whole command on a long series.
func benchDivergence(ctx context.Context) (rows []row, err error) {
	const steps = 200
	lorenz, err := system.Find("lorenz")
	if err != nil {
		return nil, err
	}
	orbit, err := lorenz.Simulate(ctx, system.Options{N: 10_000, Seed: 1})
	if err != nil {
		return nil, err
	}
	x := orbit.Series.State[0].Values
	// The target is for the manual's radius. A small one, which drops some references, makes lyap_k's search quicker.
	for _, c := range []struct{ radius, target float64 }{{4, 20}, {1, 0}} {
		radius := c.radius
		peer, theirs, err := runLyapK(ctx, x, radius, steps)
		if err != nil {
			return rows, err
		}
		plan := curve.Plan{Embedding: curve.Embedding{Lags: 3, Delay: 2, Theiler: 40}, Steps: steps, Room: steps, Neighbours: 2, Radius: radius}
		r, apart := row{work: fmt.Sprintf("Kantz's curve, 10,000 points, radius %g", radius), ours: math.MaxInt64, peerName: "lyap_k", peer: peer, target: c.target}, 0.0
		for range 3 {
			start := time.Now()
			ours, err := curve.Follow(ctx, curve.Series{Columns: [][]float64{x}, Runs: []data.Span{{End: len(x)}}}, plan)
			if err != nil {
				return rows, err
			}
			r.ours = min(r.ours, time.Since(start))
			for h, y := range theirs {
				apart = max(apart, math.Abs(ours.Kantz[h]-y))
			}
		}
		r.note = fmt.Sprintf("the curves differ by at most %.1g", apart)
		if rows = append(rows, r); !(apart < 1e-6) {
			return rows, fmt.Errorf("radius %g: %s", radius, r.note)
		}
	}
	path, err := simulated(ctx, "lorenz -n 100000 --obs-noise 0.02")
	if err != nil {
		return rows, err
	}
	whole, err := measure(ctx, 1, "divergence", path, "--column", "x", "--json")
	if err == nil && whole.peakBytes > 300<<20 {
		err = fmt.Errorf("100,000 points took %d MB, over the 300 allowed", whole.peakBytes>>20)
	}
	return append(rows, row{work: "divergence, 100,000 points, whole process", ours: whole.wall, note: fmt.Sprintf("%d MB", whole.peakBytes>>20)}), err
}

func runLyapK(ctx context.Context, x []float64, radius float64, steps int) (time.Duration, []float64, error) {
	numbers, err := runR(ctx, lyapKScript, x, 1+steps, fmt.Sprint(radius))
	if err != nil {
		return 0, nil, fmt.Errorf("running lyap_k: %w", err)
	}
	return time.Duration(numbers[0] * float64(time.Second)), numbers[1:], nil
}
