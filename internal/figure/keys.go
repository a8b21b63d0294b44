package figure

import (
	"lyapscope/internal/chart"
	"lyapscope/internal/style"
)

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

// BandKey explains a muted band.
func BandKey(label string) Key { return Key{label, chart.Band{Tone: style.Muted}} }
