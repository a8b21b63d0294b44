package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"lyapscope/analysis/diagnose"
	"lyapscope/analysis/embed"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/basis"
	"lyapscope/analysis/model/cycle"
	"lyapscope/analysis/model/regression"
	"lyapscope/analysis/model/statespace"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/work"
)

// Families lists the model families, in the order in which they search.
var Families = []model.Family{regression.Family{}, statespace.Family{}, basis.Family{}}

// search lets each family enter its models, and keeps those that carry weight.
// It returns the diagnostics of each scale's grid, which run under the context ahead.
func (r *run) search(ctx, ahead context.Context) (map[*embed.Design]diagnostics, error) {
	plan := model.Plan{Scales: r.scales, Lags: r.Settings.Lags.span(), Units: r.Settings.Units.span(), Seed: work.Seed(r.Settings.Seed), Cores: r.cores, FixedDelay: r.Settings.Delay > 0,
		Report: func(g model.Grid) { r.report(Searched{r.grid(r.scales[0].Data, g)}) }}
	families := Families
	// The likelihood set is defined for a regression only.
	if plan.RegressionOnly = r.Settings.Interval == Likelihood; plan.RegressionOnly {
		families = families[:1]
	}
	var all map[*embed.Design]diagnostics
	for _, family := range families {
		var err error
		if r.rivals, err = family.Search(ctx, plan, r.rivals); err != nil {
			return nil, err
		}
		if all == nil {
			if wild := r.wildRows(); wild != nil {
				return nil, wild
			}
			all = r.diagnostics(ahead, r.rivals[0].Scale)
		}
	}
	r.rivals = model.Weigh(r.rivals)
	if winner := r.rivals[0]; winner.Data != r.Data {
		on := r.scales[slices.IndexFunc(r.scales, func(s *model.Scale) bool { return s.Grid.Rows == winner.Grid.Rows })]
		r.report(Started{r.Settings, winner.Data})
		r.report(Searched{r.grid(on.Data, on.Grid)})
	}
	return all, model.Refit(ctx, r.rivals, r.cores)
}

// wildRows are those whose values do not belong to the dynamics. As an error, they start the search again.
type wildRows []int

func (w wildRows) Error() string { return fmt.Sprint("wild values in rows ", []int(w)) }

// wildRows asks the best regression for additive outliers, unless some are left out already.
func (r *run) wildRows() wildRows {
	if best := r.rivals[0]; !r.screened && best.Source.Observed() {
		return diagnose.AdditiveOutliers(best.Source.Sampled(best.Lags), best.Model.Map())
	}
	return nil
}

func (r Range) span() *model.Span {
	if !r.Given {
		return nil
	}
	return &model.Span{Min: r.Min, Max: r.Max}
}

// grid adds exponents to a grid. It reuses those shown before, unless the rows have changed since.
func (r *run) grid(p *prepare.Data, g model.Grid) Grid {
	out := Grid{Lags: Range{g.Lags.Min, g.Lags.Max, true}, Units: Range{g.Units.Min, g.Units.Max, true}, Rows: len(g.Rows.Starts), Planned: g.Planned,
		Data: p, Best: g.Best.Model}
	for _, cell := range g.Cells {
		known := slices.IndexFunc(r.Grid.Candidates, func(c Candidate) bool { return c.Lags == cell.Lags && c.Units == cell.Units })
		if known >= 0 && r.Grid.Lags == out.Lags {
			out.Candidates = append(out.Candidates, r.Grid.Candidates[known])
		} else {
			out.Candidates = append(out.Candidates, Candidate{cell, lyapunov.Global(g.Rows.Path(cell.Model.Map())) / p.StepTime})
		}
	}
	return out
}

// diagnostics need only a scale's grid. Each is computed once, when first asked for.
type diagnostics struct {
	cycle   func() (cycle.Cycle, error)
	heldOut func() ([]regression.Skill, error)
}

// diagnostics begins those of the leading scale, on whatever cores the other families leave idle.
func (r *run) diagnostics(ctx context.Context, leader *model.Scale) map[*embed.Design]diagnostics {
	all, seed := map[*embed.Design]diagnostics{}, r.seed("hold-out")
	for _, s := range r.scales {
		all[s.Grid.Rows] = diagnostics{
			sync.OnceValues(func() (c cycle.Cycle, err error) {
				err = r.cores.Do(ctx, func() { c = cycle.Fixed(ctx, s.Grid.Rows, s.Series.Tick) })
				return c, err
			}),
			sync.OnceValues(func() ([]regression.Skill, error) { return regression.HoldOut(ctx, s.Grid, seed, r.cores) }),
		}
	}
	work.Start(r.cores, all[leader.Grid.Rows].cycle)
	work.Start(r.cores, all[leader.Grid.Rows].heldOut)
	return all
}

// examine describes the winner and checks its fit. It returns the best fixed
// cycle on each scale that is still in contention.
func (r *run) examine(ctx context.Context, f *Finding, all map[*embed.Design]diagnostics) ([]cycle.Cycle, error) {
	heldOut, waiting := work.Start(r.cores, all[r.rivals[0].Grid.Rows].heldOut), map[int]func() (cycle.Cycle, error){}
	for i, s := range r.scales {
		if slices.ContainsFunc(r.rivals, func(m model.Rival) bool { return m.Grid.Rows == s.Grid.Rows }) {
			waiting[i] = work.Start(r.cores, all[s.Grid.Rows].cycle)
		}
	}
	var best *Fit
	if err := r.cores.Do(ctx, func() { best = r.describe(r.Data, model.Whole(ctx, r.rivals[0].Model)) }); err != nil {
		return nil, err
	}
	r.report(Selected{best})
	skills, err := heldOut()
	for c, skill := range skills {
		f.Checks = append(f.Checks, Check{diagnose.LjungBox(best.Residuals(r.Data, c), r.Data.Delay, best.Lags), skill})
	}
	cycles := slices.Repeat([]cycle.Cycle{{GCV: math.Inf(1)}}, len(r.scales))
	for i, wait := range waiting {
		c, failure := wait()
		cycles[i], err = c, cmp.Or(err, failure)
	}
	return cycles, err
}
