package divergence

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"lyapscope/analysis/check/surrogate"
	"lyapscope/analysis/curve"
	"lyapscope/analysis/work"
)

// Surrogates is their number. Noise lies below them all one time in twenty.
const Surrogates = 19

// surrogates follows linear noise that has the values, gaps and autocorrelations of each principal component.
func surrogates(ctx context.Context, x curve.Series, plan curve.Plan, seed work.Seed, progress func(done float64)) ([][]float64, error) {
	const references = 300
	var draws []func(work.Seed) []float64
	for c, values := range components(x.Columns) {
		draw, err := surrogate.Generator(ctx, surrogate.Series{Values: values, Runs: x.Runs}, seed.Named("null").For(c))
		if err != nil {
			return nil, err
		}
		draws = append(draws, draw)
	}
	jobs, curves := plan.Jobs, make([][]float64, Surrogates)
	// Within the data's radius, noise might have no neighbours at all.
	plan.Jobs, plan.References, plan.Neighbours, plan.Radius = 1, references, 1, 0
	return curves, work.EachWithProgress(ctx, jobs, Surrogates, progress, func(i int) {
		noise := curve.Series{Runs: x.Runs}
		for c, draw := range draws {
			noise.Columns = append(noise.Columns, draw(seed.For(i, c)))
		}
		if c, err := curve.Follow(ctx, noise, plan); err == nil {
			curves[i] = c.Closest
		}
	})
}

// components rotates columns so that they are uncorrelated, which changes no distance.
func components(columns [][]float64) [][]float64 {
	d := len(columns)
	if d == 1 {
		return columns
	}
	products := mat.NewSymDense(d, nil)
	for i, a := range columns {
		for j, b := range columns[:i+1] {
			sum := 0.0
			for t := range a {
				if p := a[t] * b[t]; !math.IsNaN(p) {
					sum += p
				}
			}
			products.SetSym(j, i, sum)
		}
	}
	var eigen mat.EigenSym
	var axes mat.Dense
	eigen.Factorize(products, true) // A finite symmetric matrix always has one.
	eigen.VectorsTo(&axes)
	rotated := make([][]float64, d)
	for k := range rotated {
		rotated[k] = make([]float64, len(columns[0]))
		for c, column := range columns {
			floats.AddScaled(rotated[k], axes.At(c, k), column)
		}
	}
	return rotated
}

// SurrogateRange returns the least and the greatest of the surrogates' curves at each step.
func (r *Result) SurrogateRange() (lower, upper []float64) {
	lower, upper = slices.Clone(r.Surrogates[0]), slices.Clone(r.Surrogates[0])
	for _, c := range r.Surrogates {
		for h, y := range c {
			lower[h], upper[h] = min(lower[h], y), max(upper[h], y)
		}
	}
	return lower, upper
}
