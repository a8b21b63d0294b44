package dimension

import (
	"context"
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/samplesize"
	"lyapscope/analysis/verdict"
)

// Summary is the correlation dimension of a series, with what bears on it.
type Summary struct {
	*Result
	// KaplanYorke is from the best model's spectrum, and NaN without one. If
	// AtLeast, the model has no direction that contracts enough to bound it.
	KaplanYorke float64
	AtLeast     bool
	// Supported says what a series of this length can support, at best.
	Supported []Supported
}

// Supported is the highest dimension that can be estimated with a root
// mean squared error, by Smith's calculation.
type Supported struct{ RMSE, Dimension float64 }

// Of estimates the dimension of a finished result's series.
func Of(ctx context.Context, r *analysis.Result, progress func(done float64)) (*Summary, error) {
	p := r.Data
	d := &Summary{Result: &Result{N: p.N, Reason: r.Finding.Reason}, KaplanYorke: math.NaN()}
	switch condition := r.Finding.Condition; {
	case condition == verdict.ExactCycle:
		d.Reason = "the series repeats exactly, so it visits only a finite set of states"
		return d, nil
	case len(p.State) == 0, slices.Contains([]verdict.Condition{verdict.NoVariation, verdict.TooFewValues, verdict.Trend, verdict.Interpolated}, condition):
		return d, nil
	}
	var columns [][]float64
	for _, c := range p.State {
		columns = append(columns, c.Values)
	}
	var err error
	d.Result, err = Estimate(ctx, columns, Settings{Delay: r.Settings.Delay, Runs: p.Series.Runs(),
		Level: r.Settings.Level, Jobs: r.Settings.Jobs, Progress: progress})
	if err != nil {
		return nil, err
	}
	if r.Best != nil && r.Best.Lags > 0 {
		d.KaplanYorke, d.AtLeast = KaplanYorke(r.Best.Spectrum)
	}
	for _, rmse := range []float64{0.1, 1} {
		// Rows within one delay of each other are hardly separate states.
		d.Supported = append(d.Supported, Supported{rmse, samplesize.Supported(float64(min(d.N/max(d.Delay, 1), MostStates)), rmse)})
	}
	return d, nil
}
