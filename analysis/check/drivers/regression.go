package drivers

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/internal/stats"
	"lyapscope/analysis/lyapunov"
	"lyapscope/data"
)

// regression keeps an orthonormal basis of its terms, so that one is quickly added, and each row's leverage is known.
type regression struct {
	basis               [][]float64
	residuals, leverage []float64
}

func newRegression(y []float64) regression {
	return regression{residuals: y, leverage: make([]float64, len(y))}.with(slices.Repeat([]float64{1}, len(y)))
}

// project returns what the terms leave of x.
func (r regression) project(x []float64) []float64 {
	x = slices.Clone(x)
	for _, q := range r.basis {
		floats.AddScaled(x, -floats.Dot(q, x), q)
	}
	return x
}

// with adds those of the terms that are new.
func (r regression) with(terms ...[]float64) regression {
	r = regression{slices.Clip(r.basis), slices.Clone(r.residuals), slices.Clone(r.leverage)}
	for _, term := range terms {
		if q := r.project(term); floats.Norm(q, 2) > 1e-6*floats.Norm(term, 2) {
			floats.Scale(1/floats.Norm(q, 2), q)
			floats.AddScaled(r.residuals, -floats.Dot(q, r.residuals), q)
			floats.Add(r.leverage, times(q, q))
			r.basis = append(r.basis, q)
		}
	}
	return r
}

// heldOut returns each row's squared error under a fit to the others.
func (r regression) heldOut() []float64 {
	errors := make([]float64, len(r.residuals))
	for i, e := range r.residuals {
		errors[i] = math.Pow(e/max(1e-6, 1-r.leverage[i]), 2)
	}
	return errors
}

// grown adds the group that lowers the held-out error most, until none does or a third of the rows are spent.
func (r regression) grown(groups [][][]float64) regression {
	for {
		best, least := r, floats.Sum(r.heldOut())
		for _, group := range groups {
			next := r.with(group...)
			if sum := floats.Sum(next.heldOut()); 3*len(next.basis) <= len(r.residuals) && sum < least {
				best, least = next, sum
			}
		}
		if len(best.basis) == len(r.basis) {
			return r
		}
		r = best
	}
}

// score is the p-value of Rao's test that more terms add nothing, with White's variance, which lets each row have its own.
func (r regression) score(terms [][]float64) float64 {
	added := r.with(terms...).basis[len(r.basis):]
	if len(added) == 0 {
		return 1
	}
	sums, variance, row := mat.NewVecDense(len(added), nil), mat.NewSymDense(len(added), nil), mat.NewVecDense(len(added), nil)
	for i, e := range r.residuals {
		for k, q := range added {
			row.SetVec(k, e*q[i])
		}
		sums.AddVec(sums, row)
		variance.SymRankOne(variance, 1/max(1e-6, 1-r.leverage[i]), row)
	}
	if row.SolveVec(variance, sums) != nil {
		return 1
	}
	return distuv.ChiSquared{K: float64(len(added))}.Survival(mat.Dot(row, sums))
}

func times(a, b []float64) []float64 { return floats.MulTo(make([]float64, len(a)), a, b) }

// splines returns ever finer bases for a smooth function of x: cubic, with knots at its quantiles.
func splines(x []float64) (groups [][][]float64) {
	sorted, square := lyapunov.Sorted(x), times(x, x)
	groups = [][][]float64{{x, square}}
	for _, knots := range []int{0, 1, 3, 7} {
		group := [][]float64{x, square, times(square, x)}
		for k := range knots {
			knot := lyapunov.Quantile(sorted, float64(k+1)/float64(knots+1))
			group = append(group, data.Map(x, func(v float64) float64 { return math.Pow(max(0, v-knot), 3) }))
		}
		groups = append(groups, group)
	}
	return groups
}

// ticks are the times of the steps, in rows.
func (d design) ticks() []float64 {
	return data.Map(d.rows, func(t int) float64 { return float64(d.Series.Tick(t)) })
}

func (d design) centredTime() []float64 {
	ticks := d.ticks()
	mean, sd := stat.MeanStdDev(ticks, nil)
	return data.Map(ticks, func(t float64) float64 { return (t - mean) / sd })
}

func (d design) trend() [][][]float64 {
	time := d.centredTime()
	return append(splines(time)[:2], [][]float64{time})
}

// seasons returns groups of terms for the declared season, and for the strongest tone of each of some series: its first three harmonics.
// A tone that was found may drift in phase, which makes up for the error of its frequency.
func (d design) seasons(declared float64, series ...[]float64) (groups [][][]float64) {
	ticks, time, frequencies := d.ticks(), d.centredTime(), []float64{1 / declared}
	for _, x := range series {
		frequencies = append(frequencies, d.strongest(x))
	}
	for i, f := range frequencies {
		for harmonic := 1.0; harmonic <= 3 && !math.IsInf(f, 0); harmonic++ {
			turn := 2 * math.Pi * f * harmonic
			group := [][]float64{data.Map(ticks, func(t float64) float64 { return math.Cos(turn * t) }), data.Map(ticks, func(t float64) float64 { return math.Sin(turn * t) })}
			if i > 0 {
				group = append(group, times(group[0], time), times(group[1], time))
			}
			groups = append(groups, group)
		}
	}
	return groups
}

// strongest returns the frequency, per row, with the most power among those that go round at least three times.
func (d design) strongest(x []float64) float64 {
	const padding = 8
	ticks := d.ticks()
	first, span := slices.Min(ticks), min(4*mostSteps, 1+int(slices.Max(ticks)-slices.Min(ticks))/d.Delay)
	size := 1 << int(math.Ceil(math.Log2(float64(padding*span))))
	padded := make([]float64, size)
	for i, e := range newRegression(x).with(d.centredTime()).residuals {
		padded[int(ticks[i]-first)/d.Delay%size] += e
	}
	power := stats.Periodogram(padded)
	slowest := min(3*size/span, len(power)-1)
	return float64(slowest+floats.MaxIdx(power[slowest:])) / float64(size*d.Delay)
}
