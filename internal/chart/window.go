package chart

import (
	"slices"
	"sort"

	"lyapscope/internal/style"
)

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
			l.X, l.Y = l.X[a:b], l.Y[a:b]
			p.Layers[i] = l
		case Points:
			a, b := inside(l.X)
			l.X, l.Y = l.X[a:b], l.Y[a:b]
			p.Layers[i] = l
		case Band:
			a, b := inside(l.X)
			l.X, l.Lower, l.Upper = l.X[a:b], l.Lower[a:b], l.Upper[a:b]
			p.Layers[i] = l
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
