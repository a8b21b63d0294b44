package main

import (
	"context"

	"github.com/spf13/cobra"

	"lyapscope/analysis"
	"lyapscope/internal/export"
	"lyapscope/internal/report"
)

func newShadowCommand() *cobra.Command {
	return crossCheck[*analysis.Shadowing]{
		stage: "shadowing",
		check: func(ctx context.Context, r *analysis.Result, progress func(float64)) (*analysis.Shadowing, error) {
			return r.Shadow(ctx, progress)
		},
		text:   report.ShadowText,
		json:   report.ShadowJSON,
		charts: export.ShadowCharts,
	}.command(&cobra.Command{
		Use:   "shadow FILE",
		Short: "Find the noise-free orbit of the fitted map that stays closest to the data",
		Long: "Shadow fits a map as fit does, and tells how closely and for how long its noise-free\n" +
			"orbits follow the data, and where they break. FILE may be - or example:NAME.",
		Example: "  lyapscope shadow example:lynx\n  lyapscope shadow counts.csv --column adults --json",
	})
}
