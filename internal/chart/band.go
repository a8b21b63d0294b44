package chart

import (
	"math"

	"lyapscope/internal/style"
)

// Band shades from Lower to Upper at each X, behind whatever was drawn before
// it. A limit that cannot be drawn breaks it.
type Band struct {
	X, Lower, Upper []float64
	Tone            style.Tone
}

func (b Band) spanX(x *extent) { x.add(b.X...) }

func (b Band) spanY(y *extent, _ scale) {
	y.add(b.Lower...)
	y.add(b.Upper...)
}

func (b Band) draw(s *surface) {
	last, lastLow, lastHigh := -1, 0, 0
	for i := range b.X {
		column, okX := s.x.part(b.X[i], 1)
		low, okLow := s.y.part(b.Lower[i], 1)
		high, okHigh := s.y.part(b.Upper[i], 1)
		if !okX || !okLow || !okHigh {
			last = -1
			continue
		}
		from := column
		if last >= 0 {
			from = min(last+1, column)
		}
		for x := from; x <= column; x++ {
			// Between points that are columns apart, the limits run straight.
			between := func(was, now int) int {
				if last < 0 || column <= last {
					return now
				}
				return was + int(math.Round(float64((now-was)*(x-last))/float64(column-last)))
			}
			for row := between(lastLow, low); row <= between(lastHigh, high); row++ {
				if c := s.cell(x, row); c.glyph == 0 {
					*c = cell{glyph: '░', tone: b.Tone}
				}
			}
		}
		last, lastLow, lastHigh = column, low, high
	}
}
