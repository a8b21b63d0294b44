package main

import (
	"context"
	"fmt"
	"math"

	"lyapscope/data/system"
	"lyapscope/study/textbook"
)

func (s *study) published(ctx context.Context) error {
	all, err := s.verdicts(ctx, published(), lengths, noises)
	if s.againstPublished(all); err != nil {
		return err
	}
	return s.underProcessNoise(ctx, []float64{0, 1, 2, 3}, noises)
}

// published has the kinds of system on which Rogers, Johnson & Munch (2022) score
// their methods, with the parameters in github.com/tanyalrogers/chaos_GPDD. Those
// of the ARMA model and the drift are not there, and are ours.
func published() []knownSystem {
	const relaxation, period = 50, 10
	damping := math.Exp(-1.0 / relaxation)
	return []knownSystem{
		chaotic("logistic 3.9", system.Logistic(3.9)),
		chaotic("Ricker 3.4", abundance(3.4)),
		chaotic("Ikeda 0.9", system.Ikeda(0.9)),
		chaotic("forced cubic map", textbook.ForcedCubic()),
		chaotic("Poincaré oscillator", textbook.Poincare(1.13, 0.65)),
		chaotic("predator and prey 1.27", textbook.PredatorPrey(1.27)).withLognormalErrors(),
		chaotic("host and parasitoids 3.4", textbook.Parasitoids(3.4)).withLognormalErrors(),
		chaotic("three competitors 3", textbook.Competitors(3)).withLognormalErrors().validating(),
		chaotic("Gauss map −0.5", textbook.Gauss(-0.5)).withLognormalErrors().validating(),
		chaotic("Tinkerbell 2.15", textbook.Tinkerbell(2.15)).withLognormalErrors().validating(),

		regular("logistic 3.55 (8-cycle)", system.Logistic(3.55)),
		regular("logistic 3.8285 (3-cycle)", system.Logistic(3.8285)),
		regular("Ricker 2.2 (2-cycle)", abundance(2.2)),
		regular("Hénon 0.95 (4-cycle)", system.Henon(0.95, 0.3)),
		regular("sine", textbook.Waves(textbook.Wave{Amplitude: 1, Frequency: 1.0 / 12})),
		regular("predator and prey 1.1", textbook.PredatorPrey(1.1)).withLognormalErrors(),
		regular("host and parasitoids 2.5", textbook.Parasitoids(2.5)).withLognormalErrors(),
		regular("three competitors 2.6", textbook.Competitors(2.6)).withLognormalErrors().validating(),
		regular("Gauss map 0", textbook.Gauss(0)).withLognormalErrors().validating(),
		regular("Tinkerbell 1.8", textbook.Tinkerbell(1.8)).withLognormalErrors().validating(),

		regular("AR(1) −0.8", system.AR(-0.8)),
		regular("AR(2) 0.9, −0.1", system.AR(0.9, -0.1)).validating(),
		regular("lightly damped AR(2)", system.AR(2*math.Cos(2*math.Pi/period)*damping, -damping*damping)),
		regular("forced AR(1)", textbook.SeasonalAR(0.8, -1.6)).validating(),
		regular("ARMA(1, 1)", textbook.ARMA(0.5, 0.7)),
		regular("random walk", system.AR(1)),
		regular("random walk with drift", textbook.Drift(0.1)),
		regular("red noise", textbook.Coloured(-2)),
		regular("pink noise", textbook.Coloured(-1)).validating(),
		regular("blue noise", textbook.Coloured(1)),
		regular("violet noise", textbook.Coloured(2)).validating(),
	}
}

// shaken has the systems of their second validation set, under so many times their repository's unit of process noise.
// It does not say which multiples they used, and we take their four levels for 0 to 3. The labels are theirs, whatever the noise does.
func shaken(times float64) []knownSystem {
	all := []knownSystem{
		chaotic("beetles", textbook.Beetles(0.35).Noisy(0.035*times)), regular("beetles", textbook.Beetles(1).Noisy(0.035*times)),
		chaotic("voles", textbook.Voles(6, 1, 1.25, 0, 0.08, 10, 0.04).Noisy(0.5*times)), regular("voles", textbook.Voles(7, 2.2, 1.5, 2, 0.13, 7.5, 0.06).Noisy(0.5*times)),
		chaotic("plankton", textbook.Plankton(4, 0.3, 0.7, 1, 0, 3).Noisy(0.05*times)), regular("plankton", textbook.Plankton(0.5, 0.2, 0.3, 0, 35, 4).Noisy(0.05*times)),
	}
	for i := range all {
		if all[i].errors = bySD; all[i].name == "beetles" {
			all[i].errors = relative
		}
	}
	return all
}

// againstPublished scores the first validation set of Rogers, Johnson & Munch alone.
func (s *study) againstPublished(all outcomes) {
	all = all.where(func(o outcome) bool { return o.validation })
	s.rules(fmt.Sprintf("Their first validation set (%d series)", len(all)), all, 0.027, 0.164)
}

// rules sets our two rules beside their published rates.
func (s *study) rules(title string, all outcomes, falseAlarms, missed float64) {
	chaos, others := all.classes()
	s.table(title, "Rule", "False alarms", "Missed")
	fmt.Fprintf(&s.text, "| their Jacobian method, as published | %s |\n| chaotic or likely so | %s |\n| chaotic | %s |\n", percents(falseAlarms, missed),
		percents(others.share(outcome.likely), 1-chaos.share(outcome.likely)), percents(others.share(outcome.found), 1-chaos.share(outcome.found)))
}

// underProcessNoise scores their second validation set, whose series have 100 points.
func (s *study) underProcessNoise(ctx context.Context, multiples, noises []float64) error {
	var all outcomes
	for _, times := range multiples {
		for _, source := range shaken(times) {
			name := source.name
			source.name = fmt.Sprint(name, source.chaotic, times)
			for _, noise := range noises {
				results, err := s.analyse(ctx, source, design{100, noise})
				if err != nil {
					return err
				}
				all = append(all, outcomesOf(results, knownSystem{name: name, chaotic: source.chaotic}, design{100, noise}, math.NaN())...)
			}
		}
	}
	s.text.WriteString("\n")
	s.rules(fmt.Sprintf("Their second validation set, with process noise (%d series)", len(all)), all, 0.095, 0.277)
	for _, name := range []string{"beetles", "voles", "plankton"} {
		chaos, others := all.where(func(o outcome) bool { return o.name == name }).classes()
		fmt.Fprintf(&s.text, "| likely, %s alone | %s |\n", name, percents(others.share(outcome.likely), 1-chaos.share(outcome.likely)))
	}
	return nil
}
