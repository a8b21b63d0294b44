package lyapunov

import (
	"math"
	"testing"
)

func TestPivotsGiveTheStepwiseProducts(t *testing.T) {
	for d := 1; d <= 4; d++ {
		path := random(150, d)
		path.gaps[40], path.gaps[47] = true, true
		for _, m := range []int{1, 2, 7, 20, 32} {
			local, amplification := longLocal(path, m), longAmplification(path, m)
			for step, want := range Local(path, m) {
				if !math.IsNaN(want) || !math.IsNaN(local[step]) {
					near(t, "local exponent", local[step], want, 1e-9)
				}
			}
			for step, want := range Amplification(path, m) {
				if !math.IsNaN(want) || !math.IsNaN(amplification[step]) {
					near(t, "amplification", amplification[step]/want, 1, 1e-7)
				}
			}
		}
	}
}

func TestLongHorizonsNeitherOverflowNorVanish(t *testing.T) {
	const m = 5000
	constant := func(slope float64) matrices { return generate(2*m+7, 1, func() []float64 { return []float64{slope} }) }
	for _, step := range []int{0, 1, m, m + 7} {
		near(t, "doubling", Local(constant(2), m)[step], math.Ln2, 1e-9)
		near(t, "halving", Local(constant(0.5), m)[step], -math.Ln2, 1e-9)
		near(t, "amplification", Amplification(constant(0.5), m)[step], 4.0/3, 1e-9)
	}
	if got := Local(constant(0), m)[3]; !math.IsInf(got, -1) {
		t.Errorf("a map of slope 0 has the local exponent %v", got)
	}
	if got := Amplification(constant(0), m)[3]; got != 1 {
		t.Errorf("a map of slope 0 amplifies by %v", got)
	}
}
