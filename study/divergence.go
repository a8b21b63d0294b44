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
	"lyapscope/study/population"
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
		{"flows that it was not set on, 2,000 points", unseenFlows(), []design{{2000, 0}, {2000, 0.02}}},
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
		s.divergenceRow(row.name, all)
	}
	return s.divergenceOnPopulation(ctx)
}

// divergenceOnPopulation tries the first column of long members.
func (s *study) divergenceOnPopulation(ctx context.Context) error {
	const members, fewestRows = 3000, 1000
	rows := []struct {
		name string
		keep func(population.Member) bool
		all  outcomes
	}{
		{name: "the population's chaotic flows, from 1,000 points, under 2% error", keep: func(m population.Member) bool { return m.Kind == population.Flows && m.Chaotic && m.Error < 0.02 }},
		{name: "its random events, from 1,000 points", keep: func(m population.Member) bool { return m.Kind == population.Events }},
	}
	type tried struct {
		row int
		outcome
	}
	err := work.InOrder(ctx, 0, members*s.runs, func(ctx context.Context, i int) (*tried, error) {
		if kind := population.KindOf(i); kind != population.Flows && kind != population.Events {
			return nil, nil
		}
		m := population.Draw(work.Seed(s.seed), i)
		for k, row := range rows {
			if row.keep(m) && m.Series.Len() >= fewestRows {
				m.Series.State = m.Series.State[:1]
				r, err := divergence.Run(ctx, m.Series, analysis.Settings{Seed: m.Settings.Seed, Jobs: 1}, divergence.Settings{}, nil)
				if err != nil {
					return nil, err
				}
				t := &tried{row: k, outcome: outcome{truth: m.Exponent}}
				t.Exponent, t.chaotic = r.Exponent, m.Chaotic
				return t, nil
			}
		}
		return nil, nil
	}, func(_ int, t *tried) error {
		if t != nil {
			rows[t.row].all = append(rows[t.row].all, t.outcome)
		}
		return nil
	})
	for _, row := range rows {
		s.divergenceRow(row.name, row.all)
	}
	return err
}

func (s *study) divergenceRow(name string, all outcomes) {
	near, covered := math.NaN(), math.NaN()
	if chaos, _ := all.classes(); len(chaos) > 0 {
		near, covered = all.share(outcome.close), all.where(outcome.aboveZero).share(outcome.covers)
	}
	fmt.Fprintf(&s.text, "| %s | %d | %s |\n", name, len(all), percents(all.share(outcome.aboveZero), near, covered))
}
