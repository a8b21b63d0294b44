package embed

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Simulate iterates a map from the observed state of a
// row of the design. shock, if not nil, gives each coordinate's noise at each
// step. The result has a row for each step, on the same standardised scale.
//
// The season goes on, and covariates and inflows are replayed in a loop. The map knows
// nothing far outside the data's range, so an orbit that strays there is broken
// off by a missing row, and starts again from an observed state.
func (d *Design) Simulate(f Map, row, steps int, shock func(c int) float64) *Source {
	margin := 0.25
	if d.Observed() && f.Linear() {
		// A linear model holds everywhere, and strays only if it is unstable.
		margin = 10
	}
	n := d.Lags + steps
	out := &Source{Delay: 1, Thinning: 1}
	replay := func(values []float64, offset int) []float64 {
		replayed := make([]float64, n)
		for t := range replayed {
			replayed[t] = values[d.Starts[(row+max(0, t-d.Lags+1-offset))%len(d.Starts)]+offset]
		}
		return replayed
	}
	var covariates [][]float64
	for _, covariate := range d.Covariates() {
		covariates = append(covariates, replay(covariate, 0))
	}
	out.Force(d.period, n, func(t int) int { return d.tick(d.Starts[row]) + (t-d.Lags+1)*d.Delay }, covariates)
	for _, b := range d.balances {
		// The replayed level holds the start, and the balance overwrites the rest.
		level := Variable{replay(b.Level.Values, 0), b.Level.Mean, b.Level.SD}
		out.AddBalance(Balance{level, replay(b.Inflow, 1), replay(b.Rate, 1), b.Scale})
	}
	lows, highs := make([]float64, len(d.State)), make([]float64, len(d.State))
	for c, v := range d.State {
		out.State = append(out.State, Variable{make([]float64, n), v.Mean, v.SD})
		targets := d.Samples[c].Targets()
		low, high := floats.Min(targets), floats.Max(targets)
		// A filter's states may lie lower still, as a log mean does where counts are zero.
		for row := range d.Starts {
			low = min(low, d.Samples[c].Input(row, len(d.Forcing)+c))
		}
		lows[c], highs[c] = low-margin*(high-low), high+margin*(high-low)
	}
	inputs := make([]float64, f.Inputs())
	for t := d.Lags - 1; t < n; t += d.Lags + 1 {
		from := d.Starts[(row+t-d.Lags+1)%len(d.Starts)]
		for c, v := range d.State {
			for lag := range d.Lags {
				out.State[c].Values[t-lag] = v.Values[from-lag*d.Delay]
			}
		}
		for ; t+1 < n; t++ {
			for i := range inputs {
				inputs[i] = out.Input(t, i)
			}
			inside := true
			for c := range d.State {
				x := f.At(c, inputs, nil)
				if shock != nil {
					x += shock(c)
				}
				out.State[c].Values[t+1], inside = x, inside && x >= lows[c] && x <= highs[c]
			}
			if !inside {
				out.erase(t+1, min(n, t+1+d.Lags))
				break
			}
			out.settle(t + 1)
		}
	}
	return out
}

// erase marks the state missing from one time up to another.
func (s *Source) erase(from, to int) {
	for _, v := range s.State {
		for t := from; t < to; t++ {
			v.Values[t] = math.NaN()
		}
	}
}
