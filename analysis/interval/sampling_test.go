package interval

import (
	"math"
	"math/rand/v2"
	"testing"
)

// slopes is the path of a one-dimensional map, given by its growth increments.
type slopes []float64

func (s slopes) Dim() int                      { return 1 }
func (s slopes) Len() int                      { return len(s) }
func (s slopes) Follows(t int) bool            { return t > 0 }
func (s slopes) Apply(t int, dst, v []float64) { dst[0] = math.Exp(s[t]) * v[0] }

func autoregressive(n int, phi float64, rng *rand.Rand) slopes {
	s, x := make(slopes, n), rng.NormFloat64()/math.Sqrt(1-phi*phi)
	for t := range s {
		x = phi*x + rng.NormFloat64()
		s[t] = x
	}
	return s
}

func TestErrorsOfTheMeanMatchTheLongRunVariance(t *testing.T) {
	const n = 10_000
	rng := rand.New(rand.NewPCG(1, 1))
	for _, phi := range []float64{-0.5, 0, 0.7} {
		s, want := autoregressive(n, phi, rng), 1/(1-phi)/math.Sqrt(n)
		for name, got := range map[string]float64{"Burg": errorOfMean(s).sd, "kernel": StandardError(s)} {
			if math.Abs(got/want-1) > 0.12 {
				t.Errorf("φ = %v: %s gives %.4f, want %.4f", phi, name, got, want)
			}
		}
	}
}

func TestACyclesSwingsAreNoSamplingError(t *testing.T) {
	s := autoregressive(400, 0, rand.New(rand.NewPCG(2, 2)))
	for i := range s {
		s[i] = 0.01*s[i] + []float64{1, -3, 0.5, 0.2}[i%4]
	}
	if got := errorOfMean(s).sd; got > 4*0.01/20 {
		t.Errorf("standard error %v, where the noise alone gives %v", got, 0.01/20)
	}
}
