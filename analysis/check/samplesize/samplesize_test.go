package samplesize

import (
	"fmt"
	"math"
	"testing"
)

func TestNeededReproducesSmithsTable(t *testing.T) {
	// Smith (1992), to his two digits. He prints 4500 for 45,000, and rounds 29 to 30.
	for rmse, row := range map[float64][]float64{0.1: {5.1e3, 3.2e6, 2.5e9, 2.6e12}, 1: {29, 1000, 45000, 2.6e6}} {
		for i, want := range row {
			d := float64(5 * (i + 1))
			if got := Needed(d, rmse); fmt.Sprintf("%.1e", got) != fmt.Sprintf("%.1e", want) {
				t.Errorf("Needed(%v, %v) = %v, want %v", d, rmse, got, want)
			}
		}
	}
}

// threshold returns the ε with the least squared error for n points, as a
// Euclidean distance in standard deviations of one coordinate.
func threshold(dimension, n float64) float64 {
	d := dimension
	// At the minimum, 4·bias² = d·variance.
	return math.Exp((math.Log(d/4) + logVariance(d) - 2*math.Log(n) - 2*logBias(d)) / (d + 4))
}

func TestThresholdGivesTheLeastErrorAndSupportedInverts(t *testing.T) {
	for _, d := range []float64{1.2, 2.05, 5, 17.5, 60} {
		for _, rmse := range []float64{0.01, 0.1, 0.3} {
			n := Needed(d, rmse)
			errorAt := func(e float64) float64 {
				pairs := n * n * math.Pow(e, d) / (math.Pow(2, d+1) * math.Gamma(d/2+1))
				return math.Hypot(d*d*e*e/(2*(d+2)*(d+2)), d/math.Sqrt(pairs))
			}
			best := threshold(d, n)
			if got := errorAt(best); math.Abs(got/rmse-1) > 1e-9 || errorAt(best*1.01) <= got || errorAt(best/1.01) <= got {
				t.Errorf("d = %v: the error at ε = %v is %v, want a minimum of %v", d, best, got, rmse)
			}
			if got := Supported(n, rmse); math.Abs(got-d) > 1e-9 {
				t.Errorf("Supported(%v, %v) = %v, want %v", n, rmse, got, d)
			}
		}
	}
}

func TestOnePointSupportsNothing(t *testing.T) {
	if got := Supported(1, 0.1); got != 0 {
		t.Errorf("Supported(1, 0.1) = %v", got)
	}
}
