// Study measures lyapscope on systems whose truth is known, and prints the
// tables of docs/method/validation.md:
//
//	go run ./study NAME [-runs N] [-seed N]
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lyapscope/analysis"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

func main() {
	text, err := conduct(context.Background(), os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Print(text)
}

func conduct(ctx context.Context, args []string) (string, error) {
	s := &study{progress: os.Stderr}
	studies := map[string]struct {
		tables func(context.Context) error
		runs   int
	}{
		"calibrate":  {s.calibrate, populationHundreds},
		"inputs":     {s.inputs, populationHundreds},
		"parts":      {s.parts, 20},
		"gates":      {s.gates, 40},
		"change":     {s.change, 10},
		"effects":    {func(ctx context.Context) error { return s.effects(ctx, communities) }, 10},
		"counts":     {func(ctx context.Context) error { return s.counts(ctx, populations(), censuses) }, 20},
		"flows":      {func(ctx context.Context) error { return s.flows(ctx, flows(), flowViews) }, 1},
		"cover":      {s.cover, 30},
		"detect":     {s.detect, 4},
		"dimension":  {s.dimensions, 10},
		"divergence": {s.divergence, 2},
		"smap":       {s.smapAlarms, 5},
		"forecast":   {s.forecasts, 100},
		"literature": {s.literature, 20},
		"nulls":      {func(ctx context.Context) error { return s.nulls(ctx, irregularSystems(), nullDesigns) }, 5},
		"published":  {s.published, 4},
		"surrogate":  {s.surrogates, 400},
	}
	usage := fmt.Errorf("usage: go run ./study %s [-runs N] [-seed N]", strings.Join(slices.Sorted(maps.Keys(studies)), "|"))
	if len(args) == 0 {
		return "", usage
	}
	chosen, known := studies[args[0]]
	flags := flag.NewFlagSet(args[0], flag.ContinueOnError)
	flags.IntVar(&s.runs, "runs", chosen.runs, "series for each system, length and noise; for the population, hundreds of series")
	flags.Uint64Var(&s.seed, "seed", 1, "seed of the random numbers")
	// Without a folder for caches, the one in hand serves.
	caches, _ := os.UserCacheDir()
	flags.StringVar(&s.cache, "cache", filepath.Join(caches, "lyapscope", "population"), "folder for the engine's results on the population")
	flags.StringVar(&s.out, "out", fittedFile, "file that calibrate replaces")
	if !known || flags.Parse(args[1:]) != nil || flags.NArg() > 0 || s.runs < 1 {
		return "", usage
	}
	err := chosen.tables(ctx)
	return s.text.String(), err
}

type study struct {
	runs int
	seed uint64
	text strings.Builder
	// cache, out and progress serve the studies of the population.
	cache, out string
	progress   io.Writer
}

// repeat does the study's runs on all cores. Each has its own seed, derived from a row's name and identity.
func repeat[T any](ctx context.Context, s *study, run func(context.Context, work.Seed) (T, error), name string, identity ...int) (all []T, err error) {
	row := work.Seed(s.seed).Named(name).For(identity...)
	err = work.InOrder(ctx, 0, s.runs, func(ctx context.Context, i int) (T, error) { return run(ctx, row.For(i)) },
		func(_ int, result T) error {
			all = append(all, result)
			return nil
		})
	return all, err
}

// observed applies a method to fresh series from a system.
func observed[T any](ctx context.Context, s *study, source knownSystem, d design, method func([]float64, work.Seed) (T, error)) ([]T, error) {
	return repeat(ctx, s, func(ctx context.Context, seed work.Seed) (none T, _ error) {
		x, err := source.observe(ctx, d, seed.Stream())
		if err != nil {
			return none, err
		}
		return method(x, seed)
	}, source.name, d.n, int(1000*d.noise))
}

// analyse gives the default analysis of fresh series from a system.
func (s *study) analyse(ctx context.Context, source knownSystem, d design) ([]*analysis.Result, error) {
	return observed(ctx, s, source, d, func(x []float64, seed work.Seed) (*analysis.Result, error) {
		return analysis.Run(ctx, seriesOf(x), analysis.Settings{Seed: uint64(seed), Jobs: 1}, nil)
	})
}

func seriesOf(x []float64) data.Series {
	return data.Series{State: []data.Column{{Name: "x", Values: x}}}
}

// table starts a Markdown table.
func (s *study) table(title string, columns ...string) {
	fmt.Fprintf(&s.text, "### %s\n\n| %s |\n|---|%s\n", title, strings.Join(columns, " | "), strings.Repeat("--:|", len(columns)-1))
}
