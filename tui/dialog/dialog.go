// Package dialog has the boxes that open over the panes and take the keys. Each
// keeps its own state, and reports a choice through the function that it was given.
package dialog

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"lyapscope/data"
	"lyapscope/internal/layout"
	"lyapscope/internal/style"
)

// Dialog is a box over the panes.
type Dialog interface {
	// Mode selects the rows of the key table that apply.
	Mode() Mode
	// Update takes the messages below, and any key or paste that the key table leaves.
	Update(tea.Msg) tea.Cmd
	// View returns the box, no larger than w×h.
	View(w, h int) string
	// Closed says that the dialog has done its job.
	Closed() bool
}

// Mode is the kind of input that a dialog is waiting for. Each has a bit, so a Mode may also be a set of them.
type Mode uint

// The modes.
const (
	InForm Mode = 1 << iota
	InEditor
	InChooser
	InPicker
	InReader
	InPrompt
	InSearch
	InImport
	// FreeMode is the first bit that is left for the screen behind the dialogs.
	FreeMode
)

// The key table turns keys into these messages.
type (
	// Move moves the cursor.
	Move struct{ Right, Down int }
	// Accept takes what is under the cursor, or what was typed.
	Accept struct{}
	// Cancel drops what was typed.
	Cancel struct{}
	// Mark marks the row under the cursor, or clears its mark.
	Mark struct{}
	// Find starts a search.
	Find struct{}
)

// Width is that of a dialog that has room enough.
const Width = 80

// Stack holds the open dialogs. The last has the keys.
type Stack []Dialog

// Push opens a dialog over the others.
func (s *Stack) Push(d Dialog) { *s = append(*s, d) }

// Pop closes the top dialog.
func (s *Stack) Pop() { *s = (*s)[:len(*s)-1] }

// Top returns the dialog that has the keys, or nil. One that has closed has none, though its last choice may still be at work.
func (s Stack) Top() Dialog {
	for _, d := range slices.Backward(s) {
		if !d.Closed() {
			return d
		}
	}
	return nil
}

// Update gives a message to the top dialog, and drops any dialog that closed.
func (s *Stack) Update(msg tea.Msg) tea.Cmd {
	cmd := s.Top().Update(msg)
	*s = slices.DeleteFunc(*s, Dialog.Closed)
	return cmd
}

// NewEditor returns a focused line editor that holds text.
func NewEditor(text string) textinput.Model {
	editor := textinput.New()
	editor.Prompt, editor.CharLimit = "", 1000
	editor.SetStyles(textinput.Styles{Focused: textinput.StyleState{Placeholder: style.Muted.Style()}})
	editor.SetValue(text)
	editor.Focus()
	return editor
}

// Retype gives an editor a key or a paste, and reports whether its text changed. The
// editor's commands are dropped, as they would blink and read the clipboard.
func Retype(editor *textinput.Model, msg tea.Msg) bool {
	before := editor.Value()
	*editor, _ = editor.Update(msg)
	return editor.Value() != before
}

// List is what the dialogs that offer rows have in common.
type List struct {
	Cursor int
	// Problem is why the last choice was refused.
	Problem error
	// header, if set, stands over the rows, and the box then keeps its full height.
	header string
	closed bool
}

// Close takes the dialog off the stack.
func (l *List) Close() { l.closed = true }

// Closed implements Dialog.
func (l *List) Closed() bool { return l.closed }

// Step moves the cursor within so many rows, and clears the problem.
func (l *List) Step(down, rows int) {
	l.Cursor, l.Problem = max(0, min(l.Cursor+down, rows-1)), nil
}

// Box frames rows, scrolled to the cursor, above a hint or the problem.
func (l *List) Box(title string, rows int, row func(i int) string, hint string, w, h int) string {
	tone := style.Muted
	if l.Problem != nil {
		hint, tone = "✗ "+data.Printable(l.Problem.Error()), style.Growing
	}
	foot := layout.Hang("", 1, hint, tone, w-3)
	footHeight := max(2, len(foot))
	var lines []string
	shown := max(1, min(rows, h-3-footHeight))
	if l.header != "" {
		lines, shown = []string{l.header}, max(1, h-4-footHeight)
	}
	first, height := layout.Window(l.Cursor, shown, rows), len(lines)+shown
	for i := first; i < min(first+shown, rows); i++ {
		mark := "   "
		if i == l.Cursor {
			mark = style.Accent.Render(" ▸ ")
		}
		lines = append(lines, mark+row(i))
	}
	lines = slices.Concat(lines, make([]string, height+1-len(lines)), foot)
	frame := layout.Frame{Title: title, Focused: true}
	if shown < rows {
		frame.Caption = []string{fmt.Sprintf("%d/%d", l.Cursor+1, rows)}
	}
	return frame.Around(layout.Block(w-2, len(lines), lines...), w, min(h, height+3+footHeight))
}

// Name sets the name in row i, which stands out under the cursor.
func (l *List) Name(i int, text string) string {
	if i == l.Cursor {
		return style.Accent.Render(text)
	}
	return text
}

// Shortened pads text to w cells, or cuts its start: a path ends with what matters.
func Shortened(text string, w int) string {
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

// hasWords says whether text has each word of a lower-case query.
func hasWords(text, query string) bool {
	text = strings.ToLower(text)
	return !slices.ContainsFunc(strings.Fields(query), func(word string) bool { return !strings.Contains(text, word) })
}
