package dimension

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/check/dimension/pairs"
)

const (
	// fewestPairs is the least count whose logarithm is steady enough to fit.
	fewestPairs = 100
	// largestShare keeps fits below the distances at which the sum saturates.
	largestShare = 0.12
)

// Sum is the correlation sum of one embedding.
type Sum struct {
	// Lags is the number of delays, and Coordinates that times the columns.
	Lags, Coordinates int
	// Slope is over the plateau or, without one, over every distance that may be fitted.
	Slope float64

	// below counts the pairs closer than each radius, out of total; without
	// does so with each block of time left out in turn.
	below   []float64
	without [][]float64
	total   float64
}

// Point is a correlation sum at one radius, with its slope on log axes over the
// octave around it.
type Point struct{ Radius, Sum, Slope float64 }

// Curve returns four points an octave, from the first few pairs to nearly all.
func (s Sum) Curve() (curve []Point) {
	const half = perOctave / 2
	for k := half; k+half < len(s.below) && s.below[k-half] < 0.9*s.total; k += perOctave / 4 {
		if s.below[k-half] >= fewestPairs/5 && s.below[k+half] > s.below[0] {
			curve = append(curve, Point{radius(k), s.below[k] / s.total, math.Log2(s.below[k+half] / s.below[k-half])})
		}
	}
	return curve
}

// usable returns the first and last radius that may be fitted: above the floor,
// with enough pairs where each close approach is counted so many times, and
// short of saturation.
func (s Sum) usable(floor, repeats float64) (low, high int) {
	for low < len(s.below)-1 && (radius(low) < floor || s.below[low] < fewestPairs*repeats) {
		low++
	}
	for high < len(s.below)-1 && s.below[high+1] <= largestShare*s.total {
		high++
	}
	return low, high
}

// likeliest is Smith's estimator ν = M / Σ ln(ε/d) for binned distances, with ε
// at high and those under low censored (Ellner 1988). Under a power law the
// number of bins below ε is geometric, which gives this closed form.
func likeliest(below []float64, low, high int) float64 {
	inner, outer := 0.0, 0.0
	for k := low; k < high; k++ {
		inner, outer = inner+below[k], outer+below[k+1]
	}
	return perOctave * math.Log2(outer/inner)
}

// regression is the least-squares slope of log count on log radius.
func regression(below []float64, low, high int) float64 {
	var x, y []float64
	for k := low; k <= high; k++ {
		x, y = append(x, math.Log(radius(k))), append(y, math.Log(below[k]))
	}
	_, slope := stat.LinearRegression(x, y, nil, false)
	return slope
}

const (
	// The radii run from 2⁻¹⁶ to 2⁴ standard deviations, evenly in their logarithm.
	perOctave = 8
	radii     = 20*perOctave + 1
	// blocks is the number of stretches of time in the jackknife.
	blocks = 16
	// mostCoordinates bounds the embeddings, unless that leaves too few to compare.
	mostCoordinates = 10
)

func radius(k int) float64 { return math.Exp2(float64(k)/perOctave - 16) }

// embedded is a standardised series with the choices that make it delay vectors.
type embedded struct {
	columns [][]float64
	pairs.Plan
}

func (e embedded) sums(ctx context.Context, progress func(float64)) ([]Sum, error) {
	e.Embeddings, e.Blocks, e.Progress = max(mostCoordinates/len(e.columns), agreeing+1), blocks, progress
	counts, err := pairs.Count(ctx, e.columns, e.Plan)
	if err != nil {
		return nil, err
	}
	sums := make([]Sum, len(counts.All))
	for m, h := range counts.All {
		sums[m] = Sum{Lags: m + 1, Coordinates: (m + 1) * len(e.columns), below: atRadii(counts.Edges, h), total: float64(h.Pairs)}
	}
	for b := range blocks {
		for m, h := range counts.Without(b) {
			sums[m].without = append(sums[m].without, atRadii(counts.Edges, h))
		}
	}
	return sums, nil
}

// atRadii returns the counts below each radius. Between the histogram's own
// edges it interpolates on log axes, which is exact for a power law.
func atRadii(edges []float64, h pairs.Histogram) []float64 {
	below, out := h.Below(), make([]float64, radii)
	for k := range out {
		r := radius(k)
		i, exact := slices.BinarySearch(edges, r)
		switch {
		case exact:
			out[k] = float64(below[i])
		case i == 1 || i == len(edges) || below[i-1] == 0:
			out[k] = float64(below[i-1])
		default:
			share := math.Log(r/edges[i-1]) / math.Log(edges[i]/edges[i-1])
			out[k] = float64(below[i-1]) * math.Pow(float64(below[i])/float64(below[i-1]), share)
		}
	}
	return out
}
