package population

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"

	"lyapscope/data/system"
)

func TestFollowGivesKnownExponents(t *testing.T) {
	for name, c := range map[string]struct {
		process system.Process
		want    float64
	}{"Hénon": {system.Henon(1.4, 0.3), 0.419}, "AR(1)": {system.AR(0.5), math.Log(0.5)}, "tent": {system.Tent(1.8), math.Log(1.8)}} {
		trace, err := follow(c.process, rand.New(rand.NewPCG(1, 1)), 20_000, 1)
		if got := stat.Mean(trace.Growth, nil); err != nil || math.Abs(got-c.want) > 0.01 {
			t.Errorf("%s: got %g, want %g; error %v", name, got, c.want, err)
		}
	}
}
