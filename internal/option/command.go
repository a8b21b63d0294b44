package option

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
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
	return strings.Join(append(words, slices.DeleteFunc(r.flags(sources...), func(flag string) bool { return flag == "" })...), " ")
}

// flags has, for each row of the table, the flag with its value, or "" if a command can leave it out.
func (r Request) flags(sources ...string) []string {
	r.Settings = r.Settings.WithDefaults()
	var implied Request
	implied.Settings = implied.Settings.WithDefaults()
	// Among several sources, an example keeps its own settings.
	isExample := len(sources) == 1 && strings.HasPrefix(sources[0], "example:")
	if isExample {
		implied.Selection.Births, implied.Settings.Season = example.Named(sources[0]).Suits(r.Selection)
	}
	flags := make([]string, len(all))
	for i, o := range all {
		// An example brings its own transform and horizon, so those are always spelt out.
		always := isExample && (o.Name == "transform" || o.Name == "horizon")
		if o.Scope != Running && (always || o.text(r) != o.text(implied)) {
			flags[i] = o.Flag() + " " + Quote(o.text(r))
		}
	}
	return flags
}

// TellApart names requests for one source by the flags in which they differ. It returns nil if none does.
func TellApart(source string, requests []Request) (labels []string) {
	var flags [][]string
	for _, r := range requests {
		flags = append(flags, r.flags(source))
	}
	for _, own := range flags {
		var words []string
		for i, o := range all {
			if slices.ContainsFunc(flags, func(other []string) bool { return other[i] != own[i] }) {
				words = append(words, cmp.Or(own[i], "default "+o.Flag()))
			}
		}
		if words != nil {
			labels = append(labels, strings.Join(words, ", "))
		}
	}
	return labels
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
