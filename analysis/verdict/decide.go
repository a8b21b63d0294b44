package verdict

import (
	"context"
	"math"

	"lyapscope/analysis/interval"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/cycle"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/work"
)

// Evidence is what the rules read. They change none of it.
type Evidence struct {
	// Data is the winner's scale, one of Scales.
	Data   *prepare.Data
	Scales []*model.Scale
	// Cycles has the best fixed cycle on each of Scales.
	Cycles []cycle.Cycle
	// Winner is the best rival, and Best its model along every row.
	Winner model.Rival
	Best   model.Model
	Score  float64
	// Explained is the share of each coordinate's variance that one step explains.
	Explained []float64
	// Skeleton is the exponent of Best run without noise.
	Skeleton      float64
	Level, Season float64
	Seed          work.Seed
}

// Decision is a verdict with its grounds.
type Decision struct {
	Verdict Verdict
	// Reason says why, in plain words, and Condition names what it rests on.
	Reason    string
	Condition Condition
	// Support, from 0 to 1, is the confidence that the series is chaotic.
	Support float64
	interval.Intervals
}

// Unassessed is the decision on a series that has no exponent.
func Unassessed(condition Condition, reason string) *Decision {
	return &Decision{Verdict: CannotAssess, Condition: condition, Reason: reason, Intervals: interval.Intervals{Exponent: interval.Point(math.NaN())}}
}

// Rule may amend the decision of the rules before it.
type Rule struct {
	Name  string
	Apply func(context.Context, Evidence, *Decision)
}

// Rules are in order: the interval speaks first, and whatever makes it untrustworthy overrules it.
var Rules = []Rule{
	{"interval", readInterval}, {"fixed_cycle", fixedCycle}, {"close_returns", closeReturns}, {"jittered_cycle", jitteredCycle},
	{"heavy_tails", heavyTails}, {"few_levels", fewLevels}, {"artefacts", artefacts}, {"trend", trend}, {"noise_induced", noiseInduced},
}

// Decide gives the verdict on a decision whose intervals and support are in place.
func Decide(ctx context.Context, e Evidence, d *Decision) {
	for _, rule := range Rules {
		rule.Apply(ctx, e, d)
	}
	if e.Data.Stuck != "" {
		d.Reason += "; some values were left out"
	}
	// Support lies beyond the interval's tails exactly when the verdict is firm.
	tail := (1 - e.Level) / 2
	switch d.Verdict {
	case Chaotic:
		d.Support = max(d.Support, 1-tail)
	case NotChaotic:
		d.Support = min(d.Support, tail)
	default:
		d.Support = min(max(d.Support, 1.04*tail), 1-1.04*tail)
	}
}

// withdraw makes the verdict inconclusive.
func (d *Decision) withdraw(condition Condition, reason string) {
	d.Verdict, d.Condition, d.Reason, d.Support = Inconclusive, condition, reason, min(d.Support, 0.5)
}
