// Package surrogate tests whether a series could be coloured noise: a linear
// Gaussian process, about a seasonal mean if there is one, seen through any
// rising transform (the null hypothesis of Theiler et al. 1992).
package surrogate

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/work"
	"lyapscope/data"
)

// Series is what is tested. NaN marks a missing value.
type Series struct {
	Values []float64
	// Runs are the replicates, which no lag crosses; nil is one run.
	Runs []data.Span
	// Period is the season's length in rows, or 0. Time gives a row's place on
	// the season's clock, in rows; nil is the row itself.
	Period float64
	Time   func(row int) float64
}

// Settings says how to test. The zero value works.
type Settings struct {
	// Count is the number of surrogates; 0 is 999, or 199 beyond 5,000 values,
	// but at least Fewest.
	Count, Fewest int
	Seed          work.Seed
	Jobs          int
	// Progress, if not nil, is told the share done, by one goroutine at a time.
	Progress func(done float64)
}

// Result is the outcome of a test.
type Result struct {
	// Reason, if not empty, says why there is no test; P and Score are then NaN.
	Reason string
	// P is the share of all series, surrogates and data, that score as high as the data.
	P float64
	// Score is the data's gain over a linear forecast, in standard deviations of
	// the surrogates' gains, and Scores are the surrogates' own.
	Score  float64
	Scores []float64
	// Gain is the share of the linear forecast's squared error that neighbours
	// remove, in the Lags where the data stand out most. Usual is the surrogates' mean.
	Gain, Usual float64
	Lags        int
	// Order is that of the surrogates' autoregression, and Forecasts the number of values forecast.
	Order, Forecasts int
	// Example is the first surrogate.
	Example []float64
}

// refused is the result of a test that cannot be made.
func refused(reason string) Result {
	nan := math.NaN()
	return Result{Reason: reason, P: nan, Score: nan, Gain: nan, Usual: nan}
}

const (
	fewestForecasts = 20
	// fewestVarying is the number of values that must differ from the commonest.
	fewestVarying = 10
)

// Test compares the series with surrogates that have its values, gaps, season
// and autocorrelations. They are drawn from a fitted autoregression, not by
// shuffling Fourier phases, so they need no matching ends or unbroken record.
// The only error is the context's.
func Test(ctx context.Context, series Series, s Settings) (Result, error) {
	f := newFrame(series)
	if pairs := len(f.rowsWith(1)); pairs < fewestForecasts {
		return refused(fmt.Sprintf("the test needs %d values that directly follow another, and there are %d", fewestForecasts, pairs)), nil
	}
	if commonest := slices.MaxFunc(f.ties, func(a, b data.Span) int { return (a.End - a.Start) - (b.End - b.Start) }); len(f.ranked)-(commonest.End-commonest.Start) < fewestVarying {
		return refused(fmt.Sprintf("fewer than %d values differ from the commonest one", fewestVarying)), nil
	}
	null, levels, err := fitNull(ctx, f, s.Seed.Named("null").Stream())
	if err != nil {
		return Result{}, err
	}
	measure := newStatistic(f, null.order(), levels)
	own, exact := measure.gains(f.ranked)
	if exact {
		return refused("a linear rule forecasts the series exactly, so there is no noise to imitate"), nil
	}
	if s.Count == 0 {
		if s.Count = 999; len(f.ranked) > 5000 {
			s.Count = 199
		}
		s.Count = max(s.Count, s.Fewest-1)
	}
	gains := make([][]float64, s.Count, s.Count+1)
	var example []float64
	err = work.EachWithProgress(ctx, s.Jobs, s.Count, s.Progress, func(i int) {
		ranked := rank(null.draw(f, s.Seed.For(i).Stream()))
		gains[i], _ = measure.gains(ranked)
		if i == 0 {
			example = f.arrange(series.Values, ranked)
		}
	})
	if err != nil {
		return Result{}, err
	}
	r := measure.compare(append(gains, own))
	r.Order, r.Forecasts, r.Example = null.order(), len(measure.rows), example
	return r, nil
}

// compare scores each series by its most unusual gain. The data come last, and
// are treated like any surrogate, so P allows for the choice among gains.
func (s statistic) compare(gains [][]float64) (r Result) {
	own := len(gains) - 1
	scores, column := slices.Repeat([]float64{math.Inf(-1)}, len(gains)), make([]float64, len(gains))
	for j := range gains[own] {
		sum := -gains[own][j]
		for i := range gains {
			// Cube roots of sums of squares are nearly normal (Wilson & Hilferty 1931).
			column[i], sum = math.Cbrt(gains[i][j]), sum+gains[i][j]
		}
		// Quartiles, since an SD would be inflated by the very outlier that is sought.
		sorted := slices.Sorted(slices.Values(column))
		quantile := func(p float64) float64 { return stat.Quantile(p, stat.Empirical, sorted, nil) }
		middle, sd := quantile(0.5), max((quantile(0.75)-quantile(0.25))/1.349, 1e-9)
		if (column[own]-middle)/sd > scores[own] {
			r.Gain, r.Usual, r.Lags = s.adjusted(j, gains[own][j]), s.adjusted(j, sum/float64(own)), j/s.depth+1
		}
		for i, gain := range column {
			scores[i] = max(scores[i], (gain-middle)/sd)
		}
	}
	r.Score, r.Scores = scores[own], scores[:own]
	for _, score := range scores {
		if score >= r.Score {
			r.P++
		}
	}
	r.P /= float64(len(scores))
	return r
}

// rank returns the observed rows in rising order of value, and ties in order of time.
func rank(values []float64) []int {
	rows := make([]int, 0, len(values))
	for t, x := range values {
		if !math.IsNaN(x) {
			rows = append(rows, t)
		}
	}
	slices.SortFunc(rows, func(a, b int) int { return cmp.Or(cmp.Compare(values[a], values[b]), a-b) })
	return rows
}

// Generator fits the null hypothesis to a series, and returns a function that draws one surrogate.
func Generator(ctx context.Context, series Series, seed work.Seed) (func(work.Seed) []float64, error) {
	f := newFrame(series)
	null, _, err := fitNull(ctx, f, seed.Stream())
	return func(seed work.Seed) []float64 { return f.arrange(series.Values, rank(null.draw(f, seed.Stream()))) }, err
}

// arrange puts the frame's values in the order of another ranking of its rows.
func (f *frame) arrange(values []float64, ranked []int) []float64 {
	arranged := slices.Clone(values)
	for place, t := range ranked {
		arranged[t] = values[f.ranked[place]]
	}
	return arranged
}
