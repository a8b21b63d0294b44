package verdict

import (
	"context"
	"math"

	"lyapscope/analysis/diagnose"
)

// closeReturns asks the data themselves to show the divergence that a positive
// exponent promises.
func closeReturns(_ context.Context, ev Evidence, f *Decision) {
	if !(f.Exponent.Lower > 0) {
		return
	}
	// Paths should part twentyfold in so many steps.
	d := ev.Winner.Model.Design()
	steps := math.Ceil(3 / (f.Exponent.Estimate * ev.Data.StepTime))
	if diagnose.ReturnsStayClose(d, int(min(steps, float64(len(d.Starts)/3)))) {
		f.withdraw(NoDivergence, "states that pass close together stay close, as on a cycle or a torus; the positive exponent belongs to directions that the data never take")
		f.Exponent.Lower, f.Support = 0, 0
	}
}
