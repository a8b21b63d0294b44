package tui

import (
	"strconv"

	tea "charm.land/bubbletea/v2"

	"lyapscope/analysis"
	"lyapscope/internal/layout"
	"lyapscope/tui/pane"
	"lyapscope/tui/render"
	"lyapscope/tui/timeline"
)

// Below this size, four panes would be unreadable, so only the one in focus is shown.
const minWidth, minHeight = 60, 14

// panes draws the view and, under it, the values at the time cursor.
func (m *model) panes(w, h int) string {
	if m.inTime() && h > 3*timeline.Height {
		return layout.Block(w, h, m.arranged(w, h-timeline.Height), m.timeline.View(m.scene(), w))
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

// scene has a copy of the result, which the run goes on changing.
func (m *model) scene() pane.Scene {
	return pane.Scene{Result: new(m.run.Result), Fit: m.fit(), Horizon: m.horizon, Stopped: m.stopped || m.run.Err != nil}
}

// drawing takes a pane from the cache, under a key that changes only with what the pane shows.
func (m *model) drawing(entry paneEntry, focused bool, w, h int) pane.Drawing {
	scene := m.scene()
	r := scene.Result
	switch {
	case entry.compared != nil:
		return m.comparisonDrawing(entry, w, h)
	case r.Data == nil && m.run.Err != nil:
		return pane.Message("Nothing to show with these settings.", w, h)
	case r.Data == nil:
		return pane.Drawing{}
	case m.inspection != nil && scene.Fit == nil:
		return pane.Message("Fitting this candidate…", w, h)
	case entry.check != nil:
		return m.checkDrawing(entry, w, h)
	case entry.grid:
		scene.Cursor, scene.Pointing = m.pointed(), focused
	case entry.linked:
		m.ranking = m.ranking.For(scene.Fit, m.horizon)
		scene.Timeline, scene.Ranking = m.timeline.Timeline, m.ranking
	}
	state := paneState{Scene: scene, finding: r.Finding}
	if entry.live {
		scene.Running = m.running()
		if state.Running = scene.Running; len(r.Grid.Candidates) > 0 {
			state.set, state.candidates = r.Set, &r.Grid.Candidates[0]
		}
	}
	state.Result = nil
	key := render.Key{Subject: paneSubject{m.inspectionKey(), m.horizon}, State: state, Data: r.Data, W: w, H: h}
	return m.cache.Drawing(entry.title, key, func() pane.Drawing { return entry.draw(scene, w, h) })
}

type paneSubject struct {
	candidate candidateKey
	horizon   int
}

// paneState lacks its scene's Result, for which the other fields stand.
type paneState struct {
	pane.Scene
	finding    *analysis.Finding
	set        *analysis.LikelihoodSet
	candidates *analysis.Candidate
}

// place is the pane in focus, and whether it fills the screen.
type place struct {
	focus  int
	zoomed bool
}

func (m *model) back() {
	if m.place.zoomed {
		m.place.zoomed = false
		return
	}
	m.closeInspection()
}

func (m *model) zoom() { m.place.zoomed = !m.place.zoomed }

func (m *model) focusPane(i int) tea.Cmd {
	if i >= 0 && i < len(m.currentView().panes) {
		m.place.focus = i
	}
	return nil
}

func (m *model) moveFocus(key int) tea.Cmd {
	right, down := arrow(key)
	if len(m.currentView().panes) == 3 { // The first has the left half.
		return m.focusPane([3][4]int{{0, 1, 0, 0}, {0, 1, 1, 2}, {0, 2, 1, 2}}[m.place.focus][key/2])
	}
	if column := m.place.focus%2 + right; column < 0 || column > 1 {
		return nil
	}
	return m.focusPane(m.place.focus + right + 2*down)
}

func (m *model) cycleFocus(key int) tea.Cmd {
	n := len(m.currentView().panes)
	return m.focusPane((m.place.focus + n + sign(key)) % n)
}

func (m *model) cycleView(key int) tea.Cmd {
	n := len(m.views())
	m.showView((m.view+n+sign(key))%n, 0)
	return nil
}

func (m *model) moveCursor(key int) tea.Cmd {
	if grid := m.run.Result.Grid; len(grid.Candidates) > 0 {
		right, down := arrow(key)
		m.cursor = new(m.pointed().Moved(grid, right, down))
	}
	return nil
}

// showView leaves any inspection for a pane of a view.
func (m *model) showView(view, focus int) {
	m.inspection, m.view, m.place = nil, view, place{focus: focus}
}

// pointed is the cell of the grid under the cursor.
func (m *model) pointed() pane.Cell {
	if m.cursor != nil {
		return *m.cursor
	}
	return pane.Winners(&m.run.Result)[0]
}

// inspection is a look at the candidate in a cell of the grid. It ends with its run.
type inspection struct {
	cell pane.Cell
	from place
}

// candidateKey has the data too, as a candidate belongs to the scale that it was fitted on.
type candidateKey struct {
	data *analysis.Prepared
	cell pane.Cell
}

func (m *model) inspectionKey() candidateKey {
	if m.inspection == nil {
		return candidateKey{}
	}
	return candidateKey{m.run.Result.Data, m.inspection.cell}
}

// fit is the model on show, if there is one yet.
func (m *model) fit() *analysis.Fit {
	if m.inspection != nil {
		return m.candidate.For(m.inspectionKey())
	}
	return m.run.Result.Best
}

func (m *model) inspect() {
	if _, fitted := m.pointed().Candidate(m.run.Result.Grid); fitted {
		m.inspection, m.place = &inspection{m.pointed(), m.place}, place{}
	}
}

// fetchCandidate works out the inspected candidate's fit as soon as the grid has it.
func (m *model) fetchCandidate() tea.Cmd {
	if m.inspection == nil {
		return nil
	}
	result := m.run.Result
	if candidate, fitted := m.inspection.cell.Candidate(result.Grid); fitted {
		return m.candidate.Want(m.inspectionKey(), func() *analysis.Fit { return result.Inspect(m.ctx, candidate) })
	} else if result.Best != nil {
		m.closeInspection()
	}
	return nil
}

func (m *model) closeInspection() {
	if m.inspection != nil {
		m.place, m.inspection = m.inspection.from, nil
	}
}
