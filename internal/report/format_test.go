package report

import (
	"math"
	"testing"

	"lyapscope/analysis/interval"
)

func TestAnIntervalHasOnlyTheDigitsThatItSupports(t *testing.T) {
	for want, i := range map[string][3]float64{
		"500 [-800, 2600]":        {462.97, -757.54, 2550.4},
		"0.419 [0.407, 0.431]":    {0.41912, 0.40688, 0.43141},
		"-0.06 [-0.42, 0.16]":     {-0.0621, -0.4188, 0.1617},
		"-0.52 [-0.91, -0.006]":   {-0.5231, -0.9107, -0.0058},
		"-0.22 [-1.48, 0]":        {-0.2213, -1.4841, 0},
		"0 [-0.013, 0]":           {0, -0.01279, 0},
		"< -0.52":                 {math.Inf(-1), math.Inf(-1), -0.5211},
		"0.6931 [0.6919, 0.6944]": {0.693147, 0.69191, 0.69438},
	} {
		if got := Interval(interval.Interval{Estimate: i[0], Lower: i[1], Upper: i[2]}); got != want {
			t.Errorf("%v gives %q, want %q", i, got, want)
		}
	}
}
