package main

import (
	"context"
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/calibration"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/basis"
	"lyapscope/analysis/model/cycle"
	"lyapscope/analysis/model/events"
	"lyapscope/analysis/model/noise"
	"lyapscope/analysis/model/statespace"
	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/internal/report"
	"lyapscope/study/population"
)

// A test is of the analysis of a member.
type test func(*analysis.Result, population.Member) bool

// part is a piece of the engine that can be left out.
type part struct {
	name string
	// sways reports whether it had a say in an analysis. Only those are run again.
	sways    test
	leaveOut func(*analysis.Engine, *analysis.Settings)
}

func familyPart(f model.Family, sways test) part {
	return part{f.Name, sways, func(e *analysis.Engine, _ *analysis.Settings) { e.Without = f.Name }}
}

// weighty is the weight from which a model has a say.
const weighty = 0.05

func byRival(is func(model.Rival) bool) test {
	return func(r *analysis.Result, _ population.Member) bool {
		return slices.ContainsFunc(r.Finding.Calibration.Rivals, func(m model.Rival) bool { return is(m) && m.Weight > weighty })
	}
}

func byNull(kinds ...model.NullKind) test {
	return func(r *analysis.Result, _ population.Member) bool {
		return slices.ContainsFunc(r.Finding.Nulls, func(n model.Null) bool { return slices.Contains(kinds, n.Kind) && n.Weight > weighty })
	}
}

var parts = []part{
	familyPart(statespace.Family, byRival(func(m model.Rival) bool { return m.Family == model.Net && m.StateSpace })),
	familyPart(basis.Family, byRival(func(m model.Rival) bool { return m.Family == model.Basis })),
	{"iterated forecasts", byRival(func(m model.Rival) bool { return m.Ahead != nil }), func(e *analysis.Engine, _ *analysis.Settings) { e.OneStep = true }},
	familyPart(cycle.Family, byNull(model.FixedCycle, model.Tones, model.JitteredCycle)),
	familyPart(cycle.Forcing, func(r *analysis.Result, m population.Member) bool {
		return byNull(model.Forced)(r, m) || r.Settings.Season != m.Settings.Season
	}),
	familyPart(events.Family, byNull(model.Events)),
	familyPart(noise.Family, byNull(model.TransformedNoise, model.UnevenNoise)),
	{"other scales", byRival(func(m model.Rival) bool { return m.Transform != data.Identity }), func(_ *analysis.Engine, s *analysis.Settings) { s.Transform = data.Identity }},
	{"other delays", byRival(func(m model.Rival) bool { return m.Delay > 1 }), func(_ *analysis.Engine, s *analysis.Settings) { s.Delay = 1 }},
}

// uncalibrated returns the engine's own answer: the share of its weight that is on chaos, and the median of its positive draws for each row.
func uncalibrated(r *analysis.Result, m population.Member) outcome {
	o := outcome{knownSystem: knownSystem{chaotic: m.Chaotic}, truth: m.Exponent}
	o.Support, o.Exponent.Estimate = math.NaN(), math.NaN()
	if c := r.Finding.Calibration; c != nil {
		// A cycle or a train of events has no draws of its own.
		o.Support = c.Evidence.Diverging * model.Left(slices.DeleteFunc(slices.Clone(r.Finding.Nulls), func(n model.Null) bool { return n.Draw != nil }))
		o.Exponent.Estimate = math.Exp(c.Evidence.Rising.Centre) / float64(r.Grid.Data.Delay)
	}
	return o
}

// parts runs the engine without each in turn. The calibration was fitted with them all, so the answers are scored before it.
func (s *study) parts(ctx context.Context) error {
	with, without := make([]outcomes, len(parts)), make([]outcomes, len(parts))
	err := work.InOrder(ctx, 0, s.runs*perFile, func(ctx context.Context, i int) (pairs []outcomes, _ error) {
		m, whole := population.Draw(work.Seed(s.seed).Named("parts"), i), analysis.Engine{Calibration: calibration.Fitted}
		m.Settings.Jobs, m.Settings.Bare, m.Settings.NoLocal = 1, true, true
		r, err := whole.Run(ctx, m.Series, m.Settings, nil)
		if err != nil || r.Finding.Calibration == nil {
			return nil, err
		}
		pairs = make([]outcomes, len(parts))
		for k, p := range parts {
			if engine, settings := whole, m.Settings; p.sways(r, m) {
				p.leaveOut(&engine, &settings)
				other, err := engine.Run(ctx, m.Series, settings, nil)
				if err != nil {
					return nil, err
				}
				pairs[k] = outcomes{uncalibrated(r, m), uncalibrated(other, m)}
			}
		}
		return pairs, nil
	}, func(_ int, pairs []outcomes) error {
		for k, pair := range pairs {
			if pair != nil {
				with[k], without[k] = append(with[k], pair[0]), append(without[k], pair[1])
			}
		}
		return nil
	})
	s.table("The series that each part sways, with it and without", "Part", "Series", "Squared error of the support", "Within a quarter")
	for k, p := range parts {
		both := []outcomes{with[k], without[k]}
		fmt.Fprintf(&s.text, "| %s | %d | %s | %s |\n", p.name, len(with[k]), report.Join(both, ", ", func(all outcomes) string { return figure(all.squaredError(), 2) }),
			report.Join(both, ", ", func(all outcomes) string {
				chaos, _ := all.classes()
				return percents(chaos.share(outcome.close))
			}))
	}
	return err
}
