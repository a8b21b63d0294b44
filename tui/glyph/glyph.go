// Package glyph fits finished text to the characters that a terminal can show.
// Everything is drawn in Unicode with braille, and translated cell for cell.
package glyph

import (
	"cmp"
	"errors"
	"io"
	"math/bits"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/text/unicode/norm"
)

// Set is a repertoire of characters.
type Set uint8

// The sets. Auto stands for whichever suits the terminal.
const (
	Auto Set = iota
	Braille
	Block
	ASCII
)

// Variable is the environment variable that names a set.
const Variable = "LYAPSCOPE_GLYPHS"

// Names has the name of each set.
var Names = []string{Auto: "auto", Braille: "braille", Block: "block", ASCII: "ascii"}

// Asked returns the set that Variable names.
func Asked() (Set, error) {
	i := slices.Index(Names, strings.ToLower(cmp.Or(os.Getenv(Variable), Names[Auto])))
	if i < 0 {
		return Auto, errors.New("want auto, braille, block or ascii")
	}
	return Set(i), nil
}

// ForTerminal returns the set that was asked for or else, from the locale and
// TERM, one that is safe.
func ForTerminal() Set {
	if asked, _ := Asked(); asked != Auto {
		return asked
	}
	locale := strings.ToLower(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG")))
	// The fonts of consoles have neither braille nor Greek, whatever the locale.
	if !strings.Contains(strings.ReplaceAll(locale, "-", ""), "utf8") || console.MatchString(os.Getenv("TERM")) {
		return ASCII
	}
	return Braille
}

var (
	console = regexp.MustCompile(`^(linux|vt\d|cons25|(screen|tmux)\.linux)`)
	command = regexp.MustCompile(`lyapscope (fit|compare) .*`)
)

// Writer translates what is printed to w, in writes of whole lines. It spares
// the commands that repeat a run, whose file names must stay as they were typed.
func (s Set) Writer(w io.Writer) io.Writer { return writer{s, w} }

type writer struct {
	set Set
	to  io.Writer
}

func (w writer) Write(p []byte) (int, error) {
	var out strings.Builder
	done := 0
	for _, span := range command.FindAllIndex(p, -1) {
		out.WriteString(w.set.Translate(string(p[done:span[0]])))
		out.Write(p[span[0]:span[1]])
		done = span[1]
	}
	if _, err := io.WriteString(w.to, out.String()+w.set.Translate(string(p[done:]))); err != nil {
		return 0, err
	}
	return len(p), nil
}

// Translate returns text in the set, with every cell and escape sequence in its place.
func (s Set) Translate(text string) string {
	switch s {
	case Block:
		return strings.Map(toBlock, text)
	case ASCII:
		var out strings.Builder
		for text != "" {
			// An ASCII character stands alone unless a mark follows it.
			if text[0] < utf8.RuneSelf && (len(text) == 1 || text[1] < utf8.RuneSelf) || text[0] < ' ' {
				out.WriteByte(text[0])
				text = text[1:]
				continue
			}
			cluster, width := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
			first, _ := utf8.DecodeRuneInString(cluster)
			out.WriteString(strings.Repeat(string(toASCII(first)), width))
			text = text[len(cluster):]
		}
		return out.String()
	default:
		return text
	}
}

// A braille pattern is blank plus a bit for each dot. These are its rows, from the top.
const (
	blank                  = '\u2800'
	row1, row2, row3, row4 = 0x09, 0x12, 0x24, 0xc0
)

func dotsOf(r rune) (dots uint8, braille bool) {
	return uint8(r - blank), r >= blank && r <= blank+0xff
}

// toBlock turns each pair of rows of dots into a half block.
func toBlock(r rune) rune {
	dots, braille := dotsOf(r)
	if !braille {
		return r
	}
	return []rune(" ▀▄█")[min(dots&(row1|row2), 1)+2*min(dots&(row3|row4), 1)]
}

// lookalikes lists the characters that each ASCII one stands for. The frame in
// focus, which is heavy, stays distinct from the others.
var lookalikes = map[rune]string{
	'-': "─╌┄┈–—−⁻", '=': "━═▄▅", '|': "│╎┆┊‖▏▕▌▐", '#': "┃┏┓┗┛█▇▆▓▉▊▋■", '+': "╭╮╰╯┌┐└┘├┤┬┴┼✓⁺",
	'_': "▁▂▃", '.': "·", '~': "…≈±", ':': "░▒", '*': "•★", 'o': "●○◦°", '@': "◆◉", 'x': "×✗", '/': "÷╱",
	'<': "←≤◂◀⟨‹", '>': "→≥▸▶⟩›", '^': "↑▲▴", 'v': "↓▼▾ν", '\'': "‘’▔", '"': "“”▀",
	'L': "λ", 'e': "ε", 'm': "μµ", 's': "σ", 'r': "ρ", 'b': "β", 'g': "γ", 't': "θτ", 'p': "π", 'f': "φ", 'D': "Δ",
}

var standIns = func() map[rune]rune {
	table := map[rune]rune{}
	for plain, fancy := range lookalikes {
		for _, r := range fancy {
			table[r] = plain
		}
	}
	return table
}()

func toASCII(r rune) rune {
	if dots, braille := dotsOf(r); braille {
		return sketch(dots)
	} else if plain, known := standIns[r]; known {
		return plain
	}
	// Accents fall off letters, and raised digits come down. Half must not become 1.
	if bare := norm.NFKD.String(string(r)); bare[0] < utf8.RuneSelf && !strings.ContainsRune(bare, '⁄') {
		return rune(bare[0])
	}
	return '?'
}

// sketch gives a character whose ink lies at the height of the dots.
func sketch(dots uint8) rune {
	upper, lower := dots&(row1|row2) != 0, dots&(row3|row4) != 0
	switch {
	case dots == 0:
		return ' '
	case bits.OnesCount8(dots) > 6:
		return '#'
	case dots&row1 != 0 && dots&row4 != 0:
		return '|'
	case dots&(row1|row4) == 0 && bits.OnesCount8(dots) > 1:
		return '-'
	case upper && lower:
		return ':'
	case upper:
		return '\''
	}
	return '.'
}
