// Package effects reads the Jacobian of a fitted model: how much the next value of
// each variable moves with each input. They are effects in the model, not causes.
package effects

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis"
	"lyapscope/analysis/embed"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/model"
	"lyapscope/data"
)

// Role is the part that an input plays.
type Role int

// The roles.
const (
	State Role = iota
	Susceptibles
	Covariate
)

// Input is a variable at a lag, counted in steps of the model from 1.
type Input struct {
	data.Column
	Role Role
	// Index counts the variables of its role.
	Index, Lag int
}

// Effect is that of an input on a coordinate, by their indices.
type Effect struct{ On, Of int }

// Matrix has the effect of each input on each coordinate of the state, on the scales of the fit.
type Matrix struct {
	*analysis.Result
	Inputs []Input
	// rivals are those that share the winner's step, with weights that sum to 1.
	rivals []model.Rival
}

// Of returns nil unless a finished analysis has a model.
func Of(r *analysis.Result) *Matrix {
	if r.Best == nil || r.Finding == nil {
		return nil
	}
	m, p := &Matrix{Result: r}, r.Data
	for lag := 1; lag <= max(1, r.Best.Lags); lag++ {
		for c, column := range p.State {
			m.Inputs = append(m.Inputs, Input{column, State, c, lag})
		}
	}
	if s := p.Susceptibles; s != nil {
		m.Inputs = append(m.Inputs, Input{data.Column{Name: "susceptibles", Values: s.Level}, Susceptibles, 0, 1})
	}
	for i, column := range p.Series.Covariates {
		m.Inputs = append(m.Inputs, Input{column, Covariate, i, 1})
	}
	if c := r.Finding.Calibration; c != nil {
		m.rivals = slices.DeleteFunc(slices.Clone(c.Rivals), func(rival model.Rival) bool { return rival.Delay != p.Delay })
	}
	if len(m.rivals) == 0 {
		m.rivals = []model.Rival{{Model: r.Best.Model, Summary: r.Best.Summary, Scale: &model.Scale{Data: p}, Weight: 1}}
	}
	m.rivals = normalised(m.rivals)
	return m
}

// normalised makes the weights sum to 1, in place.
func normalised(rivals []model.Rival) []model.Rival {
	total := model.WeightOf(rivals)
	for i := range rivals {
		rivals[i].Weight /= total
	}
	return rivals
}

// All lists the effects, coordinate by coordinate.
func (m *Matrix) All() (all []Effect) {
	for on := range m.Data.State {
		for of := range m.Inputs {
			all = append(all, Effect{on, of})
		}
	}
	return all
}

// Means returns the mean of each effect along the series, in the order of All.
func (m *Matrix) Means() []interval.Interval {
	// The errors of a large model are measured on a sample of the rows, to bound their cost.
	const draws, budget, fewestRows = 200, 20_000, 100
	all := m.All()
	_, paths := m.along(m.rivals[0], m.rivals[0].Model.Design(), all)
	base := paths(m.rivals[0].Model.Map())
	mean, count, draw := m.draws(m.rivals, draws, func(rival model.Rival) reader {
		d := rival.Model.Design()
		few := d.Subsample(max(fewestRows, budget/slices.Max(rival.Parameters)))
		_, whole := m.along(rival, d, all)
		_, sampled := m.along(rival, few, all)
		exact, rough := meansOf(whole(rival.Model.Map()), len(all)), meansOf(sampled(rival.Model.Map()), len(all))
		return func(f embed.Map) []float64 {
			means := meansOf(sampled(f), len(all))
			for j := range means {
				means[j] += exact[j] - rough[j]
			}
			return means
		}
	})
	values, sampling := make([][]float64, len(all)), make([]func(*rand.Rand) float64, len(all))
	for j := range all {
		sampling[j] = interval.MeanError(base[j*len(base)/len(all):][:len(base)/len(all)])
	}
	for i := range count {
		drawn, rng := draw(i)
		for j, x := range drawn {
			if rng != nil {
				x += math.Sqrt(float64(m.Data.Overlap())) * sampling[j](rng)
			}
			values[j] = append(values[j], x)
		}
	}
	means := make([]interval.Interval, len(all))
	for j, estimate := range mean {
		switch means[j] = interval.Point(estimate); {
		case m.Finding.Calibration != nil:
			central := interval.Central(m.Settings.Level)(estimate, values[j])
			means[j] = interval.Extremes(estimate, []float64{central.Lower, central.Upper})
		case count > 0:
			means[j] = interval.Extremes(estimate, values[j])
		}
	}
	return means
}

// meansOf averages each of so many equal parts.
func meansOf(values []float64, parts int) (means []float64) {
	for part := range slices.Chunk(values, len(values)/parts) {
		means = append(means, stat.Mean(part, nil))
	}
	return means
}

// Course is one effect through time, at the rows where the model's steps start.
type Course struct {
	Rows     []int
	Estimate []float64
	interval.Band
}

// Courses follows some effects through time. Of a long series it has the stretches that the models were fitted to.
func (m *Matrix) Courses(some []Effect) (courses []Course) {
	rows := slices.Sorted(slices.Values(m.rivals[0].Model.Design().Starts))
	mean, band := m.band(m.rivals, func(rival model.Rival) reader {
		starts, read := m.along(rival, rival.Model.Design(), some)
		return func(f embed.Map) []float64 {
			own, values := read(f), slices.Repeat([]float64{math.NaN()}, len(some)*len(rows))
			for step, start := range starts {
				if at, found := slices.BinarySearch(rows, start); found {
					for j := range some {
						values[j*len(rows)+at] = own[j*len(starts)+step]
					}
				}
			}
			return values
		}
	})
	for j := range some {
		part := func(values []float64) []float64 { return values[j*len(rows):][:len(rows)] }
		courses = append(courses, Course{rows, part(mean), interval.Band{Lower: part(band.Lower), Upper: part(band.Upper)}})
	}
	return courses
}
