package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestDot(t *testing.T) {
	eachVersion(t, func(t *testing.T, rng *rand.Rand) {
		for _, n := range lengths() {
			a, b := guarded(t, rng, n), guarded(t, rng, n)
			got, twin, want := Dot(a, b), dotGo(a, b), floats.Dot(a, b)
			if tolerance := 1e-15 * float64(n); !within(got, want, tolerance) || !within(got, twin, tolerance) {
				t.Fatalf("n=%d: %v, twin %v, want %v", n, got, twin, want)
			}
		}
	})
}

func TestGram(t *testing.T) {
	eachVersion(t, func(t *testing.T, rng *rand.Rand) {
		for _, n := range lengths() {
			for _, count := range []int{4, 8, 12, 16, 28, 100} {
				stride := roundUp(count, Lanes) + Lanes*rng.IntN(2)
				got, cols := guarded(t, rng, count*stride), guarded(t, rng, count*n)
				before, twin := slices.Clone(got), slices.Clone(got)
				Gram(got, stride, cols, n)
				gramGo(twin, stride, cols, n)
				for i := range count {
					for j := i; j < stride; j++ {
						at := i*stride + j
						want := before[at]
						if j < count {
							want += floats.Dot(cols[i*n:][:n], cols[j*n:][:n])
						}
						if tolerance := 1e-14 * float64(n); !within(got[at], want, tolerance) || !within(got[at], twin[at], tolerance) {
							t.Fatalf("%d×%d, entry (%d,%d): %v, twin %v, want %v", n, count, i, j, got[at], twin[at], want)
						}
					}
				}
			}
		}
	})
}

func TestDots(t *testing.T) {
	eachVersion(t, func(t *testing.T, rng *rand.Rand) {
		for _, n := range lengths() {
			got, cols, w := guarded(t, rng, 12), guarded(t, rng, 12*n), guarded(t, rng, n)
			Dots(got, cols, w)
			for i := range got {
				if want := floats.Dot(cols[i*n:][:n], w); !within(got[i], want, 1e-14*float64(n)) {
					t.Fatalf("n=%d, column %d: %v, want %v", n, i, got[i], want)
				}
			}
		}
	})
}

func TestAddSquares(t *testing.T) {
	eachVersion(t, func(t *testing.T, rng *rand.Rand) {
		for order := tile; order < 100; order += tile {
			stride, count := roundUp(order, Lanes), rng.IntN(9)
			got, rows := guarded(t, rng, order*stride), guarded(t, rng, count*stride)
			want := slices.Clone(got)
			AddSquares(got, stride, rows)
			for i := range order {
				for j := i; j < stride; j++ {
					for row := range slices.Chunk(rows, stride) {
						want[i*stride+j] += row[i] * row[j]
					}
					if at := i*stride + j; !within(got[at], want[at], 1e-13) {
						t.Fatalf("order %d, entry (%d,%d): %v, want %v", order, i, j, got[at], want[at])
					}
				}
			}
		}
	})
}
