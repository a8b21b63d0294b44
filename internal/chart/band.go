package chart

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"lyapscope/data"
	"lyapscope/internal/style"
)

// Band shades from Lower to Upper at each X, behind all other layers. An infinite
// limit runs to the edge, and one that is missing breaks the band.
type Band struct {
	X, Lower, Upper []float64
}

// Add appends the limits at x.
func (b *Band) Add(x, lower, upper float64) {
	b.X, b.Lower, b.Upper = append(b.X, x), append(b.Lower, lower), append(b.Upper, upper)
}

// span lets the widest quarter run off the plot, so that the few rows of a terminal go to the estimate.
func (b Band) span() (x, y []float64) {
	quantile := func(p float64, limits []float64) float64 {
		finite := slices.DeleteFunc(slices.Clone(limits), func(v float64) bool { return !(math.Abs(v) <= largest) })
		if slices.Sort(finite); len(finite) == 0 {
			return math.NaN()
		}
		return stat.Quantile(p, stat.Empirical, finite, nil)
	}
	return b.X, []float64{quantile(0.25, b.Lower), quantile(0.75, b.Upper)}
}

func (b Band) draw(s *surface) {
	type limits struct{ x, low, high float64 }
	height := func(v float64) float64 {
		if math.IsInf(v, 0) {
			return math.Copysign(float64(s.y.cells), v) + float64(s.y.cells)/2
		}
		return s.y.at(v)
	}
	last := limits{x: math.NaN()}
	for i := range b.X {
		now := limits{s.x.at(b.X[i]), height(b.Lower[i]), height(b.Upper[i])}
		column, ok := s.x.part(b.X[i], 1)
		if !ok || math.IsNaN(now.low+now.high) {
			last.x = math.NaN()
			continue
		}
		s.shade(column, now.low, now.high)
		// The limits run straight between points, and both columns get them at each edge that they cross.
		for edge := math.Floor(last.x) + 1; edge <= float64(column); edge++ {
			along := (edge - last.x) / (now.x - last.x)
			low, high := last.low+along*(now.low-last.low), last.high+along*(now.high-last.high)
			s.shade(int(edge)-1, low, high)
			s.shade(int(edge), low, high)
		}
		last = now
	}
}

// halves says which halves of a cell a band covers.
type halves uint8

const lowerHalf, upperHalf halves = 1, 2

// shade covers a column between two heights, in cells.
func (s *surface) shade(column int, low, high float64) {
	top := float64(2 * s.y.cells)
	for half := int(min(max(2*low, 0), top)); half < int(top) && float64(half) <= 2*high; half++ {
		s.shaded[half/2*s.x.cells+column] |= lowerHalf << (half % 2)
	}
}

// layShade puts the bands behind what was drawn. The inside keeps a glyph, for text without colour.
func (s *surface) layShade() {
	for i, covered := range s.shaded {
		switch c := &s.cells[i]; {
		case covered == 0:
		case c.glyph != 0 && c.tone == style.Muted && covered != lowerHalf|upperHalf:
		case c.glyph != 0:
			c.tone, c.inverse = style.OnShade, false
		default:
			*c = cell{glyph: []rune(" ▄▀░")[covered], tone: style.Shade, inverse: covered == lowerHalf|upperHalf}
		}
	}
}

// Averaged replaces each so many points of a plot's lines and bands by their mean, if there
// are more than a plot w cells wide could tell apart. It returns how many.
func (p Plot) Averaged(w int) (Plot, int) {
	every := 1
	for _, layer := range p.Layers {
		if l, ok := layer.(Line); ok && len(l.X) > 3*w {
			every = max(every, 2*len(l.X)/(3*max(w, 1)))
		}
	}
	means := func(values []float64) (all []float64) {
		for chunk := range slices.Chunk(values, every) {
			all = append(all, stat.Mean(data.Present(chunk), nil)) // The mean of none is NaN.
		}
		return all
	}
	p.Layers = slices.Clone(p.Layers)
	for i, layer := range p.Layers {
		switch l := layer.(type) {
		case Line:
			p.Layers[i] = Line{means(l.X), means(l.Y), l.Tone}
		case Band:
			p.Layers[i] = Band{means(l.X), means(l.Lower), means(l.Upper)}
		}
	}
	return p, every
}
