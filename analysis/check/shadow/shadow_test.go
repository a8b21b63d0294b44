package shadow

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func henon(noise float64) Map {
	return Map{2, []float64{noise}, func(_, _ int, x, g []float64) float64 {
		g[0], g[1] = 0.3, -2.8*x[1]
		return 1 - 1.4*x[1]*x[1] + 0.3*x[0]
	}}
}

// forcedHenon has two coordinates of different sizes, and a season.
func forcedHenon(noise float64) Map {
	return Map{1, []float64{noise, 0.3 * noise}, func(row, c int, x, g []float64) float64 {
		if c == 1 {
			g[0], g[1] = 0.3, 0
			return 0.3 * x[0]
		}
		g[0], g[1] = -2.4*x[0], 1
		return 1 - 1.2*x[0]*x[0] + x[1] + 0.03*math.Sin(float64(row))
	}}
}

func linear(slope, noise float64) Map {
	return Map{1, []float64{noise}, func(_, _ int, x, g []float64) float64 { g[0] = slope; return slope * x[0] }}
}

func iterate(m Map, rows int, shock func(row int, x float64) float64) []float64 {
	k := len(m.Noise)
	x, g := slices.Repeat([]float64{0.1}, m.Lags*k), make([]float64, m.Lags*k)
	for i := len(x); i < rows*k; i++ {
		next := m.Next(i/k, i%k, x[(i/k-m.Lags)*k:][:len(g)], g)
		if shock != nil {
			next = shock(i/k, next)
		}
		x = append(x, next)
	}
	return x
}

func observe(m Map, x []float64, seed uint64) []float64 {
	rng, y := rand.New(rand.NewPCG(seed, 1)), slices.Clone(x)
	for i := range y {
		y[i] += m.Noise[i%len(m.Noise)] * rng.NormFloat64()
	}
	return y
}

// follow also checks, from the map alone, that every piece is an orbit.
func follow(t *testing.T, m Map, y []float64) []Piece {
	t.Helper()
	pieces, err := Follow(t.Context(), m, y, Limit(len(y)), func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	k := len(m.Noise)
	g := make([]float64, m.Lags*k)
	for _, p := range pieces {
		for i := len(g); i < len(p.Orbit); i++ {
			if miss := p.Orbit[i] - m.Next(p.Start+i/k, i%k, p.Orbit[(i/k-m.Lags)*k:][:len(g)], g); !(math.Abs(miss) < 1e-11) {
				t.Fatalf("row %d misses the map by %g", p.Start+i/k, miss)
			}
		}
	}
	return pieces
}

func TestRecoversAKnownOrbit(t *testing.T) {
	for name, m := range map[string]Map{"lags": henon(0.02), "forced vector": forcedHenon(0.02)} {
		const rows, seeds = 500, 10
		truth, breaks, left, noise := iterate(m, rows, nil), 0, 0.0, 0.0
		for seed := range uint64(seeds) {
			y := observe(m, truth, seed)
			pieces, orbit := follow(t, m, y), slices.Clone(y)
			for _, p := range pieces {
				copy(orbit[p.Start*len(m.Noise):], p.Orbit)
			}
			breaks += len(pieces) - 1
			left, noise = left+floats.Distance(orbit, truth, 2), noise+floats.Distance(y, truth, 2)
		}
		t.Logf("%s: %.2f of the error is left, with %d breaks in %d rows", name, left/noise, breaks, rows*seeds)
		if left > noise/3 || breaks > seeds/2 {
			t.Errorf("%s: the orbit was not recovered", name)
		}
	}
}

// The orbits of x ↦ ax are the multiples of aᵗ, so the closest is a projection.
func TestFindsTheClosestOrbit(t *testing.T) {
	m := linear(1.05, 0.1)
	basis := iterate(m, 60, nil)
	y := observe(m, basis, 1)
	floats.Scale(floats.Dot(y, basis)/floats.Dot(basis, basis), basis)
	if pieces := follow(t, m, y); len(pieces) != 1 || !floats.EqualApprox(pieces[0].Orbit, basis, 1e-6) {
		t.Errorf("got %v, want %v", pieces, basis)
	}
}

func TestBreaksAtAKick(t *testing.T) {
	m := henon(0.002)
	for _, at := range []int{57, 150, 222} {
		pieces := follow(t, m, observe(m, iterate(m, 300, func(row int, x float64) float64 {
			if row == at {
				return x - math.Copysign(0.3, x)
			}
			return x
		}), 1))
		if len(pieces) != 2 || pieces[0].End != at {
			t.Errorf("kick at %d: %d pieces, the first ending at %d", at, len(pieces), pieces[0].End)
		}
	}
}

func TestBreaksOftenUnderProcessNoise(t *testing.T) {
	m, rng := linear(0.95, 1), rand.New(rand.NewPCG(1, 2))
	if n := len(follow(t, m, iterate(m, 1000, func(_ int, x float64) float64 { return x + rng.NormFloat64() }))); n < 15 {
		t.Errorf("only %d pieces", n)
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	m := henon(0.01)
	if _, err := Follow(ctx, m, iterate(m, 100, nil), 4, func(int) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
