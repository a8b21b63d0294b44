package main

import (
	"context"
	"fmt"
	"math"

	"lyapscope/analysis"
	"lyapscope/analysis/check/prevalence"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/verdict"
	"lyapscope/analysis/work"
	"lyapscope/internal/report"
)

// The lengths and noises are those of Rogers, Johnson & Munch (2022).
var lengths, noises = []int{25, 50, 75, 100, 250}, []float64{0.01, 0.1, 0.2, 0.3}

func (s *study) detect(ctx context.Context) error {
	_, err := s.verdicts(ctx, mixedSystems(), lengths, noises)
	return err
}

func (s *study) verdicts(ctx context.Context, systems []knownSystem, lengths []int, noises []float64) (all outcomes, err error) {
	s.table(fmt.Sprintf("Verdicts by system (%d series each)", s.runs*len(lengths)*len(noises)),
		"System", "True λ", "Chaotic", "Chaotic or likely so", "No firm verdict", "Not chaotic")
	for _, source := range systems {
		truth, err := source.exponent(ctx)
		if err != nil {
			return nil, err
		}
		var own outcomes
		for _, n := range lengths {
			for _, noise := range noises {
				results, err := s.analyse(ctx, source, design{n, noise})
				if err != nil {
					return nil, err
				}
				own = append(own, outcomesOf(results, source, design{n, noise}, truth)...)
			}
		}
		label := "none"
		if truth > -20 { // Below that, a Jacobian was zero.
			label = fmt.Sprintf("%.3f", truth)
		}
		fmt.Fprintf(&s.text, "| %s | %s | %s |\n", source.name, label, own.shares(outcome.found, outcome.likely, outcome.undecided, outcome.cleared))
		all = append(all, own...)
	}
	s.text.WriteString("\n")
	s.table("Errors", append([]string{"Series"}, errorColumns...)...)
	for _, n := range lengths {
		fmt.Fprintf(&s.text, "| n = %d | %s |\n", n, all.where(func(o outcome) bool { return o.n == n }).errors())
	}
	for _, noise := range noises {
		fmt.Fprintf(&s.text, "| %.0f%% noise | %s |\n", 100*noise, all.where(func(o outcome) bool { return o.noise == noise }).errors())
	}
	fmt.Fprintf(&s.text, "| **All** | %s |\n\n", all.errors())
	s.calibration(all)
	s.prevalence("all", all)
	s.prevalence("the shortest and noisiest", all.where(func(o outcome) bool { return o.n <= 50 && o.noise >= 0.2 }))
	return all, nil
}

// calibration sets support beside the share of series that are chaotic. Support
// assumes even prior odds, so the two classes have the same weight in all.
func (s *study) calibration(all outcomes) {
	edges := []float64{0, 0.025, 0.1, 1 - verdict.Likely, 0.5, verdict.Likely, 0.9, 0.975, 1}
	bins := make([]struct{ count, weight, support, chaotic float64 }, len(edges)-1)
	chaos, others := all.classes()
	for truth, class := range []outcomes{others, chaos} {
		weight := 0.5 / float64(len(class))
		for _, o := range class {
			if math.IsNaN(o.Support) {
				continue
			}
			i := len(bins) - 1
			for o.Support < edges[i] {
				i--
			}
			b := &bins[i]
			b.count, b.weight, b.support, b.chaotic = b.count+1, b.weight+weight, b.support+weight*o.Support, b.chaotic+weight*float64(truth)
		}
	}
	s.table("Calibration", "Support", "Series", "Mean support", "Chaotic")
	for i, b := range bins {
		fmt.Fprintf(&s.text, "| %g–%g | %g | %s |\n", edges[i], edges[i+1], b.count, percents(b.support/b.weight, b.chaotic/b.weight))
	}
	fmt.Fprintf(&s.text, "\nThe Brier score is %s, taking 0.5 where there is no support. Series with and without chaos weigh the same in all.\n\n", figure(all.brier(), 3))
}

// prevalence estimates the share that is chaotic in batches drawn from the outcomes, with each series chaotic by a known chance.
func (s *study) prevalence(which string, all outcomes) {
	const batches, size = 200, 50
	chaos, others := all.where(func(o outcome) bool { return !math.IsNaN(o.Support) }).classes()
	if len(chaos) == 0 || len(others) == 0 {
		return
	}
	s.table(fmt.Sprintf("The share of %d series that is chaotic, from %s", size, which), "True share", "Median estimate", "Coverage")
	rng := work.Seed(s.seed).Named("batches").Stream()
	for _, truth := range []float64{0.05, 0.3, 0.6, 0.9} {
		shares, supports := make([]interval.Interval, batches), make([]float64, size)
		for b := range shares {
			for i := range supports {
				from := others
				if rng.Float64() < truth {
					from = chaos
				}
				supports[i] = from[rng.IntN(len(from))].Support
			}
			shares[b] = prevalence.Share(supports, analysis.DefaultLevel)
		}
		fmt.Fprintf(&s.text, "| %s |\n", percents(truth, median(report.List(shares, func(i interval.Interval) float64 { return i.Estimate })),
			shareOf(shares, func(i interval.Interval) bool { return i.Lower <= truth && truth <= i.Upper })))
	}
	s.text.WriteString("\n")
}
