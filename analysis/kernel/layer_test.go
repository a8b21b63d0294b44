package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCombineAndSigmoid(t *testing.T) {
	eachVersion(t, func(t *testing.T, rng *rand.Rand) {
		for _, n := range lengths() {
			for columns := 1; columns <= 10; columns++ {
				x, w := guarded(t, rng, columns*n), guarded(t, rng, columns)
				rows := n - rng.IntN(Lanes)
				copy(x, slices.Repeat([]float64{1}, rows))
				clear(x[rows:n])
				sums, units := guarded(t, rng, n), guarded(t, rng, n)
				Combine(sums, x, w)
				Sigmoid(units, x, w)
				inPlace := slices.Clone(x)
				own := inPlace[rng.IntN(columns)*n:][:n]
				if Combine(own, inPlace, w); !slices.Equal(own, sums) {
					t.Fatalf("Combine %d×%d differs when it writes over a column", n, columns)
				}
				twinSums, twinUnits := make([]float64, n), make([]float64, n)
				combineGo(twinSums, x, w)
				sigmoidGo(twinUnits, x, w)
				for row := range n {
					z := 0.0
					for i, weight := range w {
						z += weight * x[i*n+row]
					}
					if got := sums[row]; !within(got, z, 1e-13) || !within(got, twinSums[row], 1e-13) {
						t.Fatalf("Combine %d×%d, row %d: %v, twin %v, want %v", n, columns, row, got, twinSums[row], z)
					}
					want := x[row] / (1 + math.Exp(-z))
					if got := units[row]; !within(got, want, 1e-13*want) || !within(got, twinUnits[row], 1e-13*want) {
						t.Fatalf("Sigmoid %d×%d, row %d: %v, twin %v, want %v", n, columns, row, got, twinUnits[row], want)
					}
				}
			}
		}
	})
}

func TestSigmoidOverTheWholeLine(t *testing.T) {
	arguments := []float64{math.NaN()}
	for _, z := range []float64{0, 5e-324, 1e-20, saturation, 709, 746, 1e18, math.MaxFloat64, math.Inf(1)} {
		arguments = append(arguments, z, -z)
	}
	for z := -70.0; z < 70 || len(arguments)%Lanes != 0; z += 0.00137 {
		arguments = append(arguments, z)
	}
	x := append(slices.Repeat([]float64{1}, len(arguments)), arguments...)
	eachVersion(t, func(t *testing.T, rng *rand.Rand) {
		got := guarded(t, rng, len(arguments))
		Sigmoid(got, x, []float64{0, 1})
		if !math.IsNaN(got[0]) {
			t.Errorf("sigmoid(NaN) = %v", got[0])
		}
		worst := 0.0
		for i, z := range arguments[1:] {
			want := 1 / (1 + math.Exp(-max(-saturation, min(z, saturation))))
			worst = max(worst, math.Abs(got[i+1]/want-1))
		}
		t.Logf("largest relative error %.2g", worst)
		if !within(worst, 0, 1e-13) {
			t.Error("want at most 1e-13")
		}
	})
}

func TestSlopes(t *testing.T) {
	eachVersion(t, func(t *testing.T, rng *rand.Rand) {
		for _, n := range lengths() {
			for columns := 1; columns <= 10; columns++ {
				got, x, h := guarded(t, rng, columns*n), guarded(t, rng, columns*n), guarded(t, rng, n)
				scale, twin := rng.NormFloat64(), make([]float64, len(got))
				Slopes(got, x, h, scale)
				slopesGo(twin, x, h, scale)
				for i := range got {
					want := scale * h[i%n] * (1 - h[i%n]) * x[i]
					if !within(got[i], want, 1e-15*math.Abs(want)) || got[i] != twin[i] {
						t.Fatalf("%d×%d, entry %d: %v, twin %v, want %v", n, columns, i, got[i], twin[i], want)
					}
				}
			}
		}
	})
}

func TestAddOuter(t *testing.T) {
	eachVersion(t, func(t *testing.T, rng *rand.Rand) {
		for _, n := range lengths() {
			for columns := 1; columns <= 10; columns++ {
				got, x, w := guarded(t, rng, columns*n), guarded(t, rng, n), guarded(t, rng, columns)
				before := slices.Clone(got)
				AddOuter(got, x, w)
				for i := range got {
					product := w[i/n] * x[i%n]
					if want := before[i] + product; !within(got[i], want, 1e-15*(math.Abs(before[i])+math.Abs(product))) {
						t.Fatalf("%d×%d, entry %d: %v, want %v", n, columns, i, got[i], want)
					}
				}
			}
		}
	})
}
