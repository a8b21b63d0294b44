package cycle

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	nets "lyapscope/analysis/model/regression"
)

// forced fits nets that also read a tone found in the data, as they would a declared season.
// Without it they need more lags to keep the tone's phase, and a response that is rough in that phase passes for chaos.
func forced(ctx context.Context, p model.Plan) []model.Null {
	const mostLags, mostUnits = 2, 6
	leader, rows := p.Leader(), p.Leader().Grid.Rows
	simplest := model.Cell{GCV: math.Inf(1)}
	for _, c := range leader.Grid.Cells {
		if c.Lags == 1 && c.GCV < simplest.GCV {
			simplest = c
		}
	}
	if p.RegressionOnly || simplest.Model == nil || len(rows.Forcing) > 0 || simplest.GCV < model.Exact {
		return nil
	}
	// One lag cannot keep a phase, so a tone stays in its errors: plainly if it adds to the state, and times the state if it multiplies.
	r, sample := newRegression(ctx, rows, leader.Series.Tick), rows.Samples[0]
	errors := floats.SubTo(sample.Targets(), sample.Targets(), simplest.Model.Map().Predict(rows.Samples)[0])
	products := slices.Clone(errors)
	for row := range products {
		products[row] *= sample.Input(row, 0)
	}
	frequency, share := r.line(errors)
	if other, greater := r.line(products); greater > share {
		frequency = other
	}
	if !(frequency > 0) {
		return nil
	}
	source, period := *rows.Source, float64(rows.Delay)/frequency
	source.Force(period, leader.Series.Len(), leader.Series.Tick, nil)
	best, err := nets.Best(ctx, source.Embed(rows.Lags, rows.Starts), min(mostLags, rows.Lags), min(mostUnits, leader.Grid.Units.Max), p.Seed.Named("nulls"))
	if err != nil || best.Lags == 0 {
		return nil
	}
	// Schwarz's charge for a parameter that n steps fix to within n^−3/2, as they do a frequency.
	null := model.Explanation(model.Forced, best.Model, leader.Scale.Score(best.GCV)+3*math.Log(float64(len(rows.Starts))))
	null.Period = period
	return []model.Null{null}
}

// line returns the strongest frequency that stands clear of those around it, and its share of the power; or else zeros.
func (r regression) line(values []float64) (frequency, share float64) {
	const neighbours = 10
	// Of n frequencies of a continuous spectrum, the strongest is about ln n times the mean. The median of a few neighbours is a rough measure of that.
	prominent := 2 * math.Log(float64(len(values))) / math.Ln2
	power, padding := r.periodogram(values)
	total := floats.Sum(power)
	for i := 2 * padding; i+1 < len(power); i++ {
		if power[i] < max(power[i-1], power[i+1], share*total) {
			continue
		}
		var around []float64
		for k := max(i%padding, i-neighbours*padding); k < min(len(power), i+neighbours*padding+1); k += padding {
			around = append(around, power[k])
		}
		if power[i] > prominent*lyapunov.Quantile(lyapunov.Sorted(around), 0.5) {
			// The top of a parabola through the logarithms.
			below, above := math.Log(power[i-1]/power[i]), math.Log(power[i+1]/power[i])
			frequency, share = (float64(i)+(below-above)/(2*(below+above)))/float64(2*len(power)-2), power[i]/total
		}
	}
	return frequency, share
}
