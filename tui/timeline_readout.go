package tui

import (
	tea "charm.land/bubbletea/v2"

	"lyapscope/analysis"
	"lyapscope/analysis/interval"
	"lyapscope/tui/pane"
)

// readoutHeight is the number of lines that the values under the time cursor take.
const readoutHeight = 2

// localBand is the band of a finding's local exponents at one horizon, and the
// message that brings it. For a long series it takes too long to work out in a frame.
type localBand struct {
	finding *analysis.Finding
	horizon int
	// limits is nil until it is known, or if there is no band.
	limits *interval.Band
}

func (b localBand) isOf(m *model) bool {
	return b.finding == m.run.result.Finding && b.horizon == m.horizon
}

// fetchBand starts on the band, once, when the cursor first needs it.
func (m *model) fetchBand() tea.Cmd {
	if !m.timeline.Pointing || m.band.isOf(m) {
		return nil
	}
	result := m.run.result
	m.band = localBand{finding: result.Finding, horizon: m.horizon}
	band := m.band
	return func() tea.Msg {
		if limits, ok := result.Band(band.horizon); ok {
			band.limits = &limits
		}
		return band
	}
}

func (m *model) readout(w int) string {
	var limits *interval.Band
	if m.inspection == nil && m.band.isOf(m) {
		limits = m.band.limits
	}
	return pane.Readout(pane.Scene{Result: &m.run.result, Fit: m.fit(), Horizon: m.horizon, Timeline: m.timeline}, limits, w)
}
