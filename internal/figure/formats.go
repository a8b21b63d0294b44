package figure

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image/png"
	"slices"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

const dotsPerInch = 300

// PNG draws the figure at 300 dots per inch, and says so in the file.
func (f Figure) PNG() ([]byte, error) {
	p := f.layOut()
	canvas := vgimg.NewWith(vgimg.UseWH(pageWidth, vg.Length(p.height)), vgimg.UseDPI(dotsPerInch))
	p.draw(canvas)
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
	canvas := vgsvg.New(pageWidth, vg.Length(p.height))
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
	canvas := newPDF(p.height)
	p.draw(canvas)
	var out bytes.Buffer
	err := canvas.doc.Output(&out)
	return out.Bytes(), err
}
