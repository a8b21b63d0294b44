// Package threshold holds every limit at which a precondition or a rule of the
// verdict fires, with its source. Most are conventions, chosen to lie far from
// both sides: "checked by" names the study of go run ./study that would show a
// wrong one, and TestEachRuleFlagsItsOwnKind holds the other side.
package threshold

// Preconditions.
const (
	// FewestPoints is the shortest series that is assessed: at 25, detect already decides little.
	FewestPoints = 20
	// FewestValues is the number of levels below which slopes have no meaning; checked by counts.
	FewestValues = 5
	// SteadyTrend is the rank correlation with time of a series that only ever goes one way; checked by detect.
	SteadyTrend = 0.97
	// A run of StuckRun equal values is stuck if its chance is under StuckChance, which
	// blanks about one honest series in 10,000; checked by counts.
	StuckRun    = 6
	StuckChance = 1e-4
	// ExactCycle is the share of the interdecile range within which a cycle repeats: six printed digits.
	ExactCycle = 1e-6
)

// Rules.
const (
	// StrongTrend is the rank correlation at which time explains half of the variation: √½.
	StrongTrend = 0.7
	// Unstable is the share of a linear model's draws that must grow: a 95% interval above zero.
	Unstable = 0.975
	// A transient lies within the first TransientSpan of the rows, beyond the range of the rest by
	// TransientMargin of it, and has TransientShare of their squares; checked by detect.
	TransientSpan   = 1.0 / 6
	TransientMargin = 0.25
	TransientShare  = 0.5
	// An outlier lies OutlierGap times further from the rest than they span, or
	// HeavyOutlierGap times where the noise has heavy tails; checked by nulls.
	OutlierGap      = 1
	HeavyOutlierGap = 4
	// LoneEvent is the share of the variance that one excursion holds; checked by counts.
	LoneEvent = 0.75
	// A reset is LeapGap of the range longer than any other step, and those go the other way
	// by OneWay, from −1 to 1. A wrapped phase stretches by under WrapStretch elsewhere; checked by detect.
	LeapGap     = 1.0 / 3
	OneWay      = 0.7
	WrapStretch = 0.15
	// A series keeps to levels if up to MostLevels of them leave under WithinLevels of its variance; checked by detect.
	MostLevels   = 8
	WithinLevels = 0.01
	// A cycle of LongCycle steps or more, whose lengths vary by under RegularCycle, must be
	// seen FewestCycles times; checked by flows.
	LongCycle    = 10
	RegularCycle = 0.15
	FewestCycles = 5
	// Vaccinated is the most that is left of the cases for each birth after a fall that is named. Reporting drifts by less.
	Vaccinated = 0.35
	// StableSkeletons is the share of errors of the fit under which a noise-free model must
	// stay stable, since any chaotic map has stable windows that one fit may land in.
	StableSkeletons = 0.8
)

// Wording.
const (
	// AmplePoints is the length at which detect settles most series.
	AmplePoints = 100
	// MuchNoise is the share of the variance from which a verdict of no chaos says what its process noise could hide.
	MuchNoise = 0.1
	// UnitRoot is the 1% point of n(1 − φ) for a random walk with a mean, in Dickey and Fuller's test.
	UnitRoot = 20.7
)
