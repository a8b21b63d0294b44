// Package dimension estimates the correlation dimension of a series where its
// correlation sums show a plateau, and says why not where they show none
// (Grassberger & Procaccia 1983; Smith 1992).
package dimension

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/check/dimension/pairs"
	"lyapscope/analysis/check/samplesize"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
)

const (
	// FewestRows is the shortest series that gets a dimension.
	FewestRows = 200
	// MostRows is the longest.
	MostRows = 1_000_000
	// MostStates bounds the time, which grows with their square: a longer series
	// has so many of its states drawn at random.
	MostStates = 30_000
)

// Settings says how to estimate. The zero value works.
type Settings struct {
	// Delay is the number of rows between coordinates; 0 chooses it.
	Delay int
	// Runs are the replicates; none means one run.
	Runs     []data.Span
	Level    float64
	Jobs     int
	Progress func(done float64)
}

// Result is a dimension or the reason for none, with the evidence. Distances
// are Euclidean, in standard deviations of the series.
type Result struct {
	// Plateau is nil if there is no dimension to give. Reason is set either way.
	Plateau *Plateau
	Reason  string
	// N counts the complete rows. Delay and Theiler are in rows, and 0 if unknown.
	N, Delay, Theiler int
	// Rounding is the step to which the values are rounded, or 0.
	Rounding float64
	// Sums has a correlation sum for each number of lags, if pairs were counted.
	Sums []Sum
}

// Plateau is a range of distances and embeddings with one slope.
type Plateau struct {
	// Dimension is by maximum likelihood, and Regression by least squares.
	Dimension  interval.Interval
	Regression float64
	// From and To bound the distances; To is Smith's threshold ε.
	From, To float64
	// Lags are the embeddings that agree.
	Lags []int
	// Noise is the fit that allows for observation noise. If Corrected, the
	// noise was evident, and every estimate here has its effect removed.
	Noise     NoiseFit
	Corrected bool
	Renyi     []Renyi
}

// Estimate examines the columns of one state, in which NaN is missing.
func Estimate(ctx context.Context, columns [][]float64, s Settings) (*Result, error) {
	if s.Runs == nil {
		s.Runs = []data.Span{{End: len(columns[0])}}
	}
	columns, n := standardise(columns)
	r := &Result{N: n}
	switch {
	case n < FewestRows:
		r.Reason = fmt.Sprintf("%d points are too few to show a plateau: even the simplest attractor needs %d", n, FewestRows)
	case n > MostRows:
		r.Reason = fmt.Sprintf("the series has more than %d rows: choose a part with --from and --to", MostRows)
	case columns == nil:
		r.Reason = "a column does not vary"
	}
	if r.Reason != "" {
		return r, nil
	}
	delay, memory := timeScales(columns, s.Runs, n)
	r.Delay, r.Rounding = cmp.Or(s.Delay, delay), roundingStep(columns)
	r.Theiler = min(max(3*memory, 5*r.Delay), n/10)
	e := embedded{columns, pairs.Plan{Delay: r.Delay, Theiler: r.Theiler, Runs: s.Runs, Jobs: s.Jobs, Sample: MostStates}}
	var err error
	if r.Sums, err = e.sums(ctx, s.Progress); err != nil {
		return nil, err
	}
	// A close approach lasts about a delay, and is counted once for each pair kept from it.
	kept := min(1, MostStates/float64(n))
	repeats := max(1, float64(delay)*kept)
	for i, sum := range r.Sums {
		low, high := sum.usable(roundingMargin*r.Rounding, repeats)
		r.Sums[i].Slope = likeliest(sum.below, low, high)
	}
	if n < fewestReturns*memory {
		r.Reason = "the series wanders, and seldom returns to where it was, as a random walk or a trend does: " +
			"any plateau would describe this one path and no attractor"
		return r, nil
	}
	best := bestWindow(r.Sums, roundingMargin*r.Rounding, repeats)
	switch {
	case best == nil:
		r.Reason = r.whyNoPlateau(repeats)
	case e.gaussianSlope(best.sums[1].Lags, best.middle()) < gaussianMargin*(best.estimate+2*best.error()):
		r.Reason = "the slopes level off, but linear noise with the same autocorrelations would give much the same slopes"
	default:
		r.Plateau = best.plateau(cmp.Or(s.Level, 0.95))
		r.Reason = fmt.Sprintf("the slope is level while the distance grows %.0f-fold, and the same with %d to %d lags",
			r.Plateau.To/r.Plateau.From, best.sums[0].Lags, best.sums[agreeing-1].Lags)
		for i, sum := range r.Sums {
			r.Sums[i].Slope = likeliest(best.correct(sum.below, sum.Coordinates), best.low, best.high)
		}
		r.Plateau.Renyi, err = e.renyi(ctx, best)
	}
	if n > MostStates {
		r.Reason += fmt.Sprintf(" (judged from %d of the %d states, drawn at random)", MostStates, n)
	}
	return r, err
}

// whyNoPlateau names the likeliest obstacle.
func (r *Result) whyNoPlateau(repeats float64) string {
	const noPlateau = "there is no plateau: "
	sum := r.Sums[min(3, len(r.Sums)-1)]
	low, high := sum.usable(0, repeats)
	switch first, last := r.Sums[1].Slope, r.Sums[min(5, len(r.Sums)-1)].Slope; {
	case last > max(3, 1.5*first):
		return noPlateau + fmt.Sprintf("the slope climbs with the embedding, from %.1f to %.1f, as it does for noise or for a dimension too high for this length", first, last)
	case roundingMargin*r.Rounding > radius(max(low, high-narrowest-perOctave)):
		return noPlateau + fmt.Sprintf("the values are rounded to steps of %.2g standard deviations, which hides the small distances", r.Rounding)
	case sum.Slope < leastDimension:
		return noPlateau + "the states gather at a few points, as in a cycle or a series of mostly one value"
	}
	return noPlateau + "the slope is not level over a fourfold range of distances in three embeddings; more data or less noise might show one"
}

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
	columns := data.Map(p.State, func(c data.Column) []float64 { return c.Values })
	var err error
	d.Result, err = Estimate(ctx, columns, Settings{Delay: r.Settings.Delay, Runs: p.Series.Runs(),
		Level: r.Settings.Level, Jobs: r.Settings.Jobs, Progress: progress})
	if err != nil {
		return nil, err
	}
	if r.Best != nil && r.Best.Lags > 0 {
		d.KaplanYorke, d.AtLeast = lyapunov.KaplanYorke(r.Best.Spectrum)
	}
	for _, rmse := range []float64{0.1, 1} {
		// Rows within one delay of each other are hardly separate states.
		d.Supported = append(d.Supported, Supported{rmse, samplesize.Supported(float64(min(d.N/max(d.Delay, 1), MostStates)), rmse)})
	}
	return d, nil
}
