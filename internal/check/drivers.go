package check

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/check/drivers"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/export"
	"lyapscope/internal/figure"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// Drivers tests each covariate as a driver.
var Drivers = &Check{
	Name: "drivers", View: "Drivers",
	Guide: "Whether each covariate helps to predict the series, beyond its own past, trend and season. Prediction is no proof of cause.",
	Stage: "testing drivers", Needs: NeedsPrepared, Run: runDrivers,
	Short: "Test whether covariates drive a series, and cross-map them",
	Long: "Drivers gives each --covariate's lag, the held-out error that it removes, a\n" +
		"p-value and its response curve, beside convergent cross mapping.",
	Example: "  lyapscope drivers lake.csv --column algae --covariate temperature,light",
	Panes: []Pane{
		{Title: "Answer", Shows: []report.Part{"candidates", report.AnswerPart, report.NotesPart}, Wide: true,
			Help: "The gain is the share of the held-out error that a covariate removes. Its p-value allows for autocorrelation, a trend, a shared season and the choice of lag."},
		{Title: "Responses", Shows: []report.Part{"drivers"}, Empty: noTest,
			Help: "The mean forecast when a covariate is set to each value, and all else stays as it was observed."},
		{Title: "Cross mapping", Shows: []report.Part{"driver-cross-maps"}, Empty: noTest,
			Help: "How well the series' delay vectors recover each covariate. For a driver of a deterministic system, that rises with the size of the library."},
	},
}

func runDrivers(ctx context.Context, r *analysis.Result, _ Watcher) (*report.Doc, error) {
	// A logarithm from a fitted origin would bend to the skew that an optimum gives, and hide it.
	scales, err := prepare.Scales(r.Data.Series, r.Settings.Preparation())
	if err != nil {
		return nil, err
	}
	p, s := scales[0], r.Settings
	doc := &report.Doc{Subject: report.Subject(p), Headline: "CANNOT ASSESS", InputNotes: p.Series.Notes}
	var all []drivers.Driver
	var steps int
	var reason string
	switch {
	case len(p.Series.Covariates) == 0:
		reason = "there is no candidate: name some columns with --covariate"
	case r.Best == nil:
		reason = r.Finding.Reason
	default:
		if all, steps, err = drivers.Of(ctx, p, s.Season, s.Level, work.Seed(s.Seed).Named("drivers"), s.Jobs); err != nil {
			return nil, err
		} else if all == nil {
			reason = fmt.Sprintf("only %s have every variable, and the test needs %d", data.Count(steps, "step"), drivers.FewestSteps)
		}
	}
	if doc.Answer = []string{report.Sentence(reason)}; all != nil {
		describeDrivers(doc, p, 1-s.Level, all)
	}
	doc.JSON = report.Object{{"group", report.Optional(p.Series.Group)}, {"n", p.N}, {"steps", steps}, {"level", s.Level}, {"reason", report.Optional(reason)},
		{"drivers", report.List(all, func(d drivers.Driver) report.Object {
			return report.Object{{"name", d.Name}, {"lag", d.Lag}, {"gain", d.Gain}, {"p", d.P},
				{"response", report.Object{{"input", report.Floats(d.Values)}, {"mean", report.Floats(report.List(d.Response, func(y float64) float64 { return p.Unscaled(0, y) }))}}},
				{"cross_map", report.Object{{"lags", d.CrossMap.Lags}, {"library", d.CrossMap.Library}, {"rho", report.Floats(d.CrossMap.Rho)}, {"p", d.CrossMap.P}}}}
		})}, {"notes", slices.Concat(doc.InputNotes, doc.Notes)}}
	return doc, nil
}

func describeDrivers(doc *report.Doc, p *prepare.Data, size float64, all []drivers.Driver) {
	target := report.Coordinate(p, 0)
	rows := []string{"Candidate\tLag\tGain\tp\tCross-map ρ\tp"}
	// A response is drawn against the series' own spread, so that a slight one looks it.
	own := p.Source.State[0]
	var found []string
	var responses, maps []figure.Panel
	doc.Answer = nil
	for _, d := range all {
		name, m := data.Printable(d.Name), d.CrossMap
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s\t%.2f\t%s", name, report.Duration(p.Stepped(1, 1), d.Lag), report.PercentInterval(d.Gain), report.Probability(d.P), m.Rho[len(m.Rho)-1], report.Probability(m.P)))
		if d.P <= size {
			found = append(found, name)
		}
		switch {
		case d.P <= size && m.P > size:
			doc.Answer = append(doc.Answer, fmt.Sprintf("The two tests disagree on %s: it improves forecasts, but cross mapping does not recover it. That is usual for a noisy driver.", name))
		case d.P > size && m.P <= size:
			doc.Answer = append(doc.Answer, fmt.Sprintf("The two tests disagree on %s: cross mapping recovers it, but it adds nothing to forecasts. It may follow the series, or the series' own past may already hold it.", name))
		}
		response := chart.Plot{Y: chart.Axis{Scale: target.Scale, Include: []float64{own.Mean - own.SD, own.Mean + own.SD}}, Layers: []chart.Layer{chart.Line{X: d.Values, Y: d.Response, Tone: style.Modelled}}}
		library := report.List(m.Library, func(n int) float64 { return float64(n) })
		skill := chart.Plot{X: chart.Axis{Log: true}, Y: chart.Axis{Include: []float64{0, 1}}, Layers: []chart.Layer{chart.Line{X: library, Y: m.Rho, Tone: style.Modelled}}}
		responses, maps = append(responses, report.Panel("p "+report.Probability(d.P), response, name, target.Title())), append(maps, report.Panel(name, skill, "library size", "ρ, "+name))
	}
	if doc.Headline = "NO DRIVER FOUND"; found != nil {
		doc.Headline = "PREDICTED BY " + strings.Join(found, ", ")
	}
	doc.Answer = append(doc.Answer, "Prediction is no proof of cause: a variable that was not measured may drive both, and under observation noise a follower can help to predict.")
	doc.Blocks = []report.Block{report.Table("candidates", "", rows...), report.Paragraph("", "The gain is the share of the held-out squared error that a candidate removes, given the series' own past, its trend, any season and the other candidates.")}
	sideBySide := func(panels []figure.Panel, namedBelow bool) func(w, h int) string {
		return func(w, h int) string {
			shown := panels[:max(1, min(len(panels), w/18))]
			var rest []string
			if len(shown) < len(panels) {
				rest = []string{style.Muted.Render(fmt.Sprintf(" and %d more: enter zooms", len(panels)-len(shown)))}
			}
			plots := layout.Beside(report.List(shown, func(p figure.Panel) string {
				// A narrow plot has no room for a name under it.
				if w/len(shown) < 30 && namedBelow {
					p.Plot.Y.Label = "by " + p.Plot.X.Label
				}
				return p.Plot.Render(w/len(shown), h-len(rest))
			})...)
			return layout.Block(w, h, append([]string{plots}, rest...)...)
		}
	}
	columns := min(len(all), 1+int(math.Sqrt(float64(len(all)))))
	doc.Charts = []report.Chart{report.Grid("drivers", "The response to each candidate", columns, responses).InPane(report.Frame{}, sideBySide(responses, true)),
		report.Grid("driver-cross-maps", "Convergent cross mapping", columns, maps).InPane(report.Frame{}, sideBySide(maps, false))}
	doc.Sheets = []report.Sheet{report.SheetOf("drivers", "group,name,lag,gain,lower,upper,p,cross_map_rho,cross_map_p", all, func(d drivers.Driver) []string {
		cells, m := []string{export.Text(p.Series.Group), export.Text(d.Name), strconv.Itoa(d.Lag)}, d.CrossMap
		return export.Row(cells, d.Gain.Estimate, d.Gain.Lower, d.Gain.Upper, d.P, m.Rho[len(m.Rho)-1], m.P)
	})}
	text := fmt.Sprintf("We tested each candidate driver with lyapscope, by a heteroscedasticity-robust score test of its linear, quadratic and interaction terms in a regression of %s on splines of its own past, "+
		"and on whatever trend, tones and other inputs lowered the leave-one-out error, with a Bonferroni correction for the lags. We also applied convergent cross mapping (Sugihara et al. 2012), against surrogates shifted in time about any seasonal mean.", target.Title())
	doc.Methods = []report.Method{{Name: doc.Charts[0].Name, Text: text}}
}
