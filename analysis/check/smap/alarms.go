package smap

import (
	"cmp"
	"math"
	"slices"
)

// Rate is the share of series without chaos that the rule calls chaotic, at one
// length: over all our null systems, and for the worst of them.
type Rate struct {
	Points     int
	All, Worst float64
}

// Rates are as "go run ./study smap" measures them.
var Rates = []Rate{{25, 0.182, 0.60}, {50, 0.174, 0.75}, {100, 0.100, 0.65}, {250, 0.087, 0.65}}

// FalseAlarms returns the rate at the length nearest to n.
func FalseAlarms(n int) Rate {
	apart := func(r Rate) float64 { return math.Abs(math.Log(float64(r.Points) / float64(max(n, 1)))) }
	return slices.MinFunc(Rates, func(a, b Rate) int { return cmp.Compare(apart(a), apart(b)) })
}
