package ensemble

import (
	"slices"

	"lyapscope/analysis/embed"
)

// Restore completes a member of which only the weights and scores were kept,
// given the rows that it was fitted to. It trains nothing.
func (m Member) Restore(d *embed.Design) Member {
	if m.Latent != nil {
		m.Design, m.curvature = m.Latent.Filter(d), m.Latent.Curvature(d)
		return m
	}
	m.Design, m.Regression.Equations = d, slices.Clone(m.Regression.Equations)
	for c, e := range m.Regression.Equations {
		curvature := e.Net.Curvature(d.Samples[c])
		curvature.Freedom = e.Freedom
		m.Regression.Equations[c].Curvature = curvature
	}
	return m
}
