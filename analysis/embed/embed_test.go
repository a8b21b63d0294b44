package embed_test

import (
	"math"
	"slices"
	"testing"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/model/nnet"
	"lyapscope/data"
)

func ramp(n int, missing ...int) []float64 {
	values := make([]float64, n)
	for t := range values {
		values[t] = float64(t)
	}
	for _, t := range missing {
		values[t] = math.NaN()
	}
	return values
}

func TestAMissingValueCostsOnlyTheRowsItTouches(t *testing.T) {
	s := embed.Source{State: []embed.Variable{embed.Standardise(ramp(12, 5))}, Delay: 1}
	if got, want := s.Times(2), []int{1, 2, 3, 7, 8, 9, 10}; !slices.Equal(got, want) {
		t.Errorf("state: rows start at %v, want %v", got, want)
	}
	s = embed.Source{State: []embed.Variable{embed.Standardise(ramp(8))}, Forcing: [][]float64{ramp(8, 3)}, Delay: 1}
	if got, want := s.Times(2), []int{1, 2, 4, 5, 6}; !slices.Equal(got, want) {
		t.Errorf("covariate: rows start at %v, want %v", got, want)
	}
}

func TestOnlyConsecutiveStepsFollow(t *testing.T) {
	s := embed.Source{State: []embed.Variable{embed.Standardise(ramp(16, 6))}, Delay: 2}
	d := s.Embed(1, s.Times(1))
	path := d.Path(nnet.Nets{nnet.Zero(nnet.Shape{Inputs: 1})})
	var starts []int
	for step := range path.Len() {
		if !path.Follows(step) {
			starts = append(starts, d.Starts[step])
		}
	}
	if want := []int{0, 8, 1}; !slices.Equal(starts, want) {
		t.Errorf("segments start at %v, want %v", starts, want)
	}
}

func TestJacobiansAreUnstandardisedAndSkipTheForcing(t *testing.T) {
	s := embed.Source{
		State:   []embed.Variable{{Values: ramp(5), SD: 2}, {Values: ramp(5), SD: 10}},
		Forcing: [][]float64{ramp(5)}, Delay: 1,
	}
	shape := nnet.Shape{Inputs: 5}
	path := s.Embed(2, s.Times(2)).Path(nnet.Nets{
		{Shape: shape, Weights: []float64{9, 9, 1, 2, 3, 4}},
		{Shape: shape, Weights: []float64{9, 9, 5, 6, 7, 8}},
	})
	for i, want := range [][]float64{{1, 25, 1, 0}, {0.4, 6, 0, 1}, {3, 35, 0, 0}, {0.8, 8, 0, 0}} {
		v, got := make([]float64, 4), make([]float64, 4)
		v[i] = 1
		if path.Apply(1, got, v); !slices.Equal(got, want) {
			t.Errorf("column %d is %v, want %v", i, got, want)
		}
	}
}

func TestStandardiseAtAnyMagnitude(t *testing.T) {
	for _, size := range []float64{1e-300, 1, 1e300} {
		v := embed.Standardise([]float64{size, math.NaN(), 3 * size})
		if math.Abs(v.Values[0]+1) > 1e-12 || math.Abs(v.SD/size-1) > 1e-12 || !math.IsNaN(v.Values[1]) {
			t.Errorf("size %v: got %+v", size, v)
		}
	}
	if v := embed.Standardise([]float64{0.1, 0.1, 0.1}); v.SD != 0 || v.Values[0] != 0 {
		t.Errorf("constant: got %+v", v)
	}
}

func TestBalanceJacobiansMatchFiniteDifferences(t *testing.T) {
	const steps, h = 6, 1e-6
	net := nnet.Net{Shape: nnet.Shape{Inputs: 2, Units: 1}, Weights: []float64{-1, 2, 0.3, 0.8, 0.5}}
	// end runs the model from a transformed value and a level, and returns where it gets to.
	end := func(y, level float64) (*embed.Source, [2]float64) {
		s := &embed.Source{State: []embed.Variable{{Values: []float64{(y - 1) / 2, -5, 5}, Mean: 1, SD: 2}}, Delay: 1}
		s.Force(0, 3, func(row int) int { return row }, nil)
		s.AddBalance(embed.Balance{Level: embed.Variable{Values: []float64{level / 3, 0, 0}, SD: 3},
			Inflow: []float64{1, 1, 2}, Rate: []float64{0.3, 0.3, 0.4}, Scale: data.Scale{Transform: data.Log}})
		orbit := s.Whole(1).Simulate(nnet.Nets{net}, 0, steps, nil)
		return orbit, [2]float64{1 + 2*orbit.State[0].Values[steps], 3 * orbit.Balances()[0].Level.Values[steps]}
	}
	orbit, base := end(0.5, 0.2)
	path := orbit.Whole(1).Path(nnet.Nets{net})
	for _, start := range [][]float64{{1, 0}, {0, 1}} {
		_, moved := end(0.5+h*start[0], 0.2+h*start[1])
		v, next := slices.Clone(start), make([]float64, 2)
		for step := range steps {
			path.Apply(step, next, v)
			v, next = next, v
		}
		for i := range v {
			if want := (moved[i] - base[i]) / h; math.Abs(v[i]-want) > 1e-5 {
				t.Errorf("from %v, coordinate %d moves by %v, want %v", start, i, v[i], want)
			}
		}
	}
}

func TestAnEscapingOrbitStartsAgainAfterAGap(t *testing.T) {
	s := &embed.Source{State: []embed.Variable{{Values: []float64{0.1, 0.2, -1, 1, 0.3, 0.1}, SD: 1}}, Delay: 1}
	s.Force(0, 6, func(row int) int { return row }, nil)
	// The data span ±1, and a linear model may stray by ten times their range.
	doubling := nnet.Net{Shape: nnet.Shape{Inputs: 2}, Weights: []float64{0, 2, 0}}
	orbit := s.Whole(2).Simulate(nnet.Nets{doubling}, 0, 100, nil)
	x, steps := orbit.State[0].Values, orbit.Times(2)
	for _, at := range steps {
		if x[at+1] != 2*x[at] || math.Abs(x[at+1]) > 21 {
			t.Fatalf("the step from row %d takes %v to %v", at, x[at], x[at+1])
		}
	}
	if len(steps) < 20 {
		t.Errorf("only %d steps in %v", len(steps), x)
	}
}
