package curve

import (
	"context"
	"math"

	"lyapscope/analysis/work"
)

// FalseNeighbours gives, for 1 to so many lags, the share of nearest neighbours that the next
// lag pulls ten times as far apart, or past two SDs (Kennel, Brown & Abarbanel 1992).
func (s Series) FalseNeighbours(ctx context.Context, plan Plan, most int) ([]float64, error) {
	e := plan.Embedding
	const ratio, size, references = 10, 2, 1000
	shares := make([]float64, most)
	return shares, work.Each(ctx, plan.Jobs, most, func(i int) {
		f := finder{space: newSpace(s, Embedding{i + 1, e.Delay, e.Theiler}, e.Delay)}
		pairs := 0.0
		for _, t := range work.Stratified(f.rows, references, work.Seed(0).Named("references")) {
			for _, n := range f.nearest(t, 1) {
				next := 0.0
				for _, x := range s.Columns {
					gap := x[t+f.Lags*e.Delay] - x[n.Row+f.Lags*e.Delay]
					next += gap * gap / float64(len(s.Columns))
				}
				if math.IsNaN(next) {
					continue
				}
				if pairs++; next > ratio*ratio*max(n.Squared, plan.Least*plan.Least) || n.Squared+next > size*size*float64(len(s.Columns)) {
					shares[i]++
				}
			}
		}
		shares[i] /= pairs
	})
}
