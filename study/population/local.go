package population

import (
	"context"
	"math"

	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/data/system"
)

// Local returns the true local exponents per row, over so many rows and on the scales of a fit. It
// reports false unless the whole state is seen: otherwise no fit can disturb one variable alone.
func (m Member) Local(ctx context.Context, scales []data.Scale, rows int) (lyapunov.Summary, bool) {
	o, length := m.orbit, 10_000
	if m.reading == nil || o.continuous() && rows > 100 {
		return lyapunov.Summary{}, false
	}
	if o.continuous() {
		length = 3000
	}
	path, err := o.Run(ctx, work.Seed(m.Settings.Seed).Named("local").Stream(), 0, length)
	if err != nil {
		return lyapunov.Summary{}, false
	}
	s := lyapunov.Summarise(lyapunov.Local(seen{path, m, scales}, rows))
	return s, !math.IsNaN(s.Q10+s.Q90) && !math.IsInf(s.Q10+s.Q90, 0)
}

// seen carries a path's Jacobians to the scales of a fit, by the chain rule.
type seen struct {
	system.Path
	member Member
	scales []data.Scale
}

func (s seen) Len() int { return s.Path.Len() - 1 }

// Present implements lyapunov.Lagged.
func (s seen) Present() []int { return []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}[:len(s.scales)] }

func (s seen) slope(i, t int) float64 {
	value, slope := s.member.reading(s.Values[i][t])
	return slope * math.Exp(s.scales[min(i, len(s.scales)-1)].LogSlope(value))
}

func (s seen) Apply(t int, dst, v []float64) {
	own := make([]float64, len(v))
	for i := range own {
		own[i] = v[i] / s.slope(i, t)
	}
	s.Path.Apply(t, dst, own)
	for i := range dst {
		dst[i] *= s.slope(i, t+1)
	}
}

// Further returns the true second and third exponents per row, which are minus infinity past the
// system's dimension. It reports false for one of so many variables that they would be dear to find.
// Unless a fit has a season, the phase of a tone is one of the variables, and has the exponent 0.
func (m Member) Further(ctx context.Context, seasoned bool) ([]float64, bool) {
	const mostVariables, length = 12, 2500
	if m.orbit.Dim > mostVariables || m.orbit.step > 0 || m.orbit.dear {
		return nil, false
	}
	path, err := m.orbit.Run(ctx, work.Seed(m.Settings.Seed).Named("spectrum").Stream(), 0, length)
	if err != nil {
		return nil, false
	}
	further := append(lyapunov.Leading(path, 3), math.Inf(-1), math.Inf(-1))[1:3]
	if m.orbit.toned && !seasoned {
		further = []float64{max(further[0], 0), max(further[1], min(further[0], 0))}
	}
	return further, !math.IsNaN(further[0] + further[1])
}
