package system

import (
	"math"
	"math/big"
	"math/rand/v2"
)

// maxThresholdDelay bounds the 2^delay patterns of signs that are enumerated.
const maxThresholdDelay = 20

// Threshold is the model of Chen & Tsay (1991): x[t] = a x[t−1] + shock if
// x[t−delay] ≤ 0, and otherwise b x[t−1] + shock. Earlier values act only through
// their signs, which have no slope, so the state is the latest value alone.
func Threshold(a, b Number, delay int) Process {
	// Bit i of x[1] is set if the value i steps back is not positive.
	return Process{Dim: 1, Noise: 1, Start: func(rng *rand.Rand) State {
		signs := rng.Uint32()
		return State{number(rng.NormFloat64()), number(float64(signs))}
	}, Step: func(_ int, x, e State) {
		signs := uint32(real(x[1])) << 1
		if real(x[0]) <= 0 {
			signs |= 1
		}
		x[0], x[1] = [2]Number{b, a}[signs>>(delay-1)&1]*x[0]+e[0], number(float64(signs))
	}}
}

// Stability describes the threshold model's skeleton: the model without noise.
type Stability struct {
	// R and S are Tsay's r(d) and s(d). With a < 0 < b, S : R is the ratio of uses
	// of a to uses of b, in lowest terms, on the cycle of signs where it is greatest.
	R, S int
	// Growth is the mean of ln |slope| on the cycle of signs where it is greatest.
	Growth float64
}

// Ergodic reports whether the noisy model is geometrically ergodic, which it is
// exactly if the skeleton shrinks from every start (Chen & Tsay 1991; Lim 1992).
// The margin keeps rounding from moving a point of the boundary inside.
func (s Stability) Ergodic() bool { return s.Growth < -1e-14 }

// Stability returns false for a system with no known condition for ergodicity.
// The parameters must have passed Check.
func (s System) Stability(overrides map[string]float64) (Stability, bool) {
	if s.stability == nil {
		return Stability{}, false
	}
	return s.stability(s.checked(overrides)), true
}

// thresholdStability is, in logarithms, the condition a < 1, b < 1, ab < 1,
// a^r b^s < 1 and a^s b^r < 1. Each product is the growth round one cycle.
func thresholdStability(a, b float64, delay int) Stability {
	r, s := tsayPair(delay)
	growth := func(x float64, xUses int, y float64, yUses int) float64 {
		if xUses == 0 {
			return math.Log(math.Abs(y))
		}
		return (float64(xUses)*math.Log(math.Abs(x)) + float64(yUses)*math.Log(math.Abs(y))) / float64(xUses+yUses)
	}
	low, high := min(a, b), max(a, b)
	switch {
	case high <= 0: // signs alternate
		return Stability{r, s, growth(a, 1, b, 1)}
	case low >= 0: // signs never change
		return Stability{r, s, math.Log(high)}
	}
	return Stability{r, s, max(math.Log(high), growth(low, s, high, r))}
}

// tsayPair walks every cycle of z[t] = z[t−1] XOR z[t−d], the rule of the signs
// when a < 0 < b. Each 1 on a cycle is one use of a.
func tsayPair(delay int) (r, s int) {
	r = 1
	seen := make([]bool, 1<<delay)
	for first := range seen {
		var uses [2]int
		signs := first
		for ; !seen[signs]; signs = (signs<<1 | (signs^signs>>(delay-1))&1) % len(seen) {
			seen[signs] = true
			uses[signs&1]++
		}
		if signs == first && uses[1]*r > s*uses[0] {
			r, s = uses[0], uses[1]
		}
	}
	ratio := big.NewRat(int64(s), int64(r))
	return int(ratio.Denom().Int64()), int(ratio.Num().Int64())
}
