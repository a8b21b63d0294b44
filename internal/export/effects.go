package export

import (
	"slices"
	"strconv"
	"sync"

	"lyapscope/analysis"
	"lyapscope/analysis/check/effects"
	"lyapscope/data"
	"lyapscope/internal/figure"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// effectFiles has every mean effect and every effect through time as a table, and the leading ones as figures.
func effectFiles(r *analysis.Result) (a report.Attachments) {
	const mostPanels, mostRows, mostCells = 9, 40, 1 << 20
	m := effects.Of(r)
	if m == nil {
		return a
	}
	all, means, p := m.All(), m.Means(), r.Data
	followed := report.Leading(m, means, max(mostPanels, mostCells/len(r.Best.Model.Design().Starts)/4))
	courses, responses := m.Courses(followed), make([]func() []effects.Response, len(m.Inputs))
	for of := range responses {
		responses[of] = sync.OnceValue(func() []effects.Response { return m.Responses(of) })
	}
	row := func(e effects.Effect, when []string, numbers ...float64) []string {
		return slices.Concat([]string{Text(p.State[e.On].Name), Text(m.Inputs[e.Of].Name), strconv.Itoa(m.Inputs[e.Of].Lag)}, when, report.List(numbers, Number))
	}
	drawn := report.Leading(m, means, mostPanels)
	a.Sheets = []report.Sheet{
		{Name: "effects", Header: "on,of,lag,mean,lower,upper", Rows: func(add addRow) {
			for i, e := range all {
				add(row(e, nil, means[i].Estimate, means[i].Lower, means[i].Upper)...)
			}
		}},
		{Name: "effects-time", Header: "on,of,lag," + TimeColumns + ",effect,lower,upper", Rows: func(add addRow) {
			EachRow(p.Series, func(t int, when []string) {
				if i, found := slices.BinarySearch(courses[0].Rows, t); found {
					for j, c := range courses {
						add(row(followed[j], when, c.Estimate[i], c.Lower[i], c.Upper[i])...)
					}
				}
			})
		}},
		{Name: "responses", Header: "on,of,lag,input,response,lower,upper", Rows: func(add addRow) {
			for _, e := range all {
				curve := responses[e.Of]()[e.On]
				for i, x := range curve.X {
					add(row(e, nil, x, curve.Estimate[i], curve.Lower[i], curve.Upper[i])...)
				}
			}
		}},
	}
	var inTime, curves, drivers []figure.Panel
	for _, e := range drawn {
		plot := report.CoursePlot(m, courses[slices.Index(followed, e)])
		inTime = append(inTime, report.Panel(report.EffectName(m, e), plot, plot.X.Label, "effect"))
		curves = append(curves, report.Panel("", report.ResponsePlot(m, e, responses[e.Of]()[e.On]), report.Input(m, e.Of).Title(), "next "+report.Coordinate(p, e.On).Title()))
	}
	var rows []report.ForestRow
	for _, e := range report.Leading(m, means, mostRows) {
		rows = append(rows, report.ForestRow{Name: report.EffectName(m, e), Interval: means[slices.Index(all, e)], Tone: style.Observed})
	}
	keys := []figure.Key{figure.LineKey(style.Modelled, "estimate"), figure.BandKey(report.BandName(r.Settings) + ", pointwise")}
	a.Charts = []report.Chart{report.Forest("effects", "Mean effects in the fitted model", "effect on the next value, on the scale of the fit", rows),
		report.Grid("effects-time", "Effects in the fitted model, through time", min(3, (len(drawn)+2)/3), inTime, keys...),
		report.Grid("responses", "Responses in the fitted model", 3, curves, keys...)}
	for _, c := range p.Series.Covariates {
		drivers = append(drivers, report.Panel("", report.DriverPlot(r, 0, c), data.Printable(c.Name), "local λ"+per(p.Unit)))
	}
	if drivers != nil && r.HasLocal() {
		a.Charts = append(a.Charts, report.Grid("local-drivers", "Local exponents over "+report.Horizon(p, r.Settings.Horizons[0])+", by driver", 2, drivers, figure.LineKey(style.Strong, "median of each fifth")))
	}
	return a
}
