// Package dialog has the boxes that open over the panes and take the keys. Each
// keeps its own state, and reports a choice through the function that it was given.
package dialog

import (
	"slices"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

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

// Mode is the kind of input that a dialog is waiting for.
type Mode uint

// The modes.
const (
	InForm Mode = iota
	InEditor
	InChooser
	InPicker
	InReader
	InPrompt
	InSearch
	// Modes is their number.
	Modes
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

// Top returns the dialog that has the keys, or nil.
func (s Stack) Top() Dialog {
	if len(s) == 0 {
		return nil
	}
	return s[len(s)-1]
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
