package report

import (
	"testing"

	"lyapscope/analysis/prepare"
)

func TestAHorizonIsGivenInTheUsersTime(t *testing.T) {
	for want, p := range map[string]prepare.Data{
		"4 steps":                  {Unit: "step", StepTime: 1, Delay: 1},
		"4 steps (8 rows)":         {Unit: "row", StepTime: 2, Delay: 2},
		"4 steps (4 years)":        {Unit: "year", StepTime: 1, Delay: 1},
		"4 steps (24 weeks)":       {Unit: "2 weeks", StepTime: 3, Delay: 3},
		"4 steps (1 time unit)":    {Unit: "time unit", StepTime: 0.25, Delay: 1},
		"4 steps (0.4 time units)": {Unit: "time unit", StepTime: 0.1, Delay: 1},
	} {
		if got := Horizon(&p, 4); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
