// Package example holds the built-in series. data/SOURCES.md credits them.
package example

import (
	"bytes"
	"embed"
	"slices"
	"strings"

	"lyapscope/data"
	"lyapscope/data/table"
)

//go:embed *.csv
var files embed.FS

// Example is a built-in series with the settings that suit it.
type Example struct {
	Name, About string
	Selection   table.Selection
	Transform   data.Transform
	// Horizon is the number of steps for local exponents.
	Horizon int
	// Season is the period of the seasonal inputs in rows, or 0.
	Season float64
	// Notes go with the result.
	Notes []string
}

// All returns the examples in the order in which they are listed.
func All() []Example {
	return []Example{
		{
			Name: "ikeda", About: "400 simulated points of the noisy Ikeda map (Bailey, Ellner & Nychka)",
			Selection: table.Selection{Columns: []string{"x", "y"}}, Transform: data.Identity, Horizon: 5,
		},
		{
			Name: "lynx", About: "Canada lynx trapped each year, 1821-1934 (Elton & Nicholson 1942)",
			Selection: table.Selection{Columns: []string{"trappings"}}, Transform: data.Log, Horizon: 4,
		},
		{
			Name: "measles", About: "40 simulated years of quarterly measles cases, with births",
			Selection: table.Selection{Columns: []string{"cases"}, Births: "births"}, Transform: data.Log, Horizon: 4, Season: 4,
			Notes: []string{"these data are simulated, by the Monte Carlo model of lyapscope simulate measles; they describe no real place"},
		},
		{
			Name: "sunspots", About: "yearly sunspot numbers, 1700-1988 (Waldmeier; SIDC)",
			Selection: table.Selection{Columns: []string{"sunspots"}}, Transform: data.Sqrt, Horizon: 4,
		},
	}
}

// Find returns the example of that name, in any case.
func Find(name string) (Example, error) {
	return data.Find(All(), func(e Example) string { return e.Name }, "example", name)
}

// Named returns the example that a source such as "example:lynx" names, or else the zero Example.
func Named(source string) (e Example) {
	if name, isExample := strings.CutPrefix(source, "example:"); isExample {
		e, _ = Find(name)
	}
	return e
}

// Suits returns the example's births and season as far as they hold for a
// selection: births go with its own column, and the season with its own rows.
func (e Example) Suits(sel table.Selection) (births string, season float64) {
	if slices.Equal(sel.Columns, e.Selection.Columns) {
		births = e.Selection.Births
	}
	if sel.Aggregate == "" {
		season = e.Season
	}
	return births, season
}

// Table returns the example's data, whose source is "example:NAME".
func (e Example) Table() (*table.Table, error) {
	text, err := files.ReadFile(e.Name + ".csv")
	if err != nil {
		return nil, err
	}
	return table.Read(bytes.NewReader(text), "example:"+e.Name)
}
