package prevalence

import (
	"math"
	"slices"
	"testing"
)

func TestSureSupportsGiveJeffreyssInterval(t *testing.T) {
	// The quantiles of Beta(10.5, 30.5) are 0.136, 0.252 and 0.398.
	got := Share(slices.Concat(slices.Repeat([]float64{1}, 10), make([]float64, 30)), 0.95)
	if math.Abs(got.Lower-0.136) > 0.02 || math.Abs(got.Estimate-0.252) > 0.02 || math.Abs(got.Upper-0.398) > 0.02 {
		t.Errorf("got %v", got)
	}
}

func TestOpenSupportsLeaveTheShareOpen(t *testing.T) {
	if got := Share(slices.Repeat([]float64{0.5}, 30), 0.95); got.Lower > 0.05 || got.Upper < 0.95 {
		t.Errorf("got %v", got)
	}
}
