package main

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"lyapscope/analysis/check/dimension"
	"lyapscope/analysis/work"
	"lyapscope/data/system"
)

// dimensionCase is a system with its correlation dimension, or 0 if it has none.
type dimensionCase struct {
	system string
	params map[string]float64
	noise  float64
	truth  float64
}

// The dimensions of Hénon and Lorenz are from Sprott & Rowlands (2001) and
// Grassberger & Procaccia (1983). The logistic and tent maps have densities.
// Ikeda has its default process noise, which fills every embedding.
var dimensionCases = []dimensionCase{
	{"henon", nil, 0, 1.22},
	{"henon", nil, 0.02, 1.22},
	{"henon", nil, 0.05, 1.22},
	{"lorenz", nil, 0, 2.05},
	{"lorenz", nil, 0.02, 2.05},
	{"ikeda", map[string]float64{"mu": 0.75}, 0, 0},
	{"logistic", nil, 0, 1},
	{"tent", map[string]float64{"mu": 1.9}, 0, 1},
	{"ar", map[string]float64{"phi": 0}, 0, 0},
	{"ar", map[string]float64{"phi": 0.95}, 0, 0},
	{"ar", map[string]float64{"phi": 1.6, "phi2": -0.999}, 0, 0},
	{"fbm", map[string]float64{"hurst": 0.2}, 0, 0},
	{"fbm", map[string]float64{"hurst": 0.5}, 0, 0},
	{"fbm", map[string]float64{"hurst": 0.8}, 0, 0},
}

// dimensions measures how often a dimension is given, and how often its interval is right.
func (s *study) dimensions(ctx context.Context) error {
	s.table("Correlation dimension", "System", "Noise", "Truth", "n", "Given", "Covered", "Mean", "Half-width")
	for _, c := range dimensionCases {
		for _, n := range []int{500, 2000, 5000} {
			if err := s.dimensionRow(ctx, c, n); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *study) dimensionRow(ctx context.Context, c dimensionCase, n int) error {
	source, err := system.Find(c.system)
	if err != nil {
		return err
	}
	results, err := repeat(ctx, s, func(ctx context.Context, seed work.Seed) (*dimension.Result, error) {
		orbit, err := source.Simulate(ctx, system.Options{N: n, Params: c.params, ObsNoise: c.noise, Seed: uint64(seed)})
		if err != nil {
			return nil, err
		}
		return dimension.Estimate(ctx, [][]float64{orbit.Series.State[0].Values}, dimension.Settings{Jobs: 1})
	}, c.system, n)
	var given, covered, sum, half float64
	for _, r := range results {
		if r.Plateau != nil {
			d := r.Plateau.Dimension
			given, sum, half = given+1, sum+d.Estimate, half+d.Upper-d.Estimate
			if math.Abs(d.Estimate-c.truth) <= d.Upper-d.Estimate {
				covered++
			}
		}
	}
	name := c.system
	for _, param := range slices.Sorted(maps.Keys(c.params)) {
		name += fmt.Sprintf(" %s=%g", param, c.params[param])
	}
	row := fmt.Sprintf("| %s | %g | %g | %d | %g/%d | %g | %.2f | %.2f |\n",
		name, c.noise, c.truth, n, given, s.runs, covered, sum/given, half/given)
	s.text.WriteString(strings.ReplaceAll(row, "NaN", "-"))
	return err
}
