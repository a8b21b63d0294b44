package tui

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"lyapscope/internal/report"
)

// openPalette offers every view, every command of the key table that works now, and every setting.
func (m *model) openPalette() {
	items := m.commandItems()
	if !m.tableShown() {
		items = append(m.viewItems(), items...)
	}
	u := &menu{title: "Menu", hint: "type to find a view, a command or a setting", items: items}
	if m.canEdit() {
		all := fields(m.edited())
		u.items = append(u.items, settingItems(all)...)
		u.other = func(text string) (menuItem, bool) { return typedSetting(all, text) }
	}
	m.offer(u)
}

func (m *model) viewItems() (items []menuItem) {
	show := func(view int, at place) func(*model) tea.Cmd {
		return func(m *model) tea.Cmd {
			m.closeInspection()
			m.view, m.place = view, at
			return nil
		}
	}
	for i, v := range m.views() {
		items = append(items, menuItem{name: v.name, tag: "view", about: viewGuides[v.name], do: show(i, place{})})
		for j, p := range v.panes {
			if !p.births || m.study.series().Births != nil {
				items = append(items, menuItem{name: p.title, tag: "pane of " + v.name, about: p.about, unlisted: true, do: show(i, place{focus: j})})
			}
		}
	}
	// A view goes before any pane of the same name.
	slices.SortStableFunc(items, func(a, b menuItem) int { return cmp.Compare(len(a.tag), len(b.tag)) })
	return items
}

// commandItems are the bindings that one key stands for.
func (m *model) commandItems() (items []menuItem) {
	for _, b := range bindings() {
		key, name := slices.Index(b.keys, b.label), cmp.Or(b.name, b.hint)
		if key < 0 || name == "" || b.about == "" || b.label == ":" || !b.active(m) {
			continue
		}
		items = append(items, menuItem{name: name, tag: "key " + b.label, about: report.Sentence(b.about), do: func(m *model) tea.Cmd {
			if !b.active(m) { // The run has gone on meanwhile.
				return nil
			}
			return b.do(m, key)
		}})
	}
	return items
}

// settingItems open the settings at a field or, like "Aggregate quarter", set it at once.
func settingItems(all []field) (items []menuItem) {
	for _, f := range all {
		items = append(items, menuItem{name: f.name, tag: f.flag, about: f.about, do: func(m *model) tea.Cmd {
			if f.columns != nil || f.choose != nil {
				return m.openField(f, true).accept(m)
			}
			m.openField(f, false)
			return nil
		}})
		for _, preset := range f.presets {
			items = append(items, valueItem(f, preset))
		}
	}
	return items
}

// typedSetting reads a setting's name or flag, then any value: "season 9.6".
func typedSetting(all []field, text string) (menuItem, bool) {
	for _, f := range all {
		for _, name := range []string{f.name + " ", f.flag + " "} {
			if n := len(name); f.set != nil && len(text) > n && strings.EqualFold(text[:n], name) {
				return valueItem(f, strings.TrimSpace(text[n:])), true
			}
		}
	}
	return menuItem{}, false
}

func valueItem(f field, value string) menuItem {
	return menuItem{name: f.name + " " + value, tag: f.flag, about: "Set it, and run again.", unlisted: true,
		do: func(m *model) tea.Cmd { return m.openField(f, true).apply(m, value) }}
}

func (m *model) openField(at field, once bool) *form {
	f := &form{once: once}
	f.point(m, at.name)
	m.push(f)
	return f
}
