package analysis

import (
	"context"
	"fmt"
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

// Families lists the model families, in the order in which they search.
var Families = []model.Family{regression.Family{}, statespace.Family{}, basis.Family{}}

// nullFamilies lists the explanations without chaos.
var nullFamilies = []model.NullFamily{cycle.Explain, cycle.Forced, events.Explain, noise.Uneven, noise.Transformed}

// search lets each family enter its models, and keeps those that carry weight.
func (r *run) search(ctx context.Context) error {
	plan := model.Plan{Scales: r.scales, Lags: r.Settings.Lags.span(), Units: r.Settings.Units.span(), Seed: work.Seed(r.Settings.Seed), Cores: r.cores, FixedDelay: r.Settings.Delay > 0,
		Report: func(g model.Grid) { r.report(Searched{r.grid(r.scales[0].Data, g)}) }, Contested: func(exponent float64) { r.basesExponent = exponent }}
	families := Families
	// The likelihood set is defined for a regression only.
	if plan.RegressionOnly = r.Settings.Interval == Likelihood; plan.RegressionOnly {
		families = families[:1]
	}
	for i, family := range families {
		var err error
		if r.rivals, err = family.Search(ctx, plan, r.rivals); err != nil {
			return err
		}
		if i == 0 {
			if wild := r.wildRows(); wild != nil {
				return wild
			}
		}
	}
	r.rivals = model.Weigh(r.rivals)
	if winner := r.rivals[0]; winner.Data != r.Data {
		on := r.scales[slices.IndexFunc(r.scales, func(s *model.Scale) bool { return s.Grid.Rows == winner.Grid.Rows })]
		r.report(Started{r.Settings, winner.Data})
		r.report(Searched{r.grid(on.Data, on.Grid)})
	}
	return model.Refit(ctx, r.rivals, r.cores)
}

// wildRows are those whose values do not belong to the dynamics. As an error, they start the search again.
type wildRows []int

func (w wildRows) Error() string { return fmt.Sprint("wild values in rows ", []int(w)) }

// wildRows looks for additive outliers, among the rows between the steps too. It asks
// the best regression, and then the best small one, which cannot bend to fit them.
func (r *run) wildRows() wildRows {
	const mostScreenings, screenedRows = 2, 4096
	if r.Settings.Wild == Keep || r.screenings == mostScreenings || !r.Data.Source.Observed() {
		return nil
	}
	for _, most := range []int{model.MaxUnits, 2} {
		if i := slices.IndexFunc(r.rivals, func(m model.Rival) bool { return m.Lags <= most && slices.Max(m.Units) <= most }); i >= 0 {
			m := r.rivals[i]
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

// explain lets each null family enter its models against the rivals.
func (r *run) explain(ctx context.Context) ([]model.Null, error) {
	if r.rivals[0].Lags == 0 {
		return nil, nil
	}
	e := model.Evidence{Scales: r.scales, Leader: r.rivals[0], Seed: r.seed("nulls"), CalmOnly: r.Settings.Interval == Likelihood,
		Score: model.Least(r.rivals)}
	each := make([][]model.Null, len(nullFamilies))
	err := r.cores.Each(ctx, len(each), func(i int) { each[i] = nullFamilies[i](ctx, e) })
	return slices.Concat(each...), err
}
