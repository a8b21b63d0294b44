package data

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable makes users' text safe for a terminal: control characters, bidi
// and other invisible marks, and invalid bytes are written as Go escapes.
func Printable(s string) string {
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&b, `\x%02x`, s[0])
		case unicode.IsGraphic(r):
			b.WriteRune(r)
		default:
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
		s = s[size:]
	}
	return b.String()
}

// Quote makes users' text short and safe enough for a message.
func Quote(s string) string { return fmt.Sprintf("%.60q", s) }

// List joins users' names with commas, and counts those past the first 30.
func List(names []string) string {
	const shown = 30
	text := Printable(strings.Join(names[:min(len(names), shown)], ", "))
	if len(names) > shown {
		text += fmt.Sprintf(" and %d more", len(names)-shown)
	}
	return text
}

// Find returns the item of that name, in any case. The noun is what an error calls an item.
func Find[T any](items []T, nameOf func(T) string, noun, name string) (found T, _ error) {
	for _, item := range items {
		if strings.EqualFold(nameOf(item), name) {
			return item, nil
		}
	}
	return found, fmt.Errorf("no %s %q: the %ss are %s", noun, name, noun, List(Map(items, nameOf)))
}

// ParseName reads one of a list of constants by its name.
func ParseName[T ~int](into *T, names []string, text []byte) error {
	i := slices.Index(names, string(text))
	if i < 0 {
		return fmt.Errorf("want one of %s", strings.Join(names, ", "))
	}
	*into = T(i)
	return nil
}

// Count writes "1 row" or "3 rows".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
