package option

import (
	"encoding/json"
	"strings"

	"github.com/spf13/pflag"

	"lyapscope/analysis"
)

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
