package figure

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"lyapscope/data"
)

const dotsPerInch = 300

// PNG draws the figure at 300 dots per inch, and says so in the file.
func (f Figure) PNG() ([]byte, error) {
	p := f.layOut()
	// Left to make its own context, vgimg would make the image twice.
	dots := func(points float64) int { return int(vg.Length(points).Dots(dotsPerInch) + 0.5) }
	raster := gg.NewContext(dots(p.width), dots(p.height))
	raster.SetLineCapButt()
	raster.InvertY()
	canvas := vgimg.NewWith(vgimg.UseImageWithContext(raster.Image().(*image.RGBA), raster), vgimg.UseDPI(dotsPerInch))
	p.ink(canvas)
	var out bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, canvas.Image()); err != nil {
		return nil, err
	}
	// image/png cannot write the pHYs chunk, which follows the signature and IHDR.
	const header, perMetre = 33, dotsPerInch * 10000 / 254
	order := binary.BigEndian
	chunk := append(order.AppendUint32(order.AppendUint32([]byte("\x00\x00\x00\x09pHYs"), perMetre), perMetre), 1)
	return slices.Insert(out.Bytes(), header, order.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))...), nil
}

// lettering notes the text that a canvas is given.
type lettering struct {
	canvas
	text []byte
}

func (l *lettering) FillString(f font.Face, at vg.Point, text string) {
	l.text = append(l.text, text...)
	l.canvas.FillString(f, at, text)
}

// SVG draws the figure with editable text, and embeds the glyphs that it uses.
func (f Figure) SVG() ([]byte, error) {
	p := f.layOut()
	canvas := vgsvg.New(vg.Length(p.width), vg.Length(p.height))
	letters := lettering{canvas: canvas}
	p.draw(&letters)
	var out bytes.Buffer
	if _, err := canvas.WriteTo(&out); err != nil {
		return nil, err
	}
	glyphs := base64.StdEncoding.EncodeToString(fpdf.UTF8CutFont(fontFile(), string(letters.text)+" "))
	sheet := fmt.Appendf(nil, `<style>@font-face{font-family:"Figure Sans";src:url(data:font/ttf;base64,%s)}
text{font-family:"Liberation Sans",Arial,Helvetica,"Figure Sans",sans-serif !important}
path{stroke-linejoin:round}</style>
<g `, glyphs)
	return bytes.Replace(out.Bytes(), []byte("<g "), sheet, 1), nil
}

// fontFile is a copy, as fpdf pads the tables of a font in place.
func fontFile() []byte { return slices.Clone(liberationsansregular.TTF) }

// PDF draws the figure with searchable text in an embedded font.
func (f Figure) PDF() ([]byte, error) {
	p := f.layOut()
	canvas := newPDF(p.width, p.height)
	p.draw(canvas)
	var out bytes.Buffer
	err := canvas.doc.Output(&out)
	return out.Bytes(), err
}

// canvas is the part of vg.Canvas that figures use.
type canvas interface {
	SetLineWidth(vg.Length)
	SetLineDash(pattern []vg.Length, offset vg.Length)
	SetColor(color.Color)
	Rotate(radians float64)
	Translate(vg.Point)
	Push()
	Pop()
	Stroke(vg.Path)
	Fill(vg.Path)
	FillString(f font.Face, at vg.Point, text string)
}

// pdfCanvas stands in for vgpdf, which knows only Windows-1252 and so has no λ.
// In fpdf, y runs down the page.
type pdfCanvas struct {
	doc    *fpdf.Fpdf
	height float64
}

func newPDF(width, height float64) pdfCanvas {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width, Ht: height}})
	// A fixed date and order keep the bytes the same.
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetCatalogSort(true)
	doc.AddUTF8FontFromBytes("LiberationSans", "", fontFile())
	doc.AddPage()
	doc.SetFont("LiberationSans", "", labelSize)
	doc.SetLineJoinStyle("round")
	return pdfCanvas{doc, height}
}

func (c pdfCanvas) SetLineWidth(w vg.Length) { c.doc.SetLineWidth(w.Points()) }

func (c pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	c.doc.SetDashPattern(data.Map(pattern, vg.Length.Points), offset.Points())
}

func (c pdfCanvas) SetColor(ink color.Color) {
	r, g, b, _ := ink.RGBA()
	c.doc.SetDrawColor(int(r>>8), int(g>>8), int(b>>8))
	c.doc.SetFillColor(int(r>>8), int(g>>8), int(b>>8))
	c.doc.SetTextColor(int(r>>8), int(g>>8), int(b>>8))
}

func (c pdfCanvas) Rotate(radians float64) { c.doc.TransformRotate(radians*180/math.Pi, 0, c.height) }
func (c pdfCanvas) Translate(p vg.Point)   { c.doc.TransformTranslate(p.X.Points(), -p.Y.Points()) }
func (c pdfCanvas) Push()                  { c.doc.TransformBegin() }
func (c pdfCanvas) Pop()                   { c.doc.TransformEnd() }
func (c pdfCanvas) Stroke(path vg.Path)    { c.trace(path, "D") }
func (c pdfCanvas) Fill(path vg.Path)      { c.trace(path, "F") }

func (c pdfCanvas) trace(path vg.Path, how string) {
	for _, step := range path {
		switch x, y := step.Pos.X.Points(), c.height-step.Pos.Y.Points(); step.Type {
		case vg.MoveComp:
			c.doc.MoveTo(x, y)
		case vg.CloseComp:
			c.doc.ClosePath()
		default:
			c.doc.LineTo(x, y)
		}
	}
	c.doc.DrawPath(how)
}

func (c pdfCanvas) FillString(f font.Face, at vg.Point, text string) {
	c.doc.SetFontSize(f.Font.Size.Points())
	c.doc.Text(at.X.Points(), c.height-at.Y.Points(), text)
}
