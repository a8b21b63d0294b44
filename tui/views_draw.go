package tui

import (
	"strconv"

	"lyapscope/internal/layout"
	"lyapscope/internal/style"
	"lyapscope/tui/pane"
)

// Below this size, four panes would be unreadable, so only the one in focus is shown.
const minWidth, minHeight = 60, 14

// panes draws the view and, under it, the values at the time cursor.
func (m *model) panes(w, h int) string {
	if m.inTime() && h > 3*readoutHeight {
		return layout.Block(w, h, m.arranged(w, h-readoutHeight), m.readout(w))
	}
	return m.arranged(w, h)
}

func (m *model) arranged(w, h int) string {
	n := len(m.currentView().panes)
	if m.place.zoomed || w < minWidth || h < minHeight {
		return m.pane(m.place.focus, w, h)
	}
	if n == 3 {
		return layout.Beside(m.pane(0, w/2, h), layout.Block(w-w/2, h, m.pane(1, w-w/2, h/2), m.pane(2, w-w/2, h-h/2)))
	}
	rows := make([]string, (n+1)/2)
	for row := range rows {
		height := (h + row) / len(rows)
		if i := 2 * row; i == n-1 {
			rows[row] = m.pane(i, w, height)
		} else {
			rows[row] = layout.Beside(m.pane(i, w/2, height), m.pane(i+1, w-w/2, height))
		}
	}
	return layout.Block(w, h, rows...)
}

func (m *model) pane(i, w, h int) string {
	entry := m.currentView().panes[i]
	d := m.drawing(entry, i == m.place.focus, w-2, h-2)
	return layout.Frame{
		Title: strconv.Itoa(i+1) + " " + entry.title, Caption: d.Caption, Legend: d.Legend, Focused: i == m.place.focus && m.top() == nil,
	}.Around(d.Body, w, h)
}

// drawing hands the painter a copy of the result, which the job goes on changing.
func (m *model) drawing(entry paneEntry, focused bool, w, h int) pane.Drawing {
	if entry.compared != nil {
		return m.comparisonDrawing(entry, w, h)
	}
	r := new(m.run.result)
	scene := pane.Scene{Result: r, Fit: m.fit(), Horizon: m.horizon, Running: m.running(), Stopped: m.stopped || m.run.err != nil}
	if entry.linked {
		scene.Timeline, scene.Ranking = m.timeline, m.painter.rankingOf(scene.Fit, m.horizon)
	}
	switch {
	case r.Data == nil && m.run.err != nil:
		return pane.Drawing{Body: layout.Message("Nothing to show with these settings.", style.Muted, w, h)}
	case r.Data == nil:
		return pane.Drawing{}
	case m.inspection != nil && scene.Fit == nil:
		return pane.Drawing{Body: layout.Message("Fitting this candidate…", style.Muted, w, h)}
	case entry.check != nil:
		return m.checkDrawing(entry, scene, w, h)
	case entry.grid:
		scene.Cursor, scene.Pointing = m.pointed(), focused
	}
	// Only a live pane shows whether the run goes on.
	scene.Running = scene.Running && entry.live
	from := paneInputs{scene: scene, data: r.Data, finding: r.Finding, w: w, h: h}
	if entry.live && len(r.Grid.Candidates) > 0 {
		from.set, from.candidates = r.Set, &r.Grid.Candidates[0]
	}
	return m.painter.drawing(entry.title, from, func() pane.Drawing { return entry.draw(scene, w, h) })
}
