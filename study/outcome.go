package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/verdict"
	"lyapscope/internal/report"
	"lyapscope/study/train"
)

// outcome is a decision about a series from a known system, beside its true exponent.
type outcome struct {
	verdict.Decision
	knownSystem
	design
	truth float64
}

func (o outcome) covers() bool { return train.Covers(o.Exponent.Lower, o.Exponent.Upper, o.truth) }

func (o outcome) close() bool { return math.Abs(o.Exponent.Estimate/o.truth-1) <= 0.25 }

// gross is an estimate that is off by twofold, with the truth outside its interval.
func (o outcome) gross() bool {
	ratio := o.Exponent.Estimate / o.truth
	return !o.covers() && !(0.5 <= ratio && ratio <= 2)
}

func (o outcome) found() bool { return o.Verdict == verdict.Chaotic }

func (o outcome) cleared() bool { return o.Verdict == verdict.NotChaotic }

func (o outcome) undecided() bool { return !o.found() && !o.cleared() }

// likely includes the firm verdict.
func (o outcome) likely() bool { return o.Lean() == verdict.Chaotic }

func (o outcome) aboveZero() bool { return o.Exponent.Lower > 0 }

type outcomes []outcome

func outcomesOf(results []*analysis.Result, source knownSystem, d design, truth float64) (all outcomes) {
	for _, r := range results {
		all = append(all, outcome{r.Finding.Decision, source, d, truth})
	}
	return all
}

func (all outcomes) where(keep func(outcome) bool) outcomes {
	return slices.DeleteFunc(slices.Clone(all), func(o outcome) bool { return !keep(o) })
}

func (all outcomes) share(test func(outcome) bool) float64 { return shareOf(all, test) }

func shareOf[T any](all []T, test func(T) bool) float64 {
	count := 0.0
	for _, one := range all {
		if test(one) {
			count++
		}
	}
	return count / float64(len(all))
}

func (all outcomes) classes() (chaos, others outcomes) {
	return all.where(func(o outcome) bool { return o.chaotic }), all.where(func(o outcome) bool { return !o.chaotic })
}

// squaredError is the mean of the supports', with a half where there is none.
func (all outcomes) squaredError() (mean float64) {
	for _, o := range all {
		if math.IsNaN(o.Support) {
			o.Support = 0.5
		} else if o.chaotic {
			o.Support--
		}
		mean += o.Support * o.Support
	}
	return mean / float64(len(all))
}

// brier weighs series with and without chaos the same in all.
func (all outcomes) brier() float64 {
	chaos, others := all.classes()
	return (chaos.squaredError() + others.squaredError()) / 2
}

// width is the median of the intervals', in units of the truth.
func (all outcomes) width() float64 {
	return median(report.List(all, func(o outcome) float64 { return (o.Exponent.Upper - o.Exponent.Lower) / o.truth }))
}

func figure(x float64, decimals int) string {
	return strings.ReplaceAll(fmt.Sprintf("%.*f", decimals, x), "NaN", "–")
}

// shares gives a cell of a table for each test: the share of outcomes that pass it.
func (all outcomes) shares(tests ...func(outcome) bool) string {
	return percents(report.List(tests, all.share)...)
}

func percents(shares ...float64) string {
	return strings.ReplaceAll(report.Join(shares, " | ", func(x float64) string { return fmt.Sprintf("%.1f%%", 100*x) }), "NaN%", "–")
}

// errorColumns head the cells of errors.
var errorColumns = []string{"False alarms", "Missed", "Cleared", "Denied", "Likely: false alarms", "Likely: missed"}

func (all outcomes) errors() string {
	chaos, others := all.classes()
	return percents(others.share(outcome.found), 1-chaos.share(outcome.found), others.share(outcome.cleared), chaos.share(outcome.cleared),
		others.share(outcome.likely), 1-chaos.share(outcome.likely))
}

// summary ends a study with its coverage and its errors.
func (s *study) summary(name string, all outcomes) {
	s.table("Summary", append([]string{"Kind", "Series", "Coverage"}, errorColumns...)...)
	fmt.Fprintf(&s.text, "| %s | %d | %s | %s |\n", name, len(all), all.shares(outcome.covers), all.errors())
}
