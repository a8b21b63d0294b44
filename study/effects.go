package main

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis"
	"lyapscope/analysis/check/effects"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/internal/report"
	"lyapscope/study/textbook"
)

// link is a mean effect beside its truth.
type link struct {
	interval.Interval
	truth float64
}

func (l link) covered() bool { return l.Lower <= l.truth && l.truth <= l.Upper }

// community is a textbook.DrivenCommunity, as it is observed.
type community struct {
	species int
	rate    float64
	design
}

var communities = []community{{3, 1.6, design{100, 0}}, {3, 2.9, design{100, 0}}, {4, 2.2, design{200, 0}}, {5, 1.6, design{150, 0}}, {5, 2.9, design{300, 0}},
	{3, 2.9, design{200, 0.1}}, {4, 1.6, design{150, 0.2}}}

// links fits abundances with the default settings. The truths are means along a long path, on the scale that the fit chose.
func (c community) links(ctx context.Context, seed work.Seed) (all []link, _ error) {
	const long = 20_000
	rng := seed.Stream()
	path, err := textbook.DrivenCommunity(c.species, complex(c.rate, 0)).Noisy(0.1).Run(ctx, rng, burnIn, long)
	if err != nil {
		return nil, err
	}
	series := data.Series{Covariates: []data.Column{{Name: "driver", Values: path.Values[c.species][:c.n]}}}
	for i, logs := range path.Values[:c.species] {
		sd := c.noise * stat.StdDev(logs, nil)
		series.State = append(series.State, data.Column{Name: fmt.Sprint(i), Values: report.List(logs[:c.n], func(x float64) float64 { return math.Exp(x + sd*rng.NormFloat64()) })})
	}
	r, err := analysis.Run(ctx, series, analysis.Settings{Seed: uint64(seed), Jobs: 1}, nil)
	if err != nil {
		return nil, err
	}
	m := effects.Of(r)
	// stretch is the slope of the fit's scale against the logarithm.
	stretch := func(i, t int) float64 {
		x := path.Values[i][t]
		return math.Exp(x + r.Data.Scales[i].LogSlope(math.Exp(x)))
	}
	means, column, unit := m.Means(), make([]float64, path.Dim()), make([]float64, path.Dim())
	for k, e := range m.All() {
		in, truth := m.Inputs[e.Of], 0.0
		from := in.Index
		if in.Role == effects.Covariate {
			from = c.species
		}
		clear(unit)
		unit[from] = 1
		for t := 0; t < long-1 && in.Lag == 1; t++ {
			path.Apply(t, column, unit)
			slope := column[e.On] * stretch(e.On, t+1)
			if in.Role == effects.State {
				slope /= stretch(from, t)
			}
			truth += slope / (long - 1)
		}
		all = append(all, link{means[k], truth})
	}
	return all, nil
}

func (s *study) effects(ctx context.Context, communities []community) error {
	s.table("Mean effects", "Species", "Growth rate", "Points", "Noise", "Links covered", "Absent links covered", "Links found")
	row := func(name string, all []link) {
		present := slices.DeleteFunc(slices.Clone(all), func(l link) bool { return l.truth == 0 })
		absent := slices.DeleteFunc(slices.Clone(all), func(l link) bool { return l.truth != 0 })
		fmt.Fprintf(&s.text, "| %s | %s |\n", name, percents(shareOf(present, link.covered), shareOf(absent, link.covered), shareOf(present, link.Clear)))
	}
	var pooled []link
	for i, c := range communities {
		runs, err := repeat(ctx, s, c.links, "community", i)
		if err != nil {
			return err
		}
		row(fmt.Sprintf("%d | %g | %d | %.0f%%", c.species, c.rate, c.n, 100*c.noise), slices.Concat(runs...))
		pooled = append(pooled, slices.Concat(runs...)...)
	}
	row("**Pooled** | | |", pooled)
	return nil
}
