package results

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"lyapscope/analysis/verdict"
	"lyapscope/data"
	"lyapscope/internal/job"
	"lyapscope/internal/layout"
	"lyapscope/internal/style"
	"lyapscope/tui/dialog"
)

// Tones has the colour of each verdict.
var Tones = map[verdict.Verdict]style.Tone{
	verdict.Chaotic: style.Growing, verdict.NotChaotic: style.Settled,
	verdict.Inconclusive: style.Doubtful, verdict.CannotAssess: style.Doubtful,
}

// tally counts the rows by verdict, in the longest wording that fits w cells.
func (m *Model) tally(w int, tone func(style.Tone, string) string) string {
	var all, some []string
	tones := map[string]style.Tone{"chaotic": Tones[verdict.Chaotic], "not chaotic": Tones[verdict.NotChaotic]}
	for _, name := range standings {
		part := fmt.Sprintf("%d %s", m.counts[name], name)
		if m.counts[name] > 0 {
			part = tone(tones[name], part)
			some = append(some, part)
		} else if strings.HasPrefix(name, "likely") {
			continue
		}
		all = append(all, part)
	}
	short := strings.NewReplacer("likely not chaotic", "likely not", "likely chaotic", "likely", "cannot assess", "n/a", " · ", ", ")
	return layout.FirstFit(w, strings.Join(all, " · "), strings.Join(some, " · "), short.Replace(strings.Join(some, " · ")))
}

// verdictText sets a verdict in its colour, but for the yellow that only suits a badge.
func verdictText(tone style.Tone, text string) string {
	if tone == style.Doubtful {
		return text
	}
	return tone.Render(text)
}

// Head returns the two lines over the table.
func (m *Model) Head(w int) []string {
	size := fmt.Sprintf("%d series", m.Size())
	if done := m.Assessed(); done < m.Size() {
		size = fmt.Sprintf("%d of %s", done, size)
	}
	return []string{
		layout.Between(" "+style.Accent.Render("lyapscope")+"  "+data.Printable(m.Title), " "+style.Strong.Render(size)+" ", w),
		" " + m.tally(w-2, verdictText),
	}
}

// Status says how far the work has got.
func (m *Model) Status() string {
	share := float64(m.Assessed()) / float64(max(1, len(m.rows)))
	switch {
	case m.Fitting():
		return fmt.Sprintf("fitting %.0f%%", math.Floor(100*share))
	case m.Absent > 0:
		return style.Muted.Render("unfinished")
	case m.Stopped():
		return style.Muted.Render("stopped")
	}
	return style.Muted.Render("done")
}

// View frames the rows in view, above the whole reason of the one under the cursor.
func (m *Model) View(w, h int, focused bool) string {
	detail := min(3, max(0, h-9))
	if m.Page = max(1, h-3-detail); m.Plotted {
		m.Page = max(1, m.Page-1)
	}
	m.first = max(0, m.cursor-m.Page+1, min(m.first, m.cursor, len(m.visible)-m.Page))
	shown := m.visible[m.first:min(m.first+m.Page, len(m.visible))]
	widths := m.widths(w - 4)
	lines := []string{"  " + m.heading(widths)}
	for i, row := range shown {
		lines = append(lines, line(row, widths, m.first+i == m.cursor))
	}
	frame := layout.Frame{Title: "Verdicts", Focused: focused}
	if m.Plotted && len(shown) > 0 {
		frame.Title, lines = "Forest plot", m.forest(shown, w-2)
	}
	if len(shown) == 0 {
		lines = append(lines, layout.Message("No series to show.", style.Muted, w-2, m.Page))
	} else {
		frame.Caption = []string{fmt.Sprintf("%d/%d", m.cursor+1, len(m.visible))}
	}
	if m.editor != nil {
		frame.Legend = []string{style.Accent.Render("/") + strings.TrimRight(m.editor.View(), " ")}
	} else if m.filter != "" {
		frame.Legend = []string{style.Accent.Render("/") + data.Printable(m.filter)}
	} else if share := m.share.String(); share != "" {
		frame.Legend = []string{share}
	}
	box := frame.Around(strings.Join(lines, "\n"), w, h-detail)
	return layout.Block(w, h, box, layout.Beside(" ", layout.Block(w-2, detail, m.detail(w-2)...)))
}

func (m *Model) detail(w int) []string {
	row := m.pointed()
	if row == nil {
		return nil
	}
	text := "Not assessed yet."
	if row.Assessed {
		text = row.Remarks()
	}
	if row.Unit != "" && !math.IsNaN(row.Exponent.Estimate) {
		text += " λ is per " + data.Printable(row.Unit) + "."
	}
	return layout.Wrap(style.Strong.Render(data.Printable(row.Name))+"  "+text, w)
}

// leastReason is the narrowest column that is worth giving to reasons. The row under the cursor has its own in full.
const leastReason = 30

// clauses keeps the leading clauses of a reason that fit in w cells.
func clauses(reason string, w int) string {
	for layout.Width(reason) > w {
		end := max(strings.LastIndex(reason, ", "), strings.LastIndex(reason, "; "), strings.LastIndex(reason, ": "))
		if end < 0 {
			break
		}
		reason = reason[:end]
	}
	return reason
}

// widths gives the names what they need of the spare room, and the reasons the rest.
func (m *Model) widths(w int) []int {
	widths, longest := make([]int, len(columns)), 0
	for i, c := range columns {
		widths[i], w = c.width, w-c.width-1
	}
	for _, row := range m.rows {
		longest = max(longest, len(row.Name))
	}
	widths[nameColumn] = max(7, min(longest, max(w/3, min(w, 24))))
	if rest := w - widths[nameColumn]; rest >= leastReason {
		widths[reasonColumn] = rest
	} else {
		widths[nameColumn] += max(0, rest+1)
	}
	return widths
}

// heading names each column after the digit that sorts by it.
func (m *Model) heading(widths []int) string {
	var cells []string
	for i, c := range columns {
		title := style.Strong.Render(c.title)
		if i == m.sortBy {
			title = style.Accent.Render(c.title + map[bool]string{false: "↑", true: "↓"}[m.descending])
		}
		cells = append(cells, layout.Left(style.Muted.Render(strconv.Itoa(i+1))+" "+title, widths[i]))
	}
	return strings.Join(cells, " ")
}

func line(row *job.Row, widths []int, pointed bool) string {
	cells := make([]string, len(columns))
	for i, c := range columns {
		text := ""
		if !c.blank(row) {
			text = c.text(row)
		} else if i == verdictColumn {
			text = "…"
		}
		switch {
		case i == exponentColumn && !strings.HasPrefix(text, "-"):
			text = " " + text // Figures line up whatever their sign.
		case i == nameColumn:
			text = dialog.Shortened(text, widths[i])
		case i == reasonColumn:
			text = clauses(text, widths[i])
		}
		cells[i] = layout.Left(text, widths[i])
	}
	if pointed {
		return style.Accent.Render("▸") + style.Strong.Inverse(" "+strings.TrimSuffix(strings.Join(cells, " "), " ")+" ")
	}
	cells[verdictColumn] = verdictText(Tones[row.Verdict], cells[verdictColumn])
	cells[reasonColumn] = style.Muted.Render(cells[reasonColumn])
	return "  " + strings.Join(cells, " ")
}

// Summary counts the verdicts, in plain text.
func (m *Model) Summary() string {
	counts := m.tally(math.MaxInt, func(_ style.Tone, text string) string { return text })
	return fmt.Sprintf("%s: %d of %d series assessed\n%s\n", data.Printable(m.Title), m.Assessed(), m.Size(), strings.TrimSpace(counts+"\n"+m.share.String()))
}
