package tui

import (
	"context"
	"slices"

	"lyapscope/analysis"
	"lyapscope/internal/export"
	"lyapscope/tui/pane"
)

var forecasting = &crossCheck[*analysis.Forecast]{
	stage:  "forecasting",
	charts: func(_ *analysis.Result, f *analysis.Forecast) []export.Chart { return export.ForecastCharts(f) },
	check: func(ctx context.Context, r *analysis.Result, progress func(float64)) (*analysis.Forecast, error) {
		steps := min(max(analysis.DefaultForecastSteps, slices.Max(r.Settings.Horizons)), analysis.MaxForecastSteps)
		return analysis.RunForecast(ctx, r.Data.Series, r.Settings, steps, progress)
	},
}

// forecastViews show how well the series can be predicted, and what comes next.
var forecastViews = []view{
	{"Forecast", []paneEntry{
		forecasting.pane("Forecast", "The end of the series and its forecast, by the method chosen on the first two thirds. The interval comes from that method's errors on the last third.", pane.Forecast),
		forecasting.pane("Skill", "How much of the mean's squared error each method removes on the last third, which none of them was tuned on: n the net, l local linear, s simplex, a the linear autoregression, v the last value. 1 is perfect.", pane.ForecastSkill),
		forecasting.pane("Neighbours", "The error of local linear forecasts against the number of neighbours that they use. A dip at few neighbours, well under the linear model's error, suggests nonlinear dynamics, though not always chaos.", pane.ForecastNeighbours),
		forecasting.pane("Values", "How far ahead the series could be predicted, and the forecasts in the data's own units. lyapscope forecast prints them all.", pane.ForecastValues),
	}},
}
