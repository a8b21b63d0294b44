package dimension

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mathext"

	"lyapscope/analysis/check/dimension/pairs"
	"lyapscope/data"
)

// Renyi is a generalised dimension: order 1 is the information dimension, and
// order 2 the correlation dimension.
type Renyi struct {
	Order     int
	Dimension float64
}

// renyi returns the slopes of ⟨p^(q−1)⟩^(1/(q−1)) over the plateau, where p is
// the mass within r of a point, and of exp ⟨ln p⟩ for q = 1 (Pawelzik & Schuster
// 1987). It starts where points have enough neighbours, and spans an octave even
// if that passes the plateau's end. It returns none if it cannot start on it.
func (e embedded) renyi(ctx context.Context, w *window) ([]Renyi, error) {
	const references, fewestNeighbours, highest = 1000, 10, 4
	s := w.sums[0]
	e.Embeddings = s.Lags
	around, err := pairs.Neighbours(ctx, e.columns, e.Plan, references)
	if err != nil {
		return nil, err
	}
	counts := data.Map(around, func(point pairs.Counts) []float64 { return atRadii(point.Edges, point.All[s.Lags-1]) })
	var dimensions []Renyi
	low := w.low
	for q := 1; q <= highest; q++ {
		typical := typicalCounts(counts, q)
		for q == 1 && low < w.high && typical[low] < fewestNeighbours {
			low++
		}
		if low == w.high {
			return nil, nil
		}
		typical = w.correct(typical, s.Coordinates)
		dimensions = append(dimensions, Renyi{q, regression(typical, low, min(max(w.high, low+perOctave), radii-1))})
	}
	return dimensions, nil
}

// typicalCounts averages the points' counts at each radius, for order q. The
// digamma function and falling factorials remove the bias of Poisson counts
// (Grassberger 1988).
func typicalCounts(counts [][]float64, q int) []float64 {
	typical := make([]float64, radii)
	for k := range typical {
		mean := 0.0
		for _, point := range counts {
			term := 1.0
			if q == 1 {
				term = mathext.Digamma(point[k] + 1)
			}
			for j := range q - 1 {
				term *= max(point[k]-float64(j), 0)
			}
			mean += term / float64(len(counts))
		}
		if typical[k] = math.Exp(mean); q > 1 {
			typical[k] = math.Pow(mean, 1/float64(q-1))
		}
	}
	return typical
}
