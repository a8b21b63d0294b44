// Package layout arranges styled text in blocks of an exact size. A block of
// w×h has h lines of w cells each, and is empty if either is not positive.
package layout

import (
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"lyapscope/internal/style"
)

// Width is the number of cells that a line takes.
func Width(line string) int { return ansi.StringWidth(line) }

// Left pads or cuts a line to w cells.
func Left(line string, w int) string {
	line = Cut(line, w)
	return line + spaces(w-Width(line))
}

// Cut ends a line that is over w cells with an ellipsis.
func Cut(line string, w int) string {
	if w <= 0 {
		return ""
	}
	return ansi.Truncate(line, w, "…")
}

// Right is Left with the padding in front.
func Right(line string, w int) string { return Left(spaces(w-Width(line))+line, w) }

// Between puts left and right at the ends of w cells; left gives way first.
func Between(left, right string, w int) string {
	return Left(Left(left, w-Width(right))+right, w)
}

// FirstFit returns the first wording that fits in w cells, or else the last.
func FirstFit(w int, wordings ...string) string {
	for _, line := range wordings {
		if Width(line) <= w {
			return line
		}
	}
	return wordings[len(wordings)-1]
}

// Parts joins as many of the leading parts as fit in w cells.
func Parts(w int, separator string, parts ...string) string {
	line := ""
	for _, part := range parts {
		if part == "" {
			continue
		}
		if line != "" {
			part = line + separator + part
		}
		if Width(part) > w {
			break
		}
		line = part
	}
	return line
}

// Wrap breaks text into lines of at most w cells.
func Wrap(text string, w int) []string {
	// The library breaks after any hyphen, which would part a number from its sign.
	const hyphen = "\u2011"
	return Lines(strings.ReplaceAll(lipgloss.Wrap(strings.ReplaceAll(text, "-", hyphen), max(1, w), ""), hyphen, "-"))
}

// Hang wraps text to w cells in all, beside a label that takes the first indent of them.
func Hang(label string, indent int, text string, tone style.Tone, w int) []string {
	lines := Wrap(text, w-indent)
	for i, line := range lines {
		lines[i], label = Left(label, indent)+tone.Render(line), ""
	}
	return lines
}

// Block stacks lines or other blocks, and pads or cuts the stack to w×h.
func Block(w, h int, parts ...string) string {
	if w <= 0 || h <= 0 {
		return ""
	}
	lines := make([]string, h)
	copy(lines, strings.Split(strings.Join(parts, "\n"), "\n"))
	for i, line := range lines {
		lines[i] = Left(line, w)
	}
	return strings.Join(lines, "\n")
}

// Beside joins blocks from left to right.
func Beside(blocks ...string) string { return lipgloss.JoinHorizontal(lipgloss.Top, blocks...) }

// Message centres wrapped text in a block.
func Message(text string, tone style.Tone, w, h int) string {
	wrapped := Wrap(text, min(w-2, 64))
	lines := make([]string, max(0, (h-len(wrapped))/2), max(0, h)+len(wrapped))
	for _, line := range wrapped {
		lines = append(lines, spaces((w-Width(line))/2)+tone.Render(line))
	}
	return Block(w, h, lines...)
}

// Over lays a smaller block on the middle of another.
func Over(under, over string) string {
	lines := Lines(under)
	w, h := lipgloss.Size(over)
	full := Width(lines[0])
	x, y := max(0, (full-w)/2), max(0, (len(lines)-h)/2)
	for i, line := range strings.Split(over, "\n")[:min(h, len(lines))] {
		old := lines[y+i]
		lines[y+i] = Left(Left(ansi.Truncate(old, x, ""), x)+ansi.ResetStyle+line+ansi.TruncateLeft(old, x+w, ""), full)
	}
	return strings.Join(lines, "\n")
}

// Window returns the first of the shown items, out of total, that keep the
// cursor near the middle.
func Window(cursor, shown, total int) int { return max(0, min(cursor-shown/2, total-shown)) }

// Gauge draws a share from 0 to 1 as a bar of w cells.
func Gauge(share float64, w int) string {
	w = max(0, w)
	full := min(max(int(share*float64(w)), 0), w)
	return style.Observed.Render(strings.Repeat("━", full)) + style.Muted.Render(strings.Repeat("┄", w-full))
}

func spaces(n int) string { return strings.Repeat(" ", max(0, n)) }

// Lines splits a block.
func Lines(block string) []string { return strings.Split(block, "\n") }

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
