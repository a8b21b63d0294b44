package main

import (
	"context"
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis/verdict"
)

// falseAlarmRate is that of the best method in Rogers, Johnson & Munch (2022).
const falseAlarmRate = 0.027

// trial is the verdict on one series.
type trial struct {
	design
	chaotic bool
	verdict verdict.Verdict
	support float64
}

type trials []trial

func (all trials) where(keep func(trial) bool) trials {
	return slices.DeleteFunc(slices.Clone(all), func(t trial) bool { return !keep(t) })
}

func (all trials) percent(is func(trial) bool) float64 {
	return 100 * float64(len(all.where(is))) / float64(len(all))
}

func (all trials) given(v verdict.Verdict) float64 {
	return all.percent(func(t trial) bool { return t.verdict == v })
}

func isChaotic(t trial) bool  { return t.chaotic }
func notChaotic(t trial) bool { return !t.chaotic }

// threshold returns the least support that no more than falseAlarmRate of the
// series without chaos exceed.
func (all trials) threshold() float64 {
	var supports []float64
	for _, t := range all.where(notChaotic) {
		supports = append(supports, t.support)
	}
	slices.Sort(supports)
	return supports[len(supports)-1-int(falseAlarmRate*float64(len(supports)))]
}

func (s *study) detect(ctx context.Context, systems []knownSystem) error {
	lengths, noises := []int{25, 50, 75, 100, 250}, []float64{0.01, 0.1, 0.2, 0.3}
	s.table(fmt.Sprintf("Verdicts by system (%d series each)", s.runs*len(lengths)*len(noises)),
		"System", "True λ", "Chaotic", "Inconclusive", "Not chaotic", "Cannot assess")
	var all trials
	for _, source := range systems {
		truth, err := source.exponent(ctx)
		if err != nil {
			return err
		}
		var own trials
		for _, n := range lengths {
			for _, noise := range noises {
				results, err := s.analyse(ctx, source, design{n, noise})
				if err != nil {
					return err
				}
				for _, r := range results {
					own = append(own, trial{design{n, noise}, source.chaotic, r.Finding.Verdict, r.Finding.Support})
				}
			}
		}
		label := "none"
		if truth > -20 && !math.IsNaN(truth) { // Below that, a Jacobian was zero.
			label = fmt.Sprintf("%.3f", truth)
		}
		fmt.Fprintf(&s.text, "| %s | %s | %.0f%% | %.0f%% | %.0f%% | %.0f%% |\n", source.name, label,
			own.given(verdict.Chaotic), own.given(verdict.Inconclusive), own.given(verdict.NotChaotic), own.given(verdict.CannotAssess))
		all = append(all, own...)
	}
	s.text.WriteString("\n")
	threshold := all.threshold()
	s.table("Errors", "Series", "False alarms", "Rightly cleared", "Missed", "Chaos wrongly denied", fmt.Sprintf("Missed at support > %.3f", threshold))
	for _, n := range lengths {
		s.errorRow(fmt.Sprintf("n = %d", n), all.where(func(t trial) bool { return t.n == n }), threshold)
	}
	for _, noise := range noises {
		s.errorRow(fmt.Sprintf("%.0f%% noise", 100*noise), all.where(func(t trial) bool { return t.noise == noise }), threshold)
	}
	s.errorRow("**All**", all, threshold)
	fmt.Fprintf(&s.text, "\nThe threshold on support allows %.1f%% false alarms over all series.\n", 100*falseAlarmRate)
	return nil
}

func (s *study) errorRow(name string, some trials, threshold float64) {
	chaos, others := some.where(isChaotic), some.where(notChaotic)
	fmt.Fprintf(&s.text, "| %s | %.1f%% | %.1f%% | %.1f%% | %.1f%% | %.1f%% |\n", name, others.given(verdict.Chaotic), others.given(verdict.NotChaotic),
		100-chaos.given(verdict.Chaotic), chaos.given(verdict.NotChaotic), chaos.percent(func(t trial) bool { return t.support <= threshold }))
}
