package verdict

import (
	"context"

	"lyapscope/analysis/model/student"
)

// heavyTails sets a linear model with rare, huge shocks against a chaotic winner.
func heavyTails(_ context.Context, ev Evidence, f *Decision) {
	// The winner is the best of many nets, so it must lead by this much in n ln GCV.
	const clearLead = 20
	// With susceptibles, even a linear model may be chaotic.
	if f.Verdict != Chaotic || !ev.Data.Source.Observed() {
		return
	}
	for _, s := range ev.Scales {
		if s.Score(student.GCV(s.Grid.Rows)) < ev.Score+clearLead {
			f.withdraw(Shocks, "the exponent is positive, but a linear model struck by rare, large shocks fits about as well; a net mistakes such shocks for diverging paths")
			return
		}
	}
}
