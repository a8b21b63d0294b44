package export

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"lyapscope/internal/figure"
)

// Style says how figures are written. The zero Style has every format, the usual width and titles.
type Style struct {
	Formats  Formats
	Width    Width
	NoTitles bool
	// All asks for every figure of a fit.
	All bool
}

func (s Style) apply(f figure.Figure) figure.Figure {
	if f.Width = float64(s.Width); s.NoTitles {
		f.Title = ""
	}
	return f
}

// format is a kind of file, by its extension.
type format struct {
	name string
	draw func(figure.Figure) ([]byte, error)
}

var formats = []format{{"png", figure.Figure.PNG}, {"pdf", figure.Figure.PDF}, {"svg", figure.Figure.SVG}}

// Formats is a choice among them. Its zero value has them all.
type Formats struct{ omitted uint8 }

func (c Formats) chosen() (some []format) {
	for i, f := range formats {
		if c.omitted&(1<<i) == 0 {
			some = append(some, f)
		}
	}
	return some
}

// MarshalText implements encoding.TextMarshaler.
func (c Formats) MarshalText() ([]byte, error) {
	var names []string
	for _, f := range c.chosen() {
		names = append(names, f.name)
	}
	return []byte(cmp.Or(strings.Join(names, ","), "none")), nil
}

// UnmarshalText reads a list such as "pdf,png", or "none".
func (c *Formats) UnmarshalText(text []byte) error {
	c.omitted = 1<<len(formats) - 1
	if string(text) == "none" {
		return nil
	}
	for name := range strings.SplitSeq(strings.ToLower(string(text)), ",") {
		i := slices.IndexFunc(formats, func(f format) bool { return f.name == strings.TrimSpace(name) })
		if i < 0 {
			return errors.New("want any of png, pdf and svg, with commas between; or none")
		}
		c.omitted &^= 1 << i
	}
	return nil
}

// Width is in points, and 0 for the usual one.
type Width float64

const pointsPerMM = 72 / 25.4

// MarshalText implements encoding.TextMarshaler.
func (w Width) MarshalText() ([]byte, error) {
	if w == 0 {
		return []byte("6.5in"), nil
	}
	return []byte(strconv.FormatFloat(float64(w)/pointsPerMM, 'g', 4, 64) + "mm"), nil
}

// UnmarshalText reads a length such as "85mm" or "3.5in".
func (w *Width) UnmarshalText(text []byte) error {
	const least, most = 70, 400
	for unit, mm := range map[string]float64{"mm": 1, "cm": 10, "in": 25.4} {
		number, found := strings.CutSuffix(strings.ToLower(string(text)), unit)
		if x, err := strconv.ParseFloat(strings.TrimSpace(number), 64); found && err == nil && x*mm >= least && x*mm <= most {
			*w = Width(x * mm * pointsPerMM)
			return nil
		}
	}
	return errors.New("want a width from 70mm to 400mm, in mm, cm or in")
}
