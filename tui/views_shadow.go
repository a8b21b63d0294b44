package tui

import (
	"context"

	"lyapscope/analysis"
	"lyapscope/internal/export"
	"lyapscope/tui/pane"
)

var shadowCheck = &crossCheck[*analysis.Shadowing]{stage: "shadowing", charts: export.ShadowCharts,
	check: func(ctx context.Context, r *analysis.Result, progress func(float64)) (*analysis.Shadowing, error) {
		return r.Shadow(ctx, progress)
	}}

// shadowViews show how the best model's noise-free orbits follow the data.
var shadowViews = []view{
	{"Shadowing", []paneEntry{
		shadowCheck.pane("Orbit", "The noise-free orbit of the best model that stays closest to the data. Marks on top show where it breaks and another starts.", pane.ShadowOrbit),
		shadowCheck.pane("Distance", "Data less orbit, in units of the model's noise. An orbit ends before it would cross the dashes, or stray too far on average.", pane.ShadowDistance),
		shadowCheck.pane("Pieces", "The longest orbits, with their steps and root mean square distance in units of noise.", pane.ShadowPieces),
		shadowCheck.pane("Shadowing", "How long and how closely the orbits follow. A chaotic map can follow process noise too, so a long orbit does not prove determinism.", pane.ShadowAnswer),
	}},
}
