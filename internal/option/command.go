package option

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lyapscope/analysis"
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
	flags := data.Map(requests, func(r Request) []string { return r.flags(source) })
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

// Origin describes a run of the request on a source whose bytes have a hash.
func (r Request) Origin(source, hash string) analysis.Origin {
	return analysis.Origin{Source: source, Hash: hash, Selection: r.SavedSelection(), Command: r.Command(source)}
}

// key names the option in a saved run.
func (o Option) key() string { return strings.ReplaceAll(o.Name, "-", "_") }

// Selects reports whether the option is part of the selection, and not of the settings.
func (o Option) Selects() bool { return o.Scope == Selecting || o.Scope == Parsing }

// SavedSelection returns the selection as a saved run keeps it: the text of each
// flag that is set, or an array for a list.
func (r Request) SavedSelection() json.RawMessage {
	flags := map[string]any{}
	for _, o := range all {
		if !o.Selects() || o.text(r) == o.text(Request{}) {
			continue
		}
		flags[o.key()] = o.text(r)
		if list, ok := o.Value(&r).(pflag.SliceValue); ok {
			flags[o.key()] = list.GetSlice()
		}
	}
	text, _ := json.Marshal(flags) // Strings always encode.
	return text
}

// Saved returns the request that made a saved run. Nothing is computed from its
// selection, so a flag that cannot be read is left unset.
func Saved(run *analysis.Result) Request {
	r := Request{Settings: run.Settings}
	var flags map[string]json.RawMessage
	_ = json.Unmarshal(run.Origin.Selection, &flags)
	for _, o := range all {
		var (
			text  string
			items []string
		)
		switch list, isList := o.Value(&r).(pflag.SliceValue); {
		case !o.Selects():
		case isList && json.Unmarshal(flags[o.key()], &items) == nil:
			_ = list.Replace(items)
		case json.Unmarshal(flags[o.key()], &text) == nil:
			_ = o.Value(&r).Set(text)
		}
	}
	return r
}
