package tui

import (
	tea "charm.land/bubbletea/v2"

	"lyapscope/tui/dialog"
)

// tableBindings are the key table's rows for the table of verdicts.
func tableBindings() []binding {
	on := func(f func(t *verdictTable, key int)) func(*model, int) tea.Cmd {
		return func(m *model, key int) tea.Cmd { f(m.verdicts, key); return nil }
	}
	clearFilter := on(func(t *verdictTable, _ int) { t.editor = nil; t.setFilter("") })
	upDown := on(func(t *verdictTable, key int) { t.step(key%2*2 - 1) })
	enter, esc := []string{"enter"}, []string{"esc"}
	return []binding{
		{keys: esc, in: onTable, when: func(m *model) bool { return m.verdicts.filter != "" },
			label: "esc", hint: "all", leads: true, about: "clear the filter; from an open row, return to the table", do: clearFilter},
		{keys: []string{"r"}, in: onTable, when: (*model).canResumeTable, label: "r", hint: "resume", leads: true, about: "go on with a table that was stopped",
			do: func(m *model, _ int) tea.Cmd { return m.resumeTable() }},
		{keys: enter, in: onTable, label: "enter", hint: "open", name: "open row", leads: true, about: "open the series in the ordinary views",
			do: func(m *model, _ int) tea.Cmd { return m.openRow() }},
		{keys: []string{"up", "down", "k", "j"}, in: onTable, label: "↑↓", about: "or j and k, page up and down, home and end: move", do: upDown},
		{keys: []string{"pgup", "pgdown", "home", "end", "g", "G"}, in: onTable,
			do: on(func(t *verdictTable, key int) {
				t.step((key%2*2 - 1) * [...]int{t.page, len(t.rows), len(t.rows)}[key/2])
			})},
		{keys: append([]string{"0"}, digits...), in: onTable, label: "1-6", hint: "sort", leads: true, about: "sort by a column, and again to reverse; 0 is the order of the input",
			do: on(func(t *verdictTable, key int) { t.sort(key - 1) })},
		{keys: []string{"/"}, in: onTable, label: "/", hint: "filter", leads: true, about: "keep the rows with a verdict, or with some text in their name or reason",
			do: on(func(t *verdictTable, _ int) { t.editor = new(dialog.NewEditor(t.filter)) })},
		{keys: []string{"up", "down"}, in: inFilter, do: upDown},
		{keys: enter, in: inFilter, label: "enter", hint: "keep", do: on(func(t *verdictTable, _ int) { t.editor = nil })},
		{keys: esc, in: inFilter, label: "esc", hint: "clear", do: clearFilter},
	}
}
