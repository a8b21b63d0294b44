package pane

import (
	"math"
	"strings"

	"lyapscope/analysis"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// SurrogateAnswer says in words whether coloured noise would look the same.
func SurrogateAnswer(s Scene, t *analysis.SurrogateTest, w, h int) Drawing {
	headline, meaning := report.SurrogateAnswer(s.Result, t)
	lines := []string{style.Strong.Render(headline)}
	for _, paragraph := range meaning {
		lines = append(lines, layout.Wrap(paragraph, w-2)...)
	}
	if !math.IsNaN(t.P) {
		lines = append(append(lines, ""), strings.Split(strings.TrimSpace(report.SurrogateTable(t)), "\n")...)
		for _, note := range report.SurrogateNotes(t) {
			lines = append(lines, layout.Wrap(report.Sentence(note), w-2)...)
		}
	}
	return prose(lines, w, h)
}

// SurrogateScores sets the data's score among the surrogates'.
func SurrogateScores(_ Scene, t *analysis.SurrogateTest, w, h int) Drawing {
	return surrogateChart(t, w, h, func() string { return report.SurrogateScoresPlot(t).Render(w, h) })
}

// SurrogateSeries draws the data above one surrogate.
func SurrogateSeries(s Scene, t *analysis.SurrogateTest, w, h int) Drawing {
	return surrogateChart(t, w, h, func() string {
		return chart.Stack(report.SurrogateSeriesPlots(s.Result.Data, t), w, []int{(h - 1) / 2, h - (h-1)/2})
	})
}

// SurrogateReturns draws each value against the last, for the data and one surrogate.
func SurrogateReturns(_ Scene, t *analysis.SurrogateTest, w, h int) Drawing {
	return surrogateChart(t, w, h, func() string {
		plots := report.SurrogateReturnPlots(t)
		return layout.Beside(plots[0].Render(w/2, h), plots[1].Render(w-w/2, h))
	})
}

func surrogateChart(t *analysis.SurrogateTest, w, h int, render func() string) Drawing {
	if math.IsNaN(t.P) {
		return Message("No test could be made.", w, h)
	}
	return Drawing{Body: render(), Caption: []string{data.Printable(t.Columns[t.Telling].Name)}}
}
