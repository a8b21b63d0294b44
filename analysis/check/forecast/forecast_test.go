package forecast

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"sort"
	"testing"

	"lyapscope/analysis/internal/kdtree"
	"lyapscope/analysis/model/nnet"
	"lyapscope/data"
)

func TestNeighboursMatchBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for trial := range 40 {
		n, lags, delay, k, steps := 30+rng.IntN(400), 1+rng.IntN(4), 1+rng.IntN(3), 1+rng.IntN(20), 1+rng.IntN(6)
		x := make([]float64, n)
		for i := range x {
			// Odd trials are full of ties.
			if x[i] = rng.NormFloat64(); trial%2 == 1 {
				x[i] = math.Round(x[i])
			}
			if rng.IntN(12) == 0 {
				x[i] = math.NaN()
			}
		}
		join, end := n/3, 2*n/3
		s := &Series{State: [][]float64{x}, Runs: []data.Span{{End: join}, {Start: join, End: n}}, Delay: delay}
		l, all := s.library(lags, end), s.points(lags, end)
		for _, q := range s.points(lags, n) {
			for i, got := range l.neighbours(q.X, q.Row, steps, k) {
				var want []kdtree.Neighbour
				for _, p := range all {
					target := p.Row + (i+1)*delay
					if max(p.Row-q.Row, q.Row-p.Row) <= (lags+i)*delay || target >= end || p.Row < join && target >= join || math.IsNaN(x[target]) {
						continue
					}
					near := kdtree.Neighbour{Point: &p}
					for j := range p.X {
						near.Squared += (p.X[j] - q.X[j]) * (p.X[j] - q.X[j])
					}
					want = append(want, near)
				}
				sort.Slice(want, func(a, b int) bool { return want[a].Closer(want[b]) })
				if !slices.EqualFunc(got, want[:min(k, len(want))], func(a, b kdtree.Neighbour) bool { return a.Row == b.Row }) {
					t.Fatalf("trial %d, row %d, step %d: the tree differs from brute force", trial, q.Row, i+1)
				}
			}
		}
	}
}

func TestLocalLinearIsExactForASine(t *testing.T) {
	x := make([]float64, 200)
	for i := range x {
		x[i] = math.Sin(0.7 * float64(i))
	}
	l := (&Series{State: [][]float64{x}, Runs: []data.Span{{End: len(x)}}, Delay: 1}).library(2, 150)
	for i, state := range l.predictor(l.localLinear, 20, 5)(180) {
		if math.Abs(state[0]-x[181+i]) > 1e-5 {
			t.Errorf("step %d: %g, want %g", i+1, state[0], x[181+i])
		}
	}
}

func TestSimplexWeights(t *testing.T) {
	x := []float64{1, 10, 2, 20, 50, 50, 50, 0}
	l := (&Series{State: [][]float64{x}, Runs: []data.Span{{End: len(x)}}, Delay: 1}).library(1, 5)
	want := (10*math.Exp(-1) + 20*math.Exp(-2)) / (math.Exp(-1) + math.Exp(-2))
	if got := l.predictor(l.simplex, 2, 1)(7)[0][0]; math.Abs(got-want) > 1e-12 {
		t.Errorf("got %g, want %g", got, want)
	}
}

func TestNoForecastSeesPastItsOrigin(t *testing.T) {
	const n, split, changed = 120, 80, 95
	forecasts := func(shift float64) *Paths {
		rng, x, covariate := rand.New(rand.NewPCG(5, 6)), make([]float64, n), make([]float64, n)
		for i := range x {
			if x[i], covariate[i] = math.Sin(float64(i))+0.2*rng.NormFloat64(), rng.NormFloat64(); i >= changed {
				x[i], covariate[i] = x[i]+shift, covariate[i]+shift
			}
		}
		s := &Series{State: [][]float64{x}, Covariates: [][]float64{covariate}, Runs: []data.Span{{End: n}}, Delay: 1}
		net := nnet.Net{Shape: nnet.Shape{Inputs: 2}, Weights: []float64{0, 0.1, 0.5}}
		plan, err := s.Tune(t.Context(), Options{Split: split, MinLags: 1, MaxLags: 4, Progress: func(float64) {},
			Model: &Model{Map: nnet.Nets{net}, Lags: 1, Noise: []float64{0.2}}})
		if err != nil {
			t.Fatal(err)
		}
		paths, err := s.Test(t.Context(), plan, 6, func(float64) {})
		if err != nil {
			t.Fatal(err)
		}
		return paths
	}
	before, after := forecasts(0), forecasts(9)
	for m := range Methods {
		for i, origin := range before.Origins {
			same := reflect.DeepEqual(before.States[m][i], after.States[m][i])
			if origin < changed && (!same || before.States[m][i][5] == nil) || origin == changed && same != (m == Mean) {
				t.Errorf("%s from row %d: %v, then %v", m, origin, before.States[m][i], after.States[m][i])
			}
		}
	}
}
