package shadow

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"lyapscope/analysis"
	"lyapscope/analysis/model/statespace"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// Result is how the best model's noise-free orbits follow the data.
type Result struct {
	// Reason says why nothing was tried; the rest is then empty.
	Reason string
	// Noise is each coordinate's unit of distance, on the scale of the fit: the
	// model's process and observation noise together.
	Noise []float64
	// Limit is the farthest that an orbit may stray, in units of noise.
	Limit float64
	// Orbit has a slice for each coordinate and a value for each row, on the
	// scale of the fit; NaN where no piece is.
	Orbit [][]float64
	// Pieces and Breaks are in the order of their rows. A break is the first row
	// that an orbit could not reach; a gap or a replicate's end is none.
	Pieces []Stretch
	Breaks []int
	// Rows counts the rows that could be followed, and Followed those in a piece.
	Rows, Followed int
	// Distance is the root mean square from orbit to data, and Flat that from
	// the series' mean, both in units of noise.
	Distance, Flat float64
	// Defect is the most by which a step misses the map, in standard deviations of the series.
	Defect float64
}

// Stretch is one unbroken orbit, through every Delay-th row from First to Last.
type Stretch struct {
	First, Last int
	// Steps counts iterations of the map, after the starting state.
	Steps int
	// Distance is the root mean square, and Farthest the largest, in units of noise.
	Distance, Farthest float64
	// Broken says that the data go on where the orbit cannot.
	Broken bool
}

// Of finds the noise-free orbits of the best model that stay closest to the data.
func Of(ctx context.Context, r *analysis.Result, progress func(done float64)) (*Result, error) {
	switch {
	case r.Best == nil:
		return &Result{Reason: "no model could be fitted: " + r.Finding.Reason}, nil
	case r.Best.Lags == 0:
		return &Result{Reason: "the best model is the mean, so there is no map whose orbit could follow the data"}, nil
	case !r.Data.Source.Observed():
		return &Result{Reason: "the susceptibles are worked out from the noisy cases, so there is no record of them to hold an orbit against; leave out --births to shadow the cases alone"}, nil
	}
	state, stretches := r.Data.Source.State, stretchesOf(r.Data, r.Best.Lags)
	s, units := &Result{}, make([]float64, len(state))
	for c, noise := range r.Best.Noise {
		if r.Best.Counts {
			noise.Observation = math.Sqrt(noise.Observation*noise.Observation + statespace.CountingVariance(r.Data.Series.State[c].Values))
		}
		s.Noise = append(s.Noise, math.Hypot(noise.Process, noise.Observation))
		s.Orbit = append(s.Orbit, slices.Repeat([]float64{math.NaN()}, len(state[c].Values)))
		units[c] = s.Noise[c] / state[c].SD
		s.Flat += 1 / (units[c] * units[c] * float64(len(state)))
	}
	for _, rows := range stretches {
		s.Rows += len(rows)
	}
	s.Flat, s.Limit = math.Sqrt(s.Flat), Limit(s.Rows*len(state))
	var done atomic.Int64
	err := work.InOrder(ctx, work.Jobs(r.Settings.Jobs), len(stretches),
		func(ctx context.Context, i int) ([]Piece, error) {
			var series []float64
			for _, t := range stretches[i] {
				for _, v := range state {
					series = append(series, v.Values[t])
				}
			}
			counted := 0
			return Follow(ctx, mapAlong(r, stretches[i], units), series, s.Limit, func(row int) {
				progress(float64(done.Add(int64(row-counted))) / float64(s.Rows))
				counted = row
			})
		},
		func(i int, pieces []Piece) error {
			s.add(r, stretches[i], pieces)
			return nil
		})
	if err != nil {
		return nil, err
	}
	s.Distance = math.Sqrt(s.Distance / float64(s.Followed))
	slices.SortFunc(s.Pieces, func(a, b Stretch) int { return a.First - b.First })
	slices.Sort(s.Breaks)
	return s, nil
}

// stretchesOf lists the rows of each unbroken run of steps. No two share a row.
func stretchesOf(p *prepare.Data, lags int) [][]int {
	var all [][]int
	taken, last := make([]bool, p.Series.Len()), -1
	for _, t := range p.Source.Times(lags) {
		if t != last {
			first := t - (lags-1)*p.Delay
			if taken[first] { // Only a covariate was missing, so the lags reach into the stretch before.
				continue
			}
			var start []int
			for row := first; row <= t; row += p.Delay {
				start, taken[row] = append(start, row), true
			}
			all = append(all, start)
		}
		last = t + p.Delay
		all[len(all)-1], taken[last] = append(all[len(all)-1], last), true
	}
	return all
}

// mapAlong is the best model along some rows, with the season and covariates as observed.
func mapAlong(r *analysis.Result, rows []int, noise []float64) Map {
	source, fitted, lags, k := r.Data.Source, r.Best.Model.Map(), r.Best.Lags, len(noise)
	inputs, slopes := make([]float64, source.Inputs(lags)), make([]float64, source.Inputs(lags))
	// The map takes the latest lag first.
	input := func(i int) int { return len(source.Forcing) + (lags-1-i/k)*k + i%k }
	return Map{Lags: lags, Noise: noise, Next: func(row, c int, past, gradient []float64) float64 {
		for i, f := range source.Forcing {
			inputs[i] = f[rows[row-1]]
		}
		for i, x := range past {
			inputs[input(i)] = x
		}
		next := fitted.At(c, inputs, slopes)
		for i := range gradient {
			gradient[i] = slopes[input(i)]
		}
		return next
	}}
}

// add records the pieces of one stretch. It leaves a sum of squares in Distance.
func (s *Result) add(r *analysis.Result, rows []int, pieces []Piece) {
	state := r.Data.Source.State
	if len(pieces) == 0 || pieces[0].Start > 0 {
		s.Breaks = append(s.Breaks, rows[r.Best.Lags])
	}
	for _, p := range pieces {
		length, broken := p.End-p.Start, p.End < len(rows)
		s.Pieces = append(s.Pieces, Stretch{rows[p.Start], rows[p.End-1], length - r.Best.Lags, p.Distance, p.Farthest, broken})
		if broken {
			s.Breaks = append(s.Breaks, rows[p.End])
		}
		for i, x := range p.Orbit {
			c := i % len(state)
			s.Orbit[c][rows[p.Start+i/len(state)]] = state[c].Mean + state[c].SD*x
		}
		s.Followed, s.Defect = s.Followed+length, max(s.Defect, p.Defect)
		s.Distance += p.Distance * p.Distance * float64(length)
	}
}

// Lengths returns the steps of the median piece and of the longest.
func (s *Result) Lengths() (median, longest int) {
	if len(s.Pieces) == 0 {
		return 0, 0
	}
	steps := data.Map(s.Pieces, func(p Stretch) int { return p.Steps })
	slices.Sort(steps)
	return steps[(len(steps)-1)/2], steps[len(steps)-1]
}

// Vacuous reports whether the noise is so large that a constant would count as close.
func (s *Result) Vacuous() bool { return s.Reason == "" && s.Flat <= MeanLimit }
