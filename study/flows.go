package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis"
	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/data/system"
	"lyapscope/study/textbook"
)

// flows have about 20 rows to an oscillation.
func flows() []knownSystem {
	return []knownSystem{
		chaotic("Thomas 0.18", textbook.Thomas(0.18).Sampled(0.6)),
		chaotic("Rucklidge", textbook.Rucklidge().Sampled(0.16)),
		chaotic("Moore–Spiegel", textbook.MooreSpiegel().Sampled(0.12)),
		chaotic("Genesio–Tesi 0.44", textbook.GenesioTesi(0.44).Sampled(0.3)),
		chaotic("Arneodo", textbook.Arneodo().Sampled(0.18)),
		chaotic("Hadley 8", textbook.Hadley(8).Sampled(0.1)),
		chaotic("Burke–Shaw", textbook.BurkeShaw().Sampled(0.03)),
		chaotic("Hastings–Powell 3", textbook.FoodChain(3).Sampled(1.5)),
		chaotic("Sprott F", textbook.SprottF().Sampled(0.28)),
		chaotic("Sprott M", textbook.SprottM().Sampled(0.27)),
		chaotic("Duffing 0.4", system.Duffing(0.4).Sampled(0.33)),

		regular("van der Pol 2", system.VanDerPol(2, 0, 0).Sampled(0.37)),
		regular("forced van der Pol (torus)", system.VanDerPol(1, 1, math.Phi).Sampled(0.3)),
		regular("Thomas 0.29", textbook.Thomas(0.29).Sampled(0.6)),
		regular("Genesio–Tesi 0.55", textbook.GenesioTesi(0.55).Sampled(0.3)),
		regular("Hastings–Powell 2.2", textbook.FoodChain(2.2).Sampled(3)),
	}
}

// unseenFlows are seen through each of their variables in turn.
func unseenFlows() (all []knownSystem) {
	for _, name := range "HJKOQS" {
		for c, variable := range "xyz" {
			p := textbook.Sprott(name)
			p.Reading = func(x system.State) float64 { return real(x[c]) }
			all = append(all, chaotic(fmt.Sprintf("Sprott %c, %c", name, variable), p))
		}
	}
	return all
}

// view is how a flow is seen: its first so many columns, at every stride-th row.
type view struct {
	design
	columns, stride int
	// regular says that the regular flows are seen in this way too.
	regular bool
}

var flowViews = []view{
	{design{2000, 0}, 1, 1, true}, {design{2000, 0.02}, 1, 1, false}, {design{2000, 0.1}, 1, 1, true},
	{design{2000, 0.01}, 2, 1, false}, {design{2000, 0}, 3, 1, false}, {design{2000, 0.05}, 3, 1, false},
	{design{200, 0.05}, 1, 3, false}, {design{200, 0.3}, 1, 3, false},
}

func (v view) String() string {
	return fmt.Sprintf("%s, n = %d, %.0f%% noise", data.Count(v.columns, "column"), v.n, 100*v.noise)
}

// analyse gives the default analysis of a fresh series from a flow.
func (v view) analyse(ctx context.Context, flow system.Process, seed work.Seed) (*analysis.Result, error) {
	rng := seed.Stream()
	path, err := flow.Run(ctx, rng, burnIn, v.n*v.stride)
	if err != nil {
		return nil, err
	}
	var series data.Series
	for c, all := range path.Values[:v.columns] {
		values, sd := make([]float64, v.n), v.noise*stat.StdDev(all, nil)
		for t := range values {
			values[t] = all[t*v.stride] + sd*rng.NormFloat64()
		}
		series.State = append(series.State, data.Column{Name: "xyz"[c : c+1], Values: values})
	}
	// Exponents are then per row of the flow, as its truth is.
	return analysis.Run(ctx, series, analysis.Settings{DT: float64(v.stride), Seed: uint64(seed), Jobs: 1}, nil)
}

func (s *study) flows(ctx context.Context, systems []knownSystem, views []view) error {
	type job struct {
		knownSystem
		truth     float64
		view, run int
	}
	var jobs []job
	for _, source := range systems {
		truth, err := source.exponent(ctx)
		if err != nil {
			return err
		}
		for i, v := range views {
			for run := 0; run < s.runs && v.columns <= source.process.Dim && (source.chaotic || v.regular); run++ {
				jobs = append(jobs, job{source, truth, i, run})
			}
		}
	}
	chaos, cycles := make([]outcomes, len(views)), make([]outcomes, len(views))
	err := work.InOrder(ctx, 0, len(jobs), func(ctx context.Context, i int) (*analysis.Result, error) {
		j := jobs[i]
		return views[j.view].analyse(ctx, j.process, work.Seed(s.seed).Named(j.name).For(j.view, j.run))
	}, func(i int, r *analysis.Result) error {
		j, into := jobs[i], cycles
		if j.chaotic {
			into = chaos
		}
		into[j.view] = append(into[j.view], outcome{r.Finding.Decision, j.knownSystem, views[j.view].design, j.truth})
		return nil
	})
	if err != nil {
		return err
	}
	s.table("Chaotic flows", "View", "Series", "Coverage", "Within a quarter", "Gross errors", "Found", "Denied", "Width ÷ truth", "Gross errors in")
	s.rowsByView(views, chaos, func(o outcomes) string {
		var wrong []string
		for _, one := range o {
			if one.gross() {
				wrong = append(wrong, one.name)
			}
		}
		return fmt.Sprintf("%s | %.2f | %s", o.shares(outcome.covers, outcome.close, outcome.gross, outcome.found, outcome.cleared), o.width(), strings.Join(wrong, ", "))
	})
	s.table("Regular flows", "View", "Series", "False alarms", "Cleared", "Interval above zero")
	s.rowsByView(views, cycles, func(o outcomes) string {
		return o.shares(outcome.found, outcome.cleared, outcome.aboveZero)
	})
	s.summary("Flows", slices.Concat(append(chaos, cycles...)...))
	return nil
}

// rowsByView ends a table with a row for each view that has outcomes, and one for them all.
func (s *study) rowsByView(views []view, all []outcomes, cells func(outcomes) string) {
	var pooled outcomes
	for i, o := range all {
		if pooled = append(pooled, o...); len(o) > 0 {
			fmt.Fprintf(&s.text, "| %s | %d | %s |\n", views[i], len(o), cells(o))
		}
	}
	fmt.Fprintf(&s.text, "| **Pooled** | %d | %s |\n\n", len(pooled), cells(pooled))
}
