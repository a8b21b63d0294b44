package main

import (
	"context"
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/check/windows"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/work"
	"lyapscope/data/system"
)

func testChange(ctx context.Context, x []float64, seed work.Seed) (windows.Change, error) {
	scales, err := prepare.Scales(seriesOf(x), prepare.Options{})
	if err != nil {
		return windows.Change{}, err
	}
	return windows.Test(ctx, scales[0].Source, analysis.DefaultLevel, seed)
}

func alarm(c windows.Change) bool { return c.P <= 0.05 }

// change counts alarms on steady systems, and on series that switch from one system to another.
func (s *study) change(ctx context.Context) error {
	s.table("Steady systems", "Kind", "Series", "Alarms", "In the worst system", "Which")
	for _, kind := range []struct {
		name    string
		systems []knownSystem
		designs []design
	}{
		{"maps and noise", slices.Concat(noisyMaps(), mixedSystems()), []design{{100, 0.1}, {300, 0}, {300, 0.2}, {1000, 0.02}}},
		{"flows", flows(), []design{{1000, 0}, {1000, 0.1}}},
		{"jittered cycles and uneven noise", irregularSystems(), nullDesigns},
	} {
		var all []windows.Change
		worst, which := 0.0, ""
		for _, source := range kind.systems {
			var own []windows.Change
			for _, d := range kind.designs {
				runs, err := observed(ctx, s, source, d, func(x []float64, seed work.Seed) (windows.Change, error) { return testChange(ctx, x, seed) })
				if own = append(own, runs...); err != nil {
					return err
				}
			}
			if all = append(all, own...); shareOf(own, alarm) > worst {
				worst, which = shareOf(own, alarm), source.name
			}
		}
		fmt.Fprintf(&s.text, "| %s | %d | %s | %s |\n", kind.name, len(all), percents(shareOf(all, alarm), worst), which)
	}
	const before, after = 120, 180
	s.text.WriteString("\n")
	s.table(fmt.Sprintf("A switch after %d of %d points, 5%% noise", before, before+after), "Switch", "Found", "Median error in rows")
	for _, c := range []struct {
		name          string
		first, second system.Process
	}{
		{"Ricker 1.8 to 2.9", abundance(1.8).Noisy(0.1), abundance(2.9).Noisy(0.1)},
		{"Ricker 2.4 to 2.8", abundance(2.4).Noisy(0.1), abundance(2.8).Noisy(0.1)},
		{"Hénon 1.4 to 1.3", system.Henon(1.4, 0.3), system.Henon(1.3, 0.3)},
		{"AR(1) 0.3 to 0.8", system.AR(0.3), system.AR(0.8)},
	} {
		runs, err := repeat(ctx, &study{runs: 10 * s.runs, seed: s.seed}, func(ctx context.Context, seed work.Seed) (windows.Change, error) {
			rng := seed.Stream()
			early, err := regular("", c.first).observe(ctx, design{before, 0.05}, rng)
			if err != nil {
				return windows.Change{}, err
			}
			late, err := regular("", c.second).observe(ctx, design{after, 0.05}, rng)
			if err != nil {
				return windows.Change{}, err
			}
			return testChange(ctx, append(early, late...), seed)
		}, c.name)
		if err != nil {
			return err
		}
		var errors []float64
		for _, r := range runs {
			errors = append(errors, math.Abs(float64(r.Row-before)))
		}
		fmt.Fprintf(&s.text, "| %s | %s | %g |\n", c.name, percents(shareOf(runs, alarm)), median(errors))
	}
	return nil
}
