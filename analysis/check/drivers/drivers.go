// Package drivers asks whether a covariate helps to predict a series, beyond the series' own past, its trend and any
// season. Beside that it gives convergent cross mapping, which asks whether the series recovers the covariate.
package drivers

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// FewestSteps is the least number of complete steps that are tested, and mostSteps the most that are used.
const FewestSteps, mostSteps = 24, 4096

// Driver is the finding on one covariate.
type Driver struct {
	Name string
	// Lag is the number of rows by which it best leads the series, and P allows for the choice of that.
	Lag int
	P   float64
	// Gain is the share of the held-out squared error that it removes.
	Gain interval.Interval
	// Response is the mean forecast, on the scale of the fit, when it is set to each of Values.
	Values, Response []float64
	CrossMap         CrossMap
}

// design lists the steps at which every variable is known at every lag, by the row that is predicted.
type design struct {
	*prepare.Data
	rows       []int
	lags       int
	covariates []embed.Variable
}

func designOf(p *prepare.Data) design {
	const mostLags, stepsPerLag = 8, 20
	d := design{Data: p, lags: min(mostLags, max(2, p.N/p.Delay/stepsPerLag))}
	d.covariates = data.Map(p.Series.Covariates, func(c data.Column) embed.Variable { return embed.Standardise(c.Values) })
	// Thinning by the whole delay leaves the first strand.
	all := embed.Source{State: slices.Concat(p.Source.State, d.covariates), Delay: p.Delay, Thinning: p.Delay, Runs: p.Series.Runs()}
	at := func(lags int) []int {
		starts := all.Times(lags)
		return data.Map(starts[:min(len(starts), mostSteps)], func(t int) int { return t + p.Delay })
	}
	// Gaps may cost at most a third of the steps that two lags would leave.
	most := len(at(2))
	for d.rows = at(d.lags); 3*len(d.rows) < 2*most; d.rows = at(d.lags) {
		d.lags--
	}
	return d
}

func (d design) lagged(v embed.Variable, lag int) []float64 {
	return data.Map(d.rows, func(t int) float64 { return v.Values[t-lag*d.Delay] })
}

// Of tests each covariate as a driver of the first column. It returns the number of steps, and no drivers if they are too few.
func Of(ctx context.Context, p *prepare.Data, season, level float64, seed work.Seed, jobs int) ([]Driver, int, error) {
	d := designOf(p)
	if len(d.rows) < FewestSteps {
		return nil, len(d.rows), nil
	}
	all := make([]Driver, len(d.covariates))
	return all, len(d.rows), work.Each(ctx, jobs, len(all), func(j int) {
		seasons := d.seasons(season, d.lagged(p.Source.State[0], 0), d.lagged(d.covariates[j], 0))
		all[j] = d.test(j, d.without(j, seasons), level)
		all[j].CrossMap = d.crossMap(ctx, j, seasons, seed.For(j).Stream())
	})
}

// terms let a driver act by a slope, an optimum, or its product with the series' last value.
func (d design) terms(x []float64) [][]float64 {
	return [][]float64{x, times(x, x), times(x, d.lagged(d.Source.State[0], 1))}
}

// without returns the model that lacks covariate j. Its terms enter in groups, each if it lowers the held-out error.
// A rigid one would let any variable that follows the series pass for its driver.
func (d design) without(j int, seasons [][][]float64) regression {
	y := d.Source.State[0]
	last, before := d.lagged(y, 1), d.lagged(y, 2)
	r := newRegression(d.lagged(y, 0)).with(last)
	groups := slices.Concat(seasons, d.trend(), splines(last), splines(before)[:2], [][][]float64{{times(last, before)}})
	for lag := 1; lag <= d.lags; lag++ {
		for _, v := range d.Source.State {
			groups = append(groups, [][]float64{d.lagged(v, lag)})
		}
		for other, v := range d.covariates {
			if other != j {
				groups = append(groups, [][]float64{d.lagged(v, lag)}, d.terms(d.lagged(v, lag)))
			}
		}
	}
	return r.grown(groups)
}

// test takes the least of the p-values of the lags, each for a slope and for all the terms, with Bonferroni's weights in proportion to 1/lag.
func (d design) test(j int, own regression, level float64) Driver {
	const persistent = 0.8
	v, lags, harmonic := d.covariates[j], max(1, min(d.lags-1, 6)), 0.0
	for lag := range lags {
		harmonic += 1 / float64(lag+1)
	}
	out := Driver{Name: d.Series.Covariates[j].Name}
	// Near a unit root the test holds only if the next lag is in the model too, as Toda and Yamamoto showed.
	augmented := stat.Correlation(d.lagged(v, 0), d.lagged(v, 1), nil) > persistent
	var best [][]float64
	for lag := 1; lag <= lags; lag++ {
		base, terms := own, d.terms(d.lagged(v, lag))
		if augmented {
			base = own.with(d.terms(d.lagged(v, lag+1))[:2]...)
		}
		for _, count := range []int{1, len(terms)} {
			if p := base.score(terms[:count]) * 2 * harmonic * float64(lag); best == nil || p < out.P {
				out.P, out.Lag, best = p, lag*d.Delay, terms[:count]
			}
		}
	}
	out.P, out.Gain = min(1, out.P), gain(own.heldOut(), own.with(best...).heldOut(), level)
	d.respond(&out, v, own, best)
	return out
}

// gain has Student's interval over ten stretches of time.
func gain(before, after []float64, level float64) interval.Interval {
	const stretches = 10
	left, whole := floats.Sum(after), floats.Sum(before)
	ratio, misses := left/whole, make([]float64, stretches)
	for i := range before {
		misses[i*stretches/len(before)] += stretches * (after[i]/left - before[i]/whole)
	}
	reach := math.Exp(distuv.StudentsT{Sigma: 1, Nu: stretches - 1}.Quantile((1+level)/2) * stat.StdDev(misses, nil) / math.Sqrt(stretches))
	return interval.Interval{Estimate: 1 - ratio, Lower: 1 - ratio*reach, Upper: 1 - ratio/reach}
}

// respond follows the driver from its 2nd percentile to its 98th, with all else as it was observed.
func (d design) respond(out *Driver, v embed.Variable, own regression, terms [][]float64) {
	const points = 25
	apart := mat.NewDense(len(d.rows), len(terms), nil)
	for k, term := range terms {
		apart.SetCol(k, own.project(term))
	}
	var slopes mat.VecDense
	if slopes.SolveVec(apart, mat.NewVecDense(len(d.rows), own.residuals)) != nil {
		return // It is all a season or a trend.
	}
	y, sorted := d.Source.State[0], lyapunov.Sorted(terms[0])
	for _, x := range floats.Span(make([]float64, points), lyapunov.Quantile(sorted, 0.02), lyapunov.Quantile(sorted, 0.98)) {
		mean := stat.Mean(d.lagged(y, 0), nil)
		for k, set := range d.terms(slices.Repeat([]float64{x}, len(d.rows)))[:len(terms)] {
			mean += slopes.AtVec(k) * (stat.Mean(set, nil) - stat.Mean(terms[k], nil))
		}
		out.Values, out.Response = append(out.Values, v.Mean+v.SD*x), append(out.Response, y.Mean+y.SD*mean)
	}
}
