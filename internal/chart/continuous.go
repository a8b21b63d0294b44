package chart

import (
	"math"
	"slices"
)

// Range is an axis laid out on paper, where there are no cells.
type Range struct {
	log    bool
	lo, hi float64
	Ticks  []Tick
}

// Share places a value between 0 and 1; NaN if it cannot be drawn.
func (r Range) Share(v float64) float64 { return (position(v, r.log) - r.lo) / (r.hi - r.lo) }

// Ranges spans everything on the plot, with about so many ticks across and up.
func (p Plot) Ranges(across, up int) (x, y Range) {
	xs, ys, grounded := p.X.extent(), p.Y.extent(), false
	xs.add(p.Rug.X...)
	for _, layer := range p.Layers {
		x, y := layer.span()
		switch l := layer.(type) {
		case Band: // Paper has room for all of it.
			y = slices.Concat(l.Lower, l.Upper)
		case Histogram:
			x, grounded = nil, true
			for _, bar := range l.Bars() {
				x, y = append(x, bar.From, bar.To), append(y, 0, bar.Count)
			}
		}
		xs.add(x...)
		ys.add(y...)
	}
	x, y = p.X.continuous(xs, across), p.Y.continuous(ys, up)
	if grounded && ys.lo == 0 && ys.hi > 0 {
		y.lo = 0
	}
	return x, y
}

func (a Axis) continuous(e extent, wanted int) Range {
	lo, hi := e.opened()
	margin := (hi - lo) / 25
	r := Range{log: a.Log, lo: lo - margin, hi: hi + margin, Ticks: a.Ticks}
	switch {
	case a.Ticks != nil:
	case a.transformed():
		r.Ticks = originalTicks(a.Scale, lo, hi, max(wanted, 4))
	case !a.Log:
		r.Ticks = evenTicks(r.lo, r.hi, max(wanted, 4), a.Whole)
	case hi-lo < 1: // Powers of ten would be too few.
		r.Ticks = evenTicks(math.Pow(10, r.lo), math.Pow(10, r.hi), max(wanted, 4), a.Whole)
	default:
		r.Ticks = slices.DeleteFunc(logTicks(lo, hi, wanted), func(t Tick) bool { return r.Share(t.Value) < 0 || r.Share(t.Value) > 1 })
	}
	return r
}

func evenTicks(lo, hi float64, wanted int, whole bool) (ticks []Tick) {
	step, power := roundStep((hi - lo) / float64(wanted))
	if whole && power < 0 {
		step, power = 1, 0
	}
	for i := math.Ceil(lo / step); i*step <= hi; i++ {
		ticks = append(ticks, Tick{i * step, label(i*step, power, max(math.Abs(lo), math.Abs(hi)))})
	}
	return ticks
}

// roundStep returns the nearest of 1, 2 and 5 times a power of ten, and the power.
func roundStep(size float64) (float64, int) {
	power := int(math.Floor(math.Log10(size)))
	for _, digit := range []float64{1, 2, 5} {
		if step := digit * math.Pow10(power); size < 1.5*step {
			return step, power
		}
	}
	return math.Pow10(power + 1), power + 1
}

// Bar is a bin of a histogram that holds something.
type Bar struct{ From, To, Count float64 }

// Bars counts the values in about 3∛n bins of a round width, with zero as an edge.
func (g Histogram) Bars() []Bar {
	e := Axis{}.extent()
	e.add(g.Values...)
	lo, hi := e.opened()
	width, _ := roundStep((hi - lo) / min(3*math.Cbrt(float64(len(g.Values)+1)), 80))
	first := math.Floor(lo / width)
	bars := make([]Bar, int(math.Floor(hi/width)-first)+1)
	for i := range bars {
		bars[i] = Bar{From: (first + float64(i)) * width, To: (first + float64(i+1)) * width}
	}
	for _, v := range g.Values {
		if math.Abs(v) <= largest {
			bars[int(math.Floor(v/width)-first)].Count++
		}
	}
	return slices.DeleteFunc(bars, func(b Bar) bool { return b.Count == 0 })
}
