package tui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"lyapscope/analysis"
	"lyapscope/analysis/check/compare"
	"lyapscope/internal/layout"
	"lyapscope/internal/pinned"
	"lyapscope/internal/report"
	"lyapscope/tui/pane"
	"lyapscope/tui/render"
	"lyapscope/tui/view"
)

// comparisonKey tells apart the comparisons that the screen may come to show.
type comparisonKey struct {
	first, last    *analysis.Finding
	count, horizon int
}

func (m *model) views() []view.View {
	if len(m.pinned.Entries) == 0 {
		return view.Main
	}
	return slices.Concat(view.Main, view.Comparison)
}

func (m *model) canPin() bool {
	return m.pinned.Accepts(&m.run.Result) && len(m.pinned.Entries) < compare.MaxSeries-1
}

// finished returns the pinned runs and, once it has a verdict, the current one.
func (m *model) finished() pinned.Runs {
	return m.pinned.With(m.result(), m.settled())
}

func (m *model) pin() { m.pinned, m.notice = m.finished(), "Pinned: change a setting, and c compares" }

// comparisonKey is zero unless there are two runs to compare.
func (m *model) comparisonKey() comparisonKey {
	entries := m.pinned.Entries
	if m.pinned.Accepts(&m.run.Result) {
		entries = append(slices.Clip(entries), compare.Entry{Result: &m.run.Result})
	}
	if len(entries) < 2 {
		return comparisonKey{}
	}
	return comparisonKey{entries[0].Result.Finding, entries[len(entries)-1].Result.Finding, len(entries), m.horizon}
}

// comparison is nil until it has been worked out.
func (m *model) comparison() *compare.Comparison { return m.compared.For(m.comparisonKey()) }

func (m *model) unpinAll() {
	if m.pinned = (pinned.Runs{}); m.view >= len(view.Main) {
		m.showView(0, 0)
	}
}

// fetchComparison starts the comparison afresh if what it covers has changed.
func (m *model) fetchComparison() tea.Cmd {
	key := m.comparisonKey()
	if key.count == 0 {
		return nil
	}
	runs := m.finished()
	return m.compared.Want(key, func() *compare.Comparison { return runs.Compare(key.horizon) })
}

func (m *model) comparisonDrawing(entry view.Pane, w, h int) pane.Drawing {
	switch c := m.comparison(); {
	case c != nil:
		return m.cache.Drawing(entry.Title, render.Key{Subject: c, W: w, H: h}, func() pane.Drawing { return entry.Compared(c, w, h) })
	case m.comparisonKey().count > 0 || m.running() && !m.pinned.Has(m.run.Result.Finding):
		return pane.Message("Comparing…", w, h)
	}
	return pane.Message("Pinned. Change a setting (s) or open another file (o) to compare with it.", w, h)
}

// comparisonText names the series and gives every difference, in lines of w cells.
func (m *model) comparisonText(w int) []string {
	c := m.comparison()
	if c == nil {
		return nil
	}
	var lines []string
	for _, s := range c.Series {
		lines = append(lines, layout.Wrap(fmt.Sprintf("%s: %s", report.SeriesName(s), report.Label(s.Result)), w)...)
	}
	for _, p := range c.Pairs {
		lines = append(append(lines, ""), report.Differences(c, p, w)...)
	}
	return append(lines, "")
}
