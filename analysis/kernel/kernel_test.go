package kernel

import (
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"testing"
)

// use makes v the version behind the exported functions until the test ends.
func use(tb testing.TB, v version) {
	before := active
	active = v
	tb.Cleanup(func() { active = before })
}

// eachVersion runs test on the same random stream for every supported version.
func eachVersion(t *testing.T, test func(t *testing.T, rng *rand.Rand)) {
	for _, v := range supported() {
		t.Run(v.String(), func(t *testing.T) {
			use(t, v)
			test(t, rand.New(rand.NewPCG(1, 2)))
		})
	}
}

// guarded returns n normal deviates at a random alignment between NaNs, which
// spoil any result that reads them. They are signalling NaNs, so that even
// adding to one changes its bits and fails the test.
func guarded(t *testing.T, rng *rand.Rand, n int) []float64 {
	const guard = 0x7ff0_0000_dead_beef
	margin := 64 + rng.IntN(Lanes)
	all := slices.Repeat([]float64{math.Float64frombits(guard)}, n+2*margin)
	inner := all[margin : margin+n : margin+n]
	for i := range inner {
		inner[i] = rng.NormFloat64()
	}
	t.Cleanup(func() {
		for _, v := range slices.Concat(all[:margin], all[margin+n:]) {
			if math.Float64bits(v) != guard {
				t.Fatalf("write outside a buffer of length %d", n)
			}
		}
	})
	return inner
}

// lengths covers every mix of the assembly's group sizes, and long columns.
func lengths() []int {
	all := []int{400, 1024}
	for n := Lanes; n <= 17*Lanes; n += Lanes {
		all = append(all, n)
	}
	return all
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

func within(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance }

func TestNameIsTheFastestVersion(t *testing.T) {
	if got, want := Name(), supported()[0].String(); got != want {
		t.Errorf("Name() = %q, want %q", got, want)
	}
}

// Out of registers, the generator would take those that only AVX-512 has, and
// a processor with AVX-512 would pass every other test.
func TestAVX2UsesSixteenRegisters(t *testing.T) {
	source, err := os.ReadFile("avx2_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	if found := regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b|\bZ\d|AVX512`).Find(source); found != nil {
		t.Errorf("the AVX2 kernels use %s", found)
	}
}

func TestWrongShapesPanic(t *testing.T) {
	f := func(n int) []float64 { return make([]float64, n) }
	calls := map[string]func(){
		"Combine ragged":           func() { Combine(f(7), f(7), f(1)) },
		"Combine no weights":       func() { Combine(f(8), f(8), nil) },
		"Combine short input":      func() { Combine(f(8), f(15), f(2)) },
		"Sigmoid ragged":           func() { Sigmoid(f(12), f(12), f(1)) },
		"Sigmoid no weights":       func() { Sigmoid(f(8), f(8), nil) },
		"Sigmoid short input":      func() { Sigmoid(f(8), f(15), f(2)) },
		"Slopes part of a column":  func() { Slopes(f(24), f(32), f(16), 1) },
		"Slopes short input":       func() { Slopes(f(16), f(8), f(8), 1) },
		"Slopes no rows":           func() { Slopes(f(8), f(8), nil, 1) },
		"Dot ragged":               func() { Dot(f(9), f(9)) },
		"Dot short input":          func() { Dot(f(16), f(8)) },
		"Dots three columns":       func() { Dots(f(3), f(24), f(8)) },
		"Dots short input":         func() { Dots(f(4), f(31), f(8)) },
		"AddSquares three rows":    func() { AddSquares(f(24), 8, f(8)) },
		"AddSquares part of a row": func() { AddSquares(f(32), 8, f(9)) },
		"AddSquares too many rows": func() { AddSquares(f(96), 8, f(8)) },
		"Gram three columns":       func() { Gram(f(64), 8, f(24), 8) },
		"Gram short output":        func() { Gram(f(31), 8, f(32), 8) },
		"Gram narrow stride":       func() { Gram(f(999), 8, f(96), 8) },
		"Gram overflowing stride":  func() { Gram(f(64), math.MaxInt/2+1, f(32), 8) },
		"Gram negative length":     func() { Gram(f(64), 8, f(32), -8) },
		"Cholesky no spare column": func() { Cholesky(f(64), 8, 8) },
		"Cholesky too few rows":    func() { Cholesky(f(56), 8, 5) },
		"Cholesky ragged stride":   func() { Cholesky(f(64), 6, 4) },
		"Cholesky negative order":  func() { Cholesky(f(64), 8, -1) },
	}
	for name, call := range calls {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if _, refused := recover().(string); !refused {
					t.Error("the shape was not refused")
				}
			}()
			call()
		})
	}
}

func TestEmptyInput(t *testing.T) {
	eachVersion(t, func(t *testing.T, _ *rand.Rand) {
		Combine(nil, nil, []float64{1})
		Sigmoid(nil, nil, []float64{1})
		Slopes(nil, nil, nil, 1)
		Gram(nil, Lanes, nil, 0)
		if Dot(nil, nil) != 0 || !Cholesky(nil, Lanes, 0) {
			t.Error("want an empty sum of 0 and an empty matrix positive definite")
		}
	})
}

func TestNothingAllocates(t *testing.T) {
	eachVersion(t, func(t *testing.T, _ *rand.Rand) {
		allocations := testing.AllocsPerRun(5, func() {
			var x, out [tile * Lanes]float64
			var h [Lanes]float64
			Combine(h[:], x[:], []float64{1, 2})
			Sigmoid(h[:], x[:], []float64{1, 2})
			Slopes(out[:], x[:], h[:], Dot(h[:], h[:]))
			Gram(out[:], Lanes, x[:], Lanes)
			Cholesky(out[:], Lanes, tile)
			BackSolve(out[:], Lanes, h[:tile])
		})
		if allocations != 0 {
			t.Errorf("%v allocations", allocations)
		}
	})
}
