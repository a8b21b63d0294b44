package main

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"lyapscope/analysis"
	"lyapscope/data"
	"lyapscope/internal/export"
	"lyapscope/internal/report"
)

func newForecastCommand() *cobra.Command {
	steps := analysis.DefaultForecastSteps
	cmd := crossCheck[*analysis.Forecast]{
		stage: "forecasting", ownFlags: []string{"horizon", "level"},
		// Nothing is fitted to the whole series, since part of it is held out.
		analyse: func(_ context.Context, series data.Series, s analysis.Settings, _ func(analysis.Event)) (*analysis.Result, error) {
			return &analysis.Result{Settings: s, Data: &analysis.Prepared{Series: series}}, nil
		},
		check: func(ctx context.Context, r *analysis.Result, progress func(float64)) (*analysis.Forecast, error) {
			return analysis.RunForecast(ctx, r.Data.Series, r.Settings, steps, progress)
		},
		text:   func(_ *analysis.Result, f *analysis.Forecast) string { return report.Forecast(f) },
		json:   func(w io.Writer, _ *analysis.Result, f *analysis.Forecast) error { return report.ForecastJSON(w, f) },
		charts: func(_ *analysis.Result, f *analysis.Forecast) []export.Chart { return export.ForecastCharts(f) },
	}.command(&cobra.Command{
		Use:   "forecast FILE",
		Short: "Forecast a series, and show how far ahead it can be predicted",
		Long: "Forecast tunes six methods on the first two thirds of a series, scores them on\n" +
			"the rest, and goes on past its end. FILE may be - or example:NAME.",
		Example: "  lyapscope forecast example:lynx\n" +
			"  lyapscope forecast measles.csv --column cases --season 4 --horizon 12 --json",
	})
	flags := cmd.Flags()
	horizon := flags.Lookup("horizon")
	horizon.Usage, horizon.DefValue = "forecast up to this many `steps` ahead", fmt.Sprint(steps)
	flags.Lookup("level").Usage = "the `level` of the prediction intervals"
	flags.Lookup("interval").Hidden = true
	cmd.PreRunE = func(*cobra.Command, []string) error {
		asked, err := flags.GetIntSlice("horizon")
		if err != nil || !horizon.Changed {
			return err
		}
		if steps = slices.Max(asked); steps < 1 || steps > analysis.MaxForecastSteps {
			return usageError{fmt.Errorf("--horizon must lie between 1 and %d", analysis.MaxForecastSteps)}
		}
		return nil
	}
	return cmd
}
