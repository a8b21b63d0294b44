package main

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis"
	"lyapscope/analysis/work"
	"lyapscope/data/system"
	"lyapscope/study/textbook"
)

// populations have positive abundances.
func populations() []knownSystem {
	return []knownSystem{
		chaotic("Ricker 3", abundance(3).Noisy(0.05)),
		chaotic("predator and prey 1.27", textbook.PredatorPrey(1.27)),
		chaotic("three competitors 3", textbook.Competitors(3)),
		regular("Ricker 2.2 (noisy 2-cycle)", abundance(2.2).Noisy(0.1)),
		regular("Ricker 1.5 (noisy equilibrium)", abundance(1.5).Noisy(0.2)),
	}
}

// census is how a population is seen: n times, through lognormal errors whose
// logarithms have the SD noise, and then as Poisson counts of that mean, unless it is 0.
type census struct {
	design
	mean float64
}

var censuses = []census{{design{100, 0}, 10}, {design{100, 0}, 100}, {design{100, 0.2}, 30}, {design{100, 0.2}, 0}}

func (c census) analyse(ctx context.Context, population system.Process, seed work.Seed) (*analysis.Result, error) {
	rng := seed.Stream()
	path, err := population.Run(ctx, rng, burnIn, c.n)
	if err != nil {
		return nil, err
	}
	x := path.Values[0]
	effort := c.mean / stat.Mean(x, nil)
	for t := range x {
		if x[t] *= math.Exp(c.noise * rng.NormFloat64()); c.mean > 0 {
			x[t] = distuv.Poisson{Lambda: effort * x[t], Src: rng}.Rand()
		}
	}
	return analysis.Run(ctx, seriesOf(x), analysis.Settings{Seed: uint64(seed), Jobs: 1}, nil)
}

func (s *study) counts(ctx context.Context, systems []knownSystem, seen []census) error {
	s.table(fmt.Sprintf("Populations (%d runs a row)", s.runs),
		"System", "n", "Mean count", "Lognormal error", "True λ", "Coverage", "Chaotic", "Not chaotic", "No firm verdict")
	var pooled outcomes
	for _, source := range systems {
		truth, err := source.exponent(ctx)
		if err != nil {
			return err
		}
		for i, c := range seen {
			results, err := repeat(ctx, s, func(ctx context.Context, seed work.Seed) (*analysis.Result, error) {
				return c.analyse(ctx, source.process, seed)
			}, source.name, i)
			if err != nil {
				return err
			}
			row := outcomesOf(results, source, c.design, truth)
			mean := "not counted"
			if pooled = append(pooled, row...); c.mean > 0 {
				mean = fmt.Sprint(c.mean)
			}
			fmt.Fprintf(&s.text, "| %s | %d | %s | %g | %.3f | %s |\n", source.name, c.n, mean, c.noise, truth,
				row.shares(outcome.covers, outcome.found, outcome.cleared, outcome.undecided))
		}
	}
	fmt.Fprintf(&s.text, "| **Pooled** | | | | | %s | | | |\n\n", pooled.shares(outcome.covers))
	s.summary("Counts", pooled)
	return nil
}
