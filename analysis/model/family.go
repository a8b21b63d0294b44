package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/work"
)

// Family is a way to explain a series, with chaos or without. It starts from the grid of regressions and
// knows of no other family, so all are fitted side by side, and their order does not matter.
type Family struct {
	Name string
	// Fit returns its models, each with the score of Scale.Score. One whose fit has failed may have NaN.
	Fit func(context.Context, Plan) (Entries, error)
	// Decode reads what a Model's MarshalJSON wrote, or returns ErrOtherFamily. The model has no design
	// until On or Refit gives it one. It is nil for a family that has only Nulls.
	Decode func(json.RawMessage, *embed.Source) (Model, error)
}

// Entries are the models that a family enters in the contest.
type Entries struct {
	Rivals []Rival
	Nulls  []Null
}

// Plan is all that a family starts from.
type Plan struct {
	// Scales has the series on each scale that is worth trying, and Regressions the cells of their grids, the best first.
	Scales      []*Scale
	Regressions []Rival
	// Trial is nil unless the series is a flow, and the size of its models is left open.
	Trial *Trial
	// Brief says that the grids were kept small, and FixedDelay that the user has chosen the delay.
	Brief, FixedDelay bool
	// FixedSeason says that the user has settled the season, or that there is none.
	FixedSeason bool
	// RegressionOnly allows no other model that could be chaotic.
	RegressionOnly bool
	Seed           work.Seed
	Cores          work.Cores
}

// Leader returns the regression that GCV selects.
func (p Plan) Leader() Rival { return p.Regressions[0] }

// Explaining makes a family of a function that needs one core, and finds only Nulls.
func Explaining(name string, explain func(context.Context, Plan) []Null) Family {
	return Family{Name: name, Fit: func(ctx context.Context, p Plan) (e Entries, err error) {
		err = p.Cores.Do(ctx, func() { e.Nulls = explain(ctx, p) })
		return e, err
	}}
}

// Contest fits the families, and returns their entries with the regressions.
func Contest(ctx context.Context, families []Family, p Plan) (all Entries, err error) {
	var stages []func() (Entries, error)
	for _, f := range families {
		stages = append(stages, work.Start(p.Cores, func() (Entries, error) { return f.Fit(ctx, p) }))
	}
	all.Rivals = slices.Clone(p.Regressions)
	for _, wait := range stages {
		own, failure := wait()
		if failure != nil {
			err = failure
		}
		all.Rivals, all.Nulls = append(all.Rivals, own.Rivals...), append(all.Nulls, own.Nulls...)
	}
	return all, err
}

// Errors of Family.Decode.
var (
	ErrOtherFamily = errors.New("a model is of no family that this release knows")
	ErrMisfit      = errors.New("a model does not agree with the series")
)

// TooFewRowsError means that the data cannot support even the smallest candidate.
type TooFewRowsError struct{ Needed int }

func (e TooFewRowsError) Error() string { return fmt.Sprintf("fewer than %d rows", e.Needed) }
