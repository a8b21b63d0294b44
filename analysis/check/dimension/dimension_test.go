package dimension

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"lyapscope/data/system"
)

func simulate(t *testing.T, name string, o system.Options) []float64 {
	t.Helper()
	s, err := system.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	orbit, err := s.Simulate(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return orbit.Series.State[0].Values
}

func estimate(t *testing.T, x []float64) *Result {
	t.Helper()
	r, err := Estimate(t.Context(), [][]float64{x}, Settings{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func mapped(x []float64, f func(i int, v float64) float64) []float64 {
	for i, v := range x {
		x[i] = f(i, v)
	}
	return x
}

func TestAttractorsGetTheirDimension(t *testing.T) {
	const n = 3000
	henon := func(noise float64) []float64 { return simulate(t, "henon", system.Options{N: n, ObsNoise: noise}) }
	for name, c := range map[string]struct {
		x     []float64
		truth float64
	}{
		"henon":  {henon(0), 1.22},
		"noisy":  {henon(0.02), 1.22},
		"lorenz": {simulate(t, "lorenz", system.Options{N: n}), 2.05},
		"circle": {mapped(make([]float64, n), func(i int, _ float64) float64 { return math.Sin(float64(i) * (math.Sqrt(5) - 1)) }), 1},
		"gaps": {mapped(henon(0), func(i int, v float64) float64 {
			if i%37 == 0 {
				return math.NaN()
			}
			return v
		}), 1.22},
		"rounded": {mapped(henon(0), func(_ int, v float64) float64 { return math.Round(100 * v) }), 1.22},
	} {
		r := estimate(t, c.x)
		p := r.Plateau
		if p == nil {
			t.Errorf("%s: %s", name, r.Reason)
			continue
		}
		if d := p.Dimension; d.Lower > c.truth || d.Upper < c.truth || d.Upper-d.Lower > 0.25*c.truth {
			t.Errorf("%s: %v, want %g", name, d, c.truth)
		}
		if len(p.Renyi) == 0 || math.Abs(p.Renyi[0].Dimension/c.truth-1) > 0.1 || math.Abs(p.Regression/c.truth-1) > 0.1 {
			t.Errorf("%s: Rényi %v and regression %g, want about %g", name, p.Renyi, p.Regression, c.truth)
		}
		if name == "noisy" && (!p.Corrected || math.Abs(p.Noise.SD-0.02) > 0.005) {
			t.Errorf("noise of 0.02 was fitted as %v", p.Noise)
		}
		if name == "rounded" && (r.Rounding == 0 || p.From < r.Rounding) {
			t.Errorf("fitted from %g with a rounding step of %g", p.From, r.Rounding)
		}
	}
}

func TestNoiseGetsNone(t *testing.T) {
	for seed := range uint64(3) {
		rng := rand.New(rand.NewPCG(seed, 1))
		run := func(name string, params map[string]float64) []float64 {
			return simulate(t, name, system.Options{N: 300 << (2 * min(seed, 1)), Params: params, Seed: seed})
		}
		ar := func(phi float64) []float64 { return run("ar", map[string]float64{"phi": phi}) }
		for name, x := range map[string][]float64{
			"white":      ar(0),
			"red":        ar(0.9),
			"blue":       ar(-0.99),
			"ringing":    run("ar", map[string]float64{"phi": 1.6, "phi2": -0.995}),
			"walk":       run("fbm", map[string]float64{"hurst": 0.5}),
			"smooth fbm": run("fbm", map[string]float64{"hurst": 0.9}),
			"lognormal":  mapped(ar(0.8), func(_ int, v float64) float64 { return math.Exp(v) }),
			"cauchy":     mapped(ar(0), func(_ int, v float64) float64 { return v / rng.NormFloat64() }),
			"zeros":      mapped(ar(0.7), func(_ int, v float64) float64 { return max(v-1, 0) }),
			"counts":     mapped(ar(0.5), func(_ int, v float64) float64 { return math.Round(v) }),
			"short":      ar(0)[:50],
			"constant":   make([]float64, 300),
		} {
			if r := estimate(t, x); r.Plateau != nil || r.Reason == "" {
				t.Errorf("%s, seed %d: %+v, %q", name, seed, r.Plateau, r.Reason)
			}
		}
	}
}

func TestCoarseRoundingIsNamed(t *testing.T) {
	x := mapped(simulate(t, "logistic", system.Options{N: 1000}), func(_ int, v float64) float64 { return math.Round(20 * v) })
	if r := estimate(t, x); r.Plateau != nil || !strings.Contains(r.Reason, "rounded") {
		t.Errorf("%+v, %q", r.Plateau, r.Reason)
	}
}

func TestEstimatorsRecoverAPowerLaw(t *testing.T) {
	below := mapped(make([]float64, radii), func(k int, _ float64) float64 { return 1e9 * math.Pow(radius(k), 2.5) })
	if a, b := likeliest(below, 80, 120), regression(below, 80, 120); math.Abs(a-2.5) > 1e-9 || math.Abs(b-2.5) > 1e-9 {
		t.Errorf("likelihood %g, regression %g", a, b)
	}
}

// For ν = 0 in two coordinates, the distance is Rayleigh: C(r) = 1 − exp(−r²/4σ²).
func TestThinningOfANoisyPoint(t *testing.T) {
	for _, r := range []float64{0.01, 0.1, 0.5, 1, 3} {
		if got, want := (NoiseFit{SD: 0.1}).thinning(r, 2), -math.Expm1(-r*r/0.04); math.Abs(got-want) > 1e-9 {
			t.Errorf("at %g: %g, want %g", r, got, want)
		}
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Estimate(ctx, [][]float64{simulate(t, "henon", system.Options{N: 500})}, Settings{}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
