package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"lyapscope/tui/timeline"
	"lyapscope/tui/view"
)

// timelineBindings are the keys of the time cursor. They go before those that move between panes.
func timelineBindings() []binding {
	send := func(a timeline.Action) func(*model, int) tea.Cmd {
		return func(m *model, key int) tea.Cmd {
			m.timeline.Update(m.scene(), a, sign(key))
			if a == timeline.Jump && !m.onTime() {
				m.place.focus = m.firstLinked()
			}
			return nil
		}
	}
	return []binding{
		{keys: []string{"esc"}, in: onPanes, when: (*model).inTime, label: "esc", hint: "clear", about: "drop the selected span; then the time cursor and its zoom", do: send(timeline.Leave)},
		{keys: []string{"f"}, in: onPanes, when: (*model).canRefit, label: "f", hint: "refit", about: "refit on the selected span, or else on the times on show (sets --from and --to)", do: func(m *model, _ int) tea.Cmd {
			return m.refitBetween(m.timeline.Span(m.run.Result.Data.Series, m.dataset.Selection.Aggregate))
		}},
		{keys: []string{"F"}, in: onPanes, when: (*model).spanned, label: "F", hint: "whole", about: "refit on the whole series again", do: func(m *model, _ int) tea.Cmd { return m.refitBetween("", "") }},
		{keys: []string{"left", "right", "h", "l"}, in: onPane, when: (*model).onTime, label: "←→", hint: "time", about: "or h and l: move the time cursor, in a pane that shows it", do: send(timeline.Step)},
		{keys: []string{"shift+left", "shift+right", "H", "L"}, in: onPane, when: (*model).onTime, label: "H L", about: "or shift+← and shift+→: move the time cursor by a tenth of the times on show", do: send(timeline.Stride)},
		{keys: []string{"home", "end"}, in: onPane, when: (*model).onTime, label: "home end", about: "move the time cursor to the first or the last time", do: send(timeline.End)},
		{keys: []string{"up", "down", "k", "j"}, in: onPane, when: func(m *model) bool { return m.onTime() && m.timeline.Pointing }, label: "↑↓", hint: "scale", about: "or k and j: zoom the time axis in and out, about the time cursor", do: send(timeline.Zoom)},
		{keys: []string{"m", "M"}, in: onPanes, when: (*model).hasLocal, label: "m", hint: "max λ", about: "jump to the least predictable time on show; M to the most predictable", do: send(timeline.Jump)},
		{keys: []string{"<", ">", "pgup", "pgdown"}, in: onPanes, when: func(m *model) bool { return m.inTime() && m.timeline.Zoomed() }, label: "< >", hint: "pan", about: "or the page keys: pan the zoomed time axis", do: send(timeline.Pan)},
		{keys: []string{"v"}, in: onPane, when: (*model).onTime, label: "v", hint: "select", about: "start a span at the time cursor; move to its other end, and press f to refit on it", do: send(timeline.Select)},
	}
}

// firstLinked is the first pane of the view that follows the time cursor; -1 if there is none, or no series.
func (m *model) firstLinked() int {
	if p := m.run.Result.Data; p == nil || len(p.State) == 0 || p.Series.Len() == 0 {
		return -1
	}
	return slices.IndexFunc(m.currentView().Panes, func(e view.Pane) bool { return e.Linked })
}

func (m *model) onTime() bool { return m.firstLinked() >= 0 && m.focused().Linked }
func (m *model) inTime() bool { return m.firstLinked() >= 0 && m.timeline.Pointing }

func (m *model) hasLocal() bool {
	return m.firstLinked() >= 0 && m.scene().HasLocal() && m.fit().Local[m.horizon].Count > 0
}

// canRefit is false for a saved run, which has no table from which to cut another span.
func (m *model) canRefit() bool {
	return m.dataset.Saved == nil && m.inTime() && (m.timeline.Selecting || m.timeline.Zoomed())
}

func (m *model) spanned() bool {
	return m.dataset.Saved == nil && (m.dataset.Selection.From != "" || m.dataset.Selection.To != "")
}

func (m *model) refitBetween(from, to string) tea.Cmd {
	sel := m.dataset.Selection
	sel.From, sel.To = from, to
	s, _ := m.dataset.Selecting(sel) // Only a saved run refuses.
	return m.analyse(s)
}
