// Package results is the table of verdicts on many series: its cursor, order and filter.
package results

import (
	"context"
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"lyapscope/internal/batch"
	"lyapscope/internal/job"
	"lyapscope/tui/dialog"
	"lyapscope/tui/render"
)

// Model shows a job.Table.
type Model struct {
	*job.Table
	// cancel is nil unless series are being assessed.
	cancel context.CancelFunc

	// rows are in the order of the input, and visible are those that pass the filter, sorted.
	rows, visible []*job.Row
	// counts has the number of assessed rows with each of the standings.
	counts map[string]int
	// cursor and first index visible. The cursor keeps to its row once it has been moved.
	cursor, first int
	moved         bool
	// Page is the number of rows that were last drawn.
	Page int
	// sortBy indexes columns; -1 is the order of the input.
	sortBy     int
	descending bool
	filter     string
	// Plotted shows the forest plot in place of the columns, and share is that of the rows that are chaotic.
	Plotted bool
	share   batch.Share
	// editor is set while the filter is being typed.
	editor *textinput.Model
}

// New shows a table in the order of its input.
func New(t *job.Table) *Model {
	m := &Model{Table: t, sortBy: -1}
	m.Refresh()
	return m
}

// ArrangeLike takes over another table's order and filter.
func (m *Model) ArrangeLike(other *Model) {
	m.sortBy, m.descending, m.filter = other.sortBy, other.descending, other.filter
	m.arrange()
}

// Start fits the rows that are not yet assessed, as job.Table.Fit does, in the background.
func (m *Model) Start(ctx context.Context, jobs int, grouped bool) tea.Cmd {
	ctx, m.cancel = context.WithCancel(ctx)
	return func() tea.Msg {
		m.Fit(ctx, jobs, grouped)
		return render.Ready(func() {
			if ctx.Err() == nil { // Otherwise it was stopped, and may have been started again.
				m.Stop()
			}
		})
	}
}

// Stop ends the fitting, and reports whether there was any.
func (m *Model) Stop() bool {
	if !m.Fitting() {
		return false
	}
	m.cancel()
	m.cancel = nil
	m.Refresh()
	return true
}

// Fitting says whether series are being assessed.
func (m *Model) Fitting() bool { return m.cancel != nil }

// Stopped says whether Start would find work that nothing is doing.
func (m *Model) Stopped() bool { return m.Sources != nil && !m.Fitting() && m.Assessed() < len(m.rows) }

// Typing says whether the filter is being typed.
func (m *Model) Typing() bool { return m.editor != nil }

// Filtered says whether there is a filter.
func (m *Model) Filtered() bool { return m.filter != "" }

// Size counts the series, finished or not.
func (m *Model) Size() int { return len(m.rows) + m.Absent }

// Assessed counts the series that have a verdict.
func (m *Model) Assessed() (n int) {
	for _, count := range m.counts {
		n += count
	}
	return n
}

// Choose returns the row under the cursor, or nil, and keeps the cursor to it.
func (m *Model) Choose() *job.Row {
	row := m.pointed()
	m.moved = m.moved || row != nil
	return row
}

// Move moves the cursor down by so many rows, as far as there are any.
func (m *Model) Move(rows int) {
	m.cursor, m.moved = max(0, min(m.cursor+rows, len(m.visible)-1)), true
}

// Update edits the filter. dialog.Find starts that, and then it takes keys, pastes, dialog.Accept and dialog.Cancel.
func (m *Model) Update(msg tea.Msg) {
	switch msg.(type) {
	case dialog.Find:
		m.editor = new(dialog.NewEditor(m.filter))
	case dialog.Accept:
		m.editor = nil
	case dialog.Cancel:
		m.editor = nil
		m.setFilter("")
	default:
		if m.editor != nil && dialog.Retype(m.editor, msg) {
			m.setFilter(m.editor.Value())
		}
	}
}

// Refresh looks at the rows again, which change while they are fitted.
func (m *Model) Refresh() {
	m.rows, m.counts = m.Rows(), map[string]int{}
	for _, row := range m.rows {
		if row.Assessed {
			m.counts[standing(row)]++
		}
	}
	// It takes a while for many rows, so it waits for them all.
	if m.share = (batch.Share{}); m.Assessed() == len(m.rows) {
		m.share = batch.ShareOf(m.Summaries())
	}
	m.arrange()
}

// arrange filters and sorts the rows. The cursor's row stays where it is on the screen.
func (m *Model) arrange() {
	pointed, text := m.pointed(), strings.ToLower(strings.TrimSpace(m.filter))
	m.visible = slices.Clone(m.rows)
	if text != "" {
		m.visible = slices.DeleteFunc(m.visible, lacks(text))
	}
	if m.sortBy >= 0 {
		slices.SortFunc(m.visible, columns[m.sortBy].order(m.descending))
	}
	at := 0
	if pointed != nil && m.moved {
		at = max(0, slices.IndexFunc(m.visible, func(row *job.Row) bool { return row.Place == pointed.Place }))
	}
	m.cursor, m.first = at, m.first+at-m.cursor
}

// lacks tests whether a row is without the lower-case text in its name or reason,
// and at the start of its verdict. A verdict's whole name finds only that verdict.
func lacks(text string) func(*job.Row) bool {
	whole := slices.Contains(standings, text)
	return func(row *job.Row) bool {
		return (!row.Assessed || !strings.HasPrefix(standing(row), text)) &&
			(whole || !strings.Contains(strings.ToLower(row.Name), text) && !strings.Contains(strings.ToLower(row.Reason), text))
	}
}

func (m *Model) pointed() *job.Row {
	if m.cursor >= len(m.visible) {
		return nil
	}
	return m.visible[m.cursor]
}

// Sort orders the rows by a column, or reverses them. Column -1 is the order of the input.
func (m *Model) Sort(column int) {
	if column >= len(columns) {
		return
	}
	if column == m.sortBy {
		m.descending = !m.descending
	} else {
		m.descending = column >= 0 && columns[column].number != nil
	}
	m.sortBy, m.moved = column, false
	m.arrange()
}

func (m *Model) setFilter(text string) {
	m.filter = text
	m.arrange()
}
