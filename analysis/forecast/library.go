package forecast

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// library holds the delay vectors of the rows before end.
type library struct {
	*Series
	tree
	lags, end int
	limit     func(state []float64) []float64
}

func (s *Series) points(lags, end int) []point {
	var points []point
	for t := range end {
		if x := s.vector(t, lags); x != nil {
			points = append(points, point{t, x})
		}
	}
	return points
}

func (s *Series) library(lags, end int) *library {
	return &library{s, newTree(s.points(lags, end)), lags, end, s.limiter(end)}
}

// usable reports whether a row may inform the forecast h steps on from row t.
// The exclusion window keeps out each row whose lags or outcome overlap those of t.
func (l *library) usable(row, t, h int) bool {
	return max(row-t, t-row) > (l.lags-1+h)*l.Delay && l.followed(row, h, l.end)
}

// neighbours returns, for each of the steps, the k usable points nearest to the query of row t.
func (l *library) neighbours(query []float64, t, steps, k int) [][]neighbour {
	// One wider search nearly always holds the answer for every step.
	wide := k + 2*(steps-1)
	pool := l.nearest(query, wide, func(row int) bool { return max(row-t, t-row) > l.lags*l.Delay })
	each := make([][]neighbour, steps)
	for i := range each {
		near := slices.DeleteFunc(slices.Clone(pool), func(n neighbour) bool { return !l.usable(n.row, t, i+1) })
		if len(near) < k && len(pool) == wide {
			near = l.nearest(query, k, func(row int) bool { return l.usable(row, t, i+1) })
		}
		each[i] = near[:min(k, len(near))]
	}
	return each
}

// simplex averages the outcomes of the E + 1 nearest points in E dimensions with
// weights exp(−d/d₁), where d₁ is the least distance (Sugihara & May 1990).
func (l *library) simplex(query []float64, near []neighbour, h int) []float64 {
	if len(near) <= len(query) {
		return nil
	}
	state, total := make([]float64, len(l.State)), 0.0
	for _, n := range near[:len(query)+1] {
		weight := math.Exp(-math.Sqrt(n.squared / max(near[0].squared, 1e-24)))
		floats.AddScaled(state, weight, l.at(n.row+h*l.Delay))
		total += weight
	}
	floats.Scale(1/total, state)
	return state
}

// localLinear regresses the neighbours' outcomes on their vectors (Casdagli 1992).
func (l *library) localLinear(query []float64, near []neighbour, h int) []float64 {
	if len(near) < len(query)+2 {
		return nil
	}
	return l.limit(l.regress(len(near), func(i int) *point { return near[i].point }, h)(query))
}

// regress fits the state h steps after n points by least squares, and returns the fitted function.
func (s *Series) regress(n int, pointAt func(i int) *point, h int) func(x []float64) []float64 {
	// The ridge only settles directions in which the points do not vary.
	const ridge = 1e-9
	p, width := len(pointAt(0).x), len(s.State)
	centre, level := make([]float64, p), make([]float64, width)
	for i := range n {
		floats.AddScaled(centre, 1/float64(n), pointAt(i).x)
		for c, column := range s.State {
			level[c] += column[pointAt(i).row+h*s.Delay] / float64(n)
		}
	}
	gram, cross, d := make([]float64, p*p), make([]float64, p*width), make([]float64, p)
	for i := range n {
		at := pointAt(i)
		for j, dj := range floats.SubTo(d, at.x, centre) {
			floats.AddScaled(gram[j*p+j:(j+1)*p], dj, d[j:])
			for c, column := range s.State {
				cross[j*width+c] += dj * (column[at.row+h*s.Delay] - level[c])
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

// point is the delay vector of a row.
type point struct {
	row int
	x   []float64
}

// neighbour is a point and its squared distance from a query.
type neighbour struct {
	*point
	squared float64
}

// closer breaks ties by row, so that the k nearest are unique.
func closer(a, b neighbour) int {
	return cmp.Or(cmp.Compare(a.squared, b.squared), cmp.Compare(a.row, b.row))
}

// tree is a k-d tree (Friedman, Bentley & Finkel 1977) laid out in a slice: the
// middle point of each span splits it along that point's axis.
type tree struct {
	points []point
	axis   []int
}

const leafSize = 12

func newTree(points []point) tree {
	t := tree{points, make([]int, len(points))}
	t.split(0, len(points))
	return t
}

func (t tree) split(from, to int) {
	if to-from <= leafSize {
		return
	}
	span, mid, widest := t.points[from:to], (from+to)/2, -1.0
	for axis, first := range span[0].x {
		low, high := first, first
		for _, p := range span {
			low, high = min(low, p.x[axis]), max(high, p.x[axis])
		}
		if high-low > widest {
			widest, t.axis[mid] = high-low, axis
		}
	}
	axis := t.axis[mid]
	slices.SortFunc(span, func(a, b point) int { return cmp.Compare(a.x[axis], b.x[axis]) })
	t.split(from, mid)
	t.split(mid+1, to)
}

// nearest returns the k closest points whose rows are allowed, closest first,
// or all of those if there are fewer.
func (t tree) nearest(query []float64, k int, allowed func(row int) bool) []neighbour {
	found := make([]neighbour, 0, k+1)
	consider := func(p *point) {
		n := neighbour{point: p}
		for i, x := range p.x {
			n.squared += (x - query[i]) * (x - query[i])
		}
		if len(found) == k && (n.squared > found[k-1].squared || closer(n, found[k-1]) > 0) || !allowed(p.row) {
			return
		}
		place, _ := slices.BinarySearchFunc(found, n, closer)
		found = slices.Insert(found, place, n)[:min(k, len(found)+1)]
	}
	var visit func(from, to int)
	visit = func(from, to int) {
		if to-from <= leafSize {
			for i := from; i < to; i++ {
				consider(&t.points[i])
			}
			return
		}
		mid := (from + to) / 2
		gap := query[t.axis[mid]] - t.points[mid].x[t.axis[mid]]
		near, far := [2]int{from, mid}, [2]int{mid + 1, to}
		if gap > 0 {
			near, far = far, near
		}
		visit(near[0], near[1])
		consider(&t.points[mid])
		if len(found) < k || gap*gap <= found[k-1].squared {
			visit(far[0], far[1])
		}
	}
	visit(0, len(t.points))
	return found
}
