package report

import (
	"math"
	"testing"
)

func TestNumberKeepsSignAndSize(t *testing.T) {
	for x, want := range map[float64]string{
		0.317: "0.32", -0.004: "-0.0040", 0.056: "0.056", 100: "100", 0: "0", -3e-7: "-3.0e-07", math.Inf(-1): "-inf",
	} {
		if got := Number(x); got != want {
			t.Errorf("Number(%v) = %q, want %q", x, got, want)
		}
	}
}
