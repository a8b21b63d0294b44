package forecast

import (
	"math"
	"slices"

	"lyapscope/analysis/internal/kdtree"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// library holds the delay vectors of the rows before end.
type library struct {
	*Series
	*kdtree.Tree
	lags, end int
	limit     func(state []float64) []float64
}

func (s *Series) points(lags, end int) []kdtree.Point {
	var points []kdtree.Point
	for t := range end {
		if x := s.vector(t, lags); x != nil {
			points = append(points, kdtree.Point{Row: t, X: x})
		}
	}
	return points
}

func (s *Series) library(lags, end int) *library {
	return &library{s, kdtree.New(s.points(lags, end)), lags, end, s.limiter(end)}
}

// usable reports whether a row may inform the forecast h steps on from row t.
// The exclusion window keeps out each row whose lags or outcome overlap those of t.
func (l *library) usable(row, t, h int) bool {
	return max(row-t, t-row) > (l.lags-1+h)*l.Delay && l.followed(row, h, l.end)
}

// neighbours returns, for each of the steps, the k usable points nearest to the query of row t.
func (l *library) neighbours(query []float64, t, steps, k int) [][]kdtree.Neighbour {
	// One wider search nearly always holds the answer for every step.
	wide := k + 2*(steps-1)
	pool := l.Nearest(nil, query, wide, func(row int) bool { return max(row-t, t-row) > l.lags*l.Delay })
	each := make([][]kdtree.Neighbour, steps)
	for i := range each {
		near := slices.DeleteFunc(slices.Clone(pool), func(n kdtree.Neighbour) bool { return !l.usable(n.Row, t, i+1) })
		if len(near) < k && len(pool) == wide {
			near = l.Nearest(nil, query, k, func(row int) bool { return l.usable(row, t, i+1) })
		}
		each[i] = near[:min(k, len(near))]
	}
	return each
}

// simplex averages the outcomes of the E + 1 nearest points in E dimensions with
// weights exp(−d/d₁), where d₁ is the least distance (Sugihara & May 1990).
func (l *library) simplex(query []float64, near []kdtree.Neighbour, h int) []float64 {
	if len(near) <= len(query) {
		return nil
	}
	state, total := make([]float64, len(l.State)), 0.0
	for _, n := range near[:len(query)+1] {
		weight := math.Exp(-math.Sqrt(n.Squared / max(near[0].Squared, 1e-24)))
		floats.AddScaled(state, weight, l.at(n.Row+h*l.Delay))
		total += weight
	}
	floats.Scale(1/total, state)
	return state
}

// localLinear regresses the neighbours' outcomes on their vectors (Casdagli 1992).
func (l *library) localLinear(query []float64, near []kdtree.Neighbour, h int) []float64 {
	if len(near) < len(query)+2 {
		return nil
	}
	return l.limit(l.regress(len(near), func(i int) *kdtree.Point { return near[i].Point }, h)(query))
}

// regress fits the state h steps after n points by least squares, and returns the fitted function.
func (s *Series) regress(n int, pointAt func(i int) *kdtree.Point, h int) func(x []float64) []float64 {
	// The ridge only settles directions in which the points do not vary.
	const ridge = 1e-9
	p, width := len(pointAt(0).X), len(s.State)
	centre, level := make([]float64, p), make([]float64, width)
	for i := range n {
		floats.AddScaled(centre, 1/float64(n), pointAt(i).X)
		for c, column := range s.State {
			level[c] += column[pointAt(i).Row+h*s.Delay] / float64(n)
		}
	}
	gram, cross, d := make([]float64, p*p), make([]float64, p*width), make([]float64, p)
	for i := range n {
		at := pointAt(i)
		for j, dj := range floats.SubTo(d, at.X, centre) {
			floats.AddScaled(gram[j*p+j:(j+1)*p], dj, d[j:])
			for c, column := range s.State {
				cross[j*width+c] += dj * (column[at.Row+h*s.Delay] - level[c])
			}
		}
	}
	normal := mat.NewSymDense(p, gram)
	penalty := ridge*normal.Trace() + 1e-18
	for j := range p {
		gram[j*p+j] += penalty
	}
	var factor mat.Cholesky
	slopes := mat.NewDense(p, width, nil)
	if !factor.Factorize(normal) || factor.SolveTo(slopes, mat.NewDense(p, width, cross)) != nil {
		slopes.Zero()
	}
	return func(x []float64) []float64 {
		state := slices.Clone(level)
		for j := range x {
			floats.AddScaled(state, x[j]-centre[j], slopes.RawRowView(j))
		}
		return state
	}
}
