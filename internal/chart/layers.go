package chart

import (
	"github.com/NimbleMarkets/ntcharts/v2/canvas"
	"github.com/NimbleMarkets/ntcharts/v2/canvas/graph"
	"github.com/NimbleMarkets/ntcharts/v2/canvas/runes"

	"lyapscope/internal/style"
)

// Points draws a dot for each pair of X and Y, which have the same length.
type Points struct {
	X, Y []float64
	Tone style.Tone
	// Glyph, if set, fills a whole cell in place of the dot.
	Glyph rune
}

// Add appends a point.
func (p *Points) Add(x, y float64) { p.X, p.Y = append(p.X, x), append(p.Y, y) }

func (p Points) span() (x, y []float64) { return p.X, p.Y }

func (p Points) draw(s *surface) {
	for i := range p.X {
		if at, ok := s.place(p.X[i], p.Y[i]); ok && p.Glyph != 0 {
			*s.cell(at.X/dotsAcross, at.Y/dotsUp) = cell{glyph: p.Glyph, tone: p.Tone}
		} else if ok {
			s.dot(at.X, at.Y, p.Tone)
		}
	}
}

// Line joins the pairs of X and Y in order. A value that cannot be drawn breaks it.
type Line struct {
	X, Y []float64
	Tone style.Tone
}

// Add appends a point.
func (l *Line) Add(x, y float64) { l.X, l.Y = append(l.X, x), append(l.Y, y) }

func (l Line) span() (x, y []float64) { return l.X, l.Y }

// draw reduces each run of points in one column of dots to its least and
// greatest, so that a long series is quick and loses no spike.
func (l Line) draw(s *surface) {
	var last canvas.Point
	lo, hi, joined := 0, -1, false
	flush := func() {
		for y := lo; y <= hi; y++ {
			s.dot(last.X, y, l.Tone)
		}
	}
	for i := range l.X {
		next, ok := s.place(l.X[i], l.Y[i])
		if !ok {
			joined = false
			continue
		}
		if !joined || next.X != last.X {
			flush()
			lo, hi = next.Y, next.Y
		}
		if joined && next.X != last.X {
			for _, p := range graph.GetLinePoints(last, next) {
				s.dot(p.X, p.Y, l.Tone)
			}
		}
		lo, hi, last, joined = min(lo, next.Y), max(hi, next.Y), next, true
	}
	flush()
}

// HorizontalRule marks a value of Y, behind whatever was drawn before it.
type HorizontalRule struct {
	Y    float64
	Tone style.Tone
	// Label, of narrow characters, goes at the right end.
	Label string
}

func (r HorizontalRule) span() (x, y []float64) { return nil, []float64{r.Y} }

func (r HorizontalRule) draw(s *surface) {
	row, ok := s.y.part(r.Y, 1)
	if !ok {
		return
	}
	for column := range s.x.cells {
		if c := s.cell(column, row); c.glyph == 0 {
			*c = cell{glyph: '╌', tone: r.Tone}
		}
	}
	s.write(s.x.cells, row, r.Label, r.Tone)
}

// VerticalRule marks a value of X. It passes behind dots and through bars.
type VerticalRule struct {
	X    float64
	Tone style.Tone
	// Label, of narrow characters, goes at the top.
	Label string
}

func (r VerticalRule) span() (x, y []float64) { return []float64{r.X}, nil }

func (r VerticalRule) draw(s *surface) {
	column, ok := s.x.part(r.X, 1)
	if !ok {
		return
	}
	for row := range s.y.cells {
		switch c := s.cell(column, row); c.glyph {
		case 0:
			*c = cell{glyph: '│', tone: r.Tone}
		case runes.FullBlock:
			c.glyph, c.inverse = '│', true
		}
	}
	s.write(column, s.y.cells-1, r.Label, r.Tone)
}

// Whisker draws an estimate and its interval along the row of Y, as in a forest
// plot. A limit that is infinite runs to the edge and ends in an arrow.
type Whisker struct {
	Y, Estimate, Lower, Upper float64
	Tone                      style.Tone
}

func (k Whisker) span() (x, y []float64) {
	return []float64{k.Estimate, k.Lower, k.Upper}, []float64{k.Y}
}

func (k Whisker) draw(s *surface) {
	row, ok := s.y.part(k.Y, 1)
	if !ok {
		return
	}
	if k.Lower < k.Upper {
		from, left, to, right := 0, "←", s.x.cells-1, "→"
		if column, ok := s.x.part(k.Lower, 1); ok {
			from, left = column, "├"
		}
		if column, ok := s.x.part(k.Upper, 1); ok {
			to, right = column, "┤"
		}
		for column := from; column <= to; column++ {
			s.write(column, row, "─", k.Tone)
		}
		s.write(from, row, left, k.Tone)
		s.write(to, row, right, k.Tone)
	}
	if column, ok := s.x.part(k.Estimate, 1); ok {
		s.write(column, row, "●", k.Tone)
	}
}
