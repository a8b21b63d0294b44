// Package figure draws charts for print, as SVG, PDF and PNG. The same figure
// always gives the same bytes, and no text is read as markup.
package figure

import (
	"cmp"
	"math"
	"strings"

	"lyapscope/internal/chart"
	"lyapscope/internal/style"
)

// Figure is one or more plots under a title, with a legend below.
type Figure struct {
	Title  string
	Panels []Panel
	// Columns is the number of panels in a row; 0 means one.
	Columns int
	Legend  []Key
	// Height, unless it is 0, is that of each plot, and Width that of the page, in points.
	Height, Width float64
}

// Panel is a plot with an optional heading.
type Panel struct {
	Title string
	Plot  chart.Plot
	// Wide gives it a row to itself.
	Wide bool
}

// Key explains the layers that look like Sample, whose data are ignored. A
// Histogram is shown in its tone Above.
type Key struct {
	Label  string
	Sample chart.Layer
}

// Sizes are in points. The usual width is that of a journal's page, 6.5 inches.
const (
	usualWidth, edge, gutter       = 468.0, 8.0, 12.0
	titleSize, labelSize, tickSize = 11.0, 9.0, 8.0
	titleLine, labelLine           = 14.0, 11.0
	tickLength, keyWidth           = 3.0, 20.0
)

// box is a rectangle, from the bottom left of the page.
type box struct{ x, y, w, h float64 }

// frame is a plot with its place and its scales.
type frame struct {
	Panel
	box
	xs, ys         chart.Range
	xLabel, yLabel []string
	// nameRoom bounds the labels of the vertical axis.
	pageWidth, nameRoom float64
}

// page is a figure laid out.
type page struct {
	title         []string
	frames        []frame
	legend        [][]Key
	width, height float64
}

// rows shares out the panels. A narrow page has fewer columns.
func (f Figure) rows(pageWidth float64) (rows [][]Panel, columns int) {
	const narrowest = 95
	columns = max(1, min(f.Columns, len(f.Panels), int(pageWidth/narrowest)))
	for _, panel := range f.Panels {
		if last := len(rows) - 1; last >= 0 && len(rows[last]) < columns && !panel.Wide && !rows[last][0].Wide {
			rows[last] = append(rows[last], panel)
		} else {
			rows = append(rows, []Panel{panel})
		}
	}
	return rows, columns
}

func (f Figure) layOut() page {
	p := page{width: cmp.Or(f.Width, usualWidth)}
	p.title, p.legend = wrap(f.Title, titleSize, p.width-2*edge, 4), legendRows(f.Legend, p.width)
	rows, columns := f.rows(p.width)
	inner := 170.0
	if len(rows) > 1 {
		inner = 90
		if columns == 2 {
			inner = 130
		}
	} else if columns > 1 {
		inner = 150
	}
	inner = cmp.Or(f.Height, max(80, inner*min(1, 1.4*p.width/usualWidth)))
	across := func(panel Panel) float64 {
		if panel.Wide {
			return 1
		}
		return float64(columns)
	}
	left := 0.0
	for _, panel := range f.Panels {
		fr := frame{Panel: panel, pageWidth: p.width, nameRoom: 0.5 * p.width / float64(columns), yLabel: wrap(panel.Plot.Y.Label, labelSize, inner+12, 3)}
		fr.xs, fr.ys = panel.Plot.Ranges(int(p.width/58/across(panel)), int(inner/30))
		for _, t := range fr.ys.Ticks {
			left = max(left, min(width(tickLabel(panel.Plot.Y, t), tickSize), fr.nameRoom)+float64(len(fr.yLabel))*labelLine)
		}
		p.frames = append(p.frames, fr)
	}
	left += tickLength + 7
	// Until the height is known, y runs down from the top.
	depth, placed := edge+float64(len(p.title))*titleLine, 0
	for _, row := range rows {
		above, below := 8.0, 2.0
		each := (p.width - 2*edge + gutter - 6) / across(row[0])
		for i, panel := range row {
			if panel.Title != "" {
				above = 20
			}
			if !panel.Plot.Stacked {
				fr := &p.frames[placed+i]
				fr.xLabel = wrap(panel.Plot.X.Label, labelSize, each-left+gutter, 3)
				below = max(below, 30, 30+float64(len(fr.xLabel)-1)*labelLine)
			}
		}
		for i := range row {
			p.frames[placed+i].box = box{edge + float64(i)*each + left, depth + above + inner, max(1, each-left-gutter), inner}
		}
		depth, placed = depth+above+inner+below, placed+len(row)
	}
	p.height = math.Ceil(depth + float64(len(p.legend))*titleLine + edge)
	for i := range p.frames {
		p.frames[i].y = p.height - p.frames[i].y
	}
	return p
}

// width leaves room for a viewer that puts a wider font in an SVG.
func (k Key) width() float64 { return keyWidth + 1.1*width(k.Label, labelSize) + gutter }

func legendRows(keys []Key, pageWidth float64) (rows [][]Key) {
	used := math.Inf(1)
	for _, k := range keys {
		k.Label = shorten(k.Label, labelSize, 0.9*(pageWidth-2*edge-keyWidth-gutter))
		if used += k.width(); used > pageWidth-2*edge {
			rows, used = append(rows, nil), k.width()
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], k)
	}
	return rows
}

func (p page) draw(c canvas) {
	pen{c}.fill(paper, rectangle(nil, box{0, 0, p.width, p.height}))
	p.ink(c)
}

// ink draws all but the paper, which a raster has already.
func (p page) ink(c canvas) {
	pen := pen{c}
	for i, line := range p.title {
		pen.text(line, titleSize, style.Strong, edge, p.height-edge-titleSize+1-float64(i)*titleLine, flushLeft)
	}
	for _, fr := range p.frames {
		fr.layers(pen)
		fr.axes(pen)
	}
	for i, row := range p.legend {
		x, y := (p.width+gutter)/2, edge+float64(len(p.legend)-1-i)*titleLine+1
		for _, k := range row {
			x -= k.width() / 2
		}
		for _, k := range row {
			pen.sample(k.Sample, box{x, y - 1, keyWidth - 5, 8})
			pen.text(k.Label, labelSize, style.Plain, x+keyWidth, y, flushLeft)
			x += k.width()
		}
	}
}

// tickLabel gives numbers a true minus sign, and leaves names alone.
func tickLabel(a chart.Axis, t chart.Tick) string {
	if a.Ticks != nil {
		return t.Label
	}
	return strings.ReplaceAll(t.Label, "-", "−")
}

func (f frame) axes(pen pen) {
	rules := polyline(nil, point{f.x, f.y + f.h}, point{f.x, f.y}, point{f.x + f.w, f.y})
	widest, free := 0.0, math.Inf(-1)
	for _, t := range f.xs.Ticks {
		// A label that would touch the last is left out, and so is its tick.
		label, x := shorten(tickLabel(f.Plot.X, t), tickSize, 90), f.across(t.Value)
		half := width(label, tickSize) / 2
		centre := min(x, f.pageWidth-1-half)
		if !(centre-half > free) {
			continue
		}
		rules, free = polyline(rules, point{x, f.y}, point{x, f.y - tickLength}), centre+half+3
		if !f.Plot.Stacked {
			pen.text(label, tickSize, style.Plain, centre, f.y-tickLength-tickSize-1, centred)
		}
	}
	last := math.Inf(1)
	for _, t := range f.ys.Ticks {
		if label, y := abridge(tickLabel(f.Plot.Y, t), tickSize, f.nameRoom), f.up(t.Value); label != "" && math.Abs(y-last) >= tickSize {
			rules, last, widest = polyline(rules, point{f.x, y}, point{f.x - tickLength, y}), y, max(widest, width(label, tickSize))
			pen.text(label, tickSize, style.Plain, f.x-tickLength-2, y-0.35*tickSize, flushRight)
		}
	}
	pen.stroke(style.Plain, 0.6, rules)
	for i, line := range f.xLabel {
		pen.text(line, labelSize, style.Plain, f.x+f.w/2, f.y-25-float64(i)*labelLine, centred)
	}
	pen.text(shorten(f.Title, labelSize, f.w+gutter), labelSize, style.Strong, f.x, f.y+f.h+7, flushLeft)
	for i, line := range f.yLabel {
		pen.upright(line, f.x-tickLength-widest-8-float64(len(f.yLabel)-1-i)*labelLine, f.y+f.h/2)
	}
}

func (f frame) across(v float64) float64 { return f.x + f.w*f.xs.Share(v) }
func (f frame) up(v float64) float64     { return f.y + f.h*f.ys.Share(v) }

// DotKey explains points.
func DotKey(tone style.Tone, glyph rune, label string) Key {
	return Key{label, chart.Points{Tone: tone, Glyph: glyph}}
}

// LineKey explains a line.
func LineKey(tone style.Tone, label string) Key { return Key{label, chart.Line{Tone: tone}} }

// RuleKey explains a vertical rule.
func RuleKey(tone style.Tone, label string) Key { return Key{label, chart.VerticalRule{Tone: tone}} }

// DashKey explains a muted horizontal rule.
func DashKey(label string) Key { return Key{label, chart.HorizontalRule{Tone: style.Muted}} }

// BandKey explains a band.
func BandKey(label string) Key { return Key{label, chart.Band{}} }
