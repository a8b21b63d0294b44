package verdict

import (
	"math"
)

// Every threshold of the verdict. "Detect" and "nulls" name the studies of go run ./study that check one.
const (
	// Likely is the support from which a series is likely chaotic: odds of three to one, a convention.
	Likely = 0.75

	// fewestPoints is the shortest series that is assessed, and fewestValues the number of
	// levels below which slopes have no meaning. At 25 points, detect already decides little.
	fewestPoints, fewestValues = 20, 5
	// An outlier lies further from the rest than they span, or so many times as far where the
	// noise has heavy tails, which the nulls study seldom reaches.
	outlierGap, heavyOutlierGap = 1.0, 4.0
	// amplePoints is the length at which detect settles most series.
	amplePoints = 100
	// unitRoot is the 1% point of n(1 − φ) for a random walk with a mean (Fuller 1976, table 8.5.1).
	unitRoot = 20.7
	// stableSkeletons is the share of errors of the fit under which a noise-free model must
	// stay stable, since any chaotic map has stable windows that one fit may land in.
	stableSkeletons = 0.8
)

// Calibrated turns the share of chaotic draws into a probability, by Platt's logistic
// scaling. In a short series GCV is harsh on nets and the fit's errors have long tails,
// so the share is too timid. The coefficients make detect's calibration table come out
// level, for even prior odds. They fade out by the length at which the share needs none.
func Calibrated(share float64, steps int) float64 {
	const intercept, slope, short, long = 0.65, 1.5, 100, 180
	fade := min(max(float64(long-steps)/(long-short), 0), 1)
	// A small share is never lowered: it stands for chaos that detect has too little of to check.
	return max(share, 1/(1+math.Exp(-fade*intercept)*math.Pow((1-share)/share, 1+fade*(slope-1))))
}
