package tui

import (
	"path/filepath"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"lyapscope/data/table"
	"lyapscope/internal/dataset"
	"lyapscope/tui/dialog"
)

func birthsField() field {
	f := selectionField("Births", "For cases of an immunising infection: births from a column, a file or a number. Press enter to choose.",
		func(sel *table.Selection) *string { return &sel.Births }, "none")
	f.further, f.choose = spareColumns, chooseBirths
	return f
}

// spareColumns lists the numeric columns that could hold births.
func spareColumns(s dataset.Dataset) []string {
	sel := s.Selection
	sel.Births = ""
	return slices.DeleteFunc(s.Outline.Candidates(sel), func(name string) bool { return slices.Contains(names(s.Series().State), name) })
}

// chooseBirths offers the spare columns and the tables beside the series' file, with likely names first.
func chooseBirths(m *model, f *form) {
	item := func(value, tag, about string) dialog.Item {
		return dialog.Item{Name: value, Tag: tag, About: about, Do: func() tea.Cmd { return f.apply(value) }}
	}
	s := m.edited()
	folder := filepath.Dir(s.Source)
	var likely, others []dialog.Item
	add := func(it dialog.Item) {
		if strings.Contains(strings.ToLower(it.Name), "birth") {
			likely = append(likely, it)
		} else {
			others = append(others, it)
		}
	}
	for _, name := range spareColumns(s) {
		add(item(name, "column", "Take the births from this column of the same table."))
	}
	for _, e := range dialog.Tables(folder) {
		if e.Source != filepath.Clean(s.Source) {
			it := item(e.Source, "file", "Take the births from this file. They are matched by time, so yearly births suit monthly cases.")
			it.Name = e.Name
			add(it)
		}
	}
	browse := dialog.Item{Name: "another folder…", About: "Look for the file elsewhere.", Do: func() tea.Cmd {
		m.push(dialog.NewPicker("Births", folder, func(e dialog.Entry) tea.Cmd { return f.apply(e.Source) }))
		return nil
	}}
	m.push(dialog.NewMenu("Births", "type to search, or give a number or FILE:COLUMN",
		slices.Concat(likely, []dialog.Item{item("none", "", "Do not model susceptibles."), browse}, others),
		func(text string) (dialog.Item, bool) {
			return item(text, "as typed", "A number is the births in each row of the file as read."), true
		}))
}
