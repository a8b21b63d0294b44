package verdict

// Every threshold of the verdict. "Detect" and "nulls" name the studies of go run ./study that check one.
const (
	// Likely is the support from which a series is likely chaotic: odds of three to one, a convention.
	Likely = 0.75

	// fewestPoints is the shortest series that is assessed, and fewestValues the number of
	// levels below which slopes have no meaning. At 25 points, detect already decides little.
	fewestPoints, fewestValues = 20, 5
	// amplePoints is the length at which detect settles most series.
	amplePoints = 100
	// unitRoot is the 1% point of n(1 − φ) for a random walk with a mean (Fuller 1976, table 8.5.1).
	unitRoot = 20.7
	// stableSkeletons is the share of errors of the fit under which a noise-free model must
	// stay stable, since any chaotic map has stable windows that one fit may land in.
	stableSkeletons = 0.8
)
