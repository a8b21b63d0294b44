package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"lyapscope/internal/chart"
	"lyapscope/internal/style"
)

// Beyond crowd points, a layer is drawn only as finely as grain, in points, so
// that the size of a file does not grow with the data.
const crowd, grain = 2000, 0.5

// layers draws bands at the back, then bars, then the rest in order.
func (f frame) layers(pen pen) {
	for _, layer := range f.Plot.Layers {
		switch l := layer.(type) {
		case chart.Band:
			f.band(pen, l)
		case chart.Histogram:
			f.bars(pen, l)
		}
	}
	for _, layer := range f.Plot.Layers {
		switch l := layer.(type) {
		case chart.Points:
			f.points(pen, l)
		case chart.Line:
			f.line(pen, l)
		case chart.Whisker:
			f.whisker(pen, l)
		case chart.HorizontalRule:
			if y := f.up(l.Y); !math.IsNaN(y) {
				pen.rule(l.Tone, point{f.x, y}, point{f.x + f.w, y})
				pen.text(l.Label, tickSize, l.Tone, f.x+f.w, y+2.5, flushRight)
			}
		case chart.VerticalRule:
			if x := f.across(l.X); !math.IsNaN(x) {
				pen.rule(l.Tone, point{x, f.y}, point{x, f.y + f.h - 1})
				if l.Label != "0" && f.Title == "" { // The axis says as much, and a title needs the room.
					pen.text(l.Label, tickSize, l.Tone, x, f.y+f.h+1, centred)
				}
			}
		}
	}
	var rug vg.Path
	seen := map[int]bool{}
	for _, v := range f.Plot.Rug.X {
		if x := f.across(v); !math.IsNaN(x) && !seen[int(x/grain)] {
			rug, seen[int(x/grain)] = polyline(rug, point{x, f.y + f.h - 2}, point{x, f.y + f.h + 4}), true
		}
	}
	pen.stroke(f.Plot.Rug.Tone, 1, rug)
}

func (f frame) at(x, y float64) point { return point{f.across(x), f.up(y)} }

func (f frame) points(pen pen, l chart.Points) {
	if len(l.X) > crowd {
		f.cloud(pen, l)
		return
	}
	radius := 1.6
	switch {
	case len(l.X) > 200:
		radius = 1.1
	case l.Glyph != 0 && len(l.X) <= 60:
		radius = 2.2
	}
	for i := range l.X {
		if p := f.at(l.X[i], l.Y[i]); p.drawable() {
			pen.fill(inks[l.Tone], marker(l.Glyph, p, radius))
		}
	}
}

// cloud inks each square point of the page that holds data, joining neighbours in a row.
func (f frame) cloud(pen pen, l chart.Points) {
	columns := int(max(f.w, 0)) + 2
	inked := make([]bool, columns*(int(f.h)+1))
	for i := range l.X {
		if p := f.at(l.X[i], l.Y[i]); p.drawable() {
			inked[int(p.y-f.y)*columns+max(0, int(p.x-f.x))] = true
		}
	}
	for row := range len(inked) / columns {
		var path vg.Path
		cells := inked[row*columns : (row+1)*columns]
		for x := 0; x < columns; x++ {
			if run := slices.Index(cells[x:], false); run > 0 {
				// The overlap leaves no seam between rows.
				path, x = rectangle(path, box{f.x + float64(x) - 0.1, f.y + float64(row) - 0.1, float64(run) + 0.2, 1.2}), x+run
			}
		}
		pen.fill(inks[l.Tone], path)
	}
}

// extent is the least and greatest height at a place across.
type extent struct{ x, low, high float64 }

// stretches splits n extents where one cannot be drawn. In a crowd, those in one
// grain are merged, so that no spike is lost.
func stretches(n int, at func(i int) extent) (all [][]extent) {
	broken := true
	for i := range n {
		e := at(i)
		if math.IsNaN(e.x + e.low + e.high) {
			broken = true
			continue
		}
		if n > crowd && all != nil {
			stretch := all[len(all)-1]
			if last := &stretch[len(stretch)-1]; math.Abs(e.x-last.x) < grain {
				last.low, last.high, broken = min(last.low, e.low), max(last.high, e.high), false
				continue
			}
		}
		if broken {
			all, broken = append(all, nil), false
		}
		all[len(all)-1] = append(all[len(all)-1], e)
	}
	return all
}

func (f frame) line(pen pen, l chart.Line) {
	thickness := 0.9
	if len(l.X) > 300 {
		thickness = 0.5
	}
	for _, stretch := range stretches(len(l.X), func(i int) extent { return extent{f.across(l.X[i]), f.up(l.Y[i]), f.up(l.Y[i])} }) {
		var points []point
		for _, e := range stretch {
			if points = append(points, point{e.x, e.low}); e.high > e.low {
				points = append(points, point{e.x, e.high})
			}
		}
		if len(points) == 1 { // A value between two gaps has nothing to join.
			pen.fill(inks[l.Tone], marker(0, points[0], thickness))
		}
		// The rasteriser's time is quadratic in a path's crossings of a row, so a
		// line goes in pieces, which share a segment to keep their joins.
		const piece = 16
		for i := 0; i < len(points)-1; i += piece {
			pen.stroke(l.Tone, thickness, polyline(nil, points[i:min(i+piece+2, len(points))]...))
		}
	}
}

func (f frame) band(pen pen, b chart.Band) {
	height := func(limit float64) float64 {
		if math.IsInf(limit, 0) {
			return f.y + f.h/2 + math.Copysign(f.h/2, limit)
		}
		return f.up(limit)
	}
	for _, stretch := range stretches(len(b.X), func(i int) extent { return extent{f.across(b.X[i]), height(b.Lower[i]), height(b.Upper[i])} }) {
		if e := stretch[0]; len(stretch) == 1 {
			stretch = []extent{{e.x - grain, e.low, e.high}, {e.x + grain, e.low, e.high}}
		}
		outline := make([]point, 2*len(stretch))
		for i, e := range stretch {
			outline[i], outline[len(outline)-1-i] = point{e.x, e.low}, point{e.x, e.high}
		}
		pen.fill(shade, polygon(nil, outline...))
	}
}

func (f frame) bars(pen pen, g chart.Histogram) {
	for _, bar := range g.Bars() {
		tone := g.Above
		if bar.From < 0 {
			tone = g.Below
		}
		from, top := f.at(bar.From, 0), f.at(bar.To, bar.Count)
		gap := min(0.25, (top.x-from.x)/10)
		if from.drawable() && top.drawable() {
			pen.fill(inks[tone], rectangle(nil, box{from.x + gap, from.y, max(top.x-from.x-2*gap, grain), max(top.y-from.y, 1)}))
		}
	}
}

// whisker runs an infinite limit to the edge, and ends it in an arrow.
func (f frame) whisker(pen pen, k chart.Whisker) {
	y := f.up(k.Y)
	if math.IsNaN(y) {
		return
	}
	end := func(path vg.Path, limit, edge, inwards float64) (vg.Path, point) {
		x := f.across(limit)
		if math.IsNaN(x) {
			x = edge + inwards
			return polyline(path, point{x + 2*inwards, y - 3}, point{x, y}, point{x + 2*inwards, y + 3}), point{x, y}
		}
		return polyline(path, point{x, y - 3}, point{x, y + 3}), point{x, y}
	}
	if k.Lower < k.Upper {
		path, from := end(nil, k.Lower, f.x, 2)
		path, to := end(path, k.Upper, f.x+f.w, -2)
		pen.stroke(k.Tone, 1, polyline(path, from, to))
	}
	if p := f.at(k.Estimate, k.Y); p.drawable() {
		pen.fill(inks[k.Tone], marker(0, p, 2.6))
	} else if math.IsInf(k.Estimate, -1) && !(k.Lower < k.Upper) {
		pen.text("−∞", tickSize, style.Plain, f.x+3, y-0.35*tickSize, flushLeft)
	}
}
