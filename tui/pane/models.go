package pane

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"lyapscope/analysis"
	"lyapscope/data"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// Models draws the GCV of each candidate by lags and hidden units, scrolled to
// the cursor. Where there is room each exponent stands under its GCV; where
// there is not, a plus marks the positive ones.
func Models(s Scene, w, h int) Drawing {
	r := s.Result
	if len(r.Grid.Candidates) == 0 {
		if r.Finding != nil || s.Stopped {
			return s.noFit(w, h)
		}
		return Message("Fitting the first candidates…", w, h)
	}
	families := s.families(w)
	t := newGridTable(s, w, h-min(len(families), 1))
	d := Drawing{Caption: []string{"GCV", "lags × units"}, Legend: s.pointedAt()}
	if t.lines > 1 {
		d.Caption[0] = "GCV and λ"
	}
	switch {
	case r.Best == nil:
		d.Caption = append([]string{fmt.Sprintf("%d/%d", len(r.Grid.Candidates), r.Grid.Planned)}, d.Caption...)
	case !report.InGrid(r.Best):
		d.Caption[0] = "nets' " + d.Caption[0]
	case r.Best.StateSpace:
		d.Caption = append(d.Caption, entry(style.Valley, "*", "refitted"), style.Muted.Render("for observation noise"))
	case t.lines > 1:
		d.Caption = append(d.Caption, entry(style.Valley, "*", "best: "+report.Model(r.Best.Summary)))
	default:
		d.Caption = append(d.Caption, entry(style.Valley, "*", "best"), entry(style.Growing, "+", "λ > 0"))
	}
	lines := t.render()
	if spare := h - len(lines); spare > len(families) && len(families) > 0 {
		lines = append(lines, "")
	}
	lines = append(lines, families[:min(len(families), max(0, h-len(lines)))]...)
	if spare := h - len(lines); spare >= 8 {
		won := func(c analysis.Candidate) bool { return slices.Contains(t.winners, Cell{c.Lags, c.Units}) }
		pointed := func(c analysis.Candidate) bool { return s.Pointing && s.Cursor == Cell{c.Lags, c.Units} }
		lines = append(lines, report.AgreementPlot(r.Grid, won, pointed).Render(w, spare))
	}
	d.Body = layout.Block(w, h, lines...)
	return d
}

// families gives the weight of each kind of model, the heaviest first, if nets do not have it all.
func (s Scene) families(w int) (lines []string) {
	all := report.Families(s.Result.Finding)
	if len(all) == 1 && report.InGrid(s.Result.Best) && len(s.Result.Finding.Nulls) == 0 {
		return nil
	}
	const nameWidth = 18
	for _, f := range all {
		line := " " + layout.Right(report.Percent(f.Weight), 4) + " " + layout.Left(f.Name, min(nameWidth, w-6))
		if room := w - layout.Width(line) - 2; room >= 8 {
			line += " " + layout.Gauge(f.Weight, min(room, 30))
		}
		lines = append(lines, line)
	}
	return lines
}

// pointedAt spells out the cell under the cursor.
func (s Scene) pointedAt() []string {
	name := report.Cell(s.Cursor.Lags, s.Cursor.Units)
	c, fitted := s.Cursor.Candidate(s.Result.Grid)
	switch {
	case fitted && s.Result.Best != nil && s.Result.Best.StateSpace && slices.Contains(winners(s.Result), s.Cursor):
		return []string{named("λ", report.Number(c.Exponent)) + " " + named("→", report.Number(s.Result.Best.Exponent)), style.Muted.Render("noise-corrected"),
			name, named("GCV", report.Significant(c.GCV))}
	case fitted:
		return []string{name, named("λ", report.Number(c.Exponent)), named("GCV", report.Significant(c.GCV)),
			style.Muted.Render("on " + data.Count(s.Result.Grid.Rows, "row"))}
	case s.Result.Best != nil:
		return []string{name, style.Muted.Render("not tried")}
	}
	return []string{name, style.Muted.Render("not fitted yet")}
}

// gridTable is the part of the grid that is in view. Row 0 is the mean's.
type gridTable struct {
	Scene
	grid    analysis.Grid
	winners []Cell
	leader  Cell
	// A cell is width cells across and lines high. The rows' names take left cells.
	width, lines, left      int
	firstRow, rows, allRows int
	firstUnits, columns     int
	// bands is the number of pieces that a wide, low grid is folded into.
	bands int
}

func newGridTable(s Scene, w, h int) gridTable {
	g := s.Result.Grid
	t := gridTable{Scene: s, grid: g, winners: winners(s.Result), leader: Leader(s.Result), lines: 1, bands: 1, left: 5, allRows: g.Lags.Max - g.Lags.Min + 2}
	allColumns := g.Units.Max - g.Units.Min + 1
	if (h >= 2*t.allRows || h >= 18) && w >= 3+7*min(allColumns, 5) {
		t.lines = 2
	}
	if w < 60 {
		t.left = 3
	}
	t.width = min(max((w-t.left)/allColumns, 3+2*t.lines), 14)
	t.columns = min(max((w-t.left)/t.width, 1), allColumns)
	if bands := (allColumns + t.columns - 1) / t.columns; 1+bands*(1+(t.allRows-1)*t.lines) <= h {
		t.bands, t.rows, t.firstUnits = bands, t.allRows, g.Units.Min
		return t
	}
	t.rows = min(max((h-1)/t.lines, 1), t.allRows)
	t.firstRow = layout.Window(s.Cursor.row(g), t.rows, t.allRows)
	t.firstUnits = g.Units.Min + layout.Window(s.Cursor.Units-g.Units.Min, t.columns, allColumns)
	return t
}

func (t gridTable) render() (lines []string) {
	for range t.bands {
		lines = append(lines, style.Muted.Render(t.heading()))
		for row := t.firstRow; row < t.firstRow+t.rows; row++ {
			lines = append(lines, t.row(row)...)
		}
		t.firstRow, t.rows, t.firstUnits = 1, t.allRows-1, t.firstUnits+t.columns
		t.columns = min(t.columns, t.grid.Units.Max-t.firstUnits+1)
	}
	return lines
}

func (t gridTable) row(row int) []string {
	lines := slices.Repeat([]string{layout.Left("", t.left)}, t.lines)
	lines[0] = style.Muted.Render(layout.Right(t.rowName(row), t.left-1)) + " "
	if row == 0 {
		return []string{lines[0] + t.cell(Cell{})[0] + style.Muted.Render(" the mean")}
	}
	for column := range t.columns {
		for i, text := range t.cell(Cell{t.lags(row), t.firstUnits + column}) {
			lines[i] += text
		}
	}
	return lines
}

// heading names the columns; an arrow shows that more lie beyond.
func (t gridTable) heading() string {
	line := layout.Left("", t.left)
	if t.left > 4 {
		line = layout.Left("lags", t.left)
	}
	for i := range t.columns {
		units := t.firstUnits + i
		name, after := strconv.Itoa(units), " "
		if t.width >= 10 {
			name = data.Count(units, "unit")
		}
		if units == 0 {
			name = layout.FirstFit(t.width-1, "linear", "lin")
		}
		if t.bands == 1 && i == 0 && units > t.grid.Units.Min {
			name = "←" + name
		}
		if t.bands == 1 && i == t.columns-1 && units < t.grid.Units.Max {
			after = "→"
		}
		line += layout.Right(name+after, t.width)
	}
	return line
}

func (t gridTable) rowName(row int) string {
	switch {
	case row == 0:
		return "0"
	case row == t.firstRow && t.bands == 1:
		return layout.FirstFit(t.left-1, "↑"+strconv.Itoa(t.lags(row)), strconv.Itoa(t.lags(row)))
	case row == t.firstRow+t.rows-1 && row < t.allRows-1:
		return layout.FirstFit(t.left-1, "↓"+strconv.Itoa(t.lags(row)), strconv.Itoa(t.lags(row)))
	}
	return strconv.Itoa(t.lags(row))
}

func (t gridTable) lags(row int) int { return t.grid.Lags.Min + row - 1 }

// tone shades the valley: candidates within a tenth of the least GCV, and then those in the lowest fifth of the way up to the greatest.
func (t gridTable) tone(gcv float64) style.Tone {
	worst := slices.MaxFunc(t.grid.Candidates, func(a, b analysis.Candidate) int { return cmp.Compare(a.GCV, b.GCV) })
	switch best, _ := t.leader.Candidate(t.grid); {
	case gcv <= 1.1*best.GCV:
		return style.Valley
	case gcv <= best.GCV*math.Pow(worst.GCV/best.GCV, 0.2):
		return style.Slope
	}
	return style.Muted
}

// cell returns the lines of one cell.
func (t gridTable) cell(at Cell) []string {
	texts, tones := []string{"· ", ""}, []style.Tone{style.Muted, style.Muted}
	if c, fitted := at.Candidate(t.grid); fitted {
		before, after := "", " "
		if t.lines == 1 && c.Exponent > 0 {
			after = "+"
		}
		if won := slices.Contains(t.winners, at); won && t.width < 6 {
			// There is one cell for the mark, and it must part the number from the next.
			after = "*"
		} else if won {
			before = "*"
		}
		// In a narrow cell, a digit is worth more than the blank before it.
		texts[0], texts[1] = before+score(c.GCV, max(t.width-2, 4))+after, exponent(c.Exponent, t.width-1)+" "
		if tones[0] = t.tone(c.GCV); tones[0] == style.Muted {
			tones[1] = report.SignTone(c.Exponent)
		} else {
			tones[1] = tones[0]
		}
	}
	lines := make([]string, t.lines)
	for i := range lines {
		text := layout.Right(texts[i], t.width)
		if t.Pointing && at == t.Cursor {
			lines[i] = style.Strong.Inverse(text)
		} else if gcv, positive := strings.CutSuffix(text, "+"); positive && tones[i] == style.Muted {
			lines[i] = tones[i].Render(gcv) + style.Growing.Render("+")
		} else {
			lines[i] = tones[i].Render(text)
		}
	}
	return lines
}

// score writes a GCV with as many digits, up to three, as fit in w cells.
func score(gcv float64, w int) string {
	if !(gcv > 0) || math.IsInf(gcv, 0) {
		return report.Significant(gcv)
	}
	var wordings []string
	for digits := 3; digits > 0; digits-- {
		plain := strconv.FormatFloat(gcv, 'f', max(0, digits-1-int(math.Floor(math.Log10(gcv)))), 64)
		if w < 7 {
			plain = strings.TrimPrefix(plain, "0")
		}
		wordings = append(wordings, plain, strings.Replace(strconv.FormatFloat(gcv, 'e', digits-1, 64), "e-0", "e-", 1))
	}
	return layout.FirstFit(w, append(wordings, "≈0")...)
}

// exponent writes λ with its sign, in w cells if it can.
func exponent(x float64, w int) string {
	text := report.Number(x)
	if x > 0 {
		text = "+" + text
	}
	return layout.FirstFit(w, text, strings.Replace(fmt.Sprintf("%+.0e", x), "e-0", "e-", 1))
}
