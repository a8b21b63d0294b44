package pairs

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"lyapscope/analysis/kernel"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// space is a series made ready for counting.
type space struct {
	Plan
	n int
	// depth is, for each row, the largest embedding whose vector exists.
	depth []uint8
	ruler kernel.Ruler
	edges []float64
	// clouds hold the vectors of each time block.
	clouds []cloud
}

func newSpace(columns [][]float64, plan Plan) (*space, error) {
	if err := plan.check(columns); err != nil {
		return nil, err
	}
	s := &space{Plan: plan, n: len(columns[0])}
	s.Embeddings, s.Delay, s.Theiler = max(s.Embeddings, 1), max(min(s.Delay, s.n), 1), min(s.Theiler, s.n)
	if len(s.Runs) == 0 {
		s.Runs = []data.Span{{End: s.n}}
	}
	s.measureDepths(columns)
	widest := s.widest(columns)
	s.thin()
	if widest > math.MaxFloat64/2 {
		return nil, errors.New("the values are too far apart to measure their distances")
	}
	s.ruler = kernel.NewRuler(widest)
	s.edges = []float64{0}
	for bin := 1; bin < kernel.Beyond; bin++ {
		s.edges = append(s.edges, math.Sqrt(s.ruler.Edge(bin)))
	}
	s.Blocks = max(s.Blocks, 1)
	// Block b has the rows i with i·Blocks/n = b.
	start := func(b int) int { return (b*s.n + s.Blocks - 1) / s.Blocks }
	for b := range s.Blocks {
		s.clouds = append(s.clouds, s.newCloud(columns, start(b), start(b+1)))
	}
	return s, nil
}

// widest bounds the squared distances.
func (s *space) widest(columns [][]float64) float64 {
	widest := 0.0
	for _, column := range columns {
		low, high := math.Inf(1), math.Inf(-1)
		for i, x := range column {
			if s.depth[i] > 0 {
				low, high = min(low, x), max(high, x)
			}
		}
		widest = max(widest, high-low)
	}
	// A hundredth more allows for the rounding of the sum.
	return 1.01 * widest * widest * float64(s.Embeddings*len(columns))
}

func (s *space) measureDepths(columns [][]float64) {
	s.depth = make([]uint8, s.n)
	for _, run := range s.Runs {
		for i := run.End - 1; i >= run.Start; i-- {
			if slices.ContainsFunc(columns, func(c []float64) bool { return math.IsNaN(c[i]) || math.IsInf(c[i], 0) }) {
				continue
			}
			s.depth[i] = 1
			if next := i + s.Delay; next < run.End {
				s.depth[i] = min(s.depth[next]+1, uint8(s.Embeddings))
			}
		}
	}
}

// thin drops vectors until Sample are left, each with the same chance (Knuth's
// selection sampling). A fixed stride could keep step with a cycle in the data.
func (s *space) thin() {
	left := 0
	for _, depth := range s.depth {
		left += int(min(depth, 1))
	}
	if s.Sample <= 0 || left <= s.Sample {
		return
	}
	wanted, random := s.Sample, work.Seed(0).Named("sample").Stream()
	for i, depth := range s.depth {
		if depth == 0 {
			continue
		}
		if random.IntN(left) < wanted {
			wanted--
		} else {
			s.depth[i] = 0
		}
		left--
	}
}

// each runs tasks side by side, and lends each a counter.
func (s *space) each(ctx context.Context, tasks int, task func(i int, c *counter)) error {
	counters := sync.Pool{New: func() any {
		return &counter{space: s, sums: new([stripe]float64), bins: new([stripe]uint64), tallies: make([]tally, s.Embeddings)}
	}}
	return work.EachWithProgress(ctx, s.Jobs, tasks, s.Progress, func(i int) {
		c := counters.Get().(*counter)
		defer counters.Put(c)
		task(i, c)
	})
}

// cloud holds the vectors of some rows, in order, with each coordinate side by side.
type cloud struct {
	rows []int
	// coordinates[m][c][p] is column c at m delays after rows[p]. It is +Inf
	// where the vector does not exist, and in the padding that the kernel reads.
	coordinates [][][]float64
}

func (s *space) newCloud(columns [][]float64, start, end int) cloud {
	c := cloud{coordinates: make([][][]float64, s.Embeddings)}
	for i := start; i < end; i++ {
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
