package kernel

import "math"

// Beyond is the bin of the distances that are past a Ruler's end, or infinite.
const Beyond = 255

// Ruler bins squared distances by their leading bits, so that eight bins double
// the distance. Bin 0 holds exact zeros, and bin 1 all else that is below its upper edge.
type Ruler struct {
	// The lower edges that the bins 0, 1 and Beyond have by the rule of the rest.
	origin, first, last float64
}

// shift leaves of a float its exponent and two more bits.
const shift = 50

// NewRuler returns the ruler whose last bin before Beyond holds the square
// widest, which is at most half the largest float.
func NewRuler(widest float64) (r Ruler) {
	origin := max(math.Float64bits(widest)>>shift, Beyond-1) - (Beyond - 1)
	r.origin = math.Float64frombits(origin << shift)
	r.first, r.last = r.Edge(0), r.Edge(Beyond-1)
	return r
}

// Edge returns the least square that is past a bin from 1 up.
func (r *Ruler) Edge(bin int) float64 {
	return math.Float64frombits(math.Float64bits(r.origin) + uint64(bin+1)<<shift)
}

// Extend takes one more coordinate into the distances from a centre to many
// points. With d = x[t] − centre, it adds d² to sums[t],
// and sets bins[t] to the bin of the result. len(sums) is a multiple of
// Lanes, centre is finite, and nothing is NaN. All versions agree exactly.
func (r *Ruler) Extend(bins []uint64, sums, x []float64, centre float64) {
	n := len(sums)
	require(n%Lanes == 0 && len(bins) >= n && len(x) >= n, "kernel: Extend: wrong shape")
	switch active {
	case avx512:
		extendAVX512(bins, sums, x, centre, r.origin, r.first, r.last)
	case avx2:
		extendAVX2(bins, sums, x, centre, r.origin, r.first, r.last)
	default:
		extendGo(r, bins, sums, x, centre)
	}
}

func extendGo(r *Ruler, bins []uint64, sums, x []float64, centre float64) {
	// Floats that are not negative have the order of their bits.
	origin, first, last := math.Float64bits(r.origin), math.Float64bits(r.first), math.Float64bits(r.last)
	bins, x = bins[:len(sums)], x[:len(sums)]
	for t, sum := range sums {
		d := x[t] - centre
		bits := math.Float64bits(sum + float64(d*d)) // the conversion forbids a fused rounding
		sums[t] = math.Float64frombits(bits)
		bins[t] = min(bits, 1) * ((min(max(bits, first), last) - origin) >> shift)
	}
}

// Separations sets dst[t] to the distance between two delay vectors t rows on:
// the root of Σₖ (a[t+offsets[k]] − b[t+offsets[k]])². len(dst) is a multiple of Lanes.
func Separations(dst, a, b []float64, offsets []int) {
	room := min(len(a), len(b)) - len(dst)
	fits := len(dst)%Lanes == 0
	for _, offset := range offsets {
		fits = fits && 0 <= offset && offset <= room
	}
	require(fits, "kernel: Separations: wrong shape")
	switch active {
	case avx512:
		separationsAVX512(dst, a, b, offsets)
	case avx2:
		separationsAVX2(dst, a, b, offsets)
	default:
		separationsGo(dst, a, b, offsets)
	}
}

func separationsGo(dst, a, b []float64, offsets []int) {
	clear(dst)
	for _, offset := range offsets {
		a, b := a[offset:][:len(dst)], b[offset:][:len(dst)]
		for t := range dst {
			dst[t] += (a[t] - b[t]) * (a[t] - b[t])
		}
	}
	for t, sum := range dst {
		dst[t] = math.Sqrt(sum)
	}
}
