// Package events explains a series as one shape that recurs at independent times, as spikes, beats and
// footfalls do. A net cannot foresee when the next will start, and takes its steep onset for diverging paths.
package events

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/internal/diagnose"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/data"
)

const (
	// mostRows bounds a fit.
	mostRows = 2048
	// An event needs a few rows to have a shape, and a few events to have a law.
	fewestRows, fewestEvents = 4, 4
	// worthwhile is the most variance that a first fit may leave.
	worthwhile = 0.7
)

// The shape and the events are fitted in turn. runners has the number of first fits that are kept for each round.
var runners = []int{2, 2, 2, 1, 1, 1, 1, 1}

// Family works on the data's own scale, where events add up.
var Family = model.Explaining("random events", explain)

func explain(ctx context.Context, p model.Plan) (nulls []model.Null) {
	at := slices.IndexFunc(p.Scales, func(s *model.Scale) bool { return s.Transform == data.Identity })
	if leader := p.Leader(); at < 0 || len(leader.State) > 1 || len(leader.Source.Forcing) > 0 || len(leader.Series.Runs()) > 1 {
		return nil
	}
	s := p.Scales[at]
	x := s.Source.State[0].Values[:min(s.Series.Len(), mostRows)]
	var trains []*train
	var scratch []float64
	for _, times := range onsets(x) {
		if len(times) >= fewestEvents && len(x) >= fewestRows*len(times) {
			if t := newTrain(x, times, &scratch); t.variance < worthwhile {
				trains = append(trains, t)
			}
		}
	}
	for round := 0; round < len(runners) && ctx.Err() == nil; round++ {
		trains = slices.DeleteFunc(trains, func(t *train) bool { return len(t.events) < fewestEvents })
		slices.SortStableFunc(trains, func(a, b *train) int { return cmp.Compare(a.variance, b.variance) })
		trains = trains[:min(len(trains), runners[round])]
		for _, t := range trains {
			nulls = append(nulls, model.Null{Kind: model.Events, Period: float64(len(x)) / float64(len(t.events)), Aperiodic: t.variance, Score: s.Score(t.cost(s.Delay))})
			if round+1 < len(runners) {
				t.improve(round)
			}
		}
	}
	return nulls
}

// onsets lists ways to mark the events: by passages through a middle or a high level, upward or downward.
func onsets(x []float64) (all [][]float64) {
	for _, sign := range []float64{1, -1} {
		y := floats.ScaleTo(make([]float64, len(x)), sign, x)
		sorted := lyapunov.Sorted(y)
		rest, top := lyapunov.Quantile(sorted, 0.5), lyapunov.Quantile(sorted, 0.99)
		for _, level := range []float64{0.4, 0.75} {
			all = append(all, diagnose.Passages(y, data.Span{End: len(y)}, rest+level/3*(top-rest), rest+level*(top-rest)))
		}
	}
	return all
}
