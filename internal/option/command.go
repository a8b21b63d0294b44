package option

import (
	"fmt"
	"regexp"
	"strings"

	"lyapscope/data"
	"lyapscope/data/example"
)

// Command returns the shell command that repeats the request on some sources.
func (r Request) Command(sources ...string) string {
	words := []string{"lyapscope", "fit"}
	for _, source := range sources {
		if source != "-" && strings.HasPrefix(source, "-") {
			source = "./" + source
		}
		words = append(words, Quote(source))
	}
	r.Settings = r.Settings.WithDefaults()
	var implied Request
	implied.Settings = implied.Settings.WithDefaults()
	// Among several sources, an example keeps its own settings.
	isExample := len(sources) == 1 && strings.HasPrefix(sources[0], "example:")
	if isExample {
		implied.Selection.Births, implied.Settings.Season = example.Named(sources[0]).Suits(r.Selection)
	}
	for _, o := range all {
		// An example brings its own transform and horizon, so those are always spelt out.
		always := isExample && (o.Name == "transform" || o.Name == "horizon")
		if o.Scope != Running && (always || o.text(r) != o.text(implied)) {
			words = append(words, o.Flag(), Quote(o.text(r)))
		}
	}
	return strings.Join(words, " ")
}

var plainWord = regexp.MustCompile(`^[\w@%+:,./-]+$`)

// Quote makes one shell word of any text, and lets no control character
// through to the terminal.
func Quote(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	if data.Printable(text) == text {
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	var word strings.Builder
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' || b == '\'' || b == '\\' {
			fmt.Fprintf(&word, `\%03o`, b)
		} else {
			word.WriteByte(b)
		}
	}
	return "$'" + word.String() + "'"
}
