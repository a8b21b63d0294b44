package dialog

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"lyapscope/data"
	"lyapscope/data/clock"
	"lyapscope/data/table"
	"lyapscope/internal/layout"
	"lyapscope/internal/option"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

var uses = [...]struct {
	name string
	tone style.Tone
}{table.Unused: {"unused", style.Muted}, table.AsSeries: {"series", style.Settled}, table.AsCovariate: {"covariate", style.Modelled},
	table.AsTime: {"time", style.Strong}, table.AsGroup: {"group", style.Modelled}, table.AsReplicate: {"replicate", style.Modelled}}

var importKeys = [][2]string{{"←→", "column"}, {"space", "series"}, {"t", "time"}, {"g", "group"}, {"c", "covariate"}, {"r", "replicate"},
	{"↑↓", "header"}, {"+/-", "skip"}, {",", "separator"}, {"o", "order"}, {"a", "automatic"}, {"s", "settings"}}

// View implements Dialog. It fills the screen.
func (v *Import) View(w, h int) string {
	inner := w - 3
	var foot []string
	if v.Problem != nil {
		foot = layout.Hang("", 1, "✗ "+data.Printable(v.Problem.Error()), style.Growing, inner)
	} else if v.shown.preview.Table != nil {
		foot = layout.Hang(" Clock", 7, v.clock(), style.Plain, inner)
		if notes := slices.DeleteFunc(slices.Clone(v.draft.Series().Notes), table.IsDescription); len(notes) > 0 {
			said := layout.Hang(" Notes", 7, data.Printable(report.Join(notes, " ", report.Sentence)), style.Muted, inner)
			foot = append(foot, said[:min(len(said), max(1, h/8))]...)
		}
	}
	command := option.Request{Selection: v.draft.Selection}.Command(v.draft.Source) // It has only the flags that read the file.
	foot = append(foot, layout.Hang(" Flags", 7, command, style.Strong, inner)...)
	for keys := range slices.Chunk(importKeys, len(importKeys)/(1+min(1, 130/w))) {
		foot = append(foot, " "+report.Join(keys, "  ", func(k [2]string) string { return style.Accent.Render(k[0]) + " " + k[1] }))
	}
	frame, room := layout.Frame{Title: "Import", Focused: true}, max(0, h-2-len(foot))
	var body []string
	if p := v.shown.preview; p.Table != nil {
		origin, header, lines := p.Layout()
		frame.Caption = []string{data.Count(len(lines), "row") + " " + data.Printable(origin), "no header"}
		if header > 0 {
			frame.Caption[1] = fmt.Sprint("header on line ", header)
		}
		frame.Legend = []string{fmt.Sprintf("column %d of %d", v.Cursor+1, len(p.Uses))}
		body = v.grid(w-2, room)
	} else {
		frame.Caption = []string{"the file as text"}
		first := layout.Window(v.headerLine(), room, len(v.shown.top))
		for i, text := range v.shown.top[first:min(first+room, len(v.shown.top))] {
			tone := style.Muted
			if first+i+1 == v.headerLine() {
				tone = style.Accent
			}
			body = append(body, tone.Render(fmt.Sprintf("%4d  ", first+i+1))+data.Printable(strings.ReplaceAll(text, "\t", "  ")))
		}
	}
	if v.cancel != nil {
		frame.Legend = []string{"reading…"}
	}
	return frame.Around(layout.Block(w-2, h-2, append([]string{layout.Block(w-2, room, body...)}, foot...)...), w, h)
}

// clock tells the step and the direction of the first series.
func (v *Import) clock() string {
	s, way := v.draft.Series(), "the file runs oldest first"
	if slices.Contains(s.Notes, clock.Reordered) {
		way = "the file's rows are reversed or sorted"
	}
	text := "none, so the rows are taken as evenly spaced; " + way
	if c := s.Clock; c.Step != 0 {
		text = fmt.Sprintf("%s to %s, every %s; %s", c.Label(s.Tick(0)), c.Label(s.Tick(s.Len()-1)), cmp.Or(c.Row, fmt.Sprintf("%.6g", c.Step)), way)
	}
	if len(v.draft.Groups) > 1 {
		text += fmt.Sprintf(" (the first of %d groups)", len(v.draft.Groups))
	}
	return data.Printable(text)
}

// grid has each column's name, use and sparkline, over the first rows and the last.
func (v *Import) grid(w, h int) []string {
	const heads, gap, narrowest, widest = 3, -1, 10, 24
	p := v.shown.preview
	_, _, lines := p.Layout()
	var rows []int
	for i, room := 0, h-heads; i < min(room, len(lines)); i++ {
		switch tail := room / 3; {
		case len(lines) <= room || i < room-tail-1:
			rows = append(rows, i)
		case i == room-tail-1:
			rows = append(rows, gap)
		default:
			rows = append(rows, len(lines)-room+i)
		}
	}
	column := func(j int) []string {
		name, _ := p.Name(j)
		cells, width := []string{data.Printable(name), "", ""}, narrowest
		for _, row := range rows {
			text := ""
			if row != gap {
				text = p.Cell(j, row)
			}
			cells = append(cells, data.Printable(text))
		}
		for _, cell := range cells {
			width = min(max(width, layout.Width(cell)), widest)
		}
		use := uses[p.Uses[j]]
		cells[1], cells[2] = use.tone.Render(use.name), use.tone.Render(sparkline(p, j, len(lines), width))
		for i, cell := range cells {
			cells[i] = layout.Right(layout.Cut(cell, width), width+2)
		}
		if j == v.Cursor {
			cells[0] = layout.Right(style.Accent.Render("▸ "+layout.Cut(data.Printable(name), width-1)), width+2)
		}
		return cells
	}
	digits := len(fmt.Sprint(lines[len(lines)-1])) + 1
	out := slices.Repeat([]string{strings.Repeat(" ", digits)}, heads)
	for _, row := range rows {
		number := "…"
		if row != gap {
			number = fmt.Sprint(lines[row])
		}
		out = append(out, style.Muted.Render(layout.Right(number, digits)))
	}
	// The columns scroll only as far as keeps the cursor's whole.
	leftmost := v.Cursor
	for used := digits + layout.Width(column(leftmost)[0]); leftmost > v.first; leftmost-- {
		if used += layout.Width(column(leftmost - 1)[0]); used > w {
			break
		}
	}
	v.first = leftmost
	for j := v.first; j < len(p.Uses) && layout.Width(out[0]) < w; j++ {
		for i, cell := range column(j) {
			out[i] += cell
		}
	}
	return out
}

// sparkline draws evenly spaced rows of a column, and nothing for a cell that is no number.
func sparkline(p table.Preview, j, rows, width int) string {
	values := make([]float64, min(width, rows))
	for i := range values {
		var ok bool
		if values[i], ok = p.Number(j, i*(rows-1)/max(1, len(values)-1)); !ok {
			values[i] = math.NaN()
		}
	}
	present, bars := data.Present(values), []rune("▁▂▃▄▅▆▇█")
	var line strings.Builder
	for _, x := range values {
		if math.IsNaN(x) {
			line.WriteByte(' ')
		} else if low, span := slices.Min(present)/2, slices.Max(present)/2-slices.Min(present)/2; span > 0 {
			line.WriteRune(bars[int((x/2-low)/span*7.99)])
		} else {
			line.WriteRune(bars[0])
		}
	}
	return line.String()
}
