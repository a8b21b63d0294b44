package kernel

import "math"

// Beyond is the bin of the distances that are past a Ruler's end, or infinite.
const Beyond = 255

// Ruler bins distances, or their squares, by their leading bits, so that eight
// bins double the distance. Bin 0 holds exact zeros, and bin 1 all else that is
// below its upper edge.
type Ruler struct {
	squares bool
	// The lower edges that the bins 0, 1 and Beyond have by the rule of the rest.
	origin, first, last float64
}

// The shifts leave of a float its exponent and three, or two, more bits.
const (
	plainShift  = 49
	squareShift = 50
)

// NewRuler returns the ruler whose last bin before Beyond holds widest, which
// is a square if squares is set, and is at most half the largest float.
func NewRuler(widest float64, squares bool) Ruler {
	r := Ruler{squares: squares}
	origin := max(math.Float64bits(widest)>>r.shift(), Beyond-1) - (Beyond - 1)
	r.origin = math.Float64frombits(origin << r.shift())
	r.first, r.last = r.Edge(0), r.Edge(Beyond-1)
	return r
}

func (r *Ruler) shift() uint {
	if r.squares {
		return squareShift
	}
	return plainShift
}

// Edge returns the least distance, or square, that is past a bin from 1 up.
func (r *Ruler) Edge(bin int) float64 {
	return math.Float64frombits(math.Float64bits(r.origin) + uint64(bin+1)<<r.shift())
}

// Extend takes one more coordinate into the distances from a centre to many
// points. With d = x[t] − centre, it raises sums[t] to |d|, or for squares adds
// d², and sets bins[t] to the bin of the result. len(sums) is a multiple of
// Lanes, centre is finite, and nothing is NaN. All versions agree exactly.
func (r *Ruler) Extend(bins []uint64, sums, x []float64, centre float64) {
	n := len(sums)
	require(n%Lanes == 0 && len(bins) >= n && len(x) >= n, "kernel: Extend: wrong shape")
	active.extend(r, bins, sums, x, centre)
}

func extendGo(r *Ruler, bins []uint64, sums, x []float64, centre float64) {
	// Floats that are not negative have the order of their bits.
	origin, first, last := math.Float64bits(r.origin), math.Float64bits(r.first), math.Float64bits(r.last)
	bins, x = bins[:len(sums)], x[:len(sums)]
	shift := r.shift()
	for t, sum := range sums {
		var bits uint64
		if d := x[t] - centre; r.squares {
			bits = math.Float64bits(sum + float64(d*d)) // the conversion forbids a fused rounding
		} else {
			bits = max(math.Float64bits(sum), math.Float64bits(math.Abs(d)))
		}
		sums[t] = math.Float64frombits(bits)
		bins[t] = min(bits, 1) * ((min(max(bits, first), last) - origin) >> shift)
	}
}
