package report

import (
	"fmt"
	"io"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis"
	"lyapscope/analysis/check/coverage"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/figure"
	"lyapscope/internal/layout"
	"lyapscope/internal/style"
)

// Coverage returns the report of a study of a known system, with its figure in colour.
func Coverage(o *coverage.Outcome) string {
	subject := fmt.Sprintf("%s · %s · n=%d · %s", o.Example.Source, columnNames(o.Example.State), o.Example.Len(), data.Count(len(o.Runs), "run"))
	doc := Doc{Subject: subject, Blocks: append([]Block{tallyTable(o), verdictTable(o)}, coverageFigure(o)...), Notes: coverageNotes(o)}
	return doc.Text()
}

// Power returns the answer to "could these data have told?".
func Power(p *coverage.Power) string {
	doc := VerdictDoc(p.Data)
	doc.Blocks = []Block{Paragraph("", powerAnswer(p))}
	if len(p.Outcomes) == 0 {
		return doc.Text()
	}
	own := p.Outcomes[0]
	rows := []string{"points\truns\tright verdict\tundecided\twrong\tλ covered"}
	for i, o := range p.Outcomes {
		rows = append(rows, fmt.Sprintf("%d\t%d\t%s\t%s\t%s\t%s", p.Data.Data.N*coverage.Stretches()[i], len(o.Runs),
			PercentInterval(o.Right()), Percent(o.Undecided()), Percent(o.Wrong().Estimate), Percent(o.Exponent.Coverage().Estimate)))
	}
	doc.Blocks = append(doc.Blocks, Table("", "", rows...), tallyTable(own))
	doc.Notes = append(coverageNotes(own), "this takes the fitted model as the truth, so it is no further evidence for the verdict; real dynamics are seldom as easy to fit")
	if e, truth := p.Data.Finding.Exponent, own.Truth.Exponent; truth < e.Lower || truth > e.Upper {
		doc.Notes = append(doc.Notes, "left to run, the model has an exponent outside the data's interval, so it imitates them poorly: trust these figures little")
	}
	return doc.Text()
}

func powerAnswer(p *coverage.Power) string {
	r := p.Data
	if len(p.Outcomes) == 0 {
		why := "These data cannot be assessed"
		if r.Finding.Condition == verdict.Trend {
			why = "These data have a trend"
		} else if r.Best != nil && r.Best.Lags == 0 {
			why = "These data show no dependence"
		}
		return why + ", so there is no model of their dynamics to simulate from."
	}
	own, kind, answer := p.Outcomes[0], "not chaotic", "Seldom."
	if own.Truth.Verdict() == verdict.Chaotic {
		kind = "chaotic"
	}
	switch power := own.Right().Estimate; {
	case r.Settings.Interval == analysis.NoInterval:
		answer = "Not without an interval."
	case power >= coverage.GoodPower:
		answer = "Yes."
	case power >= 0.3:
		answer = "Only sometimes."
	}
	text := fmt.Sprintf("Could these data have told? %s Suppose the fitted model (%s) were the truth: it is %s, with λ = %s per %s. "+
		"Series like yours would then get the right verdict %s of the time, no firm verdict %s, and the wrong one %s.",
		answer, Model(r.Best.Summary), kind, Number(own.Truth.Exponent), r.Data.Unit,
		Percent(own.Right().Estimate), Percent(own.Undecided()), Percent(own.Wrong().Estimate))
	enough := slices.IndexFunc(p.Outcomes, func(o *coverage.Outcome) bool { return o.Right().Estimate >= coverage.GoodPower })
	if enough > 0 {
		text += fmt.Sprintf(" About %d points would usually tell.", r.Data.N*coverage.Stretches()[enough])
	} else if last := len(p.Outcomes) - 1; enough < 0 && last > 0 {
		text += fmt.Sprintf(" Even %d points would often fail to tell.", r.Data.N*coverage.Stretches()[last])
	}
	return text
}

func tallyTable(o *coverage.Outcome) Block {
	rows := []string{"\ttruth\tmean\tcovered\tlow\thigh\tnone\twidth"}
	add := func(name string, t coverage.Tally, format func(float64) string) {
		if len(t.Intervals) > 0 {
			rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s\t%d\t%d\t%d\t%s", name, format(t.Truth), format(t.MeanEstimate),
				PercentInterval(t.Coverage()), t.TooLow, t.TooHigh, t.Missing, format(t.MedianWidth)))
		}
	}
	add("global λ", o.Exponent, Number)
	add("  by its SE alone", o.StandardError, Number)
	for _, l := range o.Local {
		add(fmt.Sprintf("%d-step q10", l.Horizon), l.Q10, Number)
		add(fmt.Sprintf("%d-step q90", l.Horizon), l.Q90, Number)
		add(fmt.Sprintf("%d-step positive", l.Horizon), l.PositiveFraction, Percent)
	}
	return Table("", fmt.Sprintf("Coverage of %s intervals (%s)", Level(o.Settings.Level), o.Settings.Interval), rows...)
}

func verdictTable(o *coverage.Outcome) Block {
	var rows []string
	for _, v := range Verdicts {
		row := VerdictLabel(v) + "\t" + PercentInterval(o.Share(v))
		switch truth := o.Truth.Verdict(); {
		case truth == verdict.CannotAssess:
		case v == truth:
			row += "  right: the power"
		case v == verdict.Chaotic:
			row += "  wrong: false alarms"
		case v == verdict.NotChaotic:
			row += "  wrong: chaos denied"
		}
		rows = append(rows, row)
	}
	return Table("", "Verdicts", rows...)
}

func coverageNotes(o *coverage.Outcome) []string {
	notes := []string{"low and high count intervals wholly below or above the truth; none counts runs without an interval, which are misses too; width is the median; SE is Shintani and Linton's standard error"}
	switch {
	case math.IsNaN(o.Truth.Exponent):
		notes = append(notes, "this system has no known exponent, so nothing can be scored")
	case len(o.Local) == 0:
		notes = append(notes, "local exponents are not scored: they depend on the coordinates, and these columns are not the system's whole state in order")
	case len(o.Local[0].Q10.Intervals) < len(o.Runs):
		f := o.Truth.Frame
		flags := fmt.Sprintf("--transform %s --lags %d", f.Transform, f.Lags)
		if slices.ContainsFunc(o.Runs, func(r coverage.Run) bool { return r.Frame.Delay > f.Delay }) {
			flags += fmt.Sprintf(" --delay %d", f.Delay)
		}
		notes = append(notes, fmt.Sprintf("local exponents depend on the scale, lags and delay, so they are scored on only %d of %d runs: the rest chose others than the truth's; to score all, add %s",
			len(o.Local[0].Q10.Intervals), len(o.Runs), flags))
	}
	if i := slices.IndexFunc(o.Runs, func(r coverage.Run) bool { return r.Verdict == verdict.CannotAssess }); i >= 0 {
		notes = append(notes, fmt.Sprintf("run %d is the first that could not be assessed: %s", i+1, o.Runs[i].Reason))
	}
	return notes
}

// CoverageJSON writes a study of a known system as one line.
func CoverageJSON(w io.Writer, o *coverage.Outcome) error {
	return studyJSON(o, o.Example.Len()).Write(w)
}

// PowerJSON writes the studies of a fitted model as one line.
func PowerJSON(w io.Writer, p *coverage.Power) error {
	f, studies := p.Data.Finding, []Object{}
	for i, o := range p.Outcomes {
		studies = append(studies, studyJSON(o, p.Data.Data.N*coverage.Stretches()[i]))
	}
	return Object{{"verdict", f.Verdict}, {"reason", f.Reason}, {"exponent", f.Exponent}, {"answer", powerAnswer(p)}, {"studies", studies}}.Write(w)
}

func studyJSON(o *coverage.Outcome, n int) Object {
	var right, wrong Object
	if o.Truth.Verdict() != verdict.CannotAssess {
		right, wrong = IntervalJSON(o.Right()), IntervalJSON(o.Wrong())
	}
	verdicts := map[verdict.Verdict]Object{}
	for _, v := range Verdicts {
		verdicts[v] = IntervalJSON(o.Share(v))
	}
	local := List(o.Local, func(l coverage.LocalTallies) Object {
		return horizonJSON(l.Horizon, tallyJSON(l.Q10), tallyJSON(l.Q90), tallyJSON(l.PositiveFraction))
	})
	var runs []Object
	for i, r := range o.Runs {
		local := List(r.Local, func(l interval.LocalIntervals) Object {
			return horizonJSON(l.Horizon, l.Q10, l.Q90, l.PositiveFraction)
		})
		runs = append(runs, Object{{"run", i + 1}, {"verdict", r.Verdict}, {"reason", r.Reason}, {"support", r.Support},
			{"transform", Optional(r.Frame.Transform)}, {"lags", r.Frame.Lags}, {"delay", Optional(r.Frame.Delay)},
			{"exponent", r.Exponent}, {"standard_error", r.StandardError}, {"local", local}})
	}
	return Object{{"n", n}, {"interval", o.Settings.Interval}, {"level", o.Settings.Level}, {"exponent", tallyJSON(o.Exponent)},
		{"standard_error", tallyJSON(o.StandardError)}, {"local", local}, {"verdicts", verdicts}, {"right", right}, {"wrong", wrong}, {"runs", runs}}
}

func tallyJSON(t coverage.Tally) Object {
	return Object{{"truth", t.Truth}, {"mean_estimate", t.MeanEstimate}, {"coverage", t.Coverage()}, {"scored", len(t.Intervals)},
		{"too_low", t.TooLow}, {"too_high", t.TooHigh}, {"no_interval", t.Missing}, {"median_width", t.MedianWidth}}
}

// CoverageCharts returns Figure 2 of Bailey, Ellner & Nychka for a study; nothing if it has no intervals.
func CoverageCharts(o *coverage.Outcome) []Chart {
	panels := coveragePanels(o, dashedCross)
	if panels == nil {
		return nil
	}
	return []Chart{Grid("coverage", "Lower and upper limits of each run's interval", 2, panels, figure.DotKey(style.Observed, 0, "covers"),
		figure.DotKey(style.Growing, 'x', "misses"), figure.LineKey(style.Plain, "truth"), figure.DashKey("mean estimate"))}
}

// coveragePanels are for the first horizon.
func coveragePanels(o *coverage.Outcome, mean cross) (panels []figure.Panel) {
	add := func(title string, plot chart.Plot) {
		panels = append(panels, figure.Panel{Title: fmt.Sprintf("(%c) %s", 'a'+len(panels), title), Plot: plot})
	}
	limits := func(title string, t coverage.Tally) {
		if t.Covered+t.TooLow+t.TooHigh > 0 {
			add(title, limitsPlot(t, mean))
		}
	}
	if len(o.Local) > 0 {
		l := o.Local[0]
		limits(fmt.Sprintf("%d-step 10th percentile", l.Horizon), l.Q10)
		limits(fmt.Sprintf("%d-step 90th percentile", l.Horizon), l.Q90)
	}
	limits("global exponent", o.Exponent)
	if panels != nil {
		add("a typical realisation", realisationPlot(o.Example))
	}
	return panels
}

func coverageFigure(o *coverage.Outcome) (blocks []Block) {
	panels := List(coveragePanels(o, dottedCross), func(p figure.Panel) string { return p.Title + "\n" + p.Plot.Render(width/2-1, 14) })
	if len(panels) == 0 {
		return nil
	}
	for pair := range slices.Chunk(panels, 2) {
		blocks = append(blocks, fixed("", "", layout.Beside(slices.Insert(slices.Clone(pair), 1, "  ")...)))
	}
	return append(blocks, Paragraph("", "Each mark is one run's interval: • covers, x misses. Dense lines are the truth, "+
		"so the top left quarter covers; sparse ones are the mean estimate."))
}

// cross marks one value on both axes of a plot that spans xs and ys.
type cross func(at float64, xs, ys []float64) []chart.Layer

func dottedCross(at float64, xs, ys []float64) []chart.Layer {
	const dots = 15
	same := slices.Repeat([]float64{at}, dots)
	along := func(ends []float64) []float64 { return floats.Span(make([]float64, dots), ends[0], ends[1]) }
	return []chart.Layer{chart.Points{X: same, Y: along(ys), Tone: style.Modelled}, chart.Points{X: along(xs), Y: same, Tone: style.Modelled}}
}

// dashedCross is for print, where dots would pass for runs.
func dashedCross(at float64, _, _ []float64) []chart.Layer {
	return []chart.Layer{chart.VerticalRule{X: at, Tone: style.Muted}, chart.HorizontalRule{Y: at, Tone: style.Muted}}
}

func limitsPlot(t coverage.Tally, mean cross) chart.Plot {
	hits, misses := chart.Points{Tone: style.Observed, Glyph: '•'}, chart.Points{Tone: style.Growing, Glyph: 'x'}
	for _, i := range t.Intervals {
		points := &misses
		if i.Lower <= t.Truth && t.Truth <= i.Upper {
			points = &hits
		}
		points.Add(i.Lower, i.Upper)
	}
	across := func(values ...[]float64) []float64 {
		span := ends(append(slices.Concat(values...), t.Truth, t.MeanEstimate))
		if span == nil {
			return []float64{0, 0}
		}
		low, high := span[0], span[1]
		return []float64{low - (high-low)/8, high + (high-low)/8}
	}
	xs, ys, truth := across(hits.X, misses.X), across(hits.Y, misses.Y), []float64{t.Truth, t.Truth}
	return chart.Plot{X: chart.Axis{Label: "lower"}, Y: chart.Axis{Label: "upper"},
		Layers: append(mean(t.MeanEstimate, xs, ys), chart.Line{X: truth, Y: ys}, chart.Line{X: xs, Y: truth}, hits, misses)}
}

// realisationPlot sets the first two columns against each other, or one against its next value.
func realisationPlot(s data.Series) chart.Plot {
	x := s.State[0]
	y := data.Column{Name: "next " + x.Name, Values: x.Values[1:]}
	if len(s.State) > 1 {
		y = s.State[1]
	}
	return chart.Plot{X: chart.Axis{Label: x.Name}, Y: chart.Axis{Label: y.Name},
		Layers: []chart.Layer{chart.Points{X: x.Values[:len(y.Values)], Y: y.Values, Tone: style.Observed}}}
}
