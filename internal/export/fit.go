package export

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/figure"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// fitCharts returns every chart that a fit has something to show in.
func fitCharts(r *analysis.Result) []report.Chart {
	if len(r.Data.State) == 0 {
		return nil
	}
	charts := seriesCharts(r.Data)
	if r.Best == nil {
		return charts
	}
	charts = slices.Concat(charts, modelCharts(r), checkCharts(r), confidenceCharts(r), localCharts(r))
	return append([]report.Chart{summary(r, charts)}, charts...)
}

func seriesCharts(p *prepare.Data) []report.Chart {
	charts := []report.Chart{report.Grid("series", report.Subject(p), 1, report.Stacked(p, "", func(c int) chart.Plot {
		return report.SeriesPlot(p, report.Coordinate(p, c), nil)
	}))}
	if s := p.Susceptibles; s != nil {
		plots := report.SusceptiblePlots(p)
		x := plots[0].X
		charts = append(charts, report.Grid("susceptibles", "Reconstructed susceptibles and reporting rate", 1, []figure.Panel{
			report.Panel("", plots[0], x.Label, "susceptibles less mean ("+s.Unit+")"), report.Panel("", plots[1], x.Label, "cases reported (%)")}))
	}
	return charts
}

func modelCharts(r *analysis.Result) (charts []report.Chart) {
	best, g, exponent := r.Best, r.Grid, "λ"+per(r.Data.Unit)
	g.Candidates = candidates(g)
	won := func(c analysis.Candidate) bool {
		return report.InGrid(best) && c.Lags == best.Lags && slices.Contains(best.Units, c.Units)
	}
	scores, exponents := gridPlot(g, won, func(c analysis.Candidate) float64 { return c.GCV }), gridPlot(g, won, func(c analysis.Candidate) float64 { return c.Exponent })
	scores.Y.Log, scores.Stacked = true, true
	exponents.Layers = append(exponents.Layers, chart.HorizontalRule{Tone: style.Muted})
	selected := "selected"
	if best.StateSpace {
		selected += ", before allowing for observation noise"
	}
	keys := []figure.Key{figure.DotKey(style.Modelled, 0, "candidate"), figure.DotKey(style.Accent, '*', selected)}
	if !report.InGrid(best) {
		keys = []figure.Key{figure.DotKey(style.Modelled, 0, "net; the selected model ("+report.Winner(best)+") is not among them")}
	}
	charts = append(charts, report.Grid("candidates", "Generalised cross-validation (GCV) and exponent of each candidate", 1, []figure.Panel{
		report.Panel("", scores, "", "GCV / variance"), report.Panel("", exponents, exponents.X.Label, exponent)}, keys...))
	if best.Lags == 0 {
		return charts
	}
	spectrum := report.SpectrumPlot(best)
	for i := range spectrum.Y.Ticks {
		spectrum.Y.Ticks[i].Label = fmt.Sprintf("λ%d = %s", i+1, typeset(report.Number(best.Spectrum[i])))
	}
	return append(charts,
		report.Single("agreement", "Do the best candidates agree on the exponent?", report.AgreementPlot(g, won, func(analysis.Candidate) bool { return false }), exponent, "GCV / variance", keys...),
		report.Single("spectrum", "Lyapunov spectrum of the selected model ("+report.Winner(best)+")", forest(spectrum), "exponent"+per(r.Data.Unit), ""))
}

// gridPlot lays the grid's rows end to end: a line for each number of lags, along the units.
func gridPlot(g analysis.Grid, won func(analysis.Candidate) bool, y func(analysis.Candidate) float64) chart.Plot {
	plot := chart.Plot{X: chart.Axis{Label: "lags; within each, hidden units rise from " + strconv.Itoa(g.Units.Min)}}
	line, best := chart.Line{Tone: style.Modelled}, chart.Points{Tone: style.Accent, Glyph: '*'}
	oneRow, units := g.Lags.Min == g.Lags.Max, float64(g.Units.Max-g.Units.Min)
	if oneRow {
		plot.X.Label = "hidden units, with " + data.Count(g.Lags.Min, "lag")
	}
	for i, c := range g.Candidates {
		starts := i == 0 || c.Lags != g.Candidates[i-1].Lags
		tick := chart.Tick{Value: float64(c.Lags-g.Lags.Min) * (units + 2), Label: strconv.Itoa(c.Lags)}
		x := tick.Value + float64(c.Units-g.Units.Min)
		switch {
		case c.Lags == 0:
			x = -1 - units/4
			tick = chart.Tick{Value: x, Label: "mean"}
		case oneRow:
			tick = chart.Tick{Value: x, Label: strconv.Itoa(c.Units)}
		default:
			tick.Value += units / 2
		}
		if starts || oneRow {
			plot.X.Ticks = append(plot.X.Ticks, tick)
		}
		if starts {
			line.Add(math.NaN(), math.NaN())
		}
		line.Add(x, y(c))
		if won(c) {
			best.Add(x, y(c))
		}
	}
	plot.Layers = []chart.Layer{line, chart.Points{X: line.X, Y: line.Y, Tone: style.Modelled}, best}
	return plot
}

func checkCharts(r *analysis.Result) []report.Chart {
	p, best := r.Data, r.Best
	var names []string
	var byFit, correlations []figure.Panel
	for c, column := range p.State {
		name := report.ScaledName(p, column)
		if len(p.State) == 1 {
			names = []string{report.Coordinate(p, c).Title()}
		} else {
			names = append(names, name)
		}
		byFit = append(byFit, report.Panel("", report.ResidualByFitPlot(p, best, c), "predicted "+report.Coordinate(p, c).Title(), "residual of "+name))
		if r.Finding != nil && c < len(r.Finding.Checks) {
			check := r.Finding.Checks[c]
			title := name + ": Ljung–Box " + pValue(check.LjungBoxP)
			correlations = append(correlations, report.Panel(title, report.AutocorrelationPlot(check), "lag (steps)", "autocorrelation"))
		}
	}
	all := strings.Join(names, ", ")
	charts := []report.Chart{
		report.Grid("fit", "One-step predictions ("+report.Winner(best)+")", 1, report.Stacked(p, "", func(c int) chart.Plot { return report.FittedPlot(p, best, c, 0) }),
			figure.LineKey(style.Observed, "data"), figure.DotKey(style.Modelled, 0, "predicted one step ahead")),
		report.Single("data-by-fit", "Data against their predictions", report.DataByFitPlot(p, best), "predicted "+all, "observed "+all),
		report.Grid("residuals", "Residuals over time", 1, report.Stacked(p, "residual of ", func(c int) chart.Plot { return report.ResidualPlot(p, best, c, 0) })),
		report.Grid("residuals-by-fit", "Residuals against predictions", 2, byFit),
	}
	if correlations != nil {
		charts = append(charts, report.Grid("autocorrelation", "Autocorrelation of the residuals", 2, correlations,
			figure.DashKey("95% bounds for independent residuals"), figure.DotKey(style.Growing, '▲', "beyond the bounds")))
	}
	return charts
}

func confidenceCharts(r *analysis.Result) (charts []report.Chart) {
	f, exponent := r.Finding, "λ"+per(r.Data.Unit)
	kind := report.Level(r.Settings.Level) + " " + r.Settings.Interval.String() + " interval"
	if f != nil && f.Calibration != nil {
		plot := report.DrawsPlot(f)
		plot.Y = chart.Axis{Whole: true}
		plot.Layers = append(plot.Layers, chart.VerticalRule{X: f.Exponent.Estimate, Tone: style.Strong, Label: "λ"},
			chart.VerticalRule{X: f.Exponent.Lower, Tone: style.Settled}, chart.VerticalRule{X: f.Exponent.Upper, Tone: style.Settled})
		charts = append(charts, report.Single("draws", "Draws of the global exponent: "+typeset(report.Lambda(f.Exponent)), plot, exponent, "draws (central 99%)",
			figure.RuleKey(style.Settled, kind)))
	}
	if s := r.Set; s != nil && len(s.Members) > 0 {
		charts = append(charts, report.Single("likelihood-set", fmt.Sprintf("The %s likelihood set (%d of %d members)", report.Level(r.Settings.Level), len(s.Members), s.Size),
			report.MembersPlot(s), exponent, "residual sum of squares", figure.DotKey(style.Modelled, 0, "member"), figure.DotKey(style.Strong, '◆', "best regression")))
	}
	if f != nil && r.HasLocal() {
		names, intervals := []string{"global", "second", "third"}[:1+len(f.Spectrum.Further)], append([]interval.Interval{f.Exponent}, f.Spectrum.Further...)
		for _, l := range f.Local {
			over := "over " + report.Duration(r.Data, l.Horizon)
			names = append(names, over+", 10th percentile", over+", 90th percentile")
			intervals = append(intervals, l.Q10, l.Q90)
		}
		plot, title := report.IntervalsPlot(intervals...), "Global and local exponents"
		for i, name := range names {
			plot.Y.Ticks[i].Label = name
		}
		if r.Settings.Interval != analysis.NoInterval {
			title += ", each with its " + kind
		}
		charts = append(charts, report.Single("intervals", title, forest(plot), exponent, ""))
	}
	return charts
}
