// Package chart draws plots as text, for the screen and for printed reports.
// Any data and any size are safe: what is not finite is left out.
package chart

import (
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/NimbleMarkets/ntcharts/v2/canvas"
	"github.com/NimbleMarkets/ntcharts/v2/canvas/runes"

	"lyapscope/internal/layout"
	"lyapscope/internal/style"
)

// Plot is a pair of axes and the layers drawn on them, the last on top.
type Plot struct {
	X, Y   Axis
	Layers []Layer
	// Rug adds a row on top that shows where its values of X are densest.
	Rug Rug
	// Selected is highlighted on the horizontal axis of a terminal.
	Selected Stretch
	// Tag names a plot of a Stack, in the margin on its right.
	Tag string
	// Stacked leaves out the horizontal axis, which a plot below supplies.
	Stacked bool
}

// Layer is something drawn on a plot.
type Layer interface {
	// span has the values that the axes must reach.
	span() (x, y []float64)
	draw(s *surface)
}

// Render draws the plot in a block of exactly w×h cells.
func (p Plot) Render(w, h int) string { return p.render(w, h, 0) }

// Stack draws plots of the given heights one above another, with their axes in
// line. The plots should span the same values of X.
func Stack(plots []Plot, w int, heights []int) string {
	margin, gutter := 0, 0
	for _, p := range plots {
		margin = max(margin, min(layout.Width(p.Tag)+1, w/5))
	}
	for i, p := range plots {
		_, needed := p.surface(w-margin, p.rows(heights[i]), 0)
		gutter = max(gutter, needed)
	}
	var blocks []string
	for i, p := range plots {
		if h := heights[i]; h > 0 {
			tag := strings.Repeat("\n", max(0, h-p.axisHeight()-1-p.rows(h)/2)) + " " + p.Tag
			blocks = append(blocks, layout.Beside(p.render(w-margin, h, gutter), layout.Block(margin, h, tag)))
		}
	}
	return strings.Join(blocks, "\n")
}

func (p Plot) axisHeight() int {
	if p.Stacked {
		return 0
	}
	return 2
}

// rows is the height inside the axes.
func (p Plot) rows(h int) int {
	h -= p.axisHeight()
	if p.Y.Label != "" {
		h--
	}
	if len(p.Rug.X) > 0 {
		h--
	}
	return h
}

func (p Plot) render(w, h, gutter int) string {
	var lines []string
	if p.Y.Label != "" {
		lines = append(lines, " "+p.Y.Label)
	}
	rows := p.rows(h)
	s, gutter := p.surface(w, rows, gutter)
	if s == nil {
		return layout.Block(w, h)
	}
	for _, layer := range p.Layers {
		layer.draw(s)
	}
	s.layShade()
	if len(p.Rug.X) > 0 {
		lines = append(lines, layout.Left("", gutter+1)+p.Rug.line(s.x))
	}
	// Of the ticks that share a row, the one nearest its middle names it.
	labels, nearest := make([]string, rows), slices.Repeat([]float64{1}, rows)
	for _, t := range s.y.ticks {
		row, ok := s.y.part(t.Value, 1)
		if off := math.Abs(s.y.at(t.Value) - float64(row) - 0.5); ok && off < nearest[row] {
			labels[row], nearest[row] = t.Label, off
		}
	}
	for row := rows - 1; row >= 0; row-- {
		edge := "│"
		if labels[row] != "" {
			edge = "┤"
		}
		lines = append(lines, style.Muted.Render(layout.Right(labels[row], gutter)+edge)+s.line(row))
	}
	if !p.Stacked {
		lines = append(lines, p.horizontalAxis(s.x, gutter)...)
	}
	return layout.Block(w, h, lines...)
}

// surface chooses the scales, widening the gutter until its labels fit. It is
// nil if there is no room to draw.
func (p Plot) surface(w, rows, least int) (*surface, int) {
	xs, ys := p.X.extent(), p.Y.extent()
	for _, layer := range p.Layers {
		x, y := layer.span()
		xs.add(x...)
		ys.add(y...)
	}
	for gutter := max(least, 2); rows > 0 && w-gutter > 2; {
		x := p.X.scale(xs, w-gutter-1, across)
		y := p.verticalScale(ys, x, rows)
		widest := 0
		for _, t := range y.ticks {
			widest = max(widest, layout.Width(t.Label))
		}
		if widest <= gutter {
			return &surface{x: x, y: y, cells: make([]cell, x.cells*rows), shaded: make([]halves, x.cells*rows)}, gutter
		}
		gutter = widest
	}
	return nil, 0
}

// verticalScale depends on the horizontal one, as the counts in bins do.
func (p Plot) verticalScale(ys extent, x scale, rows int) scale {
	d := upward
	for _, layer := range p.Layers {
		if g, ok := layer.(Histogram); ok {
			d.grounded = true
			ys.add(0, 1, slices.Max(g.counts(x)))
		}
	}
	if !d.grounded {
		return p.Y.scale(ys, rows, d)
	}
	// Bars stand on the horizontal axis, so its row is the one that holds zero.
	y := p.Y.scale(ys, rows+1, d)
	y.first, y.cells = y.first+1, rows
	return y
}

// horizontalAxis draws the rule and its labels. A label that would touch
// another is left out, and so is its tick.
func (p Plot) horizontalAxis(x scale, gutter int) []string {
	w := gutter + 1 + x.cells
	rule, labels := []rune(strings.Repeat("─", x.cells)), ""
	for _, t := range x.ticks {
		column, ok := x.part(t.Value, 1)
		size := layout.Width(t.Label)
		start := min(gutter+1+column-size/2, w-size)
		if ok && start >= 0 && (labels == "" || start > layout.Width(labels)) {
			rule[column], labels = '┬', layout.Left(labels, start)+t.Label
		}
	}
	// The name takes the free end of the labels' row, or else the end of the rule.
	name, end := p.X.Label, ""
	switch size := layout.Width(name); {
	case name == "":
	case layout.Width(labels)+2+size <= w:
		labels = layout.Between(labels, name, w)
	case size+1 <= len(rule)/3:
		rule, end = rule[:len(rule)-size-1], " "+name
	}
	return []string{
		style.Muted.Render(strings.Repeat(" ", gutter)+"└") + p.Selected.highlight(rule, x) + style.Muted.Render(end),
		style.Muted.Render(labels),
	}
}

type cell struct {
	glyph   rune
	tone    style.Tone
	inverse bool
}

// surface is the area inside the axes. Rows count upwards.
type surface struct {
	x, y   scale
	cells  []cell
	shaded []halves
}

// A braille character has this many dots across and up.
const dotsAcross, dotsUp = 2, 4

func (s *surface) cell(column, row int) *cell { return &s.cells[row*s.x.cells+column] }

// dotBits has the bit of each dot in a braille character, from the bottom left.
var dotBits = [dotsAcross][dotsUp]rune{{0x40, 0x04, 0x02, 0x01}, {0x80, 0x20, 0x10, 0x08}}

// place finds the dot that holds a point.
func (s *surface) place(x, y float64) (canvas.Point, bool) {
	column, okX := s.x.part(x, dotsAcross)
	row, okY := s.y.part(y, dotsUp)
	return canvas.Point{X: column, Y: row}, okX && okY
}

// dot adds a braille dot to those already in its cell.
func (s *surface) dot(x, y int, tone style.Tone) {
	c := s.cell(x/dotsAcross, y/dotsUp)
	*c = cell{glyph: runes.CombineBraillePatterns(c.glyph, runes.BrailleBlockOffset|dotBits[x%dotsAcross][y%dotsUp]), tone: tone}
}

// write puts narrow characters on a row, moved left if they would overrun it.
func (s *surface) write(column, row int, text string, tone style.Tone) {
	glyphs := []rune(text)
	if column = min(column, s.x.cells-len(glyphs)); column < 0 {
		return
	}
	for i, glyph := range glyphs {
		*s.cell(column+i, row) = cell{glyph: glyph, tone: tone}
	}
}

// line renders a row, styling each run of like cells once.
func (s *surface) line(row int) string {
	var out strings.Builder
	for column := 0; column < s.x.cells; {
		first := *s.cell(column, row)
		var run []rune
		for ; column < s.x.cells; column++ {
			c := s.cell(column, row)
			if c.tone != first.tone || c.inverse != first.inverse {
				break
			}
			run = append(run, max(c.glyph, ' '))
		}
		if first.inverse {
			out.WriteString(first.tone.Inverse(string(run)))
		} else {
			out.WriteString(first.tone.Render(string(run)))
		}
	}
	return out.String()
}

// Within keeps what lies between two values of X, so that both axes span that
// alone. The X of each Line, Band and Points must be in rising order.
func (p Plot) Within(from, to float64) Plot {
	inside := func(x []float64) (int, int) {
		return sort.SearchFloat64s(x, from), sort.Search(len(x), func(i int) bool { return x[i] > to })
	}
	p.X.Include, p.Layers = []float64{from, to}, slices.Clone(p.Layers)
	for i, layer := range p.Layers {
		switch l := layer.(type) {
		case Line:
			a, b := inside(l.X)
			p.Layers[i] = Line{l.X[a:b], l.Y[a:b], l.Tone}
		case Points:
			a, b := inside(l.X)
			p.Layers[i] = Points{l.X[a:b], l.Y[a:b], l.Tone, l.Glyph}
		case Band:
			a, b := inside(l.X)
			p.Layers[i] = Band{l.X[a:b], l.Lower[a:b], l.Upper[a:b]}
		}
	}
	if ticks := p.X.Ticks; ticks != nil {
		// A tick names the stretch that it starts, so the one before the window moves to its edge.
		p.X.Ticks = []Tick{}
		for _, t := range ticks {
			if t.Value <= from {
				p.X.Ticks = []Tick{{from, t.Label}}
			} else if t.Value <= to {
				p.X.Ticks = append(p.X.Ticks, t)
			}
		}
	}
	return p
}

// Stretch is a range of X. The zero Stretch is none.
type Stretch struct{ From, To float64 }

// highlight draws a horizontal axis' rule, in reverse video within the stretch.
func (g Stretch) highlight(rule []rune, x scale) string {
	if g == (Stretch{}) {
		return style.Muted.Render(string(rule))
	}
	column := func(at float64) int { return int(min(max(at, 0), float64(len(rule)))) }
	from, end := column(x.at(g.From)), column(x.at(g.To)+1)
	return style.Muted.Render(string(rule[:from])) + style.Strong.Inverse(string(rule[from:end])) + style.Muted.Render(string(rule[end:]))
}
