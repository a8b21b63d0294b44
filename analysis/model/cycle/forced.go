package cycle

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/stats"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	nets "lyapscope/analysis/model/regression"
)

// Forcing has maps that a tone drives.
var Forcing = model.Explaining("undeclared forcing", forced)

// forced fits nets that also read a tone found in the data, as they would a declared season.
// Without it they need more lags to keep the tone's phase, and a response that is rough in that phase passes for chaos.
func forced(ctx context.Context, p model.Plan) []model.Null {
	// A tone is given up if its net is far behind the leader, and not as far ahead of the net without it.
	const mostLags, tunings, farBehind = 2, 3, 1.5
	leader, rows := p.Leader(), p.Leader().Grid.Rows
	if p.RegressionOnly || p.FixedSeason || len(rows.Forcing) > 0 {
		return nil
	}
	// So few lags cannot keep a phase, so a tone stays in their errors.
	r, frequency, share, plain := newRegression(ctx, rows, leader.Series.Tick), 0.0, 0.0, 1.0
	for lags := 1; lags <= mostLags; lags++ {
		simple := model.Cell{GCV: math.Inf(1)}
		for _, c := range leader.Grid.Cells {
			if c.Lags == lags && c.GCV < simple.GCV {
				simple = c
			}
		}
		if simple.Model == nil || simple.GCV < model.Exact {
			break
		}
		errors := rows.Samples[0].Targets()
		plain = min(plain, simple.GCV)
		floats.Sub(errors, simple.Model.Map().Predict(rows.Samples)[0])
		if own, greater := r.line(errors); greater > share {
			frequency, share = own, greater
		}
	}
	if !(frequency > 0) {
		return nil
	}
	driven := func(frequency float64) *embed.Design {
		source := *rows.Source
		source.Force(float64(rows.Delay)/frequency, leader.Series.Len(), leader.Series.Tick, nil)
		return source.Embed(rows.Lags, rows.Starts)
	}
	best, err := nets.Best(ctx, driven(frequency), min(mostLags, rows.Lags), leader.Grid.Units.Max, p.Seed.Named("nulls"))
	if err != nil || best.Lags == 0 || best.GCV > max(farBehind*leader.Grid.Best.GCV, plain/farBehind) {
		return nil
	}
	// A phase that drifts would call for the spare lags again.
	gcv := func(m model.Model) float64 { return m.(nets.Model).GCV() }
	_, span := r.extent()
	tuned := descend(frequency, 0.25/span, tunings, func(f float64) float64 { return gcv(best.Model.Extend(ctx, driven(f))) })
	if m := best.Model.Refit(ctx, driven(tuned)); gcv(m) < best.GCV {
		frequency, best.Model, best.GCV = tuned, m, gcv(m)
	}
	// Schwarz's charge for a parameter that n steps fix to within n^−3/2, as they do a frequency.
	null := model.Explanation(model.Forced, best.Model, leader.Scale.Score(best.GCV)+3*math.Log(float64(len(rows.Starts))))
	null.Period = float64(rows.Delay) / frequency
	if p.Trial != nil {
		null.Ahead = p.Trial.Of(best.Model)
	}
	return []model.Null{null}
}

// carriers are Legendre's polynomials, with a mean square of 1 from −1 to 1.
var carriers = []func(u float64) float64{
	func(float64) float64 { return 1 },
	func(u float64) float64 { return math.Sqrt(3) * u },
	func(u float64) float64 { return math.Sqrt(5) * (3*u*u - 1) / 2 },
	func(u float64) float64 { return math.Sqrt(7) * (5*u*u - 3) * u / 2 },
}

// modulations sums the periodograms of some errors times each carrier of the last value's rank. A tone then shows whether it adds to the map or scales it.
func (r regression) modulations(errors []float64) (power []float64, padding int) {
	last := make([]float64, len(errors))
	for row := range last {
		last[row] = r.design.Samples[0].Input(row, 0)
	}
	ranks, products := stats.Ranks(last), make([]float64, len(errors))
	for _, carrier := range carriers {
		for row, e := range errors {
			products[row] = e * carrier(2*ranks[row]/float64(len(errors))-1)
		}
		var own []float64
		if own, padding = r.periodogram(products); power != nil {
			floats.Add(own, power)
		}
		power = own
	}
	return power, padding
}

// line returns the strongest frequency of those that stands clear of its neighbours, and its share of the power; or else zeros.
func (r regression) line(errors []float64) (frequency, share float64) {
	const neighbours = 10
	// Of n frequencies of a continuous spectrum, one passes this multiple of the median with a chance of 1/n.
	law, n := distuv.Gamma{Alpha: float64(len(carriers)), Beta: 1}, float64(len(errors))
	prominent := law.Quantile(1-1/(n*n)) / law.Quantile(0.5)
	power, padding := r.modulations(errors)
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
