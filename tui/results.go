package tui

import (
	"context"
	"errors"
	"fmt"
	"maps"

	tea "charm.land/bubbletea/v2"

	"lyapscope/internal/batch"
	"lyapscope/internal/dataset"
	"lyapscope/internal/export"
	"lyapscope/internal/job"
	"lyapscope/internal/live"
	"lyapscope/internal/report"
	"lyapscope/internal/store"
	"lyapscope/tui/dialog"
	"lyapscope/tui/results"
)

// verdictTable is the table of verdicts on many series, and what it was made from.
type verdictTable struct {
	*results.Model
	// command repeats the table.
	command string
	// common has the settings of all the rows, and files are their inputs if there are several.
	common dataset.Dataset
	files  fileSet
	// against is the latest comparison of the rows, or nil.
	against *report.Doc
	// shown is false while one of the rows is open.
	shown bool
}

func (m *model) showTable(t *job.Table) {
	m.closeTable()
	m.replace(dataset.Dataset{}, live.Progress{})
	m.dialogs, m.verdicts = nil, &verdictTable{Model: results.New(t), shown: true}
}

func (m *model) tableShown() bool { return m.verdicts != nil && m.verdicts.shown }

func (m *model) fittingTable() bool { return m.verdicts != nil && m.verdicts.Fitting() }

// stopTable reports whether there was a table being fitted.
func (m *model) stopTable() bool { return m.verdicts != nil && m.verdicts.Stop() }

func (m *model) closeTable() {
	m.stopTable()
	m.verdicts = nil
}

// tabulate starts a table of the series of the sources.
func (m *model) tabulate(title, command string, sources []job.Source, common dataset.Dataset) tea.Cmd {
	m.showTable(job.NewTable(title, sources))
	m.verdicts.command, m.verdicts.common = command, common
	return m.resumeTable()
}

func (m *model) resumeTable() tea.Cmd {
	t := m.verdicts
	return t.Start(m.ctx, t.common.Settings.Jobs, t.common.Selection.By != "")
}

func (m *model) openRow() tea.Cmd {
	row := m.verdicts.Choose()
	if row == nil {
		return nil
	}
	return m.open(opening{row.Name, true}, row.Load)
}

// closeRow returns to the table, and lets go of the row's analysis.
func (m *model) closeRow() {
	m.replace(dataset.Dataset{}, live.Progress{})
	m.verdicts.shown, m.opening = true, nil
}

func (t *verdictTable) exitSummary() string {
	if t.command == "" {
		return t.Summary()
	}
	return report.Sections(t.Summary(), t.command+"\n")
}

// exportable has every assessed row, in the order of the input, whatever the filter.
func (t *verdictTable) exportable(style export.Style) exportable {
	const file = "verdicts.csv"
	rows := t.Summaries()
	contents := fmt.Sprintf("%s and a forest plot, with all %d series", file, len(rows))
	if len(rows) < t.Size() {
		contents = fmt.Sprintf("%s and a forest plot, with only the %d of %d series assessed so far", file, len(rows), t.Size())
	}
	var compared report.Attachments
	if t.against != nil {
		compared = t.against.Attachments
	}
	return exportable{contents, stem(t.Title) + " verdicts", func(ctx context.Context, dir string) error {
		files, err := batch.Summary(ctx, rows, style)
		more, errMore := export.Render(ctx, compared, style)
		if err := errors.Join(err, errMore); err != nil {
			return err
		}
		maps.Copy(files, more)
		files[file] = batch.CSV(rows)
		return store.WriteNew(ctx, dir, files)
	}}
}

// tableBindings are the key table's rows for the table of verdicts.
func tableBindings() []binding {
	keyed := func(do func(t *verdictTable, key int)) func(*model, int) tea.Cmd {
		return func(m *model, key int) tea.Cmd { do(m.verdicts, key); return nil }
	}
	send := func(msg tea.Msg) func(*model, int) tea.Cmd { return act(func(m *model) { m.verdicts.Update(msg) }) }
	upDown := keyed(func(t *verdictTable, key int) { t.Move(sign(key)) })
	enter, esc := []string{"enter"}, []string{"esc"}
	return []binding{
		{keys: esc, in: onTable, when: func(m *model) bool { return m.verdicts.Filtered() },
			label: "esc", hint: "all", leads: true, about: "clear the filter; from an open row, return to the table", do: send(dialog.Cancel{})},
		{keys: []string{"r"}, in: onTable, when: func(m *model) bool { return m.verdicts.Stopped() },
			label: "r", hint: "resume", leads: true, about: "go on with a table that was stopped", do: func(m *model, _ int) tea.Cmd { return m.resumeTable() }},
		{keys: enter, in: onTable, label: "enter", hint: "open", name: "open row", leads: true, about: "open the series in the ordinary views",
			do: func(m *model, _ int) tea.Cmd { return m.openRow() }},
		{keys: []string{"up", "down", "k", "j"}, in: onTable, label: "↑↓", about: "or j and k, page up and down, home and end: move", do: upDown},
		{keys: []string{"pgup", "pgdown"}, in: onTable, do: keyed(func(t *verdictTable, key int) { t.Move(sign(key) * t.Page) })},
		{keys: []string{"home", "end", "g", "G"}, in: onTable, do: keyed(func(t *verdictTable, key int) { t.Move(sign(key) * t.Size()) })},
		{keys: append([]string{"0"}, digits...), in: onTable, label: "1-6", hint: "sort", leads: true, about: "sort by a column, and again to reverse; 0 is the order of the input",
			do: keyed(func(t *verdictTable, key int) { t.Sort(key - 1) })},
		{keys: []string{"f"}, in: onTable, label: "f", hint: "forest", name: "forest plot", leads: true, about: "draw each interval as a forest plot, and back", do: act(func(m *model) { m.verdicts.Plotted = !m.verdicts.Plotted })},
		{keys: []string{"a"}, in: onTable, label: "a", hint: "against", name: "compare against", about: "compare the series by a treatment, or along a sweep", do: act((*model).askAgainst)},
		{keys: []string{"/"}, in: onTable, label: "/", hint: "filter", leads: true, about: "keep the rows with a verdict, or with some text in their name or reason", do: send(dialog.Find{})},
		{keys: []string{"up", "down"}, in: inFilter, do: upDown},
		{keys: enter, in: inFilter, label: "enter", hint: "keep", do: send(dialog.Accept{})},
		{keys: esc, in: inFilter, label: "esc", hint: "clear", do: send(dialog.Cancel{})},
	}
}
