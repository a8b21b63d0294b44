package tui

import (
	"fmt"

	"lyapscope/data"
	"lyapscope/internal/layout"
	"lyapscope/internal/style"
)

// The widths of dialogs that have room enough.
const dialogWidth, pickerWidth = 80, 110

// list is what the dialogs that offer rows have in common.
type list struct {
	cursor int
	// problem is why the last choice was refused.
	problem error
	// header, if set, stands over the rows, and the box then keeps its full height.
	header string
}

func (l *list) step(down, rows int) {
	l.cursor, l.problem = max(0, min(l.cursor+down, rows-1)), nil
}

// box frames rows, scrolled to the cursor, above a hint or the problem.
func (l *list) box(title string, rows int, row func(i int) string, hint string, w, h int) string {
	tone := style.Muted
	if l.problem != nil {
		hint, tone = "✗ "+data.Printable(l.problem.Error()), style.Growing
	}
	foot := layout.Wrap(hint, w-4)
	footHeight := max(2, len(foot))
	var lines []string
	shown := max(1, min(rows, h-3-footHeight))
	if l.header != "" {
		lines, shown = []string{l.header}, max(1, h-4-footHeight)
	}
	first, height := layout.Window(l.cursor, shown, rows), len(lines)+shown
	for i := first; i < min(first+shown, rows); i++ {
		mark := "   "
		if i == l.cursor {
			mark = style.Accent.Render(" ▸ ")
		}
		lines = append(lines, mark+row(i))
	}
	lines = append(lines, make([]string, height+1-len(lines))...)
	for _, line := range foot {
		lines = append(lines, " "+tone.Render(line))
	}
	frame := layout.Frame{Title: title, Focused: true}
	if shown < rows {
		frame.Caption = []string{fmt.Sprintf("%d/%d", l.cursor+1, rows)}
	}
	return frame.Around(layout.Block(w-2, len(lines), lines...), w, min(h, height+3+footHeight))
}

// name sets the name in row i, which stands out under the cursor.
func (l *list) name(i int, text string) string {
	if i == l.cursor {
		return style.Accent.Render(text)
	}
	return text
}
