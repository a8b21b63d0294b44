package analysis

import (
	"math"

	"lyapscope/analysis/interval"
)

// Finding is the outcome of an analysis.
type Finding struct {
	Verdict Verdict
	// Reason says why, in plain words, and Condition names what it rests on.
	Reason    string
	Condition Condition
	// Support, from 0 to 1, is the confidence that the series is chaotic.
	Support float64
	// Intervals are by the settings' method. Local is empty if no model was fitted.
	interval.Intervals
	// Calibration is nil unless the intervals are calibrated.
	Calibration *Calibration
	// Checks has an entry for each coordinate, if a model was fitted.
	Checks []Check
	Notes  []string

	bands []func() interval.Band
}

func unassessed(condition Condition, reason string) *Finding {
	return &Finding{Verdict: CannotAssess, Condition: condition, Reason: reason,
		Intervals: interval.Intervals{Exponent: interval.Point(math.NaN())}}
}

// Verdict answers "is this series chaotic?".
type Verdict int

// The verdicts.
const (
	CannotAssess Verdict = iota
	Inconclusive
	NotChaotic
	Chaotic
)

var verdictNames = []string{"cannot_assess", "inconclusive", "not_chaotic", "chaotic"}

func (v Verdict) String() string { return verdictNames[v] }

// MarshalText writes the verdict's name.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// Condition is a kind of series that the interval alone would not describe.
type Condition int

// The conditions.
const (
	Ordinary Condition = iota
	Unusable
	NoVariation
	TooFewPoints
	TooFewValues
	StuckStretch
	ExactCycle
	Trend
	Season
	NoDependence
	NoiseInduced
	Interpolated
	Outlier
	Jumps
	NoDivergence
	Shocks
	LoneEvent
	Wandering
)

var conditionNames = []string{"ordinary", "unusable", "no_variation", "too_few_points", "too_few_values", "stuck_stretch",
	"exact_cycle", "trend", "season", "no_dependence", "noise_induced", "interpolated", "outlier", "jumps", "no_divergence", "shocks", "lone_event", "wandering_cycle"}

func (c Condition) String() string { return conditionNames[c] }

// MarshalText writes the condition's name.
func (c Condition) MarshalText() ([]byte, error) { return []byte(c.String()), nil }
