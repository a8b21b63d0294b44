package verdict

import (
	"math"
)

// Likely is the support from which a series is likely chaotic: odds of three to one, a convention.
const Likely = 0.75

// Calibrated turns the share of chaotic draws into a probability, by Platt's logistic
// scaling. In a short series GCV is harsh on nets and the fit's errors have long tails,
// so the share is too timid. The coefficients were set for even prior odds on simulated maps, cycles
// and noise, and go run ./study detect checks them on others. They fade out by the length at which the share needs none.
func Calibrated(share float64, steps int) float64 {
	const intercept, slope, short, long = 0.75, 1.6, 100, 180
	fade := min(max(float64(long-steps)/(long-short), 0), 1)
	// A small share is never lowered: it stands for chaos that such studies have too little of to check.
	return max(share, 1/(1+math.Exp(-fade*intercept)*math.Pow((1-share)/share, 1+fade*(slope-1))))
}
