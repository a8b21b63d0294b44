package regression

import (
	"cmp"
	"context"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/model"
	"lyapscope/analysis/work"
)

// Request directs the search of the grid.
type Request struct {
	// Scales has the likeliest first. Lags and Units are nil unless the user has fixed them.
	Scales      []*model.Scale
	Lags, Units *model.Span
	// Brief keeps the grid small, where other models stand in for the larger nets.
	Brief bool
	Seed  work.Seed
	Cores work.Cores
	// Report is called whenever the first scale's grid has more cells.
	Report func(model.Grid)
}

// The grid that a search starts with, and how far it may widen.
const (
	FirstLags, widestLags   = 5, 12
	firstUnits, widestUnits = 4, 16
)

// Search fits the grid on each scale, which fixes the rows that all families are scored on, and ranks the cells. Only the first is reported as it fills; the
// others are scored on its rows, and start from about the size of its winner.
func Search(ctx context.Context, plan Request) ([]model.Rival, error) {
	s := search{seed: plan.Seed.Named("search"), cores: plan.Cores, report: plan.Report, brief: plan.Brief}
	s.lags, s.units = given(plan.Lags, lagsFor(plan.Scales[0].Source)), given(plan.Units, span{model.Span{Max: firstUnits}, widestUnits})
	first, err := s.run(ctx, plan.Scales[0].Source)
	if err != nil {
		return nil, err
	}
	s.report, s.reach, s.lags.limit = nil, first.lags.Max, first.lags.Max
	if plan.Lags == nil {
		s.lags.Max = min(max(2, first.best().Lags+1), s.reach)
	}
	tables := []func() (*table, error){func() (*table, error) { return first, nil }}
	for _, scale := range plan.Scales[1:] {
		tables = append(tables, work.Start(plan.Cores, func() (*table, error) { return s.run(ctx, scale.Source) }))
	}
	var rivals []model.Rival
	for i, scale := range plan.Scales {
		t, failure := tables[i]()
		if err = cmp.Or(err, failure); err != nil {
			continue
		}
		scale.SetGrid(t.grid())
		for _, m := range t.contenders() {
			score := scale.Score(m.GCV())
			if m.Lags == 0 {
				score -= model.Optimism
			}
			rivals = append(rivals, model.NewRival(m, scale, score))
		}
	}
	model.Rank(rivals)
	return rivals, err
}

// lagsFor returns the lags to start with. Every lag costs all candidates a row at
// each gap, so a short or broken series starts with fewer.
func lagsFor(source *embed.Source) span {
	if !source.Observed() {
		return span{model.Span{Min: 1, Max: 1}, 1}
	}
	coordinates, rows := len(source.State), len(source.Times(1))
	lags := span{model.Span{Min: 1, Max: FirstLags}, widestLags}
	if coordinates > 1 {
		// A few columns are seldom the whole state, but many lags of each would swamp the data.
		lags = span{model.Span{Min: 1, Max: max(1, min(2, 6/coordinates))}, max(1, 8/coordinates)}
	}
	for lags.Max > 2 && 10*len(source.Times(lags.Max)) < 9*rows {
		lags.Max--
	}
	if 2*len(source.Times(2)) < rows {
		lags.Max = 1
	}
	return lags
}

func given(asked *model.Span, chosen span) span {
	if asked != nil {
		return span{*asked, asked.Max}
	}
	return chosen
}
