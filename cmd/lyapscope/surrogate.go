package main

import (
	"context"

	"github.com/spf13/cobra"

	"lyapscope/analysis"
	"lyapscope/data"
	"lyapscope/internal/export"
	"lyapscope/internal/report"
)

func newSurrogateCommand() *cobra.Command {
	return crossCheck[*analysis.SurrogateTest]{
		stage: "drawing surrogates",
		// The test needs the prepared series but no net, so the least model will do.
		analyse: func(ctx context.Context, series data.Series, s analysis.Settings, emit func(analysis.Event)) (*analysis.Result, error) {
			s.Lags, s.Units, s.Interval = analysis.Range{Min: 1, Max: 1, Given: true}, analysis.Range{Given: true}, analysis.NoInterval
			return analysis.Run(ctx, series, s, emit)
		},
		check: analysis.Surrogates, text: report.Surrogate, json: report.SurrogateJSON, charts: export.SurrogateCharts,
	}.command(&cobra.Command{
		Use:   "surrogate FILE",
		Short: "Test whether coloured noise would look the same",
		Long: "Surrogate compares a series with linear noise that has the same values, gaps,\n" +
			"season and autocorrelations. A difference shows nonlinearity, not chaos.",
		Example: "  lyapscope surrogate example:lynx\n" +
			"  lyapscope surrogate measles.csv --column cases --season 4 --json",
	})
}
