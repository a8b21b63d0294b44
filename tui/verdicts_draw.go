package tui

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"lyapscope/data"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
	"lyapscope/tui/dialog"
)

// verdictColumn is a column of the table of verdicts.
type verdictColumn struct {
	title string
	// width is 0 for a column that shares the room that is left.
	width int
	text  func(*verdictRow) string
	// The column is sorted by number, which is NaN where there is none, or else by compare.
	number  func(*verdictRow) float64
	compare func(a, b *verdictRow) int
}

const nameColumn, verdictLabelColumn, exponentColumn, reasonColumn = 0, 2, 3, 5

var verdictColumns = []verdictColumn{
	nameColumn: {title: "name", text: func(r *verdictRow) string { return data.Printable(r.name) },
		compare: func(a, b *verdictRow) int { return naturalOrder(a.name, b.name) }},
	{title: "n", width: 7, number: func(r *verdictRow) float64 { return float64(r.N) },
		text: func(r *verdictRow) string { return strconv.Itoa(r.N) }},
	verdictLabelColumn: {title: "verdict", width: 13, text: func(r *verdictRow) string { return verdictName(r.Verdict) },
		compare: func(a, b *verdictRow) int { return cmp.Compare(b.Verdict, a.Verdict) }},
	exponentColumn: {title: "λ [interval]", width: 23, number: func(r *verdictRow) float64 { return r.Exponent.Estimate },
		text: (*verdictRow).exponentText},
	{title: "support", width: 10, number: (*verdictRow).supportIfAny, text: func(r *verdictRow) string { return report.Support(r.Support) }},
	reasonColumn: {title: "reason", text: func(r *verdictRow) string { return data.Printable(r.Reason) },
		compare: func(a, b *verdictRow) int { return strings.Compare(a.Reason, b.Reason) }},
}

// exponentText is empty for a series that its mean describes, which has no dynamics to measure.
func (row *verdictRow) exponentText() string {
	if math.IsInf(row.Exponent.Estimate, -1) && math.IsNaN(row.Exponent.Upper) {
		return ""
	}
	return report.Interval(row.Exponent)
}

// supportIfAny is NaN for a series with no exponent to be sure of.
func (row *verdictRow) supportIfAny() float64 {
	if math.IsNaN(row.Exponent.Estimate) {
		return math.NaN()
	}
	return row.Support
}

// blank says whether the column has nothing for a row.
func (c verdictColumn) blank(row *verdictRow) bool {
	return !row.assessed && c.title != "name" || c.number != nil && math.IsNaN(c.number(row))
}

// order puts blanks last in either direction, and ties in the order of the input.
func (c verdictColumn) order(descending bool) func(a, b *verdictRow) int {
	return func(a, b *verdictRow) (order int) {
		switch blankA, blankB := c.blank(a), c.blank(b); {
		case blankA && blankB:
		case blankA:
			return 1
		case blankB:
			return -1
		case c.number != nil:
			order = cmp.Compare(c.number(a), c.number(b))
		default:
			order = c.compare(a, b)
		}
		if descending {
			order = -order
		}
		return cmp.Or(order, a.id.compare(b.id))
	}
}

// naturalOrder puts plot9 before plot10.
func naturalOrder(a, b string) int {
	digits := func(s string) (n int) {
		for n < len(s) && s[n] >= '0' && s[n] <= '9' {
			n++
		}
		return n
	}
	for a != "" && b != "" {
		i, j := digits(a), digits(b)
		order := cmp.Compare(a[0], b[0])
		if i > 0 && j > 0 {
			x, y := strings.TrimLeft(a[:i], "0"), strings.TrimLeft(b[:j], "0")
			order = cmp.Or(len(x)-len(y), strings.Compare(x, y))
		}
		if order != 0 {
			return order
		}
		a, b = a[max(1, i):], b[max(1, j):]
	}
	return len(a) - len(b)
}

// tally counts the rows by verdict, in the longest wording that fits w cells.
func (t *verdictTable) tally(w int, tone func(style.Tone, string) string) string {
	var all, some []string
	for _, v := range allVerdicts {
		part := fmt.Sprintf("%d %s", t.counts[v], verdictName(v))
		if t.counts[v] > 0 {
			part = tone(verdictTones[v], part)
			some = append(some, part)
		}
		all = append(all, part)
	}
	return layout.FirstFit(w, strings.Join(all, " · "), strings.Join(some, " · "))
}

// verdictText sets a verdict in its colour, but for the yellow that only suits a badge.
func verdictText(tone style.Tone, text string) string {
	if tone == style.Doubtful {
		return text
	}
	return tone.Render(text)
}

func (t *verdictTable) head(w int) []string {
	size := fmt.Sprintf("%d series", t.size())
	if done := t.assessed(); done < t.size() {
		size = fmt.Sprintf("%d of %s", done, size)
	}
	return []string{
		layout.Between(" "+style.Accent.Render("lyapscope")+"  "+data.Printable(t.title), " "+style.Strong.Render(size)+" ", w),
		" " + t.tally(w-2, verdictText),
	}
}

func (t *verdictTable) status() string {
	share := float64(t.assessed()) / float64(max(1, len(t.rows)))
	switch {
	case t.filling != nil:
		return fmt.Sprintf("fitting %.0f%%", math.Floor(100*share))
	case t.absent > 0:
		return style.Muted.Render("unfinished")
	case share < 1 && t.origins != nil:
		return style.Muted.Render("stopped")
	}
	return style.Muted.Render("done")
}

// draw frames the rows in view, above the whole reason of the one under the cursor.
func (t *verdictTable) draw(w, h int, focused bool) string {
	detail := min(3, max(0, h-9))
	t.page = max(1, h-3-detail)
	t.first = max(0, t.cursor-t.page+1, min(t.first, t.cursor, len(t.visible)-t.page))
	shown := t.visible[t.first:min(t.first+t.page, len(t.visible))]
	widths := t.widths(w - 4)
	lines := []string{"  " + t.heading(widths)}
	for i, row := range shown {
		lines = append(lines, row.line(widths, t.first+i == t.cursor))
	}
	frame := layout.Frame{Title: "Verdicts", Focused: focused}
	if len(shown) == 0 {
		lines = append(lines, layout.Message("No series to show.", style.Muted, w-2, t.page))
	} else {
		frame.Caption = []string{fmt.Sprintf("%d/%d", t.cursor+1, len(t.visible))}
	}
	if t.editor != nil {
		frame.Legend = []string{style.Accent.Render("/") + strings.TrimRight(t.editor.View(), " ")}
	} else if t.filter != "" {
		frame.Legend = []string{style.Accent.Render("/") + data.Printable(t.filter)}
	}
	box := frame.Around(strings.Join(lines, "\n"), w, h-detail)
	return layout.Block(w, h, box, layout.Beside(" ", layout.Block(w-2, detail, t.detail(w-2)...)))
}

func (t *verdictTable) detail(w int) []string {
	row := t.pointed()
	if row == nil {
		return nil
	}
	text := "Not assessed yet."
	if row.assessed {
		text = report.Sentence(row.Reason)
	}
	if row.Unit != "" && !math.IsNaN(row.Exponent.Estimate) {
		text += " λ is per " + data.Printable(row.Unit) + "."
	}
	return layout.Wrap(style.Strong.Render(data.Printable(row.name))+"  "+text, w)
}

// widths gives the names what they need of the spare room, and the reasons the rest.
func (t *verdictTable) widths(w int) []int {
	widths, longest := make([]int, len(verdictColumns)), 0
	for i, c := range verdictColumns {
		widths[i], w = c.width, w-c.width-1
	}
	for _, row := range t.rows {
		longest = max(longest, len(row.name))
	}
	widths[nameColumn] = max(7, min(longest, max(w/3, min(w, 24))))
	if rest := w - widths[nameColumn]; rest >= 9 {
		widths[reasonColumn] = rest
	} else {
		widths[nameColumn] += max(0, rest+1)
	}
	return widths
}

// heading names each column after the digit that sorts by it.
func (t *verdictTable) heading(widths []int) string {
	var cells []string
	for i, c := range verdictColumns {
		title := style.Strong.Render(c.title)
		if i == t.sortBy {
			title = style.Accent.Render(c.title + map[bool]string{false: "↑", true: "↓"}[t.descending])
		}
		cells = append(cells, layout.Left(style.Muted.Render(strconv.Itoa(i+1))+" "+title, widths[i]))
	}
	return strings.Join(cells, " ")
}

func (row *verdictRow) line(widths []int, pointed bool) string {
	cells := make([]string, len(verdictColumns))
	for i, c := range verdictColumns {
		text := ""
		if !c.blank(row) {
			text = c.text(row)
		} else if i == verdictLabelColumn {
			text = "…"
		}
		// Figures line up whatever their sign.
		if i == exponentColumn && !strings.HasPrefix(text, "-") {
			text = " " + text
		}
		if i == nameColumn {
			text = dialog.Shortened(text, widths[i])
		}
		cells[i] = layout.Left(text, widths[i])
	}
	if pointed {
		return style.Accent.Render("▸") + style.Strong.Inverse(" "+strings.TrimSuffix(strings.Join(cells, " "), " ")+" ")
	}
	cells[verdictLabelColumn] = verdictText(verdictTones[row.Verdict], cells[verdictLabelColumn])
	cells[reasonColumn] = style.Muted.Render(cells[reasonColumn])
	return "  " + strings.Join(cells, " ")
}

func (t *verdictTable) exitSummary() string {
	counts := t.tally(math.MaxInt, func(_ style.Tone, text string) string { return text })
	text := fmt.Sprintf("%s: %d of %d series assessed\n%s\n", data.Printable(t.title), t.assessed(), t.size(), counts)
	if t.command == "" {
		return text
	}
	return report.Sections(text, t.command+"\n")
}
