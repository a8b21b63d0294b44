package chart

import (
	"math"

	"lyapscope/data"
)

func (a Axis) transformed() bool {
	return a.Scale.Transform == data.Log || a.Scale.Transform == data.Sqrt
}

// originalTicks cuts a range on a scale into so many stretches, and names the roundest value
// in each, in the data's own units. The stretches leave room between them.
func originalTicks(s data.Scale, lo, hi float64, count int) (ticks []Tick) {
	const filled = 0.6
	step := (hi - lo) / (float64(count-1) + filled)
	for i := range count {
		from, to := lo+float64(i)*step, lo+(float64(i)+filled)*step
		least := s.Inverse(from)
		// Rounding may have lifted a zero in the data.
		if zero := s.Forward(0); least > 0 && from <= zero+1e-9*step {
			least = 0
		}
		if v, power, ok := roundest(least, s.Inverse(to)); ok && s.Forward(v) <= to && s.Forward(v) >= from-1e-9*step {
			ticks = append(ticks, Tick{s.Forward(v), label(v, power, v)})
		}
	}
	return ticks
}

// roundest returns the value from lo to hi with the fewest digits, and the power of ten of its last.
func roundest(lo, hi float64) (v float64, power int, ok bool) {
	switch {
	case hi < 0:
		v, power, ok = roundest(-hi, -lo)
		return -v, power, ok
	case !(hi <= largest):
		return 0, 0, false
	case lo <= 0:
		return 0, 0, true
	}
	top := int(math.Floor(math.Log10(hi)))
	for power = top; power > top-12; power-- {
		for _, digit := range []float64{5, 2, 1} {
			step := digit * math.Pow10(power)
			if v = math.Floor(hi/step) * step; v >= lo {
				return v, power, true
			}
		}
	}
	return 0, 0, false
}
