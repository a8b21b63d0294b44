package figure

import (
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/style"
)

// inks are from Okabe & Ito's (2008) palette for colour-blind readers, but
// for the purple, which is Tol's darker one so that thin lines show.
var inks = [...]color.RGBA{
	style.Plain:    {0, 0, 0, 255},
	style.Muted:    {120, 120, 120, 255},
	style.Strong:   {0, 0, 0, 255},
	style.Accent:   {0, 0, 0, 255},
	style.Observed: {0, 114, 178, 255},
	style.Modelled: {170, 51, 119, 255},
	style.Growing:  {213, 94, 0, 255},
	style.Settled:  {0, 158, 115, 255},
	style.Doubtful: {230, 159, 0, 255},
}

var paper = color.RGBA{255, 255, 255, 255}

// shade fills a band. It is opaque, as some journals refuse transparency.
var shade = color.RGBA{222, 222, 222, 255}

type point struct{ x, y float64 }

func (p point) drawable() bool { return !math.IsNaN(p.x + p.y) }

func (p point) vg() vg.Point { return vg.Point{X: vg.Length(p.x), Y: vg.Length(p.y)} }

func polyline(path vg.Path, points ...point) vg.Path {
	path.Move(points[0].vg())
	for _, p := range points[1:] {
		path.Line(p.vg())
	}
	return path
}

func polygon(path vg.Path, points ...point) vg.Path {
	path = polyline(path, points...)
	path.Close()
	return path
}

func rectangle(path vg.Path, b box) vg.Path {
	return polygon(path, point{b.x, b.y}, point{b.x + b.w, b.y}, point{b.x + b.w, b.y + b.h}, point{b.x, b.y + b.h})
}

// marker gives each glyph of the terminal a shape, so that colour never stands alone.
func marker(glyph rune, at point, radius float64) vg.Path {
	corners, turn, waist := 16, 0.0, 1.0
	switch glyph {
	case '▲', 'a':
		corners, radius = 3, 1.4*radius
	case 'v':
		corners, radius, turn = 3, 1.4*radius, math.Pi
	case '◆', '*', 'l':
		corners, radius = 4, 1.6*radius
	case 's':
		corners, radius, turn = 4, 1.3*radius, math.Pi/4
	case 'x':
		corners, radius, turn, waist = 8, 1.9*radius, math.Pi/4, 0.3
	}
	points := make([]point, corners)
	for i := range points {
		sin, cos := math.Sincos(turn + 2*math.Pi*float64(i)/float64(corners))
		r := radius * []float64{1, waist}[i%2]
		points[i] = point{at.x + r*sin, at.y + r*cos}
	}
	return polygon(nil, points...)
}

type pen struct{ canvas canvas }

func (p pen) fill(ink color.Color, path vg.Path) {
	if len(path) > 0 {
		p.canvas.SetColor(ink)
		p.canvas.Fill(path)
	}
}

func (p pen) stroke(tone style.Tone, thickness float64, path vg.Path, dashes ...vg.Length) {
	if len(path) > 0 {
		p.canvas.SetColor(inks[tone])
		p.canvas.SetLineWidth(vg.Length(thickness))
		p.canvas.SetLineDash(dashes, 0)
		p.canvas.Stroke(path)
	}
}

// rule is dashed if it is only a reference, and solid if it is a result.
func (p pen) rule(tone style.Tone, from, to point) {
	if tone == style.Muted {
		p.stroke(tone, 0.6, polyline(nil, from, to), 3, 2)
	} else {
		p.stroke(tone, 1, polyline(nil, from, to))
	}
}

// alignment is the share of a text that lies left of its anchor.
type alignment float64

const flushLeft, centred, flushRight alignment = 0, 0.5, 1

func (p pen) text(text string, size float64, tone style.Tone, x, y float64, align alignment) {
	if text != "" {
		p.canvas.SetColor(inks[tone])
		p.canvas.FillString(face(size), point{x - float64(align)*width(text, size), y}.vg(), visible(text))
	}
}

// upright writes a label that reads upwards.
func (p pen) upright(text string, x, y float64) {
	p.canvas.Push()
	p.canvas.Translate(point{x, y}.vg())
	p.canvas.Rotate(math.Pi / 2)
	p.text(text, labelSize, style.Plain, 0, 0, centred)
	p.canvas.Pop()
}

// sample draws a layer's entry in a legend.
func (p pen) sample(layer chart.Layer, b box) {
	left, middle, right := point{b.x, b.y + b.h/2}, point{b.x + b.w/2, b.y + b.h/2}, point{b.x + b.w, b.y + b.h/2}
	switch l := layer.(type) {
	case chart.Points:
		p.fill(inks[l.Tone], marker(l.Glyph, middle, 2.2))
	case chart.Line:
		p.stroke(l.Tone, 1, polyline(nil, left, right))
	case chart.HorizontalRule:
		p.rule(l.Tone, left, right)
	case chart.VerticalRule:
		p.rule(l.Tone, point{middle.x, b.y}, point{middle.x, b.y + b.h})
	case chart.Band:
		p.fill(shade, rectangle(nil, b))
	case chart.Histogram:
		p.fill(inks[l.Above], rectangle(nil, b))
	}
}

// typeface has Greek and the minus sign, and the widths of Arial and Helvetica.
var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, err := opentype.Parse(liberationsansregular.TTF)
	if err != nil {
		panic(err) // The font is part of the program.
	}
	return parsed
})

func face(size float64) font.Face {
	return font.Face{Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: vg.Length(size)}, Face: typeface()}
}

// visible writes control characters, and any that the font lacks, as Go escapes.
func visible(text string) string {
	var out strings.Builder
	for _, r := range data.Printable(text) {
		if glyph, err := typeface().GlyphIndex(nil, r); err != nil || glyph == 0 {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func width(text string, size float64) float64 {
	f := face(size)
	return f.Width(visible(text)).Points()
}

// shorten ends a text that is too long for its room with an ellipsis.
func shorten(text string, size, room float64) string {
	if width(text, size) <= room {
		return text
	}
	room -= width("…", size)
	for i, r := range text {
		if room -= width(string(r), size); room < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// abridge keeps both ends of a name that is too long for its room, since either may tell it from the next.
func abridge(text string, size, room float64) string {
	if width(text, size) <= room {
		return text
	}
	backward := []rune(text)
	slices.Reverse(backward)
	end := []rune(strings.TrimSuffix(shorten(string(backward), size, room/2), "…"))
	slices.Reverse(end)
	return shorten(text, size, room-width(string(end), size)) + string(end)
}

// wrap breaks a text at spaces into at most so many lines.
func wrap(text string, size, room float64, most int) (lines []string) {
	for text != "" {
		end := len(text)
		if len(lines) < most-1 && width(text, size) > room {
			if space := strings.LastIndexByte(shorten(text, size, room+width("…", size)), ' '); space > 0 {
				end = space
			}
		}
		lines, text = append(lines, shorten(text[:end], size, room)), text[min(end+1, len(text)):]
	}
	return lines
}
