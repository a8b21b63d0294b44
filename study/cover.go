package main

import (
	"context"
	"fmt"
	"math"

	"lyapscope/analysis"
	"lyapscope/analysis/lyapunov"
)

func (s *study) cover(ctx context.Context) error {
	exact, err := s.coverTable(ctx, "Process noise", noisyMaps(), design{100, 0}, design{400, 0})
	if err != nil {
		return err
	}
	noisy, err := s.coverTable(ctx, "Process and observation noise", noisyMaps()[:4], design{200, 0.1}, design{200, 0.3})
	s.summary("Maps", append(exact, noisy...))
	return err
}

func (s *study) coverTable(ctx context.Context, title string, systems []knownSystem, designs ...design) (all outcomes, err error) {
	s.table(fmt.Sprintf("%s (%d runs a row)", title, s.runs),
		"System", "n", "Observation noise", "True λ", "Median bias", "Coverage", "Median width", "Width ÷ oracle's", "Shintani–Linton coverage")
	var pooled score
	worst, rows := score{coverage: 1, normalCoverage: 1}, float64(len(systems)*len(designs))
	for _, source := range systems {
		truth, err := source.exponent(ctx)
		if err != nil {
			return nil, err
		}
		for _, d := range designs {
			results, err := s.analyse(ctx, source, d)
			if err != nil {
				return nil, err
			}
			all = append(all, outcomesOf(results, source, d, truth)...)
			got := scoreIntervals(truth, results)
			fmt.Fprintf(&s.text, "| %s | %d | %.0f%% | %.3f | %+.3f | %.2f | %.3f | %.2f | %.2f |\n",
				source.name, d.n, 100*d.noise, truth, got.bias, got.coverage, got.width, got.excess, got.normalCoverage)
			pooled.coverage, worst.coverage = pooled.coverage+got.coverage/rows, min(worst.coverage, got.coverage)
			pooled.normalCoverage, worst.normalCoverage = pooled.normalCoverage+got.normalCoverage/rows, min(worst.normalCoverage, got.normalCoverage)
			pooled.excess, worst.excess = pooled.excess+math.Log(got.excess)/rows, max(worst.excess, got.excess)
		}
	}
	fmt.Fprintf(&s.text, "| **Pooled** | | | | | %.3f | | %.2f | %.3f |\n", pooled.coverage, math.Exp(pooled.excess), pooled.normalCoverage)
	fmt.Fprintf(&s.text, "| **Worst** | | | | | %.2f | | %.2f | %.2f |\n\n", worst.coverage, worst.excess, worst.normalCoverage)
	return all, nil
}

// score describes nominal 95% intervals. One that is missing does not cover.
type score struct {
	bias, coverage, width float64
	// excess is the width over that of an oracle, who knows the estimates' error:
	// 3.92 × 1.4826 × the median absolute error. Pooling takes its geometric mean.
	excess float64
	// normalCoverage is that of Shintani & Linton's normal interval.
	normalCoverage float64
}

func scoreIntervals(truth float64, results []*analysis.Result) score {
	var got score
	var errs, sizes, widths []float64
	share := 1 / float64(len(results))
	for _, r := range results {
		e := r.Finding.Exponent
		errs, sizes, widths = append(errs, e.Estimate-truth), append(sizes, math.Abs(e.Estimate-truth)), append(widths, e.Upper-e.Lower)
		if e.Lower <= truth && truth <= e.Upper {
			got.coverage += share
		}
		if r.Best != nil && math.Abs(r.Best.Exponent-truth) <= 1.96*r.Best.StandardError {
			got.normalCoverage += share
		}
	}
	got.bias, got.width = median(errs), median(widths)
	got.excess = got.width / (3.92 * 1.4826 * median(sizes))
	return got
}

func median(values []float64) float64 { return lyapunov.Quantile(lyapunov.Sorted(values), 0.5) }
