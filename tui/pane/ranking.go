package pane

import (
	"sync"

	"lyapscope/analysis"
	"lyapscope/analysis/lyapunov"
)

// Ranking keeps the order of one set of local exponents, which would take too
// long to find again at each move of the time cursor. The zero Ranking is ready for use.
type Ranking struct {
	fit     *analysis.Fit
	horizon int

	once   sync.Once
	sorted []float64
	top    []int
}

// For returns r if it is the ranking of this fit and horizon, or else a new one.
func (r *Ranking) For(fit *analysis.Fit, horizon int) *Ranking {
	if r != nil && r.fit == fit && r.horizon == horizon {
		return r
	}
	return &Ranking{fit: fit, horizon: horizon}
}

func (r *Ranking) of(l analysis.Local) *Ranking {
	if r == nil {
		r = &Ranking{}
	}
	r.once.Do(func() { r.sorted, r.top = lyapunov.Sorted(l.Values), l.TopFifth() })
	return r
}
