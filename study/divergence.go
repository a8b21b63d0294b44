package main

import (
	"context"
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/check/divergence"
	"lyapscope/analysis/verdict"
	"lyapscope/analysis/work"
	"lyapscope/data/system"
)

func diverge(ctx context.Context, x []float64, s divergence.Settings, seed work.Seed) (*divergence.Result, error) {
	return divergence.Run(ctx, seriesOf(x), analysis.Settings{Seed: uint64(seed), Jobs: 1}, s, nil)
}

func only(chaotic bool, systems []knownSystem) []knownSystem {
	return slices.DeleteFunc(systems, func(s knownSystem) bool { return s.chaotic != chaotic })
}

func (s *study) divergence(ctx context.Context) error {
	var noises []knownSystem
	for _, phi := range []float64{0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99} {
		noises = append(noises, regular(fmt.Sprint("AR(1) ", phi), system.AR(phi)))
	}
	long, various := []design{{2000, 0}}, []design{{100, 0}, {300, 0.02}, {2000, 0}, {2000, 0.05}}
	s.table("Direct divergence", "Systems", "Series", "Given an exponent", "Within a quarter", "Coverage, where given")
	for _, row := range []struct {
		name    string
		systems []knownSystem
		designs []design
	}{
		{"chaotic flows, 2,000 points", only(true, flows()), long},
		{"the same, 2% noise", only(true, flows()), []design{{2000, 0.02}}},
		{"the same, 10% noise", only(true, flows()), []design{{2000, 0.1}}},
		{"chaotic maps, 2,000 points", only(true, mixedSystems()), long},
		{"the same, 250 points, 5% noise", only(true, mixedSystems()), []design{{250, 0.05}}},
		{"white and AR(1) noise", noises, various},
		{"cycles, tori and other noise", only(false, slices.Concat(flows(), mixedSystems())), various},
		{"jittered cycles and uneven noise", irregularSystems(), various},
	} {
		var all outcomes
		for _, source := range row.systems {
			truth, err := source.exponent(ctx)
			if err != nil {
				return err
			}
			for _, d := range row.designs {
				own, err := observed(ctx, s, source, d, func(x []float64, seed work.Seed) (outcome, error) {
					r, err := diverge(ctx, x, divergence.Settings{}, seed)
					o := outcome{verdict.Decision{}, source, d, truth}
					if err == nil {
						o.Exponent = r.Exponent
					}
					return o, err
				})
				if all = append(all, own...); err != nil {
					return err
				}
			}
		}
		near, covered := math.NaN(), math.NaN()
		if all[0].chaotic {
			near, covered = all.share(outcome.close), all.where(outcome.aboveZero).share(outcome.covers)
		}
		fmt.Fprintf(&s.text, "| %s | %d | %s |\n", row.name, len(all), percents(all.share(outcome.aboveZero), near, covered))
	}
	return nil
}
