package dialog

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	"github.com/charmbracelet/x/ansi"

	"lyapscope/data"
	"lyapscope/internal/layout"
	"lyapscope/internal/style"
)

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
