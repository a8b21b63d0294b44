package dialog

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"lyapscope/data"
	"lyapscope/internal/layout"
	"lyapscope/internal/style"
)

// Menu is a list that narrows as the user types.
type Menu struct {
	List
	title, hint string
	items       []Item
	other       func(text string) (Item, bool)
	editor      textinput.Model
	found       []Item
}

// Item is a row of a Menu.
type Item struct {
	// Tag stands beside the name: a key, a flag or the kind of item.
	Name, Tag, About string
	// Unlisted items appear only in a search.
	Unlisted bool
	Do       func() tea.Cmd
}

// NewMenu offers items. If other is not nil, it may make one more of the typed text.
func NewMenu(title, hint string, items []Item, other func(text string) (Item, bool)) *Menu {
	u := &Menu{title: title, hint: hint, items: items, other: other, editor: NewEditor("")}
	u.search()
	return u
}

// distance ranks an item against a lower-case query, from 0; it is -1 for no match.
func (item Item) distance(query string) int {
	name, tag := strings.ToLower(item.Name), strings.ToLower(item.Tag)
	if query == "" && item.Unlisted {
		return -1
	}
	return slices.Index([]bool{
		query == name || query == tag && query != "",
		strings.HasPrefix(name, query) && !item.Unlisted,
		hasWords(name+" "+tag, query),
		hasWords(name+" "+item.About, query),
	}, true)
}

func (u *Menu) search() {
	text := strings.TrimSpace(u.editor.Value())
	query := strings.ToLower(text)
	u.found = slices.DeleteFunc(slices.Clone(u.items), func(item Item) bool { return item.distance(query) < 0 })
	slices.SortStableFunc(u.found, func(a, b Item) int { return a.distance(query) - b.distance(query) })
	if u.other != nil && text != "" {
		if item, made := u.other(text); made && !slices.ContainsFunc(u.found, func(found Item) bool { return found.Name == item.Name }) {
			// A number is meant as it stands, though it may be part of other names.
			at, words := len(u.found), strings.Fields(text)
			if strings.Trim(words[len(words)-1], "0123456789.") == "" {
				at = 0
			}
			u.found = slices.Insert(u.found, at, item)
		}
	}
	u.List = List{}
}

// Mode implements Dialog.
func (*Menu) Mode() Mode { return InSearch }

// Update implements Dialog.
func (u *Menu) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case Move:
		u.Step(msg.Down, len(u.found))
	case Cancel:
		u.Close()
	case Accept:
		if len(u.found) > 0 {
			u.Close()
			return u.found[u.Cursor].Do()
		}
	default:
		if Retype(&u.editor, msg) {
			u.search()
		}
	}
	return nil
}

// View fills the height, so that the box keeps still as the list narrows.
func (u *Menu) View(w, h int) string {
	w = min(w, Width)
	hint, longest := "Nothing matches.", 18
	if len(u.found) > 0 {
		hint = u.found[u.Cursor].About
	}
	for _, item := range u.found {
		longest = max(longest, layout.Width(item.Name))
	}
	u.header = searchLine(&u.editor, u.hint, w)
	return u.Box(u.title, len(u.found), func(i int) string {
		item := u.found[i]
		name := Shortened(data.Printable(item.Name), min(longest, w-20))
		return u.Name(i, name) + "  " + style.Muted.Render(item.Tag)
	}, data.Printable(hint), w, min(h, 24))
}
