package main

import (
	"context"
	"fmt"
	"slices"

	"lyapscope/analysis/check/smap"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

func sMap(ctx context.Context, x []float64) (*smap.Result, error) {
	return smap.Run(ctx, x, []data.Span{{End: len(x)}}, smap.Settings{Jobs: 1})
}

// smapAlarms measures what smap.Rates quotes.
func (s *study) smapAlarms(ctx context.Context) error {
	s.table("The S-map rule", "Points", "False alarms", "In the worst system", "Which", "Missed")
	for _, quoted := range smap.Rates {
		alarms, worst, err := s.smapRate(ctx, nullSystems(), quoted.Points)
		if err != nil {
			return err
		}
		found, _, err := s.smapRate(ctx, only(true, mixedSystems()), quoted.Points)
		if err != nil {
			return err
		}
		fmt.Fprintf(&s.text, "| %d | %s | %s | %s |\n", quoted.Points, percents(alarms.All, alarms.Worst), worst, percents(1-found.All))
	}
	return nil
}

// nullSystems are those without chaos in the studies of verdicts.
func nullSystems() []knownSystem {
	return slices.Concat(only(false, mixedSystems()), irregularSystems())
}

// smapRate is the share of series that the rule calls chaotic, through each level of noise.
func (s *study) smapRate(ctx context.Context, systems []knownSystem, n int) (rate smap.Rate, worst string, err error) {
	rate.Points = n
	for _, source := range systems {
		share := 0.0
		for _, noise := range noises {
			results, err := observed(ctx, s, source, design{n, noise}, func(x []float64, _ work.Seed) (*smap.Result, error) { return sMap(ctx, x) })
			if err != nil {
				return rate, "", err
			}
			share += shareOf(results, (*smap.Result).Chaotic) / float64(len(noises))
		}
		if rate.All += share / float64(len(systems)); share > rate.Worst {
			rate.Worst, worst = share, source.name
		}
	}
	return rate, worst, nil
}
