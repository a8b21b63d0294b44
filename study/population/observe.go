package population

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis"
	"lyapscope/data"
)

var unbent unit = func(z float64) (_, _ float64) { return z, 1 }

// observe records an orbit as a study would. It fails if too few values differ for any method.
func (o orbit) observe(d dice) (m Member, ok bool) {
	m = Member{Truth: Truth{Chaotic: o.chaotic, Stratum: o.stratum, Exponent: o.exponent}, orbit: o}
	m.Settings.Season = o.season
	states := o.values[:o.kept()]
	if o.Draw == nil && !o.lagged && o.Reading == nil && (o.together || d.chance(0.25)) {
		if !o.together {
			states = states[:min(pick(d, 2, 3, 3), len(states))]
		}
	} else {
		states = states[o.first:][:1]
	}
	if o.births {
		states, m.Series.Births = o.values[o.kept():][:1], o.values[o.kept()+1]
	} else if o.covariate {
		m.Series.Covariates = []data.Column{{Name: "driver", Values: o.values[o.kept()]}}
	}
	reading, positive := o.reading(d, states[0])
	switch {
	case o.stratum == Plain && (o.Noise > 0 || o.Draw != nil && o.exponent < 0) && d.chance(0.65):
		m.add(read(states[0], reading), func(v, _ float64) float64 { return v })
	case positive && !o.steep && (o.births || d.chance(0.35)):
		m.Error = pick(d, 0, d.logUniform(0.03, 0.3))
		count := d.logUniform(3, 500)
		for _, x := range states {
			if x = read(x, reading); !o.births {
				// One effort serves all columns, so that their units stay alike.
				if len(m.Series.State) == 0 {
					count /= stat.Mean(x, nil)
				}
				floats.Scale(count, x)
			}
			m.add(x, func(v, _ float64) float64 {
				return distuv.Poisson{Lambda: v * math.Exp(d.normal(m.Error)), Src: d.Rand}.Rand()
			})
		}
		if inner := reading; !o.births {
			reading = func(z float64) (_, _ float64) { v, slope := inner(z); return count * v, count * slope }
		}
		m.Error = max(m.Error, 0.1)
	default:
		m.Error = pick(d, 0, d.logUniform(0.003, 0.05), d.logUniform(0.02, 0.35), d.uniform(0.05, 0.35))
		if o.stratum == Trace {
			m.Error = pick(d, 0, d.logUniform(0.003, 0.05), d.logUniform(0.01, 0.15))
		}
		relative, grain := positive && d.chance(0.7), pick(d, 0, 0, 0, 0, 0, d.logUniform(0.01, 0.3))
		for _, x := range states {
			m.add(read(x, reading), func(v, sd float64) float64 {
				if e := d.normal(m.Error); relative {
					return v * math.Exp(e)
				} else if v += sd * e; grain > 0 {
					return sd * grain * math.Round(v/sd/grain)
				}
				return v
			})
		}
	}
	if o.Draw == nil && o.Reading == nil && !o.births && !o.steep && !o.hidden && (o.lagged || len(states) == o.Dim) {
		m.reading = reading
	}
	m.interrupt(d)
	m.narrow(d)
	const fewestValues = 8
	return m, !slices.ContainsFunc(m.Series.State, func(c data.Column) bool {
		return len(slices.Compact(slices.Sorted(slices.Values(data.Present(c.Values))))) < fewestValues
	})
}

// reading draws the function through which a variable is seen, and says whether its values are amounts.
func (o orbit) reading(d dice, x []float64) (_ unit, positive bool) {
	mean, sd := stat.MeanStdDev(x, nil)
	steepness := d.uniform(0.2, 0.8)
	exponential := func(z float64) (_, _ float64) {
		v := math.Exp(steepness * (z - mean) / sd)
		return v, v * steepness / sd
	}
	switch {
	case o.births:
		return unbent, true
	case o.logarithms && d.chance(0.85):
		return grow, true
	case o.steep:
		steepness *= 2
		power, floor := d.uniform(1, 3), d.uniform(-1, 0.5)
		return pick[unit](d, exponential, func(z float64) (_, _ float64) { return math.Pow(max(0, (z-mean)/sd-floor), power), math.NaN() },
			func(z float64) (_, _ float64) { return (z - mean) * math.Pow(math.Abs(z-mean)/sd, power-1), math.NaN() }), false
	case !o.logarithms && d.chance(0.12):
		return exponential, true
	}
	return unbent, false
}

func read(x []float64, reading unit) []float64 {
	values := make([]float64, len(x))
	for t, z := range x {
		values[t], _ = reading(z)
	}
	return values
}

// add measures a column, each value by a function of it and of the column's SD.
func (m *Member) add(x []float64, measure func(v, sd float64) float64) {
	sd := stat.StdDev(x, nil)
	for t, v := range x {
		x[t] = measure(v, sd)
	}
	m.Series.State = append(m.Series.State, data.Column{Name: string(rune('x' + len(m.Series.State))), Values: x})
}

// interrupt gives some records gaps, and cuts some into replicates.
func (m *Member) interrupt(d dice) {
	rows := m.Series.Len()
	switch {
	case rows < 50 || m.Series.Births != nil:
	case d.chance(0.08):
		for lost, longest := int(d.logUniform(0.01, 0.15)*float64(rows)), pick(d, 1, 1+rows/30); lost > 0; {
			from, length := d.IntN(rows-longest), d.between(1, longest)
			for _, c := range m.Series.State {
				copy(c.Values[from:], slices.Repeat([]float64{math.NaN()}, length))
			}
			lost -= length
		}
	case d.chance(0.05):
		for k, count := 0, d.between(2, min(10, rows/20)); k < count; k++ {
			m.Series.Replicates = append(m.Series.Replicates, data.Replicate{Row: k * rows / count, Tick: k * rows / count})
		}
	}
}

// narrow fixes part of the search for some series, well or badly, as users do. Some declare a season that has no effect.
func (m *Member) narrow(d dice) {
	s := &m.Settings
	s.Horizons = []int{pick(d, 1, 2, 4, 4, 4, 4, 8)}
	if s.Season == 0 && d.chance(0.03) {
		s.Season = pick(d, 4.0, 4, 7, 12)
	}
	if m.Series.Births != nil || !d.chance(0.12) {
		return
	}
	span := func(least, most int) analysis.Range {
		top := d.between(least, most)
		return analysis.Range{Min: pick(d, least, top), Max: top, Given: true}
	}
	if d.chance(0.7) {
		s.Lags = span(1, max(1, min(4/len(m.Series.State), m.Series.Len()/15)))
	}
	if d.chance(0.7) {
		s.Units = span(0, min(5, m.Series.Len()/12))
	}
	if d.chance(0.3) {
		s.Delay = pick(d, 1, 1, 2)
	}
	if d.chance(0.3) {
		s.Transform = data.Identity
	}
}
