package figure

import (
	"strconv"
	"strings"
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"lyapscope/data"
)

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
