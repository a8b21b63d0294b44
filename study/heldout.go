package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis/calibration"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/verdict"
	"lyapscope/analysis/work"
	"lyapscope/study/population"
	"lyapscope/study/train"
)

// heldOut gives each record the answer of the nets that never saw its family.
func heldOut(records []record, fitted train.Fitted, level float64) (all outcomes) {
	cuts := fitted.Cuts.At(level)
	for _, r := range records {
		o := outcome{verdict.Decision{Verdict: r.Unfitted, Support: math.NaN()}, knownSystem{name: r.Family, chaotic: r.Chaotic}, design{r.Rows, r.Error}, r.Exponent}
		if r.Inputs != nil {
			a := fitted.Without(r.Family).Assess(r.Evidence)
			o.Verdict, o.Support, o.Exponent = verdict.Of(a.Chaos, cuts), a.Chaos, a.Interval(cuts, level)
			o.Local = []interval.LocalIntervals{{Q10: a.Local[0][0].Interval(level), Q90: a.Local[0][1].Interval(level)}}
			if r.Flagged == verdict.Doubts || r.Flagged == verdict.DoubtsChaos && o.Verdict == verdict.Chaotic {
				o.Verdict = verdict.Inconclusive
			}
		}
		all = append(all, o)
	}
	return all
}

var heldOutColumns = []string{"Chaotic", "Calm", "False alarms", "Denied", "Found", "Cleared", "Coverage, chaotic", "Coverage, calm", "Gross errors", "Within a quarter", "Width ÷ truth", "Brier"}

func (all outcomes) heldOutCells() string {
	chaos, others := all.classes()
	known := func(o outcome) bool { return !math.IsNaN(o.truth) }
	measured := chaos.where(known)
	return fmt.Sprintf("%d | %d | %s | %s | %s", len(chaos), len(others), percents(others.share(outcome.found), chaos.share(outcome.cleared), chaos.share(outcome.found), others.share(outcome.cleared),
		measured.share(outcome.covers), others.where(known).share(outcome.covers), measured.share(outcome.gross), measured.share(outcome.close)), figure(measured.width(), 2), figure(all.brier(), 3))
}

func (s *study) heldOutTables(records []record, fitted train.Fitted) {
	all := heldOut(records, fitted, calibration.CutLevel)
	fmt.Fprintf(&s.text, "%d series of %d families. The cuts are %g and %g. The factors are %g for the logit, and %g, %g and %g for the widths.\n\n",
		len(records), fitted.Families, fitted.Cuts.Calm, fitted.Cuts.Chaotic, fitted.Chaos.Factor, fitted.Rising.Factor, fitted.Falling.Factor, fitted.Local.Factor)
	pick := func(keep func(record) bool) (own outcomes) {
		for i, r := range records {
			if keep(r) {
				own = append(own, all[i])
			}
		}
		return own
	}
	row := func(name string, own outcomes) { fmt.Fprintf(&s.text, "| %s | %s |\n", name, own.heldOutCells()) }
	s.table("Held-out families", append([]string{"Series"}, heldOutColumns...)...)
	for kind := range population.Kinds {
		row(kind.String(), pick(func(r record) bool { return r.Kind == kind }))
	}
	row("**all**", all)
	for stratum, name := range []string{population.Mixed: "mixed designs", population.Plain: "plain maps and noises", population.Trace: "traces"} {
		row(name, pick(func(r record) bool { return r.Stratum == population.Stratum(stratum) }))
	}
	for _, span := range [][2]int{{25, 49}, {50, 99}, {100, 299}, {300, 999}, {1000, 10_000}} {
		row(fmt.Sprintf("%d to %d points", span[0], span[1]), pick(func(r record) bool { return span[0] <= r.Rows && r.Rows <= span[1] }))
	}
	row("maps, from 1,000 points, under 2% error", pick(func(r record) bool { return r.Kind == population.Maps && r.Rows >= 1000 && r.Error < 0.02 }))
	row("flows, from 1,000 points, under 10% error", pick(func(r record) bool { return r.Kind == population.Flows && r.Rows >= 1000 && r.Error < 0.1 }))
	row("`--lags` or `--units` given", pick(func(r record) bool { return r.Narrowed }))
	row("`--births`", pick(func(r record) bool { return r.Births }))
	for _, level := range []float64{0.8, 0.99} {
		row(fmt.Sprintf("`--level %g`", level), heldOut(records, fitted, level))
	}
	s.text.WriteString("\n")
	s.worstFamilies(all)
	s.localCoverage(records, all)
	s.spectrumCoverage(records, all, fitted)
	s.calibration(all)
	s.prevalence("all", all)
}

func (s *study) worstFamilies(all outcomes) {
	const shown, fewest = 3, 30
	type family struct {
		name  string
		share float64
		count int
	}
	chaos, others := all.classes()
	s.table("The worst families", "Fault", "Family", "Series", "Share")
	for _, fault := range []struct {
		name string
		of   outcomes
		test func(outcome) bool
	}{{"false alarms", others, outcome.found}, {"denied", chaos, outcome.cleared}, {"not covered", chaos, func(o outcome) bool { return !math.IsNaN(o.truth) && !o.covers() }}} {
		var families []family
		for kind := range population.Kinds {
			for _, f := range kind.Families() {
				if own := fault.of.where(func(o outcome) bool { return o.name == f.Name }); len(own) >= fewest {
					families = append(families, family{f.Name, own.share(fault.test), len(own)})
				}
			}
		}
		slices.SortStableFunc(families, func(a, b family) int { return cmp.Compare(b.share, a.share) })
		for _, f := range families[:min(shown, len(families))] {
			fmt.Fprintf(&s.text, "| %s | %s | %d | %s |\n", fault.name, f.name, f.count, percents(f.share))
		}
	}
	s.text.WriteString("\n")
}

func (s *study) localCoverage(records []record, all outcomes) {
	s.table("Local exponents, where the whole state is seen", "Series", "Number", "10th percentile", "90th percentile")
	row := func(name string, keep func(record) bool) {
		var seen []int
		for i, r := range records {
			if r.Percentiles != nil && keep(r) {
				seen = append(seen, i)
			}
		}
		holds := func(limits interval.Interval, truth float64) bool {
			return limits.Lower <= truth && truth <= limits.Upper
		}
		fmt.Fprintf(&s.text, "| %s | %d | %s |\n", name, len(seen), percents(shareOf(seen, func(i int) bool { return holds(all[i].Local[0].Q10, records[i].Percentiles[0]) }),
			shareOf(seen, func(i int) bool { return holds(all[i].Local[0].Q90, records[i].Percentiles[1]) })))
	}
	row("**all**", func(record) bool { return true })
	row("under 2% observation noise", func(r record) bool { return r.Error < 0.02 })
	row("2% to 15%", func(r record) bool { return r.Error >= 0.02 && r.Error < 0.15 })
	row("more", func(r record) bool { return r.Error >= 0.15 })
	for kind := range population.Events + 1 {
		if kind != population.Delays && kind != population.Many {
			row(kind.String(), func(r record) bool { return r.Kind == kind })
		}
	}
	s.text.WriteString("\n")
}

// spectrumCoverage scores the further exponents where the product would give them, and the dimension where the three leading ones settle it.
func (s *study) spectrumCoverage(records []record, all outcomes, fitted train.Fitted) {
	s.table("The spectrum of series that are likely chaotic", "Series", "Number", "Second: given", "covered", "Third: given", "covered", "Dimension: given", "covered")
	row := func(name string, keep func(record) bool) {
		var count float64
		var given, covered [3]float64
		tally := func(k int, hit bool) {
			if given[k]++; hit {
				covered[k]++
			}
		}
		for i, r := range records {
			if r.Spectrum == nil || !keep(r) || all[i].Support < calibration.Likely {
				continue
			}
			count++
			got := fitted.Without(r.Family).Assess(r.Evidence).Spectrum(*r.Further, all[i].Exponent, calibration.CutLevel, work.Seed(i).Stream())
			for k, limits := range got.Further {
				tally(k, train.Covers(limits.Lower, limits.Upper, r.Spectrum[k]))
			}
			if d := got.KaplanYorke; d != nil {
				truth, unbounded := lyapunov.KaplanYorke(append([]float64{r.Exponent}, r.Spectrum...))
				tally(2, !unbounded && d.Lower <= truth && truth <= d.Upper)
			}
		}
		fmt.Fprintf(&s.text, "| %s | %.0f | %s |\n", name, count, percents(given[0]/count, covered[0]/given[0], given[1]/count, covered[1]/given[1], given[2]/count, covered[2]/given[2]))
	}
	row("**all**", func(record) bool { return true })
	for _, kind := range []population.Kind{population.Maps, population.Populations, population.Flows, population.Many} {
		row(kind.String(), func(r record) bool { return r.Kind == kind })
	}
	s.text.WriteString("\n")
}
