package basis

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/embed/curve"
	"lyapscope/data"
)

// directRate returns the slope of Rosenstein's curve among a design's filtered states, per step, from half
// a window on until it has risen halfway to the distance between unrelated states. It is NaN if
// there is no such stretch.
func directRate(ctx context.Context, d *embed.Design) float64 {
	const mostSteps, theiler, fewestSteps, references = 60, 12, 3, 300
	steps := min(mostSteps, len(d.Starts)*d.Thinning/d.Delay/6)
	from := d.Lags / 2
	to := from + fewestSteps
	if to > steps {
		return math.NaN()
	}
	c, err := curve.Follow(ctx, statesOf(d), curve.Plan{Embedding: curve.Embedding{Lags: 1, Delay: d.Delay, Theiler: theiler * d.Delay},
		Steps: steps * d.Delay, Room: steps * d.Delay, Neighbours: 1, References: references, Least: 1e-9, Jobs: 1})
	if err != nil {
		return math.NaN()
	}
	y := make([]float64, steps+1)
	for h := range y {
		y[h] = c.Rosenstein[h*d.Delay]
	}
	// For each coordinate, the mean logarithm lies a little under that of the root mean square, √2.
	ceiling := 0.25 + math.Log(float64(d.Lags*len(d.State)))/2
	for to < steps && y[to] < (y[from]+ceiling)/2 {
		to++
	}
	_, slope := stat.LinearRegression(floats.Span(make([]float64, to-from+1), float64(from), float64(to)), y[from:to+1], nil, false)
	return slope
}

// statesOf has a column for each entry of the state, in time order, with the gaps closed up between runs.
// The observations themselves would flatten the curve by their noise.
func statesOf(d *embed.Design) (s curve.Series) {
	places, length, last := map[int]int{}, 0, math.MinInt/2
	for _, t := range slices.Sorted(slices.Values(d.Starts)) {
		if t-last > d.Delay {
			s.Runs, last = append(s.Runs, data.Span{Start: length}), t-1
		}
		length += t - last
		places[t], s.Runs[len(s.Runs)-1].End, last = length-1, length, t
	}
	for i := len(d.Forcing); i < d.Inputs(d.Lags); i++ {
		column := slices.Repeat([]float64{math.NaN()}, length)
		for row, t := range d.Starts {
			column[places[t]] = d.Samples[0].Input(row, i)
		}
		s.Columns = append(s.Columns, column)
	}
	return s
}
