package tui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"lyapscope/data"
	"lyapscope/internal/layout"
	"lyapscope/internal/style"
)

// menu is a list that narrows as the user types.
type menu struct {
	list
	title, hint string
	items       []menuItem
	// other, if set, may make an item of the typed text.
	other  func(text string) (menuItem, bool)
	editor textinput.Model
	found  []menuItem
}

type menuItem struct {
	// tag stands beside the name: a key, a flag or the kind of item.
	name, tag, about string
	// unlisted items appear only in a search.
	unlisted bool
	do       func(*model) tea.Cmd
}

func (m *model) offer(u *menu) {
	u.editor = newEditor("")
	u.search()
	m.push(u)
}

// distance ranks an item against a lower-case query, from 0; it is -1 for no match.
func (item menuItem) distance(query string) int {
	name, tag := strings.ToLower(item.name), strings.ToLower(item.tag)
	if query == "" && item.unlisted {
		return -1
	}
	return slices.Index([]bool{
		query == name || query == tag && query != "",
		strings.HasPrefix(name, query) && !item.unlisted,
		hasWords(name+" "+tag, query),
		hasWords(name+" "+item.about, query),
	}, true)
}

// hasWords says whether text has each word of a lower-case query.
func hasWords(text, query string) bool {
	text = strings.ToLower(text)
	return !slices.ContainsFunc(strings.Fields(query), func(word string) bool { return !strings.Contains(text, word) })
}

func (u *menu) search() {
	text := strings.TrimSpace(u.editor.Value())
	query := strings.ToLower(text)
	u.found = slices.DeleteFunc(slices.Clone(u.items), func(item menuItem) bool { return item.distance(query) < 0 })
	slices.SortStableFunc(u.found, func(a, b menuItem) int { return a.distance(query) - b.distance(query) })
	if u.other != nil && text != "" {
		if item, made := u.other(text); made && !slices.ContainsFunc(u.found, func(found menuItem) bool { return found.name == item.name }) {
			// A number is meant as it stands, though it may be part of other names.
			at, words := len(u.found), strings.Fields(text)
			if strings.Trim(words[len(words)-1], "0123456789.") == "" {
				at = 0
			}
			u.found = slices.Insert(u.found, at, item)
		}
	}
	u.list = list{}
}

func (*menu) mode() mode { return inSearch }

func (u *menu) typed(msg tea.Msg) {
	if retype(&u.editor, msg) {
		u.search()
	}
}

func (u *menu) move(_ *model, _, down int) tea.Cmd {
	u.step(down, len(u.found))
	return nil
}

func (u *menu) accept(m *model) tea.Cmd {
	if len(u.found) == 0 {
		return nil
	}
	m.dismiss(u)
	return u.found[u.cursor].do(m)
}

// draw fills the height, so that the box keeps still as the list narrows.
func (u *menu) draw(_ *model, w, h int) string {
	w = min(w, dialogWidth)
	hint, longest := "Nothing matches.", 18
	if len(u.found) > 0 {
		hint = u.found[u.cursor].about
	}
	for _, item := range u.found {
		longest = max(longest, layout.Width(item.name))
	}
	u.header = searchLine(&u.editor, u.hint, w)
	return u.box(u.title, len(u.found), func(i int) string {
		item := u.found[i]
		name := shortened(data.Printable(item.name), min(longest, w-20))
		return u.name(i, name) + "  " + style.Muted.Render(item.tag)
	}, data.Printable(hint), w, min(h, 24))
}

// shortened pads text to w cells, or cuts its start: a path ends with what matters.
func shortened(text string, w int) string {
	if over := layout.Width(text) - w; over > 0 {
		text = ansi.TruncateLeft(text, over+1, "…")
	}
	return layout.Left(text, w)
}

func searchLine(editor *textinput.Model, placeholder string, w int) string {
	editor.Placeholder = placeholder
	editor.SetWidth(max(1, w-7))
	return style.Accent.Render(" > ") + editor.View()
}

// retype gives an editor a key or a paste, and reports whether its text changed. The
// editor's commands are dropped, as they would blink and read the clipboard.
func retype(editor *textinput.Model, msg tea.Msg) bool {
	before := editor.Value()
	*editor, _ = editor.Update(msg)
	return editor.Value() != before
}
