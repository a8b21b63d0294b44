package verdict

import (
	"cmp"
	"math"
	"slices"

	"lyapscope/analysis/calibration"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/model"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/work"
)

// Evidence is what the rules read. They change none of it.
type Evidence struct {
	Data *prepare.Data
	// Best is the selected model along every row, and Nulls the other explanations, the heaviest first.
	Best  model.Model
	Nulls []model.Null
	// Support is the probability of chaos, or NaN without an interval, and Cuts make it firm.
	Support float64
	Cuts    calibration.Cuts
	// Calibrated says that it comes from the fitted function. Diverging is the share of the models' own draws that are chaotic.
	Calibrated bool
	Diverging  float64
	interval.Intervals
	// Explained is the share of each coordinate's variance that one step explains.
	Explained []float64
	// Skeleton is the exponent of Best run without noise.
	Skeleton, Season float64
	Seed             work.Seed
}

// Likely is the support from which an inconclusive series is likely chaotic.
const Likely = calibration.Likely

// Decision is a verdict with its grounds.
type Decision struct {
	Verdict Verdict
	// Reason says why, in plain words, and Condition names what it rests on.
	Reason    string
	Condition Condition
	// Flags are those of every rule that fired, the gravest first.
	Flags []Flag
	// Support is the probability that the series is chaotic; NaN if there is none.
	Support float64
	// Cuts are zero if none were applied, or the run was saved before format 3.
	Cuts calibration.Cuts
	interval.Intervals
}

// Flag is what a rule has found.
type Flag struct {
	Name    Condition `json:"name"`
	Message string    `json:"message"`
}

// Effect is what a flag does to the verdict.
type Effect int

// The effects, the gravest first.
const (
	// Doubts makes any verdict inconclusive, and DoubtsChaos only that of chaos.
	Doubts Effect = iota
	DoubtsChaos
	// Qualifies leaves the verdict, and gives its reason.
	Qualifies
)

// Rule recognises a series on which the models' answer could mislead.
type Rule struct {
	Name   Condition
	Effect Effect
	// Test returns the flag's message, or "".
	Test func(Evidence) string
}

// Rules are all run, in any order.
var Rules = []Rule{
	{Vaccination, Doubts, func(e Evidence) string { return Vaccinated(e.Data.Series) }},
	{Trend, Doubts, trend},
	{Transient, Doubts, transient},
	{Outlier, Doubts, outlier},
	{LoneEvent, DoubtsChaos, uncalibrated(loneEvent)},
	{Jumps, DoubtsChaos, jumps},
	{TooFewValues, DoubtsChaos, uncalibrated(fewLevels)},
	{Wandering, DoubtsChaos, uncalibrated(fewCycles)},
	{NoiseInduced, Qualifies, noiseInduced},
}

// uncalibrated keeps a test to the likelihood set. The calibration has been fitted to such series, and needs no veto.
func uncalibrated(test func(Evidence) string) func(Evidence) string {
	return func(e Evidence) string {
		if e.Calibrated {
			return ""
		}
		return test(e)
	}
}

// Unassessed is the decision on a series that has no exponent.
func Unassessed(condition Condition, reason string) *Decision {
	return &Decision{Verdict: CannotAssess, Condition: condition, Reason: reason, Flags: []Flag{{condition, reason}}, Support: math.NaN(),
		Intervals: interval.Intervals{Exponent: interval.Point(math.NaN())}}
}

// Decide gives the verdict of the support, unless the gravest flag withdraws it. It changes no number.
func Decide(e Evidence) Decision {
	d := Decision{Verdict: Of(e.Support, e.Cuts), Support: e.Support, Cuts: e.Cuts, Intervals: e.Intervals}
	d.Condition, d.Reason = e.grounds(d.Verdict)
	decided := false
	for _, rule := range slices.SortedStableFunc(slices.Values(Rules), func(a, b Rule) int { return cmp.Compare(a.Effect, b.Effect) }) {
		message := rule.Test(e)
		if message == "" {
			continue
		}
		d.Flags = append(d.Flags, Flag{rule.Name, message})
		// Doubt about chaos is beside the point where chaos is not the likely answer.
		if decided || rule.Effect != Doubts && !(e.Support >= Likely) {
			continue
		}
		if d.Condition, d.Reason, decided = rule.Name, message, true; rule.Effect != Qualifies {
			d.Verdict = Inconclusive
		}
	}
	return d
}

// Of returns the verdict of a support alone.
func Of(support float64, cuts calibration.Cuts) Verdict {
	switch {
	case support >= cuts.Chaotic:
		return Chaotic
	case support <= cuts.Calm:
		return NotChaotic
	}
	return Inconclusive
}

// Gravest returns what the flags would do to a verdict. Without any, it stands.
func (d Decision) Gravest() Effect {
	for _, r := range Rules {
		if len(d.Flags) > 0 && r.Name == d.Flags[0].Name {
			return r.Effect
		}
	}
	return Qualifies
}

// Lean returns the side that an inconclusive verdict is likely on, or else the verdict.
// A flag that gives the reason puts the support itself in doubt.
func (d Decision) Lean() Verdict {
	switch {
	case d.Verdict != Inconclusive || len(d.Flags) > 0 && d.Flags[0].Message == d.Reason:
		return d.Verdict
	case d.Support >= Likely:
		return Chaotic
	case d.Support <= 1-Likely:
		return NotChaotic
	}
	return Inconclusive
}
