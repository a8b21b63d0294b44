package tui

import (
	"cmp"
	"slices"

	tea "charm.land/bubbletea/v2"

	"lyapscope/internal/report"
	"lyapscope/tui/dialog"
)

// openPalette offers every view, every command of the key table that works now, and every setting.
func (m *model) openPalette() {
	items := m.commandItems()
	if !m.tableShown() {
		items = append(m.viewItems(), items...)
	}
	var other func(string) (dialog.Item, bool)
	if m.canEdit() {
		items, other = append(items, m.settings().Items()...), m.settings().TypedItem
	}
	m.dialogs.Push(dialog.NewMenu("Menu", "type to find a view, a command or a setting", items, other))
}

func (m *model) viewItems() (items []dialog.Item) {
	show := func(i, focus int) func() tea.Cmd {
		return func() tea.Cmd { m.showView(i, focus); return nil }
	}
	for i, v := range m.views() {
		items = append(items, dialog.Item{Name: v.Name, Tag: "view", About: v.Guide, Do: show(i, 0)})
		for j, p := range v.For(m.dataset.Series()).Panes {
			items = append(items, dialog.Item{Name: p.Title, Tag: "pane of " + v.Name, About: p.About, Unlisted: true, Do: show(i, j)})
		}
	}
	// A view goes before any pane of the same name.
	slices.SortStableFunc(items, func(a, b dialog.Item) int { return cmp.Compare(len(a.Tag), len(b.Tag)) })
	return items
}

// commandItems are the bindings that one key stands for.
func (m *model) commandItems() (items []dialog.Item) {
	for _, b := range bindings() {
		key, name := slices.Index(b.keys, b.label), cmp.Or(b.name, b.hint)
		if key < 0 || name == "" || b.about == "" || b.label == ":" || !b.active(m) {
			continue
		}
		items = append(items, dialog.Item{Name: name, Tag: "key " + b.label, About: report.Sentence(b.about), Do: func() tea.Cmd {
			if !b.active(m) { // The run has gone on meanwhile.
				return nil
			}
			return b.do(m, key)
		}})
	}
	return items
}
