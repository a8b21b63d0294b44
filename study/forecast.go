package main

import (
	"context"
	"fmt"
	"math"

	"lyapscope/analysis"
	"lyapscope/analysis/check/forecast"
	"lyapscope/analysis/work"
	"lyapscope/data/system"
	"lyapscope/study/textbook"
)

// forecasts measures how often 95% prediction intervals hold the values that follow a series.
func (s *study) forecasts(ctx context.Context) error {
	s.table("Coverage of 95% prediction intervals", "System", "n", "1 step", "4 steps", "8 steps")
	for _, source := range []knownSystem{
		regular("AR(1) 0.8", system.AR(0.8)),
		chaotic("Hénon 1.3", system.Henon(1.3, 0.3).Noisy(0.01)),
		chaotic("Ricker 2.8", textbook.LogRicker(2.8).Noisy(0.1)),
	} {
		for _, n := range []int{50, 200} {
			runs, err := repeat(ctx, s, func(ctx context.Context, seed work.Seed) (map[int]bool, error) {
				return forecastHits(ctx, source, n, seed)
			}, source.name, n)
			if err != nil {
				return err
			}
			fmt.Fprintf(&s.text, "| %s | %d |", source.name, n)
			for _, h := range []int{1, 4, 8} {
				hits := map[bool]int{}
				for _, run := range runs {
					if hit, given := run[h]; given {
						hits[hit]++
					}
				}
				fmt.Fprintf(&s.text, " %d/%d |", hits[true], hits[true]+hits[false])
			}
			s.text.WriteString("\n")
		}
	}
	return nil
}

// forecastHits says, for each horizon that has an interval, whether it held what came next.
func forecastHits(ctx context.Context, source knownSystem, n int, seed work.Seed) (map[int]bool, error) {
	const steps, noise = forecast.DefaultSteps, 0.05
	x, err := source.observe(ctx, design{n + steps, noise}, seed.Stream())
	if err != nil {
		return nil, err
	}
	series := seriesOf(x[:n])
	f, err := forecast.Run(ctx, series, analysis.Settings{Seed: uint64(seed), Delay: 1, Jobs: 1}, steps, func(float64) {})
	if err != nil {
		return nil, err
	}
	hits := map[int]bool{}
	for _, p := range f.Future {
		if v := p.By[p.Method]; !math.IsNaN(v.Upper) {
			hits[p.Horizon] = v.Lower <= x[p.Tick] && x[p.Tick] <= v.Upper
		}
	}
	return hits, nil
}
