package tui

import (
	"cmp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
	"lyapscope/tui/dialog"
	"lyapscope/tui/view"
)

// mode is a set of the situations in which a key works.
type mode = dialog.Mode

const (
	onPane = dialog.FreeMode << iota
	onGrid
	onTable
	inFilter
	whileOpening

	onPanes  = onPane | onGrid
	inDialog = dialog.InForm | dialog.InChooser | dialog.InPicker | dialog.InReader | dialog.InImport
	onScreen = onPanes | onTable
	anywhere = onScreen | inDialog | dialog.InEditor | dialog.InPrompt | inFilter | dialog.InSearch | whileOpening
)

func (m *model) mode() mode {
	switch {
	case m.dialogs.Top() != nil:
		return m.dialogs.Top().Mode()
	case m.tableShown() && m.verdicts.Typing():
		return inFilter
	case m.tableShown():
		return onTable
	case m.run.Run == nil:
		return whileOpening
	case m.focused().Grid:
		return onGrid
	}
	return onPane
}

// binding is a row of the key table, which drives dispatch, the footer, the help and the palette.
type binding struct {
	keys []string
	in   mode
	// when, if set, narrows in.
	when func(*model) bool
	// label stands for the keys. The footer shows it with hint and the help with
	// about; either may be empty.
	label, hint, about string
	// name takes the place of hint in the palette.
	name string
	// timed marks the keys of the time cursor. A short footer keeps the hints that
	// lead and, while that cursor is in use, the timed ones.
	timed, leads bool
	// do gets the index of the key that was pressed.
	do func(m *model, key int) tea.Cmd
}

func (b binding) active(m *model) bool { return b.in&m.mode() != 0 && (b.when == nil || b.when(m)) }

var (
	arrows = []string{"left", "h", "right", "l", "up", "k", "down", "j"}
	digits = strings.Split("123456789", "")
)

// arrow turns an index into arrows into a step.
func arrow(key int) (right, down int) {
	step := [...][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}[key/2]
	return step[0], step[1]
}

// sign turns the index of a key, in pairs of back and forth, into a direction.
func sign(key int) int { return key%2*2 - 1 }

// act adapts an action that needs no key and starts no work.
func act(f func(*model)) func(*model, int) tea.Cmd {
	return func(m *model, _ int) tea.Cmd { f(m); return nil }
}

// bindings lists every key. The first that is active takes a key, and the footer
// drops hints from the end when it is short of room.
func bindings() []binding {
	send := func(msg tea.Msg) func(*model, int) tea.Cmd {
		return func(m *model, _ int) tea.Cmd { return m.dialogs.Update(msg) }
	}
	accept := send(dialog.Accept{})
	move := func(m *model, key int) tea.Cmd {
		right, down := arrow(key)
		return m.dialogs.Update(dialog.Move{Right: right, Down: down})
	}
	enter := []string{"enter"}
	timed := timelineBindings()
	for i := range timed {
		timed[i].timed = true
	}
	show := func(title string, text func(*model, int) []string) func(*model, int) tea.Cmd {
		return act(func(m *model) { m.dialogs.Push(dialog.NewReader(title, func(w int) []string { return text(m, w) })) })
	}
	return slices.Concat(tableBindings(), timed, []binding{
		{keys: []string{"esc"}, in: onPanes, when: func(m *model) bool { return m.place.zoomed || m.inspection != nil },
			label: "esc", hint: "back", leads: true, about: "leave a zoom, a candidate, a dialog or a row of the table", do: act((*model).back)},
		{keys: []string{"esc"}, in: onPanes, when: func(m *model) bool { return m.verdicts != nil && !m.place.zoomed && m.inspection == nil },
			label: "esc", hint: "table", leads: true, do: act((*model).closeRow)},
		{keys: arrows, in: onGrid, label: "←↓↑→", hint: "move", about: "or hjkl: move in Models and in lists; in a pane without the time cursor, between panes", do: (*model).moveCursor},
		{keys: arrows, in: onPane, when: func(m *model) bool { return m.focused().Matrix }, label: "←↓↑→", hint: "effect", leads: true, do: (*model).moveEffect},
		{keys: arrows, in: onPane, do: (*model).moveFocus},
		{keys: enter, in: onGrid, label: "enter", hint: "inspect", leads: true, do: act((*model).inspect)},
		{keys: digits, in: onPanes, label: "1-4", hint: "pane", about: "or tab and shift+tab: focus a pane", do: (*model).focusPane},
		{keys: []string{"shift+tab", "tab"}, in: onPanes, do: (*model).cycleFocus},
		{keys: []string{"[", "]"}, in: onPanes, label: "[ ]", hint: "view", leads: true, about: "the view before, or the next", do: (*model).cycleView},
		{keys: enter, in: onPane, label: "enter", hint: "zoom", about: "zoom the pane; in Models, inspect the candidate", do: act((*model).zoom)},
		{keys: []string{"c"}, in: onPanes, when: func(m *model) bool { return len(m.pinned.Entries) > 0 && m.view < len(view.Main) }, label: "c", hint: "compare", leads: true, about: "go to the comparison with the pinned runs", do: act(func(m *model) { m.showView(len(view.Main), 0) })},
		{keys: []string{"s"}, in: onScreen, when: func(m *model) bool { return m.view == 0 }, label: "s", hint: "settings", leads: true, do: act((*model).openSettings)},
		{keys: []string{"s"}, in: onScreen, label: "s", name: "settings", about: "columns, transform, season, births and every other setting", do: act((*model).openSettings)},
		{keys: []string{"O"}, in: onPanes, when: (*model).hasCheckOptions, label: "O", hint: "options", leads: true, about: "the options of the cross-check on show", do: act((*model).openCheckOptions)},
		{keys: []string{"i"}, in: onScreen, label: "i", hint: "explain", leads: true, about: "how to read this view, and what the verdict means", do: show("Guide", guideText)},
		{keys: []string{"e"}, in: onScreen, label: "e", hint: "export", about: "export what is on show, with its tables and figures, to a folder", do: act((*model).askExport)},
		{keys: []string{"z"}, in: onGrid, label: "z", hint: "zoom", do: act((*model).zoom)},
		{keys: []string{"z"}, in: onPane, label: "z", about: "zoom any pane, and back", do: act((*model).zoom)},
		{keys: []string{"-", "+", "_", "="}, in: onPanes, label: "+/-", hint: "horizon", about: "a longer or shorter horizon for local exponents",
			do: func(m *model, key int) tea.Cmd { return m.stepHorizon(sign(key)) }},
		{keys: []string{"p"}, in: onPanes, when: (*model).canPin, label: "p", hint: "pin", about: "pin this run, to compare it with the next", do: act((*model).pin)},
		{keys: []string{"P"}, in: onPanes, when: func(m *model) bool { return len(m.pinned.Entries) > 0 }, label: "P", hint: "unpin", about: "unpin all runs", do: act((*model).unpinAll)},
		{keys: []string{"n"}, in: onPanes, label: "n", hint: "notes", about: "the reason, the notes and the equivalent command", do: show("Notes", notesText)},
		{keys: []string{"C"}, in: onScreen, when: (*model).canEdit, label: "C", name: "command", about: "the command that repeats this analysis", do: show("Command", commandText)},
		{keys: []string{"r"}, in: onPanes, label: "r", hint: "rerun", about: "run the analysis again", do: func(m *model, _ int) tea.Cmd { return m.rerun() }},
		{keys: []string{"o"}, in: onScreen, label: "o", hint: "open", about: "open another file or an example", do: act((*model).pickInput)},
		{keys: []string{"I"}, in: onScreen, label: "I", name: "import", about: "see how the file was read; choose its header, separator and columns", do: func(m *model, _ int) tea.Cmd { return m.reimport() }},

		{keys: arrows, in: dialog.InImport, do: move},
		{keys: enter, in: dialog.InImport, label: "enter", hint: "analyse", do: accept},
		{keys: arrows, in: dialog.InForm, label: "←→", hint: "change", do: move},
		{keys: enter, in: dialog.InForm, label: "enter", hint: "edit", do: accept},
		{keys: enter, in: dialog.InEditor, label: "enter", hint: "apply", do: accept},
		{keys: enter, in: dialog.InPrompt, label: "enter", hint: "write", do: accept},
		{keys: arrows, in: dialog.InChooser | dialog.InPicker | dialog.InReader, label: "↑↓", hint: "move", do: move},
		{keys: []string{"pgup", "pgdown", "home", "end"}, in: inDialog,
			do: func(m *model, key int) tea.Cmd {
				return m.dialogs.Update(dialog.Move{Down: [...]int{-10, 10, -1 << 30, 1 << 30}[key]})
			}},
		{keys: []string{"space"}, in: dialog.InChooser, label: "space", hint: "mark", do: send(dialog.Mark{})},
		{keys: []string{"I"}, in: dialog.InChooser, when: func(m *model) bool { return m.chooserImport() != nil },
			label: "I", hint: "import", do: func(m *model, _ int) tea.Cmd { return m.chooserImport()() }},
		{keys: []string{"/"}, in: dialog.InPicker, label: "/", hint: "find", do: send(dialog.Find{})},
		{keys: []string{"up", "down", "shift+tab", "tab", "ctrl+p", "ctrl+n", "pgup", "pgdown"}, in: dialog.InSearch, label: "↑↓", hint: "move",
			do: func(m *model, key int) tea.Cmd {
				return m.dialogs.Update(dialog.Move{Down: sign(key) * (1 + key/6*9)})
			}},
		{keys: enter, in: dialog.InChooser | dialog.InPicker | dialog.InSearch, label: "enter", hint: "choose", do: accept},
		{keys: []string{"esc"}, in: dialog.InEditor | dialog.InPrompt | dialog.InSearch, label: "esc", hint: "cancel", do: send(dialog.Cancel{})},
		{keys: []string{"enter", "?", "n", "i", "C"}, in: dialog.InReader, do: accept},
		// Until there is an analysis, the first dialog has nothing behind it.
		{keys: []string{"esc", "q"}, in: inDialog, when: func(m *model) bool { return m.occupied() || len(m.dialogs) > 1 },
			label: "esc", hint: "close", do: act((*model).closeDialog)},

		{keys: []string{"ctrl+c"}, in: anywhere, label: "ctrl+c", name: "stop", about: "stop the run; if nothing is running, quit", do: func(m *model, _ int) tea.Cmd { return m.interrupt() }},
		{keys: []string{"ctrl+z"}, in: anywhere, label: "ctrl+z", name: "suspend", about: "suspend to the shell", do: (*model).suspend},
		{keys: []string{":", "ctrl+p"}, in: onScreen, label: ":", hint: "menu", about: "or ctrl+p: find any view, command or setting by name", do: act((*model).openPalette)},
		{keys: []string{"?"}, in: onScreen, label: "?", hint: "help", about: "the list of keys", do: show("Help", helpText)},
		{keys: []string{"q"}, in: onScreen | inDialog | whileOpening, when: func(m *model) bool { return len(m.dialogs) == 0 || !m.occupied() && len(m.dialogs) == 1 },
			label: "q", hint: "quit", about: "quit, and print the result and its command", do: func(*model, int) tea.Cmd { return tea.Quit }},
	})
}

func (m *model) press(msg tea.KeyPressMsg) tea.Cmd {
	for _, b := range bindings() {
		if key := slices.Index(b.keys, msg.String()); key >= 0 && b.active(m) {
			return b.do(m, key)
		}
	}
	return m.typed(msg)
}

// typed gives a key or a paste to whatever text is being edited.
func (m *model) typed(msg tea.Msg) tea.Cmd {
	if m.dialogs.Top() != nil {
		return m.dialogs.Update(msg)
	}
	if m.mode() == inFilter {
		m.verdicts.Update(msg)
	}
	return nil
}

// hints lists the keys that work now, in w cells. The last three, which lead to all others, stay longest.
func (m *model) hints(w int) string {
	shown := slices.DeleteFunc(bindings(), func(b binding) bool { return b.hint == "" || !b.active(m) })
	join := func() string {
		return report.Join(shown, "  ", func(b binding) string { return style.Accent.Render(b.label) + " " + b.hint })
	}
	spare := func(b binding) bool { return !b.leads && (!b.timed || !m.inTime()) }
	for _, drop := range []func(binding) bool{spare, func(binding) bool { return true }} {
		for i := len(shown) - 4; i >= 0; i-- {
			if layout.Width(join()) > w && drop(shown[i]) {
				shown = slices.Delete(shown, i, i+1)
			}
		}
	}
	for len(shown) > 1 && layout.Width(join()) > w {
		shown = shown[1:]
	}
	return join()
}

// closeDialog also abandons any file that the dialog was opening.
func (m *model) closeDialog() {
	m.dialogs.Pop()
	m.opening = nil
}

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
		for j, p := range v.For(m.dataset.Series(), m.dataset.Settings, m.height).Panes {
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
