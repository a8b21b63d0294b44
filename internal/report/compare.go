package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"lyapscope/analysis/check/compare"
	"lyapscope/analysis/interval"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/layout"
	"lyapscope/internal/option"
)

// SeriesName gives a compared series' letter and label.
func SeriesName(s *compare.Series) string { return s.Letter + " " + data.Printable(s.Label) }

// pairName names a difference.
func pairName(p compare.Pair) string { return p.A.Letter + " − " + p.B.Letter }

// Horizons says how far each series' local exponents look, and warns if they cannot be compared.
func Horizons(c *compare.Comparison) string {
	first := c.Series[0]
	horizon := func(s *compare.Series) string {
		if s.Result.Data.StepTime == 0 { // It was refused before it was prepared.
			return data.Count(s.Horizon, "step")
		}
		return Horizon(s.Result.Data, s.Horizon)
	}
	over := "over " + horizon(first)
	if slices.ContainsFunc(c.Series, func(s *compare.Series) bool { return horizon(s) != horizon(first) }) {
		over = "over " + Join(c.Series, ", ", func(s *compare.Series) string { return horizon(s) + " of " + s.Letter })
	}
	if slices.ContainsFunc(c.Pairs, func(p compare.Pair) bool { return p.LocalRefusal != "" }) {
		over += " (not comparable between series)"
	}
	return over
}

// CompareCommand returns the command line of a comparison with these arguments.
func CompareCommand(args []string) string {
	return "lyapscope compare " + Join(args, " ", option.Quote)
}

func shares(from, to float64) string { return fmt.Sprintf("%.0f–%.0f%%", 100*from, 100*to) }

// quantityInterval formats a compared quantity, or a difference in it.
func quantityInterval(q compare.Quantity, i interval.Interval) string {
	if q == compare.PositiveFraction {
		return PercentInterval(i)
	}
	return Interval(i)
}

// Comparison returns the whole report, from a comparison at each horizon. Its
// charts are in colour.
func Comparison(horizons []*compare.Comparison) string {
	var doc Doc
	add := func(title, text string) { doc.Blocks = append(doc.Blocks, fixed("", title, text)) }
	plots := func(title string, plots []chart.Plot, across, h int) {
		rows := (len(plots) + across - 1) / across
		add(title, PlotGrid(plots, across, width, rows*h))
	}
	for _, s := range horizons[0].Series {
		add(Wrap(SeriesName(s)), Summary(s.Result)+Notes(s.Result.Finding.Notes))
	}
	for _, c := range horizons {
		add(Wrap(fmt.Sprintf("Exponents per %s; local ones %s", cmp.Or(c.Series[0].Unit, "step"), Horizons(c))), forests(c))
		for _, p := range c.Pairs {
			add("", strings.Join(Differences(c, p, width), "\n"))
			if p.Bins != nil {
				add("", StateDifferencePlot(p).Render(width, len(p.Bins)+3))
			}
		}
		plots("Local exponents, per "+c.Series[0].Unit, HistogramPlots(c), 2, 9)
		plots("The series on the scale of the fit; • marks the least predictable fifth", SeriesPlots(c), 1, 9)
		plots("Local exponents against the level, on the scale of the fit", StatePlots(c), 2, 11)
	}
	return trimmed(doc.Text())
}

// forests has a plot for each quantity, with its values beside it.
func forests(c *compare.Comparison) string {
	const plotWidth = 42
	h := len(c.Series) + 3
	return Join(compare.Quantities[:], "\n", func(q compare.Quantity) string {
		values := []string{""}
		for _, s := range c.Series {
			text := " " + quantityInterval(q, s.Intervals[q])
			if q != compare.PositiveFraction && s.Unit != c.Series[0].Unit && !math.IsNaN(s.Intervals[q].Estimate) {
				text += " per " + s.Unit
			}
			values = append(values, text)
		}
		return layout.Beside(ForestPlot(c, q).Render(plotWidth, h), layout.Block(width-plotWidth, h, values...))
	})
}

// PlotGrid draws plots so many across, in w×h cells.
func PlotGrid(plots []chart.Plot, across, w, h int) string {
	var rows []string
	height := h / ((len(plots) + across - 1) / across)
	for row := range slices.Chunk(plots, across) {
		blocks := List(row, func(p chart.Plot) string { return layout.Block(w/across, height, p.Render(w/across-1, height)) })
		rows = append(rows, layout.Beside(blocks...))
	}
	return layout.Block(w, h, rows...)
}

// Differences says how a pair differs, in lines of w cells.
func Differences(c *compare.Comparison, p compare.Pair, w int) []string {
	var lines []string
	say := func(text string) { lines = append(lines, layout.Wrap(text, w)...) }
	if p.Refusal != "" {
		say(Sentence(pairName(p) + " is not computed: " + p.Refusal))
		return lines
	}
	say(fmt.Sprintf("%s, per %s (%s)", pairName(p), p.A.Unit, Level(c.Level)))
	for _, q := range compare.Quantities {
		if q != compare.Exponent && p.LocalRefusal != "" {
			break
		}
		d := p.Difference[q]
		line, outcome := fmt.Sprintf(" %-9s %s", QuantityName(q), quantityInterval(q, d)), ""
		if d.Clear() {
			outcome = " differs"
		} else if !math.IsNaN(d.Lower) {
			outcome = " no clear difference"
		}
		lines = append(lines, layout.FirstFit(w, layout.Left(line, max(38, layout.Width(line)))+outcome, line+outcome, line))
	}
	switch ranges := p.Ranges(); {
	case p.LocalRefusal != "":
		say(Sentence("local exponents are not comparable: " + p.LocalRefusal))
	case p.StateRefusal != "":
		say(Sentence("no comparison by state: " + p.StateRefusal))
	case len(ranges) == 0:
		say("At no level do their local exponents clearly differ.")
	default:
		for _, r := range ranges {
			say(fmt.Sprintf("%s is less predictable at levels %s (%s; %s).", r.Larger.Letter, shares(r.First.From, r.Last.To),
				ownRange(p.A, r.First.A, r.Last.A), ownRange(p.B, r.First.B, r.Last.B)))
		}
	}
	for _, note := range p.Notes {
		say(Sentence(note))
	}
	return lines
}

func ownRange(s *compare.Series, first, last compare.Part) string {
	return fmt.Sprintf("%s: %s %s to %s", s.Letter, data.Printable(s.Result.Data.Series.State[0].Name), amount(first.Low), amount(last.High))
}

// ComparisonJSON has the comparisons at each horizon.
func ComparisonJSON(horizons []*compare.Comparison) Object {
	var series, differences []Object
	for i, s := range horizons[0].Series {
		local := func(c *compare.Comparison) Object { return summaryJSON(c.Series[i].Horizon, c.Series[i].Intervals) }
		series = append(series, Object{{"id", s.Letter}, {"label", s.Label}, {"verdict", s.Result.Finding.Verdict}, {"unit", s.Unit},
			{"exponent", s.Intervals[compare.Exponent]}, {"local", List(horizons, local)}, {"fit", fitJSON(s.Result)}})
	}
	for i, p := range horizons[0].Pairs {
		unit := p.A.Unit
		if p.Refusal != "" {
			unit = ""
		}
		local := func(c *compare.Comparison) Object { return localDifferenceJSON(c.Pairs[i]) }
		differences = append(differences, Object{{"a", p.A.Letter}, {"b", p.B.Letter}, {"unit", Optional(unit)}, {"refused", Optional(p.Refusal)},
			{"exponent", p.Difference[compare.Exponent]}, {"local", List(horizons, local)}})
	}
	return Object{{"level", horizons[0].Level}, {"series", series}, {"differences", differences}}
}

func summaryJSON(horizon int, all compare.Intervals) Object {
	return horizonJSON(horizon, all[compare.Q10], all[compare.Q90], all[compare.PositiveFraction])
}

// horizonJSON has a value for each of the three summaries of the local exponents.
func horizonJSON[T any](horizon int, q10, q90, positive T) Object {
	return Object{{"horizon", horizon}, {"q10", q10}, {"q90", q90}, {"positive_fraction", positive}}
}

func localDifferenceJSON(p compare.Pair) Object {
	part := func(p compare.Part) Object { return Object{{"low", p.Low}, {"high", p.High}, {"mean", p.Mean}} }
	bins := List(p.Bins, func(b compare.Bin) Object {
		return Object{{"from", b.From}, {"to", b.To}, {"a", part(b.A)}, {"b", part(b.B)},
			{"difference", b.Difference}, {"differs", b.Difference.Clear()}}
	})
	return append(summaryJSON(p.A.Horizon, p.Difference),
		Object{{"refused", Optional(p.LocalRefusal)}, {"state_refused", Optional(p.StateRefusal)}, {"state", bins}, {"notes", p.Notes}}...)
}
