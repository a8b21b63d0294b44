package tui

import (
	"fmt"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"lyapscope/analysis"
	"lyapscope/analysis/check/effects"
	"lyapscope/analysis/prepare"
	"lyapscope/internal/layout"
	"lyapscope/tui/pane"
	"lyapscope/tui/render"
	"lyapscope/tui/timeline"
	"lyapscope/tui/view"
)

// Below this size, four panes would be unreadable, so only the one in focus is shown.
const minWidth, minHeight = 60, 14

func (m *model) currentView() view.View {
	if m.inspection != nil {
		return view.Candidate
	}
	return m.views()[m.view].For(m.dataset.Series(), m.dataset.Settings, m.height)
}

func (m *model) focused() view.Pane { return m.currentView().Panes[m.place.focus] }

// panes draws the view and, under it, the values at the time cursor.
func (m *model) panes(w, h int) string {
	readout := ""
	if m.inTime() && h > 3*timeline.Height {
		readout, h = "\n"+m.timeline.View(m.scene(), w), h-timeline.Height
	}
	if m.panesHeight = h; m.place.zoomed || w < minWidth || h < minHeight {
		return m.pane(m.place.focus, w, h) + readout
	}
	return m.currentView().Arrange(w, h, m.pane) + readout
}

func (m *model) pane(i, w, h int) string {
	entry := m.currentView().Panes[i]
	d := m.drawing(entry, i == m.place.focus, w-2, h-2)
	return layout.Frame{
		Title: strconv.Itoa(i+1) + " " + entry.Title, Caption: d.Caption, Legend: d.Legend, Focused: i == m.place.focus && m.dialogs.Top() == nil,
	}.Around(d.Body, w, h)
}

// scene has a copy of the result, which the run goes on changing.
func (m *model) scene() pane.Scene {
	r := m.run.Result
	if m.inspection != nil && r.Grid.Data != nil {
		// A candidate has the grid's delay, which need not be the winner's.
		r.Data = r.Grid.Data
	}
	return pane.Scene{Result: &r, Fit: m.fit(), Horizon: m.horizon, Stopped: m.stopped || m.run.Err != nil}
}

// drawing takes a pane from the cache, under a key that changes only with what the pane shows.
func (m *model) drawing(entry view.Pane, focused bool, w, h int) pane.Drawing {
	scene := m.scene()
	r := scene.Result
	switch {
	case entry.Compared != nil:
		return m.comparisonDrawing(entry, w, h)
	case r.Data == nil && m.run.Err != nil:
		return pane.Message("Nothing to show with these settings.", w, h)
	case r.Data == nil:
		return pane.Drawing{}
	case m.inspection != nil && scene.Fit == nil:
		return pane.Message("Fitting this candidate…", w, h)
	case entry.Check != nil:
		return m.checkDrawing(entry, w, h)
	case entry.Grid:
		scene.Cursor, scene.Pointing = m.pointed(), focused
	case entry.Matrix:
		scene.Effect = m.effect
	case entry.Linked:
		m.ranking = m.ranking.For(scene.Fit, m.horizon)
		scene.Timeline, scene.Ranking = m.timeline.Timeline, m.ranking
	}
	state := paneState{Scene: scene, finding: r.Finding}
	if entry.Live {
		scene.Running = m.running()
		if state.Running = scene.Running; len(r.Grid.Candidates) > 0 {
			state.set, state.candidates = r.Set, &r.Grid.Candidates[0]
		}
	}
	state.Result = nil
	key := render.Key{Subject: paneSubject{m.inspectionKey(), m.horizon}, State: state, Data: r.Data, W: w, H: h}
	return m.cache.Drawing(entry.Title, key, func() pane.Drawing { return entry.Draw(scene, w, h) })
}

type paneSubject struct {
	candidate candidateKey
	horizon   int
}

// paneState is a comparable Scene: the parts of the Result that change take the place of the Result.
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
	if i < len(m.currentView().Panes) {
		m.place.focus = i
	}
	return nil
}

func (m *model) moveFocus(key int) tea.Cmd {
	right, down := arrow(key)
	return m.focusPane(m.currentView().Neighbour(m.place.focus, right, down, m.width, m.panesHeight))
}

func (m *model) cycleFocus(key int) tea.Cmd {
	n := len(m.currentView().Panes)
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

func (m *model) moveEffect(key int) tea.Cmd {
	if matrix := effects.Of(&m.run.Result); matrix != nil {
		right, down := arrow(key)
		within := func(at, step, count int) int { return min(max(min(at, count-1)+step, 0), count-1) }
		m.effect = effects.Effect{On: within(m.effect.On, right, len(matrix.Data.State)), Of: within(m.effect.Of, down, len(matrix.Inputs))}
	}
	return nil
}

// showView leaves any inspection for a pane of a view.
func (m *model) showView(i, focus int) {
	m.inspection, m.view, m.place = nil, i, place{focus: focus}
}

// pointed is the cell of the grid under the cursor.
func (m *model) pointed() pane.Cell {
	if m.cursor != nil {
		return *m.cursor
	}
	return pane.Leader(&m.run.Result)
}

// inspection is a look at the candidate in a cell of the grid. It ends with its run.
type inspection struct {
	cell pane.Cell
	from place
}

// candidateKey has the data too, as a candidate belongs to the scale that it was fitted on.
type candidateKey struct {
	data *prepare.Data
	cell pane.Cell
	// horizons are those of its local exponents, as text.
	horizons string
}

func (m *model) inspectionKey() candidateKey {
	if m.inspection == nil {
		return candidateKey{}
	}
	return candidateKey{m.run.Result.Grid.Data, m.inspection.cell, fmt.Sprint(m.run.Result.Settings.Horizons)}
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
