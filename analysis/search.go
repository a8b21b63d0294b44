package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"lyapscope/analysis/diagnose"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/cycle"
	"lyapscope/analysis/model/regression"
	"lyapscope/analysis/model/statespace"
	"lyapscope/analysis/work"
)

// Families lists the model families, in the order in which they search.
var Families = []model.Family{regression.Family{}, statespace.Family{}}

// search lets each family enter its models, and keeps those that carry weight.
// It returns each scale's diagnostics, which run under the context ahead.
func (r *run) search(ctx, ahead context.Context) (map[*model.Scale]diagnostics, error) {
	plan := model.Plan{Scales: r.scales, Lags: r.Settings.Lags.span(), Units: r.Settings.Units.span(), Seed: work.Seed(r.Settings.Seed), Cores: r.cores,
		Report: func(g model.Grid) { r.report(Searched{r.grid(g)}) }}
	families := Families
	if r.Settings.Interval == Likelihood {
		// The likelihood set is defined for a regression only.
		families = families[:1]
	}
	var found []model.Rival
	var all map[*model.Scale]diagnostics
	for _, family := range families {
		more, err := family.Search(ctx, plan, found)
		if err != nil {
			return nil, err
		}
		found = append(found, more...)
		if model.Rank(found); all == nil {
			all = r.diagnostics(ahead, found[0].Scale)
		}
	}
	var err error
	if r.rivals, err = model.Average(ctx, found, r.cores); err != nil {
		return nil, err
	}
	if winner := r.rivals[0].Scale; winner.Data != r.Data {
		r.report(Started{r.Settings, winner.Data})
		r.report(Searched{r.grid(winner.Grid)})
	}
	return all, nil
}

func (r Range) span() *model.Span {
	if !r.Given {
		return nil
	}
	return &model.Span{Min: r.Min, Max: r.Max}
}

// grid adds exponents to a grid. It reuses those shown before, unless the rows have changed since.
func (r *run) grid(g model.Grid) Grid {
	out := Grid{Lags: Range{g.Lags.Min, g.Lags.Max, true}, Units: Range{g.Units.Min, g.Units.Max, true}, Rows: len(g.Rows.Starts), Planned: g.Planned}
	for _, cell := range g.Cells {
		known := slices.IndexFunc(r.Grid.Candidates, func(c Candidate) bool { return c.Lags == cell.Lags && c.Units == cell.Units })
		if known >= 0 && r.Grid.Lags == out.Lags {
			out.Candidates = append(out.Candidates, r.Grid.Candidates[known])
		} else {
			out.Candidates = append(out.Candidates, Candidate{cell, lyapunov.Global(g.Rows.Path(cell.Model.Map())) / r.Data.StepTime})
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
func (r *run) diagnostics(ctx context.Context, leader *model.Scale) map[*model.Scale]diagnostics {
	all, seed := map[*model.Scale]diagnostics{}, r.seed("hold-out")
	for _, s := range r.scales {
		all[s] = diagnostics{
			sync.OnceValues(func() (c cycle.Cycle, err error) {
				err = r.cores.Do(ctx, func() { c = cycle.Fixed(ctx, s.Grid.Rows, s.Series.Tick) })
				return c, err
			}),
			sync.OnceValues(func() ([]regression.Skill, error) { return regression.HoldOut(ctx, s.Grid, seed, r.cores) }),
		}
	}
	work.Start(r.cores, all[leader].cycle)
	work.Start(r.cores, all[leader].heldOut)
	return all
}

// examine describes the winner and checks its fit. It returns the best fixed
// cycle on each scale that is still in contention.
func (r *run) examine(ctx context.Context, f *Finding, all map[*model.Scale]diagnostics) ([]cycle.Cycle, error) {
	heldOut, waiting := work.Start(r.cores, all[r.rivals[0].Scale].heldOut), map[int]func() (cycle.Cycle, error){}
	for i, s := range r.scales {
		if slices.ContainsFunc(r.rivals, func(m model.Rival) bool { return m.Scale == s }) {
			waiting[i] = work.Start(r.cores, all[s].cycle)
		}
	}
	var best *Fit
	if err := r.cores.Do(ctx, func() { best = r.describe(model.Whole(ctx, r.rivals[0].Model)) }); err != nil {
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
