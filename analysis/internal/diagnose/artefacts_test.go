package diagnose

import (
	"math"
	"testing"
)

// The likelihood of Student's t with 2 degrees of freedom tends to its entropy, 3 − 1.5 ln 2.
func TestOnlyAnEventThatNeverRecursIsLone(t *testing.T) {
	x := make([]float64, 60)
	copy(x[20:], []float64{10, 40, math.NaN(), 30, 10})
	if got := LoneEvent(x); got != 21 {
		t.Errorf("one outbreak: %d", got)
	}
	copy(x[45:], []float64{10, 30, 30, 5})
	if got := LoneEvent(x); got != -1 {
		t.Errorf("two outbreaks: %d", got)
	}
}
