package curve

import (
	"math"
	"slices"

	"lyapscope/analysis/internal/kdtree"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/kernel"
)

// alignedAmong is the number of nearest vectors among which the closest approach is sought.
const alignedAmong = 6

// tracks interpolate a space between its rows: a fraction s of a row after t, a
// value is flat[t] + s·slope[t] + s²·bend[t]. Beside a gap the track is straight.
type tracks struct {
	*space
	slope, bend []float64
}

func newTracks(p *space) *tracks {
	k := &tracks{p, make([]float64, len(p.flat)), make([]float64, len(p.flat))}
	for c, x := range p.Columns {
		for _, run := range p.Runs {
			for t := run.Start; t < run.End; t++ {
				in, out, at := math.NaN(), math.NaN(), c*len(x)+t
				if t > run.Start {
					in = x[t] - x[t-1]
				}
				if t+1 < run.End {
					out = x[t+1] - x[t]
				}
				switch {
				case !math.IsNaN(in + out):
					k.slope[at], k.bend[at] = (in+out)/2, (out-in)/2
				case !math.IsNaN(in):
					k.slope[at] = in
				case !math.IsNaN(out):
					k.slope[at] = out
				}
			}
		}
	}
	return k
}

// aligner follows a neighbour from the moment of its closest approach, which falls
// between samples. Otherwise much of a pair's distance lies along the flow, where it
// never grows, and flattens the curve.
type aligner struct {
	*tracks
	// own and other hold the rows that a pair passes through, with stride rows for each column.
	own, other []float64
	stride     int
	within     []int
	// roughness has the size of a fourth difference of each pair's gap, which is nearly all noise.
	roughness []float64
}

func newAligner(k *tracks, steps int) *aligner {
	stride, columns := steps+k.Window(), len(k.Columns)
	return &aligner{tracks: k, own: make([]float64, columns*stride), other: make([]float64, columns*stride), stride: stride, within: k.Embedding.offsets(columns, stride)}
}

// distances overwrites a buffer with those from row t to the closest of its neighbours' tracks, for up to so many steps.
func (a *aligner) distances(buffer []float64, t int, near []kdtree.Neighbour, steps int) []float64 {
	row, shift := a.closest(t, near)
	steps = min(steps, a.ahead(row))
	rows := steps + a.Window()
	for c, x := range a.Columns {
		own, other, at := a.own[c*a.stride:][:rows], a.other[c*a.stride:][:rows], c*len(x)+row
		copy(own, x[t:])
		value, slope, bend := a.flat[at:][:rows], a.slope[at:][:rows], a.bend[at:][:rows]
		for i := range other {
			other[i] = value[i] + shift*(slope[i]+shift*bend[i])
		}
		// These rows follow the window, so they had no part in the choice of the neighbour.
		if from := a.Window() + 1; from+5 <= rows {
			sum := 0.0
			for i, weight := range [...]float64{1, -4, 6, -4, 1} {
				sum += weight * (own[from+i] - other[from+i])
			}
			if !math.IsNaN(sum) {
				a.roughness = append(a.roughness, math.Abs(sum))
			}
		}
	}
	kernel.Separations(buffer[:solver.RoundUp(steps, kernel.Lanes)], a.own, a.other, a.within)
	return buffer[:steps]
}

// closest returns the neighbour whose track passes nearest to row t, and how many rows from its sample that is.
func (a *aligner) closest(t int, near []kdtree.Neighbour) (row int, shift float64) {
	least := math.Inf(1)
	for _, n := range near {
		along, speed := 0.0, math.SmallestNonzeroFloat64
		for _, offset := range a.offsets {
			v := (a.slope[t+offset] + a.slope[n.Row+offset]) / 2
			along, speed = along+v*(a.flat[t+offset]-a.flat[n.Row+offset]), speed+v*v
		}
		s := min(max(along/speed, -1), 1)
		if across := n.Squared - 2*s*along + s*s*speed; across < least {
			row, shift, least = n.Row, s, across
		}
	}
	return row, shift
}

// noiseOf turns the median roughness into the squared distance that noise adds to vectors of
// dim coordinates. In a mean of logarithms, noise along the pair's own direction adds nothing.
func noiseOf(roughness []float64, dim int) float64 {
	// A fourth difference of white noise has 70 times its variance, and the median size of a normal deviate is 0.6745.
	const gain, medianSize = 70, 0.6745
	if len(roughness) == 0 {
		return 0
	}
	slices.Sort(roughness)
	sd := roughness[len(roughness)/2] / medianSize
	return float64(dim-1) * sd * sd / gain
}
