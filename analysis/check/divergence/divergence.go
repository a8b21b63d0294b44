// Package divergence measures how fast nearby states part, without a model, and
// says whether that rate can be read as an exponent.
package divergence

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"lyapscope/analysis"
	"lyapscope/analysis/curve"
	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/stats"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// The ranges, in cycles, of the two slopes that gait studies report.
var (
	DefaultShort = Span{0, 0.5}
	DefaultLong  = Span{4, 10}
)

// Result has the curves of one series. Its steps are rows, and its slopes are per row.
type Result struct {
	// Data is the series as it was used; its StepTime is that of a row.
	Data *prepare.Data
	curve.Plan
	// Curves is nil if the series is too short to have any.
	*curve.Curves
	// Fitted is the Closest curve without its noise, and Stretch the part to which a line is fitted.
	Fitted  []float64
	Stretch Stretch
	// Surrogates has the Closest curve of each linear surrogate.
	Surrogates [][]float64
	// FalseNeighbours has their share at 1, 2, … lags; it is nil if the lags were given.
	FalseNeighbours []float64
	// Exponent is NaN if there is a Reason why the slope is none.
	Exponent interval.Interval
	Reason   string
	// Cycle is the length of a cycle in rows, which Short and Long are in.
	Cycle       float64
	Short, Long CycleSlope
	Notes       []string
}

// CycleSlope is the slope of Rosenstein's curve per cycle; NaN if the curve does not cover the span.
type CycleSlope struct {
	Span
	Slope float64
}

// Run measures a series on its own scale, unless the fit's settings name another.
func Run(ctx context.Context, series data.Series, fit analysis.Settings, s Settings, progress func(done float64)) (*Result, error) {
	driven := len(series.Covariates) > 0 || series.Births != nil
	series.Births = nil
	scales, err := prepare.Scales(series, prepare.Options{Transform: cmp.Or(fit.Transform, data.Identity), DT: fit.DT, Delay: 1})
	if err != nil {
		return nil, err
	}
	nan := math.NaN()
	r := &Result{Data: scales[0], Exponent: interval.Point(nan), Cycle: nan,
		Short: CycleSlope{cmp.Or(s.Short, DefaultShort), nan}, Long: CycleSlope{cmp.Or(s.Long, DefaultLong), nan}}
	r.Data.Unit, _ = prepare.RowTime(series.Clock, fit.DT, fit.DTUnit)
	x := r.columns()
	if driven {
		r.Notes = append(r.Notes, "neighbours are matched on the series alone, without covariates or births")
	}
	if r.Reason = r.unusable(x); r.Reason != "" {
		return r, nil
	}
	if err := r.plan(ctx, x, s, fit.Jobs); err != nil {
		return nil, err
	}
	if r.Window()+max(r.Room, 2) >= x.Longest() {
		r.Reason = fmt.Sprintf("a delay vector spans %s and is followed for %d more, but the longest run has %d", data.Count(r.Window()+1, "row"), max(r.Room, 2), x.Longest())
		return r, nil
	}
	curves, err := curve.Follow(ctx, x, r.Plan)
	if err != nil {
		return nil, err
	}
	if math.IsNaN(curves.Kantz[0]) {
		r.Reason = fmt.Sprintf("only %s had %s outside the Theiler window of %s, which is too few", data.Count(curves.Followed, "state"), data.Count(r.Neighbours, "neighbour"), data.Count(r.Theiler, "row"))
		if r.Radius > 0 {
			r.Reason += fmt.Sprintf(": try a --radius above %g", r.Radius)
		}
		return r, nil
	}
	r.Curves, r.Fitted = curves, denoised(curves.Closest, curves.Noise)
	if r.Stretch = s.Range.stretch(1); s.Range == (Span{}) {
		r.Stretch = r.early()
	}
	for _, c := range []*CycleSlope{&r.Short, &r.Long} {
		c.Slope = r.Cycle * c.stretch(r.Cycle).Slope(r.Rosenstein)
	}
	if r.Surrogates, err = surrogates(ctx, x, r.Plan, work.Seed(fit.Seed).Named("divergence"), progress); err != nil {
		return nil, err
	}
	if r.Reason = r.objection(); r.Reason == "" {
		r.Reason, err = explained(ctx, series, fit)
	}
	if r.Reason == "" {
		if s.Range == (Span{}) {
			r.Stretch = r.later()
		}
		r.Exponent = r.exponent(fit.WithDefaults().Level)
	}
	return r, err
}

// explained names a model of random times or shocks that predicts better than any map, if one does. Neighbours part
// whenever one of them starts an event, and the mean of such leaps is a straight line too.
func explained(ctx context.Context, series data.Series, fit analysis.Settings) (string, error) {
	const mostRows = 4096
	if len(series.Replicates) < 2 {
		series = series.Part(data.Span{End: min(series.Len(), mostRows)})
	}
	r, err := analysis.Run(ctx, series, analysis.Settings{Seed: fit.Seed, Jobs: fit.Jobs, DT: fit.DT, DTUnit: fit.DTUnit, SeasonSettled: true, Bare: true, NoLocal: true}, nil)
	if err != nil || !model.Outweigh(r.Finding.Nulls) || r.Finding.Nulls[0].Kind == model.Forced {
		return "", err
	}
	return "neighbours part, but " + r.Finding.Nulls[0].In(r.Data) + " predicts the series better than any map of its past", nil
}

// columns returns the standardised state, as far as MaxRows.
func (r *Result) columns() (x curve.Series) {
	p := r.Data
	n := min(p.Series.Len(), MaxRows)
	x.Columns = data.Map(p.Source.State, func(v embed.Variable) []float64 { return v.Values[:n] })
	for _, run := range p.Series.Runs() {
		if run.Start < n {
			x.Runs = append(x.Runs, data.Span{Start: run.Start, End: min(run.End, n)})
		}
	}
	if p.Omitted != "" {
		r.Notes = append(r.Notes, p.Omitted+", which was left out")
	}
	if n < p.Series.Len() {
		r.Notes = append(r.Notes, fmt.Sprintf("only the first %d rows were used; --from chooses a later part", n))
	}
	return x
}

func (r *Result) unusable(x curve.Series) string {
	const fewestValues, fewestInRun = 20, 8
	if r.Data.N < fewestValues {
		return fmt.Sprintf("the curve needs %d points, and there are %d", fewestValues, r.Data.N)
	}
	if x.Longest() < fewestInRun {
		return fmt.Sprintf("the curve needs runs of %d rows, and the longest has %d", fewestInRun, x.Longest())
	}
	for c, v := range r.Data.Source.State {
		if v.SD == 0 {
			return fmt.Sprintf("column %s never changes", r.Data.State[c].Name)
		}
	}
	return ""
}

// plan chooses whatever the settings leave open.
func (r *Result) plan(ctx context.Context, x curve.Series, s Settings, jobs int) (err error) {
	const (
		// A cycle of a sine takes about seven delays, and pairs are followed for ten cycles.
		delaysInCycle, cycles = 7, 10
		fewestSteps           = 30
		neighbours            = 4
		// References are sampled, so that they and their steps come to no more than this.
		mostDistances, fewestReferences, mostReferences = 1 << 24, 500, 10_000
	)
	correlation, longest := autocorrelationOf(x), x.Longest()
	r.Jobs, r.Least, r.Align = jobs, resolution(x), correlation[1] > smoothCorrelation
	r.Delay, r.Cycle = s.Delay.or(delayOf(correlation, max(1, r.Data.N/50))), cmp.Or(s.Cycle, cycleOf(x, correlation))
	r.Theiler = s.Theiler.or(max(int(math.Round(r.Cycle)), delaysInCycle*r.Delay))
	if r.Lags = s.Lags.Value; !s.Lags.Given {
		if r.FalseNeighbours, err = x.FalseNeighbours(ctx, r.Plan, mostUnfolding); err != nil {
			return err
		}
		r.Lags = min(lagsFor(r.FalseNeighbours, len(x.Columns), r.Align), 1+longest/(4*r.Delay))
	}
	r.Theiler = s.Theiler.or(max(r.Theiler, r.Window()))
	r.Neighbours, r.Radius = s.Neighbours.or(neighbours), s.Radius
	wanted := max(fewestSteps, cycles*delaysInCycle*r.Delay, r.Short.stretch(r.Cycle).To, r.Long.stretch(r.Cycle).To, int(s.Range.To))
	r.Steps = s.Steps.or(min(wanted, max(longest/2, min(int(s.Range.To), longest))))
	r.Room = s.Steps.or(min(r.Steps, longest/10))
	r.References = min(max(mostDistances/r.Steps, fewestReferences), mostReferences)
	return nil
}

// resolution is half the least step between two values of a column, which is what rounding hides.
func resolution(x curve.Series) float64 {
	least := 1.0
	for _, column := range x.Columns {
		least = min(least, stats.LeastGap(lyapunov.Sorted(column))/2)
	}
	return least
}
