package forecast

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/threshold"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// Limits on the steps of a forecast.
const (
	DefaultSteps = 8
	MaxSteps     = 100
)

// Result is how well a series can be predicted, and its prediction.
type Result struct {
	Series data.Series
	// Reason says why there is no forecast. If it is set, Plan is nil.
	Reason string
	// Split is the first held-out row, and Delay the rows in one step.
	Split, Delay int
	// Scale is the formula of the scale on which errors are measured.
	Scale  string
	Level  float64
	Plan   *Plan
	Scores []Score
	// Test has the forecasts of held-out rows one step ahead, and Future those past the end of each run.
	Test, Future []Prediction
	Notes        []string
}

// Prediction is a forecast of one column, in the data's own units.
type Prediction struct {
	// Origin is the last row that the forecast saw, and Tick the time that it is for, in rows.
	Origin, Horizon, Tick, Column int
	// Method is the best ranked of those that have a forecast here.
	Method Method
	// By has each method's forecast and its limits. NaN is not computed.
	By [Methods]interval.Interval
}

// Run scores forecasts of 1 to steps steps on the last third of a series,
// and goes on past its end. It takes the series and not an analysis, whose scale,
// delay and model have seen every row: here they come from the first two thirds.
func Run(ctx context.Context, series data.Series, s analysis.Settings, steps int, progress func(done float64)) (*Result, error) {
	// The net is fitted to no more than the latest of the training rows.
	const mostFitted, usualLags = 3000, 8
	s = s.WithDefaults()
	f := &Result{Series: series, Split: 2 * series.Len() / 3, Level: s.Level, Notes: slices.Clone(series.Notes)}
	tooFew := fmt.Sprintf("too few points in sequence: the first two thirds of the series (%d rows) cannot train a forecast", f.Split)
	if prepare.Observed(rowsOf(series, 0, f.Split).State) < 2 || s.Delay >= f.Split {
		f.Reason = tooFew
		return f, nil
	}
	series = f.withKnownInputs(series)
	stage := func(from, to float64) func(float64) { return func(done float64) { progress(from + done*(to-from)) } }
	trained, err := selectNet(ctx, rowsOf(series, max(0, f.Split-mostFitted*max(1, s.Delay)), f.Split), s, stage(0, 0.4))
	if err != nil {
		return nil, err
	}
	p := trained.Data
	if c := slices.IndexFunc(p.Source.State, func(v embed.Variable) bool { return !(v.SD > 0) }); c >= 0 {
		f.Reason = fmt.Sprintf("column %s does not vary in the training rows", series.State[c].Name)
		return f, nil
	}
	f.Delay, f.Scale = p.Delay, p.Scale
	// Whether a stretch is stuck depends on later rows, so that may decide only which forecasts are scored.
	clean, stuck := prepare.Unstick(series)
	causal, _ := prepare.Unstick(rowsOf(series, 0, f.Split))
	for c, column := range series.State {
		causal[c].Values = slices.Concat(causal[c].Values, column.Values[f.Split:])
	}
	seen, truth := forecastSeries(p, series, causal, s.Season), forecastSeries(p, series, clean, s.Season)
	drift, _ := p.Trend(threshold.StrongTrend)
	o := Options{Split: f.Split, MinLags: 1, MaxLags: usualLags, Model: forecastModel(trained), Drifting: drift != "",
		Seed: work.Seed(s.Seed).Named("forecast"), Jobs: s.Jobs, Progress: stage(0.4, 0.7)}
	if s.Lags.Given {
		o.MinLags, o.MaxLags = s.Lags.Min, s.Lags.Max
	}
	if f.Plan, err = seen.Tune(ctx, o); errors.Is(err, ErrTooFew) {
		f.Reason = tooFew
		return f, nil
	} else if err != nil {
		return nil, err
	}
	test, err := seen.Test(ctx, f.Plan, steps, stage(0.7, 0.9))
	if err != nil {
		return nil, err
	}
	future, err := truth.Future(ctx, f.Plan, steps, stage(0.9, 1))
	if err != nil {
		return nil, err
	}
	f.collect(p, truth, test, future, steps)
	f.explain(trained, stuck, o.Drifting)
	return f, nil
}

// selectNet analyses a series until the best regression is known. Other families would
// be of no use, and on a flow they would take the place of the larger nets.
func selectNet(ctx context.Context, series data.Series, s analysis.Settings, progress func(done float64)) (*analysis.Result, error) {
	// This method searches only regressions. Its set is never sampled.
	s.Interval, s.AlsoSet, s.Horizons = analysis.Likelihood, false, []int{1}
	searching, stop := context.WithCancel(ctx)
	defer stop()
	var r analysis.Result
	_, err := analysis.Run(searching, series, s, func(e analysis.Event) {
		if r.Apply(e); r.Best != nil {
			stop()
			return
		}
		_, done := r.Progress()
		progress(done)
	})
	if r.Best != nil {
		err = ctx.Err()
	}
	return &r, err
}

// withKnownInputs makes the births a covariate. The susceptibles are
// reconstructed from later cases too, so they would give those away.
func (f *Result) withKnownInputs(series data.Series) data.Series {
	if series.Births != nil {
		f.Notes = append(f.Notes, "the susceptibles are not used, since they are reconstructed from later cases; births that vary enter as a covariate")
		if embed.Standardise(series.Births[:f.Split]).SD > 0 {
			series.Covariates = append(slices.Clone(series.Covariates), data.Column{Name: "births", Values: series.Births})
		}
		series.Births = nil
	}
	if len(series.Covariates) > 0 {
		f.Notes = append(f.Notes, "future covariates are unknown, so each forecast, tested ones too, uses only their values at its start")
	}
	return series
}

// rowsOf returns some rows of a series without births, at the times that they had.
func rowsOf(series data.Series, from, to int) data.Series {
	cut := func(values []float64) []float64 { return values[from:to] }
	part := data.Series{State: data.MapColumns(series.State, cut), Covariates: data.MapColumns(series.Covariates, cut), Clock: series.Clock}
	for _, run := range series.Runs() {
		if first := max(run.Start, from); first < min(run.End, to) {
			part.Replicates = append(part.Replicates, data.Replicate{Row: first - from, Tick: series.Tick(first)})
		}
	}
	return part
}

// scaleFloor returns the least value that a coordinate's scale is trusted with. Where
// training had no zero, a later one would have no logarithm, and counts as half the least value.
func scaleFloor(p *prepare.Data, c int) float64 {
	switch scale := p.Scales[c]; {
	case scale.Transform == data.Identity:
		return math.Inf(-1)
	case scale.Transform == data.Log && scale.Shift == 0:
		return math.Exp(slices.Min(data.Present(p.State[c].Values))) / 2
	}
	return 0
}

// forecastSeries puts a whole series on the scale of its training rows, p.
func forecastSeries(p *prepare.Data, series data.Series, state []data.Column, season float64) *Series {
	out := &Series{Runs: series.Runs(), Delay: p.Delay, Season: season, Tick: series.Tick}
	for c, column := range state {
		v, floor, values := p.Source.State[c], scaleFloor(p, c), slices.Clone(column.Values)
		for t, x := range values {
			if x <= 0 {
				x = max(x, floor)
			}
			values[t] = (p.Scales[c].Forward(x) - v.Mean) / v.SD
		}
		out.State = append(out.State, values)
	}
	for c, column := range series.Covariates {
		v, values := embed.Standardise(p.Series.Covariates[c].Values), make([]float64, len(column.Values))
		for t, x := range column.Values {
			if v.SD > 0 {
				values[t] = (x - v.Mean) / v.SD
			}
		}
		out.Covariates = append(out.Covariates, values)
	}
	return out
}

// forecastModel returns the best regression, which forecasts from the observed lags, or nil.
func forecastModel(r *analysis.Result) *Model {
	if r.Best == nil {
		return nil
	}
	direct := r.Grid.Best
	s := direct.Summary()
	return &Model{Map: direct.Map(), Lags: max(1, s.Lags), Noise: s.ResidualSD, Load: slices.Max(s.EDF) / float64(r.Grid.Rows)}
}
