package chart

import (
	"math"
	"slices"

	"github.com/NimbleMarkets/ntcharts/v2/canvas/runes"

	"lyapscope/internal/style"
)

// Histogram counts values in bins that are whole cells wide, on linear axes.
// Zero is always an edge, and a bin that holds anything is never blank.
type Histogram struct {
	Values []float64
	// Below is the tone of the bins under zero, and Above that of the rest.
	Below, Above style.Tone
}

func (g Histogram) span() (x, y []float64) { return g.Values, nil }

// counts gives the count of the bin that each column lies in. There are about 3∛n bins.
func (g Histogram) counts(x scale) []float64 {
	width := max(1, math.Round(float64(x.cells)/(3*math.Cbrt(float64(len(g.Values)+1)))))
	bin := func(cells float64) int { return int(math.Floor(cells/width) - math.Floor(x.first/width)) }
	bins := make([]float64, bin(x.first+float64(x.cells-1))+1)
	for _, v := range g.Values {
		if _, ok := x.part(v, 1); ok {
			bins[min(max(bin(v/x.unit), 0), len(bins)-1)]++
		}
	}
	counts := make([]float64, x.cells)
	for column := range counts {
		counts[column] = bins[bin(x.first+float64(column))]
	}
	return counts
}

func (g Histogram) draw(s *surface) {
	for column, count := range g.counts(s.x) {
		if count == 0 {
			continue
		}
		tone := g.Above
		if s.x.first+float64(column) < 0 {
			tone = g.Below
		}
		height := max(s.y.at(count), 1.0/8)
		for row := 0; row < s.y.cells && float64(row) < height; row++ {
			if glyph := runes.LowerBlockElementFromFloat64(min(height-float64(row), 1)); glyph != runes.Null {
				*s.cell(column, row) = cell{glyph: glyph, tone: tone}
			}
		}
	}
}

// Rug marks values of X that are too many to draw one by one.
type Rug struct {
	X    []float64
	Tone style.Tone
}

// line draws a bar for each column, in proportion to its count.
func (r Rug) line(x scale) string {
	counts := make([]float64, x.cells)
	for _, v := range r.X {
		if column, ok := x.part(v, 1); ok {
			counts[column]++
		}
	}
	most := slices.Max(counts)
	bars := make([]rune, x.cells)
	for column, count := range counts {
		bars[column] = ' '
		if count > 0 {
			bars[column] = runes.LowerBlockElementFromFloat64(max(count/most*0.75, 1.0/8))
		}
	}
	return r.Tone.Render(string(bars))
}
