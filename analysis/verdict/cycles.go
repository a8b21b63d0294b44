package verdict

import (
	"context"
	"fmt"
	"math"
	"strings"

	"lyapscope/analysis/model/cycle"
	"lyapscope/analysis/prepare"
)

// jitteredCycle sets a cycle whose periods differ only in length against a chaotic winner.
func jitteredCycle(ctx context.Context, ev Evidence, f *Decision) {
	if f.Verdict != Chaotic {
		return
	}
	for _, s := range ev.Scales {
		if period := cycle.TooFew(s.Grid.Rows); period > 0 {
			f.withdraw(Wandering, fmt.Sprintf("the exponent is positive, but the series goes round its cycle of about %.3g rows too few times to show that paths diverge", period))
			return
		}
		// That model is rough, so the winner must halve its error.
		if c := cycle.Jittered(ctx, s.Grid.Rows); s.Score(c.GCV/2) < ev.Score {
			f.withdraw(Wandering, fmt.Sprintf("the exponent is positive, but one shape repeated every %.3g rows or so fits about as well; analyse the lengths or peaks of its turns instead", c.Period))
			return
		}
	}
}

// fixedCycle sets a fixed cycle seen through noise against the winner.
func fixedCycle(_ context.Context, ev Evidence, f *Decision) {
	score, period := math.Inf(1), 0.0
	for scale, s := range ev.Scales {
		if c := ev.Cycles[scale]; s.Score(c.GCV) < score {
			score, period = s.Score(c.GCV), c.Period
		}
	}
	// A model of another kind is no near copy of the rest, so its score counts in full.
	share := 1 / (1 + math.Exp((score-ev.Score)/2))
	f.Support *= 1 - share
	named := fmt.Sprintf("a fixed cycle of period %.3g rows", period)
	hint := fmt.Sprintf("; if it is forced from outside, declare --season %.3g", period)
	// A cycle of many years, as of the lynx, is the system's own.
	if ev.Season > 0 || ev.Data.Series.Clock.Row == "year" {
		hint = ""
	}
	switch {
	case f.Verdict == Chaotic && f.Support < (1+ev.Level)/2:
		f.Verdict, f.Condition = Inconclusive, Season
		f.Reason = "the exponent is positive, but " + named + " seen through noise fits about as well" + hint
	case share > 0.9 && ev.Season == 0:
		f.Condition = Season
		if f.Reason, _, _ = strings.Cut(f.Reason, ":"); f.Exponent.Upper >= 0 {
			f.Reason = "the interval holds zero"
		}
		f.Reason += ", and " + named + " seen through noise fits better than any net" + hint
	case f.Verdict == Inconclusive && f.Condition == Ordinary && ev.Season == 0 && dominatedBy(ev.Data, period):
		f.Condition, f.Reason = Season, "the interval holds zero, and "+named+" makes up most of the variation"+hint
	}
}

// dominatedBy reports whether a wave long enough to be a season keeps its phase
// over many cycles, and holds most of the variance.
func dominatedBy(p *prepare.Data, period float64) bool {
	const shortest, fewestCycles = 3.5, 5
	return period > shortest && float64(p.N) >= fewestCycles*period && cycle.WaveShare(p.State[0].Values, p.Series.Tick, period) > 0.5
}
