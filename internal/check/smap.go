package check

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"lyapscope/analysis"
	"lyapscope/analysis/check/smap"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/export"
	"lyapscope/internal/figure"
	"lyapscope/internal/option"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

const noSMap = "No S-map was fitted."

// SMap applies the rule of Rogers, Johnson & Munch.
var SMap = &Check{
	Name: "smap", View: "S-map",
	Guide: "What the rule of Rogers, Johnson and Munch gives. It always takes a side, so read it beside its rate of false alarms.",
	Stage: "fitting S-maps", Needs: NeedsValues, Options: smapOptions,
	Short: "Classify a series by the S-map rule of Rogers, Johnson & Munch",
	Long: "Smap fits locally weighted regressions to one column, multiplies their Jacobians,\n" +
		"and classes the series as chaotic if a lower bound exceeds 0.01 per row\n" +
		"(Rogers, Johnson & Munch 2022). It takes up to 10,000 values.",
	Example: "  lyapscope smap example:lynx\n" +
		"  lyapscope smap plots.csv --column count --by plot --json",
	Panes: []Pane{
		{Title: "Answer", Shows: []report.Part{report.AnswerPart, "model", report.NotesPart},
			Help: "The rule's class, its exponent and its bound. The bound compares segments that overlap almost wholly, so it is no confidence limit."},
		{Title: "Coefficients", Shows: []report.Part{"coefficients"}, Empty: noSMap,
			Help: "The derivatives of each forecast by each lag: the first row of the Jacobian. They vary from time to time unless θ is 0. An export lists them all."},
		{Title: "Skill by θ", Shows: []report.Part{"smap-theta"}, Empty: noSMap,
			Help: "R² of the leave-one-out forecasts as the regressions become more local. A rise from θ = 0, which is linear, suggests nonlinearity."},
		{Title: "Skill by E", Shows: []report.Part{"smap-lags"}, Empty: noSMap,
			Help: "The best R² with each number of lags E, at the chosen form and delay."},
	},
}

func smapOptions() Options {
	s := &smap.Settings{}
	return Options{Check: func() error { return s.Check() }, Run: runSMap(s), List: []option.Option{
		own("lags", "the `number` of lags, E (default: by the rule)", option.Int(&s.Lags)),
		own("delay", "`rows` between lags, τ (default: by the rule)", option.Int(&s.Delay)),
		own("theta", "the `values` of θ to try, with commas between (default: the rule's twelve)", option.Floats(&s.Thetas)),
		own("form", "the regression's `form`: auto, fd-ut, gr-ut or gr-log", option.Text(&s.Form)),
	}}
}

func runSMap(settings *smap.Settings) Run {
	return func(ctx context.Context, r *analysis.Result, w Watcher) (*report.Doc, error) {
		series, s := r.Data.Series, *settings
		s.Jobs, s.Progress, s.Every = r.Settings.Jobs, w.Progress, !w.NoSheets
		m, err := smap.Run(ctx, series.State[0].Values, series.Runs(), s)
		if err != nil {
			return nil, err
		}
		doc := &report.Doc{Headline: "CANNOT ASSESS", Answer: []string{report.Sentence(m.Reason)}, InputNotes: series.Notes}
		if len(series.State) > 1 || len(series.Covariates) > 0 || series.Births != nil {
			doc.Notes = append(doc.Notes, fmt.Sprintf("the rule is for one column, so it was applied to %s alone", series.State[0].Name))
		}
		if m.Scored > 0 {
			doc.Notes = append(doc.Notes, fmt.Sprintf("the series is long, so candidates were scored on a sample of %d rows", m.Scored))
		}
		series.State = series.State[:1]
		n := prepare.Observed(series.State)
		doc.Subject = report.Subject(&prepare.Data{Series: series, N: n, Transform: data.Identity})
		unit, perRow := prepare.RowTime(series.Clock, r.Settings.DT, r.Settings.DTUnit)
		rate := smap.FalseAlarms(n)
		var model, exponent report.Object
		var chaotic *bool
		if model = (report.Object{{"form", nil}, {"lags", nil}, {"delay", nil}, {"theta", nil}, {"skill", nil}}); m.Reason == "" {
			model = report.Object{{"form", m.Form}, {"lags", m.Lags}, {"delay", m.Delay}, {"theta", m.Theta}, {"skill", m.Skill}}
			exponent, chaotic = report.Object{{"estimate", m.Estimate / perRow}, {"lower", m.Lower / perRow}}, new(m.Chaotic())
			class := "not chaotic"
			if *chaotic {
				class = "chaotic"
			}
			doc.Headline = fmt.Sprintf("S-MAP: %s  λ = %s per %s", class, report.Number(m.Estimate/perRow), unit)
			doc.Answer = []string{fmt.Sprintf("The rule calls a series chaotic if its lower bound exceeds %g per row; here that is %s. "+
				"On our systems without chaos, at %d points, it raises a false alarm for %s of series, and for %s of the worst kind.",
				smap.Threshold, report.Number(m.Lower), rate.Points, report.Percent(rate.All), report.Percent(rate.Worst))}
			if *chaotic && m.Theta == 0 && m.Form != smap.Growth {
				doc.Notes = append(doc.Notes, "the model is linear, so its positive exponent is growth or a trend, and not chaos")
			}
			doc.Charts, doc.Sheets = smapCharts(m), smapSheets(m, series)
			doc.Blocks = []report.Block{smapFacts(m).Block("model", 8), smapCoefficients(m), doc.Charts[0].Printed(9)}
		}
		candidate := func(c smap.Model) report.Object {
			return report.Object{{"lags", c.Lags}, {"theta", c.Theta}, {"skill", c.Skill}}
		}
		byTheta, byLags := m.Profiles()
		doc.JSON = slices.Concat(report.Object{{"group", report.Optional(series.Group)}, {"n", n}}, model, report.Object{{"exponent", exponent}, {"chaotic", chaotic},
			{"reason", m.Reason}, {"unit", unit}, {"false_alarm_rate", rate.All}, {"by_theta", report.List(byTheta, candidate)}, {"by_lags", report.List(byLags, candidate)},
			{"notes", slices.Concat(doc.InputNotes, doc.Notes)}})
		return doc, nil
	}
}

func smapFacts(m *smap.Result) (facts report.Facts) {
	meaning := map[smap.Form]string{smap.Difference: "the difference on lagged values", smap.Growth: "the growth rate on lagged values", smap.LogGrowth: "the growth rate on lagged logs"}
	facts.Add("Model", "%s, %s; E = %d, τ = %d, θ = %g", m.Form, meaning[m.Form], m.Lags, m.Delay, m.Theta)
	facts.Add("Skill", "R² = %.2f, leaving one out", m.Skill)
	return facts
}

// smapCoefficients summarise the Jacobians' first rows.
func smapCoefficients(m *smap.Result) report.Block {
	rows := []string{"lag\t10th\tmedian\t90th"}
	for j := range m.Lags {
		var slopes []float64
		for _, g := range m.Local {
			if g != nil {
				slopes = append(slopes, g.Slopes[j])
			}
		}
		s := lyapunov.Summarise(slopes)
		rows = append(rows, strconv.Itoa((j+1)*m.Delay)+"\t"+report.Join([]float64{s.Q10, s.Median, s.Q90}, "\t", report.Number))
	}
	block := report.Table("coefficients", "Slopes of the forecast by each lag, in percentiles over time", rows...)
	block.Caption = []string{"slopes, by percentile"}
	return block
}

func smapCharts(m *smap.Result) []report.Chart {
	profile := func(name report.Part, title string, models []smap.Model, axis chart.Axis, x func(smap.Model) float64, label, caption string) report.Chart {
		line := chart.Line{X: report.List(models, x), Y: report.List(models, func(c smap.Model) float64 { return math.Max(c.Skill, min(m.Skill, 0)-1) }), Tone: style.Modelled}
		plot := chart.Plot{X: axis, Layers: []chart.Layer{line, chart.Points{X: line.X, Y: line.Y, Tone: style.Modelled, Glyph: '•'}, chart.VerticalRule{X: x(m.Model), Tone: style.Muted}}}
		return report.Single(name, title, plot, label, "R², leaving one out", figure.RuleKey(style.Muted, "chosen")).
			Framed([]string{"R²", caption}, report.Entry(style.Muted, "│", "chosen"))
	}
	byTheta, byLags := m.Profiles()
	return []report.Chart{
		profile("smap-theta", "S-map skill against θ", byTheta, chart.Axis{Label: "θ"}, func(c smap.Model) float64 { return c.Theta }, "locality θ", fmt.Sprint("E = ", m.Lags)),
		profile("smap-lags", "S-map skill against E", byLags, chart.Axis{Label: "E", Whole: true}, func(c smap.Model) float64 { return float64(c.Lags) }, "lags E", "best θ"),
	}
}

// smapSheets have the local coefficients, with lag 0 for the intercept, and every candidate's skill.
func smapSheets(m *smap.Result, series data.Series) []report.Sheet {
	group := export.Text(series.Group)
	return []report.Sheet{
		{Name: "smap-coefficients", Header: "group," + export.TimeColumns + ",lag,coefficient,slope", Rows: func(add func(...string)) {
			export.EachRow(series, func(row int, when []string) {
				if g := m.Local[row]; g != nil {
					add(slices.Concat([]string{group}, when, []string{"0", export.Number(g.Intercept), ""})...)
					for j, c := range g.Coefficients {
						add(slices.Concat([]string{group}, when, []string{strconv.Itoa((j + 1) * m.Delay), export.Number(c), export.Number(g.Slopes[j])})...)
					}
				}
			})
		}},
		report.SheetOf("smap-candidates", "group,form,lags,delay,theta,skill", m.Candidates, func(c smap.Model) []string {
			return export.Row([]string{group, c.Form.String(), strconv.Itoa(c.Lags), strconv.Itoa(c.Delay)}, c.Theta, c.Skill)
		}),
	}
}
