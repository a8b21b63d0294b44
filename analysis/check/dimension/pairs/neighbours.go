package pairs

import (
	"context"

	"lyapscope/analysis/work"
)

// Neighbours histograms the distances from each of at most limit reference
// points to every vector more than plan.Theiler rows before or after it. The
// references are spread evenly over the rows that have a vector in every
// embedding. Each has Counts of its own, without blocks, which take 2 kB for each embedding.
func Neighbours(ctx context.Context, columns [][]float64, plan Plan, limit int) ([]Counts, error) {
	plan.Blocks = 0
	s, err := newSpace(columns, plan)
	if err != nil {
		return nil, err
	}
	all, references := &s.clouds[0], s.references(limit)
	around := make([]Counts, len(references))
	return around, s.each(ctx, len(references), func(r int, c *counter) {
		for start := 0; start < len(all.rows); start += stripe {
			c.add(all, references[r], all, start, min(start+stripe, len(all.rows)))
		}
		around[r] = Counts{Edges: s.edges, All: c.drain()}
	})
}

// references samples the points of the one cloud that have a vector in every embedding.
func (s *space) references(limit int) []int {
	var whole []int
	for p, row := range s.clouds[0].rows {
		if int(s.depth[row]) == s.Embeddings {
			whole = append(whole, p)
		}
	}
	return work.Stratified(whole, limit, work.Seed(0).Named("references"))
}
