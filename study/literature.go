package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/interp"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis"
	"lyapscope/analysis/check/divergence"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/data/system"
	"lyapscope/internal/report"
	"lyapscope/study/textbook"
)

// survey is how the authors of a published series observed it.
type survey struct {
	name                      string
	rows, columns, replicates int
	// noise is the SD of the errors, as a share of each column's.
	noise float64
	// gap, if not 0, is the mean number of rows between samples, which are then interpolated to the rows.
	gap float64
	// theirs gives the exponent per row by the authors' method, and whether that says chaos.
	theirs  func(context.Context, data.Series, work.Seed) (float64, bool, error)
	systems []knownSystem
}

// finer is the number of simulated steps in a row, at any of which a sample may be taken.
const finer = 4

func surveys() []survey {
	flow := func(p system.Process, row, step float64) system.Process {
		p.DT, p.MaxStep = row/finer, step
		return p
	}
	// Red noise has this correlation from row to row.
	red := func(correlation float64) knownSystem {
		return regular(fmt.Sprint("red noise ", correlation), system.AR(math.Pow(correlation, 1.0/finer)))
	}
	return []survey{
		{"Baltic plankton", 690, 1, 1, 0.2, 1.1, earlySlope(6, 15, 6), []knownSystem{
			chaotic("food chain", flow(textbook.FoodChain(3), 5, 0.3)), chaotic("Lorenz 96, 8 variables", flow(textbook.Lorenz96(8), 0.15, 0.04)), red(0.9)}},
		{"Chemostats", 43, 1, 5, 0.2, 0, earlySlope(4, 2, 4), []knownSystem{chaotic("food chain", flow(textbook.FoodChain(3), 9, 0.3)), red(0.5)}},
		{"Rocky shore", 251, 3, 1, 0.15, 2, likelihoodSet, []knownSystem{
			chaotic("their model", textbook.RockyShore(0.28)), chaotic("the same, with storms", textbook.RockyShore(0.28).Noisy(1)),
			regular("the same, weaker season", textbook.RockyShore(0.24))}},
		{"Laser", 1100, 1, 1, 0.01, 0, directExponent, []knownSystem{chaotic("Haken's laser", flow(textbook.Laser(), 0.46, 0.04))}},
	}
}

// earlySlope is Rosenstein's slope over the first so many rows, which counts as chaos if it is positive.
func earlySlope(lags, theiler int, rows float64) func(context.Context, data.Series, work.Seed) (float64, bool, error) {
	given := func(n int) divergence.Count { return divergence.Count{Value: n, Given: true} }
	return func(ctx context.Context, series data.Series, seed work.Seed) (float64, bool, error) {
		// Replicates were analysed one by one.
		r, err := diverge(ctx, series.State[0].Values[:series.Runs()[0].End],
			divergence.Settings{Lags: given(lags), Delay: given(1), Theiler: given(theiler), Range: divergence.Span{To: rows}}, seed)
		if err != nil || r.Curves == nil {
			return math.NaN(), false, err
		}
		slope := r.Stretch.Slope(r.Rosenstein)
		return slope, slope > 0, nil
	}
}

func directExponent(ctx context.Context, series data.Series, seed work.Seed) (float64, bool, error) {
	r, err := diverge(ctx, series.State[0].Values, divergence.Settings{}, seed)
	if err != nil {
		return 0, false, err
	}
	return r.Exponent.Estimate, r.Reason == "", nil
}

// likelihoodSet is one regression's exponent, which counts as chaos if its whole set has it positive.
func likelihoodSet(ctx context.Context, series data.Series, seed work.Seed) (float64, bool, error) {
	r, err := analysis.Run(ctx, series, analysis.Settings{Interval: analysis.Likelihood, Seed: uint64(seed), Jobs: 1}, nil)
	if err != nil {
		return 0, false, err
	}
	return r.Finding.Exponent.Estimate, r.Finding.Exponent.Lower > 0, nil
}

func (v survey) observe(ctx context.Context, p system.Process, rng *rand.Rand) (series data.Series, _ error) {
	series.State = make([]data.Column, v.columns)
	for i := range v.replicates {
		path, err := p.Run(ctx, rng, finer*burnIn, finer*v.rows)
		if err != nil {
			return series, err
		}
		var times []float64
		for t := 0.0; t < float64(path.Len()); t += max(finer*(1-v.gap), math.Round(finer*v.gap*(0.5+rng.ExpFloat64()/2))) {
			times = append(times, t)
		}
		for c := range series.State {
			sd := v.noise * stat.StdDev(path.Values[c], nil)
			var curve interp.FritschButland
			if err := curve.Fit(times, report.List(times, func(t float64) float64 { return path.Values[c][int(t)] + sd*rng.NormFloat64() })); err != nil {
				return series, err
			}
			series.State[c].Name = "xyz"[c : c+1]
			for row := range v.rows {
				series.State[c].Values = append(series.State[c].Values, curve.Predict(float64(finer*row)))
			}
		}
		series.Replicates = append(series.Replicates, data.Replicate{Row: i * v.rows})
	}
	return series, nil
}

// literature puts systems like those of published studies through the authors' method and ours.
func (s *study) literature(ctx context.Context) error {
	type both struct {
		theirs float64
		chaos  bool
		ours   outcome
	}
	s.table("Systems like the published ones (exponents per row)", "Study", "System", "True λ", "Their λ", "They say chaos", "Our λ", "We say chaotic", "Not chaotic", "We cover")
	row := func(study string, source knownSystem, truth float64, all []both) {
		ours := outcomes(report.List(all, func(b both) outcome { return b.ours }))
		fmt.Fprintf(&s.text, "| %s | %s | %.3f | %.3f | %s | %.3f | %s |\n", study, source.name, truth,
			median(data.Present(report.List(all, func(b both) float64 { return b.theirs }))), percents(shareOf(all, func(b both) bool { return b.chaos })),
			median(data.Present(report.List(ours, func(o outcome) float64 { return o.Exponent.Estimate }))), ours.shares(outcome.found, outcome.cleared, outcome.covers))
	}
	compare := func(source knownSystem, truth float64, series data.Series, seed work.Seed, theirs func(context.Context, data.Series, work.Seed) (float64, bool, error)) (b both, err error) {
		if b.theirs, b.chaos, err = theirs(ctx, series, seed); err != nil {
			return b, err
		}
		r, err := analysis.Run(ctx, series, analysis.Settings{Seed: uint64(seed), Jobs: 1}, nil)
		if err == nil {
			b.ours = outcome{Decision: r.Finding.Decision, knownSystem: source, truth: truth}
		}
		return b, err
	}
	for _, source := range []knownSystem{chaotic("Ricker 3, shocks 0.3", abundance(3).Noisy(0.3)), regular("Ricker 2.2, shocks 0.3", abundance(2.2).Noisy(0.3)),
		regular("lognormal AR(2) 1.1, −0.6", lognormal(system.AR(1.1, -0.6).Noisy(0.6)))} {
		truth, err := source.exponent(ctx)
		if err != nil {
			return err
		}
		many := &study{runs: 5 * s.runs, seed: s.seed}
		all, err := observed(ctx, many, source.withLognormalErrors(), design{47, 0.4}, func(x []float64, seed work.Seed) (both, error) {
			return compare(source, truth, seriesOf(x), seed, sMapExponent)
		})
		if err != nil {
			return err
		}
		row("Field series", source, truth, all)
	}
	for _, v := range surveys() {
		for _, source := range v.systems {
			long, err := source.process.Run(ctx, work.Seed(0).Stream(), burnIn, 100_000)
			if err != nil {
				return err
			}
			truth := finer * lyapunov.Global(long)
			all, err := repeat(ctx, s, func(ctx context.Context, seed work.Seed) (both, error) {
				series, err := v.observe(ctx, source.process, seed.Stream())
				if err != nil {
					return both{}, err
				}
				return compare(source, truth, series, seed, v.theirs)
			}, v.name+source.name)
			if err != nil {
				return err
			}
			row(v.name, source, truth, all)
		}
	}
	return nil
}

func sMapExponent(ctx context.Context, series data.Series, _ work.Seed) (float64, bool, error) {
	r, err := sMap(ctx, series.State[0].Values)
	if err != nil {
		return 0, false, err
	}
	return r.Estimate, r.Chaotic(), nil
}
