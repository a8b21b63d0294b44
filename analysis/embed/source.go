// Package embed turns a series into the rows of an autoregression, and the
// derivatives of a fitted map back into Jacobians along the observed path.
package embed

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"lyapscope/data"
)

// Variable is a standardised series: the original is Mean + SD × value.
type Variable struct {
	Values   []float64
	Mean, SD float64
}

// Standardise centres and scales values, of which NaN are missing. A constant
// becomes zeros, with SD 0.
func Standardise(values []float64) Variable {
	var present []float64
	size := math.SmallestNonzeroFloat64
	for _, x := range values {
		if !math.IsNaN(x) {
			present, size = append(present, x), max(size, math.Abs(x))
		}
	}
	// A power of two divides exactly, and keeps squares within range.
	size = math.Ldexp(1, math.Ilogb(size))
	for i := range present {
		present[i] /= size
	}
	mean, sd := stat.PopMeanStdDev(present, nil)
	v := Variable{Values: make([]float64, len(values)), Mean: mean * size, SD: sd * size}
	if !(sd > 1e-14) {
		v.SD, sd = 0, math.Inf(1)
	}
	for t, x := range values {
		v.Values[t] = (x/size - mean) / sd
	}
	return v
}

// Source is what a model is fitted to. One step of the model takes the state
// at times t, t−Delay, … and the forcing at t to the state at t+Delay.
type Source struct {
	// LagsInNorm says that local exponents count the lags too, as in a run saved in format 1.
	LagsInNorm bool
	State      []Variable
	// Forcing are inputs that are not state: a perturbation never reaches them.
	Forcing [][]float64
	Delay   int
	// Thinning keeps only every so many of the Delay interleaved strands.
	Thinning int
	// Bridge is the longest gap that has been bridged; 0 if there was none.
	Bridge int
	// Runs, if not nil, are replicates: no step reaches from one into another.
	Runs []data.Span

	// The first seasonal entries of Forcing have the period, at the times of tick.
	seasonal int
	period   float64
	tick     func(row int) int
	balances []Balance
	// bridged marks the rows that were filled in, in gaps of up to Bridge rows.
	bridged []bool
}

// Force sets the forcing: the cosine and sine of a period, unless it is 0,
// scaled to unit variance, and then the covariates. tick gives each row's time.
func (s *Source) Force(period float64, rows int, tick func(row int) int, covariates [][]float64) {
	s.Forcing, s.period, s.tick = nil, period, tick
	if period > 0 {
		cos, sin := make([]float64, rows), make([]float64, rows)
		for t := range rows {
			s, c := math.Sincos(2 * math.Pi * math.Mod(float64(tick(t)), period) / period)
			cos[t], sin[t] = math.Sqrt2*c, math.Sqrt2*s
		}
		if s.Forcing = [][]float64{cos}; period != 2 {
			s.Forcing = append(s.Forcing, sin)
		}
	}
	s.seasonal, s.Forcing = len(s.Forcing), append(s.Forcing, covariates...)
}

// Until returns the source as far as time t, inclusive.
func (s *Source) Until(t int) *Source {
	early := *s
	early.Runs = nil
	for _, run := range s.Spans() {
		early.Runs = append(early.Runs, data.Span{Start: run.Start, End: min(run.End, t+1)})
	}
	return &early
}

// Spans returns the runs, of which there is one if none is given.
func (s *Source) Spans() []data.Span {
	if s.Runs == nil {
		return []data.Span{{End: len(s.State[0].Values)}}
	}
	return s.Runs
}

// Inputs returns the number of inputs of a model with the given lags. They are
// the forcing, then every coordinate at each lag, latest first.
func (s *Source) Inputs(lags int) int { return len(s.Forcing) + lags*len(s.State) }

// Input returns input i of the step that starts at time t.
func (s *Source) Input(t, i int) float64 {
	if i < len(s.Forcing) {
		return s.Forcing[i][t]
	}
	i -= len(s.Forcing)
	return s.State[i%len(s.State)].Values[t-i/len(s.State)*s.Delay]
}

// Times returns the start of every step that touches no missing value. With a
// delay the steps form that many interleaved strands, listed one after another.
func (s *Source) Times(lags int) []int {
	var times []int
	thinning := max(1, s.Thinning)
	for _, run := range s.Spans() {
		for strand := 0; strand <= min(s.Delay-thinning, run.End-run.Start); strand += thinning {
			known := 0
			for t := run.Start + strand; t < run.End-s.Delay; t += s.Delay {
				if known++; !s.observed(t) {
					known = 0
				}
				if known >= lags && s.observed(t+s.Delay) && s.forced(t) && s.balanced(t+1) {
					times = append(times, t)
				}
			}
		}
	}
	return times
}

func (s *Source) observed(t int) bool {
	for _, v := range s.State {
		if math.IsNaN(v.Values[t]) {
			return false
		}
	}
	return true
}

func (s *Source) forced(t int) bool {
	for _, f := range s.Forcing {
		if math.IsNaN(f[t]) {
			return false
		}
	}
	return true
}
