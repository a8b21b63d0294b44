package analysis

import (
	"context"
	"math"
	"slices"
	"testing"

	"lyapscope/analysis/internal/fixture"
	"lyapscope/analysis/model"
	"lyapscope/data/system"
)

func TestNeitherTheOrderOfTheFamiliesNorAFailedFitChangesTheWeights(t *testing.T) {
	series := fixture.Simulate(t, "rossler", system.Options{N: 300, ObsNoise: 0.1, Params: map[string]float64{"dt": 0.5}}).Series
	series.State = series.State[:1]
	r := &run{fits: fits{series: series}}
	if err := r.prepare(t.Context()); err != nil {
		t.Fatal(err)
	}
	plan := fixture.Must(r.searchGrid(t.Context()))
	weigh := func(families []model.Family) (weights []float64) {
		w := fixture.Must(model.Weigh(t.Context(), plan, fixture.Must(model.Contest(t.Context(), families, plan))))
		fixture.Near(t, "the sum of the weights", model.WeightOf(w.Rivals), 1, 1e-12)
		for _, rival := range w.Rivals {
			weights = append(weights, rival.Weight*model.Left(w.Nulls))
		}
		return weights
	}
	failing := model.Family{Fit: func(_ context.Context, p model.Plan) (model.Entries, error) {
		return model.Entries{Rivals: []model.Rival{model.NewRival(p.Leader().Model, p.Leader().Scale, math.NaN())}, Nulls: []model.Null{{Score: math.NaN()}}}, nil
	}}
	reversed := append(slices.Clone(Families), failing)
	slices.Reverse(reversed)
	want, got := weigh(Families), weigh(reversed)
	if plan.Trial == nil || len(want) < 2 || !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
		t.Errorf("got %v, want %v", got, want)
	}
}
