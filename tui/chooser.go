package tui

import (
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"lyapscope/data"
	"lyapscope/internal/layout"
	"lyapscope/internal/style"
)

const columnsHint = "Enter takes the column under the cursor. For a vector state, first mark several with space."

// quota says how many names a chooser wants.
type quota int

const (
	// needOne takes the name under the cursor if none is marked.
	needOne quota = iota
	anyNumber
)

// chooser asks for some of a list of names.
type chooser struct {
	list
	title, hint string
	// marked is in the order of marking.
	names, marked []string
	quota         quota
	chosen        func(m *model, names []string) (tea.Cmd, error)
}

func newChooser(title, hint string, names, current []string, q quota, chosen func(*model, []string) (tea.Cmd, error)) *chooser {
	c := &chooser{title: title, hint: hint, names: names, marked: slices.Clone(current), quota: q, chosen: chosen}
	// A lone choice is shown by the cursor, so that moving it is enough to choose another.
	if q == needOne && len(current) == 1 {
		c.cursor, c.marked = max(0, slices.Index(names, current[0])), nil
	}
	return c
}

func (*chooser) mode() mode { return inChooser }

func (c *chooser) move(_ *model, _, down int) tea.Cmd {
	c.step(down, len(c.names))
	return nil
}

func (c *chooser) toggle() {
	name := c.names[c.cursor]
	if i := slices.Index(c.marked, name); i >= 0 {
		c.marked = slices.Delete(c.marked, i, i+1)
	} else {
		c.marked = append(c.marked, name)
	}
}

func (c *chooser) accept(m *model) tea.Cmd {
	names := slices.Clone(c.marked)
	if len(names) == 0 && c.quota == needOne {
		names = []string{c.names[c.cursor]}
	}
	var cmd tea.Cmd
	if cmd, c.problem = c.chosen(m, names); c.problem == nil {
		m.dismiss(c)
	}
	return cmd
}

func (c *chooser) draw(_ *model, w, h int) string {
	return c.box(c.title, len(c.names), func(i int) string {
		mark := style.Muted.Render("[ ]")
		if at := slices.Index(c.marked, c.names[i]); at >= 0 {
			mark = style.Accent.Render("[" + strconv.Itoa(at+1) + "]")
		}
		return layout.Left(mark, 4) + c.name(i, data.Printable(c.names[i]))
	}, c.hint, min(w, dialogWidth), h)
}
