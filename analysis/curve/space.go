// Package curve follows nearby delay vectors, and measures how they part.
package curve

import (
	"math"
	"slices"

	"lyapscope/analysis/internal/kdtree"
	"lyapscope/analysis/kernel"
	"lyapscope/data"
)

// Series has standardised columns. NaN marks a missing value, and no delay vector crosses the edge of a run.
type Series struct {
	Columns [][]float64
	Runs    []data.Span
}

// Longest is the length of the longest run.
func (s Series) Longest() (rows int) {
	for _, run := range s.Runs {
		rows = max(rows, run.End-run.Start)
	}
	return rows
}

// Embedding makes delay vectors of Lags values of each column, Delay rows apart.
// Neighbours must be more than Theiler rows apart in time, or in different runs.
type Embedding struct{ Lags, Delay, Theiler int }

// Window is the number of rows from the start of a delay vector to its end.
func (e Embedding) Window() int { return (e.Lags - 1) * e.Delay }

// space is a series laid out for following pairs of delay vectors.
type space struct {
	Series
	Embedding
	// flat has the columns end to end, and offsets lead from a row to the coordinates of the vector that starts there.
	flat    []float64
	offsets []int
	// ends has the end of each row's run.
	ends []int32
	// rows start the whole vectors that have room to be followed, and tree holds those vectors.
	rows []int
	tree *kdtree.Tree
}

func newSpace(s Series, e Embedding, room int) *space {
	n := len(s.Columns[0])
	p := &space{Series: s, Embedding: e, ends: make([]int32, n)}
	p.flat = slices.Concat(append(slices.Clone(s.Columns), make([]float64, kernel.Lanes))...)
	p.offsets = e.offsets(len(s.Columns), n)
	dim := len(p.offsets)
	points, coordinates := make([]kdtree.Point, 0, n), make([]float64, 0, n*dim)
	for _, run := range s.Runs {
		for t := run.Start; t < run.End; t++ {
			if p.ends[t] = int32(run.End); t+e.Window()+room >= run.End {
				continue
			}
			if x := p.vector(coordinates[len(coordinates):], t); !slices.ContainsFunc(x, math.IsNaN) {
				p.rows, points, coordinates = append(p.rows, t), append(points, kdtree.Point{Row: t, X: x}), coordinates[:len(coordinates)+dim]
			}
		}
	}
	p.tree = kdtree.New(points)
	return p
}

// offsets are for so many columns, laid end to end with n rows each.
func (e Embedding) offsets(columns, n int) (offsets []int) {
	for c := range columns {
		for lag := range e.Lags {
			offsets = append(offsets, c*n+lag*e.Delay)
		}
	}
	return offsets
}

// vector overwrites a buffer with the delay vector that starts at row t.
func (p *space) vector(buffer []float64, t int) []float64 {
	buffer = buffer[:0]
	for _, offset := range p.offsets {
		buffer = append(buffer, p.flat[t+offset])
	}
	return buffer
}

// finder looks for neighbours on one goroutine.
type finder struct {
	*space
	query []float64
	found []kdtree.Neighbour
}

// nearest returns up to k neighbours of row t from outside its Theiler window. They last until the next call.
func (f *finder) nearest(t, k int) []kdtree.Neighbour {
	f.query = f.vector(f.query, t)
	f.found = f.tree.Nearest(f.found, f.query, k, func(row int) bool { return max(row-t, t-row) > f.Theiler || f.ends[row] != f.ends[t] })
	return f.found
}

// ahead is the number of vectors from the one at row t to the end of its run.
func (p *space) ahead(t int) int { return int(p.ends[t]) - t - p.Window() }
