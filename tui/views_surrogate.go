package tui

import (
	"lyapscope/analysis"
	"lyapscope/internal/export"
	"lyapscope/tui/pane"
)

var surrogateCheck = &crossCheck[*analysis.SurrogateTest]{stage: "drawing surrogates", check: analysis.Surrogates, charts: export.SurrogateCharts}

// surrogateViews ask whether coloured noise would look the same.
var surrogateViews = []view{
	{"Surrogates", []paneEntry{
		surrogateCheck.pane("Answer", "Whether linear noise with the same values, season and autocorrelations could have made the series. The gain is the share of a linear forecast's squared error that similar pasts remove.", pane.SurrogateAnswer),
		surrogateCheck.pane("Scores", "How far each surrogate's gain stands above the usual, in standard deviations. Data far to the right of them all are nonlinear, though not always chaotic.", pane.SurrogateScores),
		surrogateCheck.pane("Data and noise", "The series above one surrogate: the same values, in the order of a linear process with the same autocorrelations.", pane.SurrogateSeries),
		surrogateCheck.pane("Next against last", "Each value against the one before it, for the series and one surrogate. A curve or a hole that the noise lacks is nonlinearity.", pane.SurrogateReturns),
	}},
}
