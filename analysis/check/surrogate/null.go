package surrogate

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/internal/stats"
)

// process is a stationary Gaussian autoregression about a mean for each row.
type process struct {
	mean []float64
	// weights[p] forecast a deviation from the p before it, with error variance[p].
	weights  [][]float64
	variance []float64
}

func (p process) order() int { return len(p.weights) - 1 }

// fitNull estimates the hidden Gaussian process from the ranks alone, by
// stochastic EM: ties would otherwise weaken its correlations, and a season
// makes its values other than normal. It also returns the hidden level of each rank.
func fitNull(ctx context.Context, f *frame, rng *rand.Rand) (process, []float64, error) {
	const rounds = 40
	n := len(f.ranked)
	hidden, levels := slices.Repeat([]float64{math.NaN()}, len(f.past)), make([]float64, n)
	// pool has the quantiles of the hidden values, per of them for each rank.
	per := 2 * (1 + 1000/n)
	pool := make([]float64, n*per)
	for i := range pool {
		pool[i] = distuv.UnitNormal.Quantile((float64(i) + 0.5) / float64(len(pool)))
	}
	_, terms := f.season.Dims()
	var p process
	highest := min(24, n/8)
	for round := range rounds {
		if err := ctx.Err(); err != nil {
			return p, nil, err
		}
		for _, tie := range f.ties {
			share := pool[tie.Start*per : tie.End*per]
			level := stat.Mean(share, nil)
			for i := tie.Start; i < tie.End; i++ {
				t := f.ranked[i]
				if levels[i] = level; round == 0 || len(share) == per {
					hidden[t] = level
				} else {
					hidden[t] = p.redraw(f, hidden, t, share[0], share[len(share)-1], rng)
				}
			}
		}
		if p = fitProcess(f, hidden, highest); round == 0 {
			// Later rounds would take their own chance correlations for a higher order.
			highest = p.order()
		}
		if terms > 1 {
			for i := range pool {
				pool[i] = p.mean[f.ranked[i%n]] + math.Sqrt(p.variance[0])*rng.NormFloat64()
			}
			slices.Sort(pool)
			mean, sd := stat.MeanStdDev(pool, nil)
			floats.AddConst(-mean, pool)
			floats.Scale(1/sd, pool)
		} else if len(f.ties) == n {
			break
		}
	}
	return p, levels, nil
}

// fitProcess fits the mean by least squares and the rest by Burg's method, which
// is always stationary and skips what a gap spoils. AIC chooses the order.
func fitProcess(f *frame, hidden []float64, highest int) process {
	n := len(f.ranked)
	_, coefficients := f.regress(hidden, f.ranked, 0)
	var mean mat.VecDense
	mean.MulVec(f.season, coefficients)
	p := process{mean: mean.RawVector().Data, weights: [][]float64{nil}, variance: []float64{1e-12}}
	forward := floats.SubTo(make([]float64, len(hidden)), hidden, p.mean)
	backward := slices.Clone(forward)
	for _, t := range f.ranked {
		p.variance[0] += forward[t] * forward[t] / float64(n)
	}
	best, aic, least := 0, 0.0, 0.0
	for order := 1; order <= highest; order++ {
		rows := f.rowsWith(order)
		if len(rows) < fewestForecasts {
			break
		}
		// Strictly inside ±1, the process is stationary.
		k := stats.Burg(forward, backward, rows) * (1 - 1e-9)
		last := p.weights[order-1]
		weights := append(slices.Clone(last), k)
		for j := range last {
			weights[j] -= k * last[len(last)-1-j]
		}
		p.weights, p.variance = append(p.weights, weights), append(p.variance, p.variance[order-1]*(1-k*k))
		if aic += float64(len(rows))*math.Log(1-k*k) + 2; aic < least {
			best, least = order, aic
		}
	}
	p.weights = p.weights[:best+1]
	return p
}

// forecast returns the expectation of row t given so many rows before it.
func (p process) forecast(values []float64, t, lags int) float64 {
	sum := p.mean[t]
	for j, w := range p.weights[lags] {
		sum += w * (values[t-1-j] - p.mean[t-1-j])
	}
	return sum
}

// redraw samples row t given all the others, between two bounds.
func (p process) redraw(f *frame, hidden []float64, t int, low, high float64, rng *rand.Rand) float64 {
	precision, pull := 0.0, 0.0
	for j := 0; j <= p.order() && t+j < len(hidden) && f.past[t+j] >= j; j++ {
		lags, slope := min(f.past[t+j], p.order()), 1.0
		if j > 0 {
			slope = -p.weights[lags][j-1]
		}
		precision += slope * slope / p.variance[lags]
		pull += slope * (hidden[t+j] - p.forecast(hidden, t+j, lags)) / p.variance[lags]
	}
	law := distuv.Normal{Mu: hidden[t] - pull/precision, Sigma: 1 / math.Sqrt(precision)}
	from, to := law.CDF(low), law.CDF(high)
	return min(max(law.Quantile(min(from+(to-from)*rng.Float64(), 1)), low), high)
}

// draw simulates each run from the stationary law, and cuts the frame's gaps in it.
func (p process) draw(f *frame, rng *rand.Rand) []float64 {
	values := make([]float64, len(f.past))
	for _, run := range f.runs {
		for t := run.Start; t < run.End; t++ {
			lags := min(t-run.Start, p.order())
			values[t] = p.forecast(values, t, lags) + math.Sqrt(p.variance[lags])*rng.NormFloat64()
		}
	}
	for t, past := range f.past {
		if past < 0 {
			values[t] = math.NaN()
		}
	}
	return values
}
