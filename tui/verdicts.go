package tui

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"lyapscope/analysis"
	"lyapscope/analysis/interval"
	"lyapscope/internal/batch"
	"lyapscope/internal/dataset"
	"lyapscope/internal/live"
	"lyapscope/internal/report"
)

// rowID is a row's place in the input.
type rowID struct{ origin, group int }

func (a rowID) compare(b rowID) int { return cmp.Or(a.origin-b.origin, a.group-b.group) }

// verdictRow is the summary of one series of many. It is replaced, never changed.
type verdictRow struct {
	id   rowID
	name string
	// load returns the series in full, from the background.
	load dataset.Loader

	// assessed says that Row has more than its File and Group.
	assessed bool
	batch.Row
	// record is the fit as it would be saved, in case the screen is cut off. It may be nil.
	record []byte
}

func (row verdictRow) with(r *analysis.Result) *verdictRow {
	row.assessed, row.Row = true, batch.NewRow(0, row.File, r)
	return &row
}

func (row verdictRow) refused(reason string) *verdictRow {
	row.assessed, row.Verdict, row.Exponent, row.Reason = true, analysis.CannotAssess, interval.Point(math.NaN()), reason
	return &row
}

// matches says whether the row has the lower-case text in its name or reason,
// or at the start of its verdict: "chaotic" must not find "not chaotic".
func (row *verdictRow) matches(text string) bool {
	if named, is := verdictNames[text]; is {
		return row.assessed && row.Verdict == named
	}
	return strings.Contains(strings.ToLower(row.name), text) || strings.Contains(strings.ToLower(row.Reason), text) ||
		row.assessed && strings.HasPrefix(verdictName(row.Verdict), text)
}

// allVerdicts are in the order in which the table counts and sorts them.
var allVerdicts = []analysis.Verdict{analysis.Chaotic, analysis.NotChaotic, analysis.Inconclusive, analysis.CannotAssess}

var verdictNames = func() map[string]analysis.Verdict {
	names := map[string]analysis.Verdict{}
	for _, v := range allVerdicts {
		names[verdictName(v)] = v
	}
	return names
}()

func verdictName(v analysis.Verdict) string { return strings.ToLower(report.VerdictLabel(v)) }

// verdictTable is the table of verdicts on many series.
type verdictTable struct {
	title string
	// origins are the inputs that fill the table, and command repeats it.
	origins []origin
	command string
	// common has the settings of all the rows, and files are their inputs if there are several.
	common dataset.Dataset
	files  fileSet
	// filling is nil unless series are being assessed.
	filling *filling
	// shown is false while one of the rows is open.
	shown bool

	// rows are in the order of the input, and visible are those that pass the filter, sorted.
	rows, visible []*verdictRow
	// absent counts the series that a saved batch has yet to finish.
	absent int
	// counts has the number of assessed rows with each verdict.
	counts map[analysis.Verdict]int
	// cursor and first index visible. The cursor keeps to its row once it has been moved.
	cursor, first int
	moved         bool
	// page is the number of rows that were last drawn.
	page int
	// sortBy indexes verdictColumns; -1 is the order of the input.
	sortBy     int
	descending bool
	filter     string
	// editor is set while the filter is being typed.
	editor *textinput.Model
}

func (m *model) showTable(t *verdictTable) {
	m.closeTable()
	m.replace(dataset.Dataset{}, live.Progress{})
	m.dialogs, m.verdicts, t.shown = nil, t, true
}

func (m *model) closeTable() {
	m.verdicts.stop()
	m.verdicts = nil
}

// tabulate starts a table of the series of the origins.
func (m *model) tabulate(title, command string, origins []origin) tea.Cmd {
	t := &verdictTable{title: title, command: command, origins: origins, sortBy: -1}
	rows := make([]*verdictRow, len(origins))
	for i, from := range origins {
		rows[i] = &verdictRow{id: rowID{origin: i}, name: from.name, load: from.load, Row: batch.Row{File: from.name}}
	}
	t.merge(rows)
	m.showTable(t)
	return m.resumeTable()
}

func (m *model) tableShown() bool { return m.verdicts != nil && m.verdicts.shown }

func (m *model) canResumeTable() bool {
	t := m.verdicts
	return t != nil && t.origins != nil && t.filling == nil && t.assessed() < len(t.rows)
}

func (m *model) resumeTable() (cmd tea.Cmd) {
	t, done := m.verdicts, map[rowID]bool{}
	for _, row := range t.rows {
		done[row.id] = row.assessed
	}
	t.filling, cmd = startFilling(m.ctx, t.origins, done)
	return cmd
}

// stop ends the filling of a table, which may be nil, and reports whether there was any.
func (t *verdictTable) stop() bool {
	if t == nil || t.filling == nil {
		return false
	}
	t.filling.cancel()
	t.filling = nil
	return true
}

func (t *verdictTable) advance(news filled) tea.Cmd {
	if t == nil || news.filling != t.filling {
		return nil
	}
	if t.merge(news.rows); news.ended {
		t.filling = nil
		return nil
	}
	return t.filling.next
}

// merge adds rows, or replaces those of the same place.
func (t *verdictTable) merge(rows []*verdictRow) {
	for _, row := range rows {
		if i, found := slices.BinarySearchFunc(t.rows, row.id, func(r *verdictRow, id rowID) int { return r.id.compare(id) }); found {
			t.rows[i] = row
		} else {
			t.rows = slices.Insert(t.rows, i, row)
		}
	}
	t.counts = map[analysis.Verdict]int{}
	for _, row := range t.rows {
		if row.assessed {
			t.counts[row.Verdict]++
		}
	}
	t.arrange()
}

func (t *verdictTable) size() int { return len(t.rows) + t.absent }

func (t *verdictTable) assessed() (n int) {
	for _, count := range t.counts {
		n += count
	}
	return n
}

// arrange filters and sorts the rows. The cursor's row stays where it is on the screen.
func (t *verdictTable) arrange() {
	pointed, text := t.pointed(), strings.ToLower(strings.TrimSpace(t.filter))
	t.visible = slices.Clone(t.rows)
	if text != "" {
		t.visible = slices.DeleteFunc(t.visible, func(row *verdictRow) bool { return !row.matches(text) })
	}
	if t.sortBy >= 0 {
		slices.SortFunc(t.visible, verdictColumns[t.sortBy].order(t.descending))
	}
	at := 0
	if pointed != nil && t.moved {
		at = max(0, slices.IndexFunc(t.visible, func(row *verdictRow) bool { return row.id == pointed.id }))
	}
	t.cursor, t.first = at, t.first+at-t.cursor
}

// pointed is the row under the cursor, or nil.
func (t *verdictTable) pointed() *verdictRow {
	if t.cursor >= len(t.visible) {
		return nil
	}
	return t.visible[t.cursor]
}

func (t *verdictTable) step(down int) {
	t.cursor, t.moved = max(0, min(t.cursor+down, len(t.visible)-1)), true
}

// sort orders the rows by a column or, if they already are, reverses them.
func (t *verdictTable) sort(column int) {
	if column < -1 || column >= len(verdictColumns) {
		return
	}
	if column == t.sortBy {
		t.descending = !t.descending
	} else {
		t.descending = column >= 0 && verdictColumns[column].number != nil
	}
	t.sortBy, t.moved = column, false
	t.arrange()
}

func (t *verdictTable) setFilter(text string) {
	t.filter = text
	t.arrange()
}

func (m *model) openRow() tea.Cmd {
	row, ctx := m.verdicts.pointed(), m.ctx
	if row == nil {
		return nil
	}
	m.verdicts.moved = true
	return m.begin(opening{row.name, true}, func() opened {
		o := read(ctx, row.load)
		if o.study.Single = true; o.study.Batch != "" {
			o.err = errBatchInTable
		}
		return o
	})
}

// closeRow returns to the table, and lets go of the row's analysis.
func (m *model) closeRow() {
	m.replace(dataset.Dataset{}, live.Progress{})
	m.verdicts.shown, m.opening = true, nil
}
