package dialog

import (
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"lyapscope/data"
	"lyapscope/internal/layout"
	"lyapscope/internal/style"
)

// ColumnsHint tells how to choose the columns of a series.
const ColumnsHint = "Enter takes the column under the cursor. For a vector state, first mark several with space."

// Chooser asks for some of a list of names.
type Chooser struct {
	List
	title, hint string
	// marked is in the order of marking.
	names, marked []string
	// optional lets none be chosen. Otherwise, if none is marked, the name under the cursor is.
	optional bool
	chosen   func(names []string) (tea.Cmd, error)
	// Import, if set, opens the import view on the file whose columns these are.
	Import func() tea.Cmd
}

// NewChooser gives chosen the marked names, and stays open if it refuses them.
func NewChooser(title, hint string, names []string, chosen func([]string) (tea.Cmd, error)) *Chooser {
	return &Chooser{title: title, hint: hint, names: names, chosen: chosen}
}

// Mode implements Dialog.
func (*Chooser) Mode() Mode { return InChooser }

// Update implements Dialog.
func (c *Chooser) Update(msg tea.Msg) (cmd tea.Cmd) {
	switch msg := msg.(type) {
	case Move:
		c.Step(msg.Down, len(c.names))
	case Mark:
		if i := slices.Index(c.marked, c.names[c.Cursor]); i >= 0 {
			c.marked = slices.Delete(c.marked, i, i+1)
		} else {
			c.marked = append(c.marked, c.names[c.Cursor])
		}
	case Accept:
		names := slices.Clone(c.marked)
		if len(names) == 0 && !c.optional {
			names = []string{c.names[c.Cursor]}
		}
		if cmd, c.Problem = c.chosen(names); c.Problem == nil {
			c.Close()
		}
	}
	return cmd
}

// View implements Dialog.
func (c *Chooser) View(w, h int) string {
	return c.Box(c.title, len(c.names), func(i int) string {
		mark := style.Muted.Render("[ ]")
		if at := slices.Index(c.marked, c.names[i]); at >= 0 {
			mark = style.Accent.Render("[" + strconv.Itoa(at+1) + "]")
		}
		return layout.Left(mark, 4) + c.Name(i, data.Printable(c.names[i]))
	}, c.hint, min(w, Width), h)
}
