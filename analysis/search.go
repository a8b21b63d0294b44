package analysis

import (
	"context"
	"slices"

	"lyapscope/analysis/internal/diagnose"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/basis"
	"lyapscope/analysis/model/cycle"
	"lyapscope/analysis/model/events"
	"lyapscope/analysis/model/noise"
	"lyapscope/analysis/model/regression"
	"lyapscope/analysis/model/statespace"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/work"
)

// Families lists those that compete with the grid of regressions.
var Families = []model.Family{statespace.Family, basis.Family, cycle.Family, cycle.Forcing, events.Family, noise.Family}

// briefFrom is the length of a flow from which radial bases stand in for the larger nets, which would cost far more.
const briefFrom = 500

// searchGrid fits the regressions, and plans the contest that starts from them.
func (r *run) searchGrid(ctx context.Context) (p model.Plan, err error) {
	s := r.Settings
	// The likelihood set is defined for a regression only.
	p = model.Plan{Scales: r.scales, FixedDelay: s.Delay > 0, FixedSeason: r.asked.SeasonSettled, RegressionOnly: s.Interval == Likelihood, Seed: work.Seed(s.Seed), Cores: r.cores}
	free := !s.Lags.Given && !s.Units.Given && !p.RegressionOnly
	p.Brief = free && r.Data.Smooth() && r.Data.N >= briefFrom
	p.Regressions, err = regression.Search(ctx, regression.Request{Scales: r.scales, Lags: s.Lags.span(), Units: s.Units.span(), Brief: p.Brief, Seed: p.Seed, Cores: r.cores,
		Report: func(g model.Grid) { r.report(Searched{r.grid(r.scales[0].Data, g)}) }})
	if err == nil && free && isFlow(p.Leader()) {
		p.Trial = model.NewTrial(p.Leader())
	}
	return p, err
}

// isFlow admits a coarsely sampled one too, if it is so clean that a net's spare lags could bring a spurious exponent.
// On a series that swings back at every step, a wide window would only smooth the map.
func isFlow(leader model.Rival) bool {
	const swinging, clean = 1.3, 0.05
	return leader.Smooth() || leader.Roughness < swinging && leader.Grid.Best.GCV < clean && leader.Roomy()
}

// contest fits every family, and weighs all the models.
func (r *run) contest(ctx context.Context, p model.Plan) error {
	// Without an interval, only the winning map is asked for.
	entries, err := model.Contest(ctx, slices.DeleteFunc(slices.Clone(Families), func(f model.Family) bool {
		return f.Name == r.engine.Without || f.Decode == nil && r.Settings.Interval == NoInterval
	}), p)
	if err != nil {
		return err
	}
	if r.engine.OneStep {
		p.Trial = nil
	}
	if r.weights, err = model.Weigh(ctx, p, entries); err != nil {
		return err
	}
	if winner := r.winner(); winner.Data != r.Data {
		on := r.scales[slices.IndexFunc(r.scales, func(s *model.Scale) bool { return s.Grid.Rows == winner.Grid.Rows })]
		r.report(Started{r.Settings, winner.Data})
		r.report(Searched{r.grid(on.Data, on.Grid)})
	}
	return nil
}

// wildRows looks for additive outliers, among the rows between the steps too. It asks
// the best regression, and then the best small one, which cannot bend to fit them.
func (r *run) wildRows(ranked []model.Rival) []int {
	const screenedRows = 4096
	if r.Settings.Wild == Keep || !r.Data.Source.Observed() {
		return nil
	}
	for _, most := range []int{model.MaxUnits, 2} {
		if i := slices.IndexFunc(ranked, func(m model.Rival) bool { return m.Lags <= most && slices.Max(m.Units) <= most }); i >= 0 {
			m := ranked[i]
			if rows := diagnose.AdditiveOutliers(m.Stepped(m.Delay, min(m.Thinning, 1+m.N/screenedRows)).Source.Sampled(m.Lags), m.Model.Map()); rows != nil {
				return rows
			}
		}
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
