package layout

import (
	"strings"

	"charm.land/lipgloss/v2"

	"lyapscope/internal/style"
)

// Frame is a border that carries text.
type Frame struct {
	Title string
	// Caption goes on the top edge and Legend on the bottom one. Each is a list
	// of parts, of which the later ones are dropped for want of room.
	Caption, Legend []string
	// Focused thickens the border.
	Focused bool
}

// Around frames a body in a block of w×h, which leaves it (w-2)×(h-2).
func (f Frame) Around(body string, w, h int) string {
	if w < 6 || h < 3 {
		return Block(w, h, f.Title)
	}
	border, tone, titleTone := lipgloss.RoundedBorder(), style.Muted, style.Strong
	if f.Focused {
		border, tone, titleTone = lipgloss.ThickBorder(), style.Observed, style.Accent
	}
	separator := style.Muted.Render(" · ")
	edge := func(first, left, right, last string) string {
		rule := strings.Repeat(border.Top, max(0, w-2-Width(left)-Width(right)))
		return tone.Render(first) + left + tone.Render(rule) + right + tone.Render(last)
	}
	title := padded(titleTone.Render(Cut(f.Title, w-4)))
	lines := []string{edge(border.TopLeft, title, padded(Parts(w-5-Width(title), separator, f.Caption...)), border.TopRight)}
	for line := range strings.SplitSeq(Block(w-2, h-2, body), "\n") {
		lines = append(lines, tone.Render(border.Left)+line+tone.Render(border.Right))
	}
	lines = append(lines, edge(border.BottomLeft, padded(Parts(w-4, separator, f.Legend...)), "", border.BottomRight))
	return strings.Join(lines, "\n")
}

func padded(text string) string {
	if text == "" {
		return ""
	}
	return " " + text + " "
}
