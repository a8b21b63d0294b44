package pairs

import (
	"math"
	"slices"

	"lyapscope/analysis/kernel"
	"lyapscope/data"
)

// cloud holds the vectors of some rows, in order, with each coordinate side by side.
type cloud struct {
	rows []int
	// coordinates[m][c][p] is column c at m delays after rows[p]. It is +Inf
	// where the vector does not exist, and in the padding that the kernel reads.
	coordinates [][][]float64
}

func (s *space) newCloud(columns [][]float64, span data.Span) cloud {
	c := cloud{coordinates: make([][][]float64, s.Embeddings)}
	for i := span.Start; i < span.End; i++ {
		if s.depth[i] > 0 {
			c.rows = append(c.rows, i)
		}
	}
	for m := range c.coordinates {
		for _, column := range columns {
			values := slices.Repeat([]float64{math.Inf(1)}, len(c.rows)+kernel.Lanes)
			for p, i := range c.rows {
				if int(s.depth[i]) > m {
					values[p] = column[i+m*s.Delay]
				}
			}
			c.coordinates[m] = append(c.coordinates[m], values)
		}
	}
	return c
}

// exclude makes infinite those sums, of the points from start on, whose rows
// are from first up to end.
func (c *cloud) exclude(sums []float64, start, first, end int) {
	rows := c.rows[start : start+len(sums)]
	for k, _ := slices.BinarySearch(rows, first); k < len(rows) && rows[k] < end; k++ {
		sums[k] = math.Inf(1)
	}
}
