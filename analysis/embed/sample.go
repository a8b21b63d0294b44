package embed

import (
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/kernel"
)

// TileRows keeps the columns of one tile's Jacobian within the cache.
const TileRows = 512

// Sample is a regression's rows, laid out for the kernels. A model with d inputs
// reads the first d of them, so nested models share one Sample.
type Sample struct {
	rows  int
	Tiles []Tile
}

// Tile holds consecutive rows by columns, padded with zeros to whole vectors.
// Column 0 of X is the bias: 1 on a real row.
type Tile struct {
	Rows int
	X, Y []float64
}

// NewSamples lays out the rows once for several targets. It asks for each row's
// inputs in order.
func NewSamples(rows, inputs, targets int, input, target func(row, i int) float64) []*Sample {
	samples := make([]*Sample, targets)
	for i := range samples {
		samples[i] = &Sample{rows: rows}
	}
	for first := 0; first < rows; first += TileRows {
		count := min(TileRows, rows-first)
		n := solver.RoundUp(count, kernel.Lanes)
		x := make([]float64, (1+inputs)*n)
		for t := range count {
			x[t] = 1
			for i := range inputs {
				x[(1+i)*n+t] = input(first+t, i)
			}
		}
		for i, s := range samples {
			y := make([]float64, n)
			for t := range count {
				y[t] = target(first+t, i)
			}
			s.Tiles = append(s.Tiles, Tile{count, x, y})
		}
	}
	return samples
}

// Rows returns the number of rows.
func (s *Sample) Rows() int { return s.rows }

// Targets returns the target of each row.
func (s *Sample) Targets() []float64 {
	y := make([]float64, 0, s.rows)
	for _, t := range s.Tiles {
		y = append(y, t.Y[:t.Rows]...)
	}
	return y
}

// Input returns input i of a row.
func (s *Sample) Input(row, i int) float64 {
	t := s.Tiles[row/TileRows]
	return t.X[(1+i)*len(t.Y)+row%TileRows]
}

// Inputs returns the bias and the first d input columns.
func (t Tile) Inputs(d int) []float64 { return t.X[:(1+d)*len(t.Y)] }
