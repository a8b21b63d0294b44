// Package forecast predicts a series from its nearest neighbours and from
// simpler models, and scores the predictions on rows that none of them has seen.
package forecast

import (
	"math"
	"slices"
	"sort"

	"lyapscope/data"
)

// Series is what is forecast, standardised. NaN is missing.
type Series struct {
	// State and Covariates have a slice for each variable.
	State, Covariates [][]float64
	// Runs are the replicates: nothing reaches from one into another.
	Runs []data.Span
	// Delay is the number of rows in one step.
	Delay int
	// Season is a period in rows, or 0; Tick gives each row's time in rows.
	Season float64
	Tick   func(row int) int
}

func (s *Series) run(t int) data.Span {
	return s.Runs[sort.Search(len(s.Runs), func(i int) bool { return s.Runs[i].End > t })]
}

// forcing appends the inputs that are not state, some steps after row t. The
// season goes on, but the covariates are known only as far as t, and stay there.
func (s *Series) forcing(dst []float64, t, steps int) []float64 {
	if s.Season > 0 {
		sin, cos := math.Sincos(2 * math.Pi * math.Mod(float64(s.Tick(t)+steps*s.Delay), s.Season) / s.Season)
		if dst = append(dst, math.Sqrt2*cos); s.Season != 2 {
			dst = append(dst, math.Sqrt2*sin)
		}
	}
	for _, c := range s.Covariates {
		dst = append(dst, c[t])
	}
	return dst
}

func (s *Series) inputs(lags int) int { return len(s.forcing(nil, 0, 0)) + lags*len(s.State) }

// vector returns the forcing at row t and then the state at each lag, latest
// first; nil if any of it is missing.
func (s *Series) vector(t, lags int) []float64 {
	if t-(lags-1)*s.Delay < s.run(t).Start {
		return nil
	}
	v := s.forcing(make([]float64, 0, 2+len(s.Covariates)+lags*len(s.State)), t, 0)
	for lag := range lags {
		for _, c := range s.State {
			v = append(v, c[t-lag*s.Delay])
		}
	}
	if slices.ContainsFunc(v, math.IsNaN) {
		return nil
	}
	return v
}

// Observed reports whether the whole state is known at a row.
func (s *Series) Observed(t int) bool {
	return !slices.ContainsFunc(s.State, func(c []float64) bool { return math.IsNaN(c[t]) })
}

// followed reports whether the state h steps after row t is known before row end.
func (s *Series) followed(t, h, end int) bool {
	target := t + h*s.Delay
	return target < min(end, s.run(t).End) && s.Observed(target)
}

func (s *Series) at(t int) []float64 {
	state := make([]float64, len(s.State))
	for c, column := range s.State {
		state[c] = column[t]
	}
	return state
}

// limiter returns a function that holds a state within a margin of the range of
// the rows before end, beyond which a nonlinear model knows nothing.
func (s *Series) limiter(end int) func(state []float64) []float64 {
	const margin = 0.25
	low, high := make([]float64, len(s.State)), make([]float64, len(s.State))
	for c, column := range s.State {
		// The range takes in the mean, so it is never empty.
		known := append(data.Present(column[:end]), 0)
		low[c], high[c] = slices.Min(known), slices.Max(known)
	}
	return func(state []float64) []float64 {
		for c, x := range state {
			slack := margin * (high[c] - low[c])
			state[c] = min(max(x, low[c]-slack), high[c]+slack)
		}
		return state
	}
}

// spread returns at most n of the rows, evenly spaced.
func spread(rows []int, n int) []int {
	if len(rows) <= n {
		return rows
	}
	some := make([]int, n)
	for i := range some {
		some[i] = rows[i*len(rows)/n]
	}
	return some
}
