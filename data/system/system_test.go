package system

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

func named(name string) System {
	s, _ := Find(name)
	return s
}

func simulate(t *testing.T, s System, o Options) *Orbit {
	t.Helper()
	orbit, err := s.Simulate(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return orbit
}

func TestJacobiansMatchFiniteDifferences(t *testing.T) {
	for _, s := range All() {
		if !s.HasTruth() {
			continue
		}
		params, _ := s.Values(nil)
		seeds := uint64(200)
		if s.Sampling(nil) != (Sampling{}) {
			seeds = 10
		} else if s.Name == "ar" {
			params["phi3"] = -0.4
		}
		for seed := range seeds {
			// A fresh stream gives each trial step the same shock.
			move := func(j int, h float64) (state, jacobian []float64) {
				r := s.process(params).Noisy(0.2).Begin(s.stream(seed, "test"))
				r.settle(0)
				jacobian = make([]float64, r.Dim*r.Dim)
				r.Advance(0, jacobian)
				r.X[j] += number(h)
				r.Advance(1, jacobian)
				for _, x := range r.X[:r.Dim] {
					state = append(state, real(x))
				}
				return state, jacobian
			}
			const h = 1e-7
			state, jacobian := move(0, 0)
			for j := range state {
				above, _ := move(j, h)
				below, _ := move(j, -h)
				for i := range state {
					if got, want := jacobian[i*len(state)+j], (above[i]-below[i])/(2*h); math.Abs(got-want) > 1e-6 {
						t.Fatalf("%s, seed %d: J[%d,%d] = %g, want %g", s.Name, seed, i, j, got, want)
					}
				}
			}
		}
	}
}

func TestJacobianBelongsToItsRow(t *testing.T) {
	orbit := simulate(t, named("henon"), Options{N: 50})
	x, got := orbit.Series.State[0].Values, make([]float64, 2)
	for row := 1; row+1 < orbit.Len(); row++ {
		orbit.Apply(row, got, []float64{1, 10})
		if want := []float64{-2.8*x[row] + 3, 1}; !floats.EqualApprox(got, want, 1e-12) {
			t.Fatalf("row %d: J·v = %v, want %v", row, got, want)
		}
		if want := 1 - 1.4*x[row]*x[row] + 0.3*x[row-1]; math.Abs(x[row+1]-want) > 1e-12 {
			t.Fatalf("row %d = %g, want %g", row+1, x[row+1], want)
		}
	}
}

func TestObservationNoiseLeavesTheOrbit(t *testing.T) {
	clean := simulate(t, named("ikeda"), Options{N: 20000, Seed: 3})
	noisy := simulate(t, named("ikeda"), Options{N: 20000, Seed: 3, ObsNoise: 0.25})
	if !slices.Equal(clean.jacobians, noisy.jacobians) {
		t.Error("the Jacobians changed")
	}
	for j, c := range clean.Series.State {
		floats.Sub(noisy.Series.State[j].Values, c.Values)
		if ratio := stat.StdDev(noisy.Series.State[j].Values, nil) / stat.StdDev(c.Values, nil); math.Abs(ratio-0.25) > 0.005 {
			t.Errorf("%s: the noise is %g of the SD, want 0.25", c.Name, ratio)
		}
	}
}

func TestNoisyLogisticStaysInBounds(t *testing.T) {
	x := simulate(t, named("logistic"), Options{N: 10000, Noise: new(3.0)}).Series.State[0].Values
	if slices.Min(x) < 0 || slices.Max(x) > 1 {
		t.Errorf("x runs from %g to %g", slices.Min(x), slices.Max(x))
	}
}

func TestRefusals(t *testing.T) {
	for want, o := range map[string]Options{
		"number of rows":    {},
		"no parameter":      {N: 9, Params: map[string]float64{"mu": 1}},
		"must be from -1":   {N: 9, Params: map[string]float64{"b": math.NaN()}},
		"process noise":     {N: 9, Noise: new(-1.0)},
		"observation noise": {N: 9, ObsNoise: math.Inf(1)},
		"burn-in":           {N: 9, BurnIn: new(-1)},
		"escaped":           {N: 9, Params: map[string]float64{"a": 3}},
	} {
		if _, err := named("henon").Simulate(t.Context(), o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := named("henon").Simulate(ctx, Options{N: 9}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gave %v", err)
	}
}

// x' = cos t − x settles on (cos t + sin t)/2, and shrinks a perturbation by exp(−DT) a row.
func TestForcedFlowKeepsItsPhase(t *testing.T) {
	p := Process{Dim: 1, DT: 0.3, MaxStep: 0.01, Velocity: func(at float64, v, x State) { v[0] = number(math.Cos(at)) - x[0] }}
	path, err := p.Run(t.Context(), System{}.stream(1, "test"), 3, 20)
	if err != nil {
		t.Fatal(err)
	}
	slope := []float64{0}
	for row, x := range path.Values[0] {
		sin, cos := math.Sincos(p.DT * float64(row))
		if path.Apply(row, slope, []float64{1}); math.Abs(x-(cos+sin)/2) > 1e-9 || math.Abs(slope[0]-math.Exp(-p.DT)) > 1e-9 {
			t.Fatalf("row %d: x = %g, slope %g", row, x, slope[0])
		}
	}
}
