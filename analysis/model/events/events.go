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
	// mostRows bounds a fit, and rounds is the number of times that the shape and the events are fitted in turn.
	mostRows, rounds = 2048, 8
	// An event needs a few rows to have a shape, and a few events to have a law.
	fewestRows, fewestEvents = 4, 4
	// worthwhile is the most variance that a first fit may leave, and kept the number of first fits that are improved.
	worthwhile, kept = 0.7, 2
)

// Explain is a model.NullFamily. Events add up on the data's own scale, so it works on that.
func Explain(ctx context.Context, e model.Evidence) (nulls []model.Null) {
	at := slices.IndexFunc(e.Scales, func(s *model.Scale) bool { return s.Transform == data.Identity })
	if at < 0 || len(e.Leader.State) > 1 || len(e.Leader.Source.Forcing) > 0 || len(e.Leader.Series.Runs()) > 1 {
		return nil
	}
	s := e.Scales[at]
	x := s.Source.State[0].Values[:min(s.Series.Len(), mostRows)]
	var trains []*train
	for _, times := range onsets(x) {
		if len(times) >= fewestEvents && len(x) >= fewestRows*len(times) {
			if t := newTrain(ctx, x, times); t.variance < worthwhile {
				trains = append(trains, t)
			}
		}
	}
	slices.SortStableFunc(trains, func(a, b *train) int { return cmp.Compare(a.variance, b.variance) })
	for _, t := range trains[:min(len(trains), kept)] {
		for round := 0; round < rounds && len(t.events) >= fewestEvents && ctx.Err() == nil; round++ {
			nulls = append(nulls, model.Null{Kind: model.Events, Period: float64(len(x)) / float64(len(t.events)), Aperiodic: t.variance, Score: s.Score(t.cost(s.Delay))})
			t.improve(ctx, round)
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
