// Package noise explains a series as linear noise that is not Gaussian. A net takes
// its errors as Gaussian and even, and bends to fit those that are not.
package noise

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/stats"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/regression"
)

// Family has both kinds. Neither applies where a balance in the state makes any model nonlinear.
var Family = model.Explaining("uneven and transformed noise", func(ctx context.Context, p model.Plan) []model.Null {
	if leader := p.Leader(); leader.Lags == 0 || !leader.Source.Observed() {
		return nil
	}
	return append(uneven(p), transformed(ctx, p)...)
})

// uneven fits a linear autoregression whose errors have heavy tails
// or changing variance. The leader is allowed such errors too, so that only its map is on trial.
func uneven(p model.Plan) (nulls []model.Null) {
	// Bending to uneven noise does not divide a net's GCV by this much.
	const mostLags, farBetter = 3, 1.5
	leader, m := p.Leader(), p.Leader().Model
	plain, ok := leader.Grid.BestLinear(model.MaxLags)
	if !ok {
		return nil
	}
	// A few bursts may hold most of the variance, and then a net gains that much more by fitting them.
	if leader.Score < leader.Scale.Score(plain.GCV/farBetter/unevenness(plain.Model)) {
		return nil
	}
	// gain is the mean logarithm of the factor by which a better law lowers the leader's variance.
	gain := 0.0
	for c, fitted := range m.Map().Predict(m.Design().Samples) {
		residuals := floats.SubTo(fitted, m.Design().Samples[c].Targets(), fitted)
		gain += min(0, math.Log(equivalentVariance(residuals)/meanSquare(residuals))) / float64(len(leader.State))
	}
	if n := float64(len(leader.Grid.Rows.Starts)); model.Linear(m) {
		// The map is the same, so the better law is evidence only against the nets beside it.
		const chance, most = 8, 5
		if -gain*n < chance {
			return nil
		}
		return []model.Null{model.Explanation(model.UnevenNoise, m, leader.Score-min(most, -gain*n-chance))}
	}
	for _, s := range p.Scales {
		for _, cell := range s.Grid.Cells {
			if cell.Units > 0 || cell.Lags > mostLags || cell.Lags == 0 {
				continue
			}
			d, logVariance := s.Grid.Rows, 0.0
			for _, sample := range d.Samples {
				logVariance += math.Log(equivalentVariance(robustResiduals(sample, d.Inputs(cell.Lags)))) / float64(len(d.Samples))
			}
			gcv := model.GCV(math.Exp(logVariance-gain), float64(1+d.Inputs(cell.Lags)), len(d.Starts))
			nulls = append(nulls, model.Explanation(model.UnevenNoise, cell.Model, s.Score(gcv)))
		}
	}
	return nulls
}

// unevenness is the factor, from 1 to 2, by which a changing variance explains the errors of a model's first coordinate.
func unevenness(m model.Model) float64 {
	samples := m.Design().Samples
	fitted := m.Map().Predict(samples)[0]
	residuals := floats.SubTo(fitted, samples[0].Targets(), fitted)
	standardised, scale := byRecentSquares(residuals)
	return min(max(meanSquare(residuals)/(meanSquare(standardised)*scale), 1), 2)
}

// transformed fits a Gaussian autoregression in the normal scores
// of the series. Nets are offered that scale too, and it yields if one does better there.
func transformed(ctx context.Context, p model.Plan) []model.Null {
	const withinReach = 15
	leader := p.Leader()
	if model.Linear(leader.Model) {
		return nil
	}
	rows, source, entropy := leader.Grid.Rows, *leader.Grid.Rows.Source, 0.0
	source.State = slices.Clone(source.State)
	for c, v := range source.State {
		scores, logSlopes := normalScores(v.Values)
		source.State[c] = embed.Variable{Values: scores, SD: 1}
		for _, t := range rows.Starts {
			entropy += logSlopes[t+source.Delay] / float64(len(rows.Starts)*len(source.State))
		}
	}
	// The transform is charged as a parameter for each window of ranks.
	charge := math.Exp(2*entropy) * model.GCV(1, float64(windows), len(rows.Starts))
	scored := source.Embed(rows.Lags, rows.Starts)
	best := func(units int) (model.Cell, bool) {
		cell, err := regression.Best(ctx, scored, min(rows.Lags, 3), units, p.Seed.Named("nulls"))
		return cell, err == nil
	}
	plain, ok := best(0)
	score := leader.Scale.Score(plain.GCV * charge)
	if !ok || plain.Lags == 0 || score > leader.Score+withinReach {
		return nil
	}
	if net, ok := best(3); ok && leader.Scale.Score(net.GCV)+model.Optimism < leader.Scale.Score(plain.GCV) {
		return nil
	}
	return []model.Null{model.Explanation(model.TransformedNoise, plain.Model, score)}
}

// windows is the number of stretches of ranks over which the transform's slope is measured.
const windows = 6

// normalScores returns the normal quantile of each value's rank, and the logarithm
// of the value's slope against that, from the spacing of its neighbours in rank
// (Vasicek 1976). Tied values are as wide as the least gap between values.
func normalScores(x []float64) (scores, logSlopes []float64) {
	sorted, ranks := lyapunov.Sorted(x), stats.Ranks(x)
	n, least := float64(len(sorted)), stats.LeastGap(sorted)
	quantile := func(rank float64) float64 { return distuv.UnitNormal.Quantile(rank / n) }
	scores, logSlopes = stats.NormalScores(x), slices.Clone(x)
	for t, rank := range ranks {
		if !math.IsNaN(rank) {
			reach := max(2, min(n/(2*windows), min(rank, n-rank)/2))
			low, high := int(max(0, rank-reach)), int(min(n-1, rank+reach))
			logSlopes[t] = math.Log(max(least, sorted[high]-sorted[low]) / (quantile(float64(high)+0.5) - quantile(float64(low)+0.5)))
		}
	}
	return scores, logSlopes
}
