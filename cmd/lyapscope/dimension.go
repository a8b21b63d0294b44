package main

import (
	"context"

	"github.com/spf13/cobra"

	"lyapscope/analysis"
	"lyapscope/internal/export"
	"lyapscope/internal/report"
)

func newDimensionCommand() *cobra.Command {
	return crossCheck[*analysis.Dimension]{
		stage: "counting pairs",
		check: func(ctx context.Context, r *analysis.Result, progress func(float64)) (*analysis.Dimension, error) {
			return r.Dimension(ctx, progress)
		},
		text:   report.DimensionText,
		json:   report.DimensionJSON,
		charts: func(_ *analysis.Result, d *analysis.Dimension) []export.Chart { return export.DimensionCharts(d) },
	}.command(&cobra.Command{
		Use:   "dimension FILE",
		Short: "Estimate the correlation dimension, or say why there is none",
		Long: `Estimate the correlation dimension of a series. A dimension is given only where
the slope of the correlation sum is level over a range of distances, and the
same in three embeddings. That takes hundreds of points or more, and little noise.`,
		Example: "  lyapscope simulate henon -n 2000 | lyapscope dimension -",
	})
}
