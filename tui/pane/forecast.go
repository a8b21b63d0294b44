package pane

import (
	"fmt"
	"slices"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/forecast"
	"lyapscope/data"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// Forecast draws the end of the series and what is expected next.
func Forecast(_ Scene, f *analysis.Forecast, w, h int) Drawing {
	if f.Plan == nil {
		return Message("No forecast.", w, h)
	}
	return Drawing{
		Caption: []string{data.Printable(f.Series.State[0].Name), report.MethodName(f.Future[len(f.Future)-1].Method)},
		Legend:  []string{entry(style.Modelled, "⠤", "forecast"), entry(style.Muted, "░", fmt.Sprintf("%.4g%% interval", 100*f.Level))},
		Body:    report.ForecastPlot(f).Render(w, h),
	}
}

// ForecastSkill draws each method's skill against horizon.
func ForecastSkill(_ Scene, f *analysis.Forecast, w, h int) Drawing {
	if f.Plan == nil || f.Scores[0].Count < forecast.FewestScored {
		return Message("Too few held-out values to score.", w, h)
	}
	names := [forecast.Methods]string{"simplex", "local", "net", "AR", "last"}
	d := Drawing{Caption: []string{fmt.Sprintf("%d held out", f.Scores[0].Count)}, Body: report.SkillPlot(f).Render(w, h)}
	for _, mark := range slices.Backward(report.SkillMarks()) {
		d.Legend = append(d.Legend, entry(mark.Tone, string(mark.Glyph), names[mark.Method]))
	}
	return d
}

// ForecastNeighbours draws the local linear error against the number of neighbours.
func ForecastNeighbours(_ Scene, f *analysis.Forecast, w, h int) Drawing {
	if f.Plan == nil || len(f.Plan.Curve) == 0 {
		return Message("Too few neighbours.", w, h)
	}
	best := f.Plan.Choices[forecast.LocalLinear]
	return Drawing{
		Caption: []string{"error in SD", report.Count(best.Lags, "lag")},
		Legend:  []string{figure("least error at", report.Count(best.Neighbours, "neighbour"))},
		Body:    report.NeighboursPlot(f).Render(w, h),
	}
}

// ForecastValues gives the answer in words, the notes and the forecasts.
func ForecastValues(_ Scene, f *analysis.Forecast, w, h int) Drawing {
	var lines []string
	if f.Plan != nil {
		lines = append(layout.Lines(strings.TrimRight(report.ForecastTable(f), "\n")), "")
	}
	lines = append(lines, layout.Wrap(report.ForecastOutlook(f), w-2)...)
	for _, note := range f.Notes[len(f.Series.Notes):] {
		lines = append(lines, layout.Wrap(report.Sentence(data.Printable(note)), w-2)...)
	}
	return prose(lines, w, h)
}
