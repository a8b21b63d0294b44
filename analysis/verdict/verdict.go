// Package verdict decides whether a series is chaotic, from its intervals and
// from diagnostics that may make them untrustworthy.
package verdict

import "lyapscope/data"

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
	Transient
	Vaccination
)

var conditionNames = []string{"ordinary", "unusable", "no_variation", "too_few_points", "too_few_values", "stuck_stretch",
	"exact_cycle", "trend", "season", "no_dependence", "noise_induced", "interpolated", "outlier", "jumps", "no_divergence", "shocks", "lone_event", "wandering_cycle", "transient", "vaccination"}

func (c Condition) String() string { return conditionNames[c] }

// MarshalText writes the condition's name.
func (c Condition) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a verdict's name.
func (v *Verdict) UnmarshalText(text []byte) error { return data.ParseName(v, verdictNames, text) }

// UnmarshalText reads a condition's name.
func (c *Condition) UnmarshalText(text []byte) error { return data.ParseName(c, conditionNames, text) }
