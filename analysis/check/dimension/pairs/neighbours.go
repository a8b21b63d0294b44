package pairs

import (
	"context"

	"lyapscope/analysis/work"
	"lyapscope/data"
)

// Reference is one point with the distances from it to all the others.
type Reference struct {
	Row int
	// All[m−1] is the histogram of embedding m.
	All []Histogram
}

// Neighbourhoods are the histograms round a sample of points.
type Neighbourhoods struct {
	// Edges are those of Counts for the same plan.
	Edges []float64
	// References are in the order of their rows.
	References []Reference
}

// Neighbours histograms the distances from each of at most limit reference
// points to every vector more than plan.Theiler rows before or after it. The
// references are spread evenly over the rows that have a vector in every
// embedding. Each takes 2 kB for each embedding. plan.Blocks is not used.
func Neighbours(ctx context.Context, columns [][]float64, plan Plan, limit int) (*Neighbourhoods, error) {
	plan.Blocks = 0
	s, err := newSpace(columns, plan)
	if err != nil {
		return nil, err
	}
	rows := s.references(limit)
	references := make([]Reference, len(rows))
	totals := make([]int64, s.Embeddings)
	for _, depth := range s.depth {
		for m := range depth {
			totals[m]++
		}
	}
	err = s.each(ctx, len(rows), func(r int, c *counter) { references[r] = s.around(columns, rows[r], totals, c) })
	if err != nil {
		return nil, err
	}
	return &Neighbourhoods{Edges: s.edges, References: references}, nil
}

// references samples the rows that have a vector in every embedding.
func (s *space) references(limit int) []int {
	var whole []int
	for i, depth := range s.depth {
		if int(depth) == s.Embeddings {
			whole = append(whole, i)
		}
	}
	return work.Stratified(whole, limit, work.Seed(0).Named("references"))
}

// around counts the neighbours of a row, given the vectors in each embedding.
func (s *space) around(columns [][]float64, row int, totals []int64, c *counter) Reference {
	centre, others := s.newCloud(columns, data.Span{Start: row, End: row + 1}), &s.clouds[0]
	for start := 0; start < len(others.rows); start += stripe {
		c.add(&centre, 0, others, start, min(start+stripe, len(others.rows)))
	}
	all := newHistograms(s.Embeddings, len(s.edges))
	c.drain(all)
	for m := range all {
		all[m].Pairs = totals[m]
	}
	for _, depth := range s.depth[max(row-s.Theiler, 0):min(row+s.Theiler+1, s.n)] {
		for m := range depth {
			all[m].Pairs--
		}
	}
	return Reference{Row: row, All: all}
}
