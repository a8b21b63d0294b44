// Package check holds the cross-checks: the methods, other than the fit, that
// are run on a series. One Check gives a command, a view, its help and its
// export. To add one, write its file and put it in All.
package check

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"lyapscope/analysis"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
	"lyapscope/internal/option"
	"lyapscope/internal/report"
)

// All lists the checks in the order of their views.
var All = []*Check{Dimension, Forecast, Surrogate, Shadow, Divergence, SMap, Windows, Drivers}

// Check is one cross-check.
type Check struct {
	// Name is that of the command, and Short, Long and Example are its help.
	Name, Short, Long, Example string
	// View names the screenful of Panes, and Guide tells in two sentences how to read it.
	View, Guide string
	Panes       []Pane
	// Stage names the work while it goes on: "shadowing".
	Stage string
	Needs Need
	// DrawsFit says that the report and the figures of one series show the fit's exponent too, though the JSON does not.
	DrawsFit bool
	// A check has Run, or else Options, which returns a fresh set of its own.
	Run     Run
	Options func() Options
}

// Run gets a result with at least what the check Needs. Its Best is nil if no
// model could be fitted. A series that has no answer is not an error: the Doc
// gives the reason.
type Run func(ctx context.Context, r *analysis.Result, w Watcher) (*report.Doc, error)

// Options are the options that a check's command has for itself.
type Options struct {
	// List takes the place of the fit's options of the same names.
	List []option.Option
	// Check refuses values that are out of range.
	Check func() error
	// Run heeds the values, and so takes the place of the check's.
	Run Run
}

// Bind gives a command the options of the fit and the check's own.
func (c *Check) Bind(flags *pflag.FlagSet, r *option.Request) Options {
	options := Options{Check: func() error { return nil }, Run: c.Run}
	if c.Options != nil {
		options = c.Options()
	}
	r.Settings = r.Settings.WithDefaults()
	for _, o := range slices.Concat(options.List, option.All()) {
		if flags.Lookup(o.Name) == nil && (c.Needs != NeedsValues || o.Group != option.Model && o.Group != option.Exponents) {
			o.AddFlag(flags, r)
		}
	}
	if c.Needs == NeedsSeries {
		flags.Lookup("interval").Hidden = true
	}
	return options
}

// own is an option of one check, bound to a value of that check's.
func own(name, help string, value pflag.Value) option.Option {
	return option.Option{Name: name, Title: strings.ToUpper(name[:1]) + name[1:], Group: option.Own, Help: help, About: report.Sentence(strings.ReplaceAll(help, "`", "")),
		Value: func(*option.Request) pflag.Value { return value }}
}

// Default is what a form shows, and takes, for an option of a check's that is left alone.
const Default = "default"

// With returns the check's own options, set to some values by name. Those that are not among them show as Default.
func (c *Check) With(values map[string]string) (Options, error) {
	if c.Options == nil {
		return Options{Run: c.Run}, nil
	}
	options := c.Options()
	// One without a title is the fit's own option, under other help.
	options.List = slices.DeleteFunc(options.List, func(o option.Option) bool { return o.Title == "" })
	for i, o := range options.List {
		if text := values[o.Name]; text == "" || text == Default {
			options.List[i].Unset = Default
		} else if err := o.Value(nil).Set(text); err != nil {
			return options, err
		}
		options.List[i].Presets = []string{Default}
	}
	return options, options.Check()
}

// Has reports whether an option of that name is the check's own.
func (o Options) Has(name string) bool {
	return slices.ContainsFunc(o.List, func(o option.Option) bool { return o.Name == name })
}

// Watcher follows a check as it runs.
type Watcher struct {
	// Progress takes the share of the work that is done, from any goroutine.
	Progress func(done float64)
	// Partial, if not nil, takes the answer so far from a check that has one.
	Partial func(*report.Doc)
	// Parts, if not nil, lets a long check go on where it stopped.
	Parts Parts
	// NoSheets says that no table will be exported.
	NoSheets bool
}

// Parts keeps the finished parts of a check. It is safe for concurrent use.
type Parts interface {
	// Get returns nil for a part that is not there.
	Get(i int) []byte
	Put(i int, content []byte) error
}

// Pane is a part of a check's view.
type Pane struct {
	Title string
	// Shows names one chart, or any of the Doc's other parts. Empty is the
	// message if the Doc has none of them.
	Shows []report.Part
	Empty string
	// Help tells how to read the pane.
	Help string
	// Wide asks for the whole width, as a plot over time does. One that Yields has it only on a tall screen, since the tables below need the height.
	Wide, Yields bool
}

// Need is how much of the fit a check reads. A command does no more than that.
type Need int

// The needs.
const (
	// NeedsModel is the whole fit, but for its intervals.
	NeedsModel Need = iota
	// NeedsPrepared is the series on its scale, with its delay and its diagnostics.
	NeedsPrepared
	// NeedsSeries is Data.Series and the Settings alone.
	NeedsSeries
	// NeedsValues is that without the settings of a model or its intervals, so the command has no such flags.
	NeedsValues
)

// Fit analyses a series as far as the check needs.
func (c *Check) Fit(ctx context.Context, series data.Series, s analysis.Settings, emit func(analysis.Event)) (*analysis.Result, error) {
	if c.Needs >= NeedsSeries {
		p := &prepare.Data{Series: series, Delay: 1}
		p.Unit, p.StepTime = prepare.RowTime(series.Clock, s.DT, s.DTUnit)
		return &analysis.Result{Settings: s, Data: p}, nil
	}
	if s.Interval = analysis.NoInterval; c.Needs == NeedsPrepared {
		s.Lags, s.Units = analysis.Range{Min: 1, Max: 1, Given: true}, analysis.Range{Given: true}
	}
	return analysis.Run(ctx, series, s, emit)
}

// Refused stands for the answer about one series of many that could not be analysed.
func Refused(r *analysis.Result) *report.Doc {
	doc := report.VerdictDoc(r)
	doc.JSON = report.Object{{"group", r.Data.Series.Group}, {"reason", r.Finding.Reason}}
	return doc
}
