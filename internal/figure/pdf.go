package figure

import (
	"image/color"
	"math"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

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

func newPDF(height float64) pdfCanvas {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: pageWidth, Ht: height}})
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
	dashes := make([]float64, len(pattern))
	for i, d := range pattern {
		dashes[i] = d.Points()
	}
	c.doc.SetDashPattern(dashes, offset.Points())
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
