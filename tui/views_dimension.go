package tui

import (
	"context"

	"lyapscope/analysis"
	"lyapscope/internal/export"
	"lyapscope/tui/pane"
)

var dimensionCheck = &crossCheck[*analysis.Dimension]{stage: "counting pairs",
	charts: func(_ *analysis.Result, d *analysis.Dimension) []export.Chart { return export.DimensionCharts(d) },
	check: func(ctx context.Context, r *analysis.Result, progress func(float64)) (*analysis.Dimension, error) {
		return r.Dimension(ctx, progress)
	}}

var dimensionViews = []view{{"Dimension", []paneEntry{
	dimensionCheck.pane("Dimension", "The correlation dimension with its interval, or the reason why there is none, beside the other estimators and what a series of this length can support.", pane.Dimension),
	dimensionCheck.pane("Local slopes", "The slope of each correlation sum against distance. An attractor shows as a level stretch that the embeddings share. Noise lifts the slopes at small distances, more with each lag.", pane.DimensionSlopes),
	dimensionCheck.pane("Correlation sums", "The share of pairs of states that are closer than each distance, on log axes, with a curve for each number of lags. Pairs that are close in time are left out.", pane.DimensionSums),
	dimensionCheck.pane("By embedding", "The slope against the number of coordinates. It follows the diagonal upwards for noise, and levels off at the dimension for an attractor.", pane.DimensionByEmbedding),
}}}
