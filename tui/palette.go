package tui

import (
	"cmp"
	"slices"
	"strings"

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
		all := fields(m.edited())
		items = append(items, m.settingItems(all)...)
		other = func(text string) (dialog.Item, bool) { return m.typedSetting(all, text) }
	}
	m.push(dialog.NewMenu("Menu", "type to find a view, a command or a setting", items, other))
}

func (m *model) viewItems() (items []dialog.Item) {
	show := func(view, focus int) func() tea.Cmd {
		return func() tea.Cmd { m.showView(view, focus); return nil }
	}
	for i, v := range m.views() {
		items = append(items, dialog.Item{Name: v.name, Tag: "view", About: viewGuides[v.name], Do: show(i, 0)})
		for j, p := range v.panes {
			if !p.births || m.study.Series().Births != nil {
				items = append(items, dialog.Item{Name: p.title, Tag: "pane of " + v.name, About: p.about, Unlisted: true, Do: show(i, j)})
			}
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

// settingItems open the settings at a field or, like "Aggregate quarter", set it at once.
func (m *model) settingItems(all []field) (items []dialog.Item) {
	for _, f := range all {
		items = append(items, dialog.Item{Name: f.name, Tag: f.flag, About: f.about, Do: func() tea.Cmd {
			if f.columns != nil || f.choose != nil {
				return m.openField(f, true).accept()
			}
			m.openField(f, false)
			return nil
		}})
		for _, preset := range f.presets {
			items = append(items, m.valueItem(f, preset))
		}
	}
	return items
}

// typedSetting reads a setting's name or flag, then any value: "season 9.6".
func (m *model) typedSetting(all []field, text string) (dialog.Item, bool) {
	for _, f := range all {
		for _, name := range []string{f.name + " ", f.flag + " "} {
			if n := len(name); f.set != nil && len(text) > n && strings.EqualFold(text[:n], name) {
				return m.valueItem(f, strings.TrimSpace(text[n:])), true
			}
		}
	}
	return dialog.Item{}, false
}

func (m *model) valueItem(f field, value string) dialog.Item {
	return dialog.Item{Name: f.name + " " + value, Tag: f.flag, About: "Set it, and run again.", Unlisted: true,
		Do: func() tea.Cmd { return m.openField(f, true).apply(value) }}
}

func (m *model) openField(at field, once bool) *form {
	f := &form{m: m, once: once}
	f.point(at.name)
	m.push(f)
	return f
}
