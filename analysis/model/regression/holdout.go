package regression

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/nnet"
	"lyapscope/analysis/work"
)

// Skill is that of one coordinate's forecasts of held-out rows, one step ahead.
type Skill struct {
	// HeldOut counts the rows; 0 if the series is too short to hold any out.
	HeldOut int
	// SkillOverMean and SkillOverLinear are 1 less the ratio of the squared error
	// to the mean's, and to the best linear model's.
	SkillOverMean, SkillOverLinear float64
}

// HoldOut fits regressions with the lags of a grid's best model, and up to its
// units, to the first 70% of the grid's rows, and forecasts the rest.
func HoldOut(ctx context.Context, g model.Grid, seed work.Seed, cores work.Cores) ([]Skill, error) {
	source := g.Rows.Source
	skills := slices.Repeat([]Skill{{SkillOverMean: math.NaN(), SkillOverLinear: math.NaN()}}, len(source.State))
	lags, times := max(1, g.Best.Lags), slices.Sorted(slices.Values(g.Rows.Starts))
	cut := len(times) * 7 / 10
	if len(times)-cut < 8 {
		return skills, nil
	}
	s := search{lags: span{model.Span{Min: lags, Max: lags}, lags}, units: span{model.Span{Max: g.Best.Units}, g.Best.Units}, seed: seed, cores: cores}
	t, err := s.run(ctx, source.Until(times[cut]))
	if errors.As(err, new(model.TooFewRowsError)) {
		return skills, nil
	} else if err != nil {
		return nil, err
	}
	for c, sample := range source.Embed(lags, times[cut:]).Samples {
		mean, variance := stat.PopMeanVariance(sample.Targets(), nil)
		mean -= stat.Mean(t.design.Samples[c].Targets(), nil)
		squares := t.best().Equations[c].MeanSquare(sample)
		skills[c] = Skill{sample.Rows(), 1 - squares/(variance+mean*mean), 1 - squares/t.models[cell{lags: lags}].Equations[c].MeanSquare(sample)}
	}
	return skills, nil
}

// Best returns the best regression on the steps of a design, up to so many lags, and widening up to so many units.
func Best(ctx context.Context, d *embed.Design, lags, units int, seed work.Seed) (model.Cell, error) {
	s := search{lags: span{model.Span{Min: 1, Max: lags}, lags}, units: span{model.Span{Max: min(units, firstUnits)}, units}, seed: seed}
	t, err := s.runOn(ctx, d)
	if err != nil {
		return model.Cell{}, err
	}
	return t.grid().Best, nil
}

// Residuals returns those of a linear regression on a sample's first inputs, and their variance.
func Residuals(s *embed.Sample, inputs int) ([]float64, float64) {
	fit := nnet.Linear(context.Background(), s, inputs)
	return floats.SubTo(s.Targets(), s.Targets(), fit.Predict(s)), fit.Variance
}
