package report

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"lyapscope/analysis"
	"lyapscope/data"
	"lyapscope/data/example"
	"lyapscope/data/table"
)

// Command returns the shell command that repeats an analysis.
func Command(source string, sel table.Selection, s analysis.Settings) string {
	return CommandFor([]string{source}, sel, s)
}

// CommandFor is Command for any number of sources, which share the flags.
func CommandFor(sources []string, sel table.Selection, s analysis.Settings) string {
	words := []string{"lyapscope", "fit"}
	for _, source := range sources {
		if source != "-" && strings.HasPrefix(source, "-") {
			source = "./" + source
		}
		words = append(words, quote(source))
	}
	// Among several sources, an example keeps its own settings.
	source := ""
	if len(sources) == 1 {
		source = sources[0]
	}
	flag := func(name, value, unset string) {
		if value != unset {
			words = append(words, "--"+name, quote(value))
		}
	}
	number := func(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
	s = s.WithDefaults()
	var zero analysis.Settings
	flag("sheet", sel.Sheet, "")
	flag("decimal", sel.Decimal, "")
	flag("wide", sel.Wide, "")
	flag("column", join(sel.Columns, ",", listItem), "")
	flag("covariate", join(sel.Covariates, ",", listItem), "")
	flag("time", sel.Time, "")
	flag("missing", sel.Missing, "")
	flag("date-order", sel.DateOrder, "")
	flag("bin", sel.Bin, "")
	flag("by", sel.By, "")
	flag("replicate", sel.Replicate, "")
	unsetBirths, unsetSeason := example.Named(source).Suits(sel)
	flag("births", sel.Births, unsetBirths)
	flag("aggregate", sel.Aggregate, "")
	flag("from", sel.From, "")
	flag("to", sel.To, "")
	// An example brings its own transform and horizon, so those are always spelt out.
	unsetTransform, unsetHorizon := zero.Transform.String(), strconv.Itoa(analysis.DefaultHorizon)
	if strings.HasPrefix(source, "example:") {
		unsetTransform, unsetHorizon = "", ""
	}
	flag("transform", s.Transform.String(), unsetTransform)
	flag("season", s.SeasonText().String(), (&analysis.Settings{Season: unsetSeason}).SeasonText().String())
	flag("dt", number(s.DT), "0")
	flag("lags", s.Lags.String(), zero.Lags.String())
	flag("units", s.Units.String(), zero.Units.String())
	flag("delay", strconv.Itoa(s.Delay), "0")
	flag("horizon", join(s.Horizons, ",", strconv.Itoa), unsetHorizon)
	flag("interval", s.Interval.String(), zero.Interval.String())
	flag("level", number(s.Level), number(analysis.DefaultLevel))
	flag("seed", strconv.FormatUint(s.Seed, 10), "0")
	return strings.Join(words, " ")
}

// listItem protects a name in a comma-separated flag, which is read as CSV.
func listItem(name string) string {
	if strings.ContainsAny(name, ",\"\n") {
		return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	return name
}

var plainWord = regexp.MustCompile(`^[\w@%+:,./-]+$`)

// quote makes one shell word of any text, and lets no control character
// through to the terminal.
func quote(text string) string {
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
