package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"lyapscope/analysis/diagnose"
	"lyapscope/analysis/embed"
	"lyapscope/data"
)

// Prepared is a series made ready for fitting.
type Prepared struct {
	// Series is the input, as it was read.
	Series data.Series
	// State is Series.State on the scale of the fit, without any stuck stretch.
	State     []data.Column
	Transform data.Transform
	// Scale describes the transform exactly: "log(x + 1)".
	Scale string
	// N counts the rows at which the whole state was observed.
	N int
	// Delay is the number of rows in one step of the model. Of an oversampled
	// flow, only every Thinning-th row is used.
	Delay, Thinning int
	// Unit is what exponents are per: "year", "step", "time unit".
	Unit string
	// StepTime is the length of one step of the model, in Unit.
	StepTime float64
	// Susceptibles is nil unless the series has births.
	Susceptibles *Susceptibles

	scales []data.Scale
	source *embed.Source
	// stuck describes the stretches that were left out.
	stuck string
}

// fewestThinned is the number of points that thinning always leaves.
const fewestThinned = 100

// prepare returns the series on each scale that is worth trying, the likeliest first.
func prepare(series data.Series, s Settings) ([]*Prepared, error) {
	base := Prepared{Series: series, N: observed(series.State)}
	base.State, base.stuck = unstick(series)
	if series.Births != nil {
		// Eq. 5.1 is for log cases, since infection multiplies them.
		s.Transform = cmp.Or(s.Transform, data.Log)
	}
	var scales []*Prepared
	for _, transform := range transforms(base.State, s.Transform) {
		p, err := base.on(transform, s.Season)
		if err != nil {
			return nil, err
		}
		scales = append(scales, p)
	}
	slices.SortStableFunc(scales, func(a, b *Prepared) int { return cmp.Compare(a.spread(), b.spread()) })
	thinning := math.MaxInt
	for _, v := range scales[0].source.State {
		thinning = min(thinning, diagnose.Oversampling(v.Values, series.Runs(), base.N/fewestThinned))
	}
	if series.Births != nil {
		if err := scales[0].reconstruct(s); err != nil {
			return nil, err
		}
		thinning = 1
	}
	for _, p := range scales {
		p.Delay = cmp.Or(s.Delay, thinning)
		p.Thinning = min(thinning, p.Delay)
		p.source.Delay, p.source.Thinning = p.Delay, p.Thinning
		p.Unit, p.StepTime = cmp.Or(series.Clock.Row, "step"), float64(p.Delay)
		if s.DT > 0 {
			p.Unit, p.StepTime = "time unit", p.StepTime*s.DT
		} else if p.Delay > 1 && series.Clock.Row == "" {
			p.Unit = "row"
		}
	}
	return scales, nil
}

// transforms resolves a request. Auto tries them all, if no value is negative
// and the values range widely enough for the choice to matter.
func transforms(columns []data.Column, asked data.Transform) []data.Transform {
	if asked != data.Auto {
		return []data.Transform{asked}
	}
	matters := false
	for _, c := range columns {
		low, high := math.Inf(1), 0.0
		for _, x := range c.Values {
			if !math.IsNaN(x) {
				low, high = min(low, x), max(high, x)
			}
		}
		if low < 0 {
			return []data.Transform{data.Identity}
		}
		matters = matters || high > 1.5*low
	}
	if !matters {
		return []data.Transform{data.Identity}
	}
	return []data.Transform{data.Identity, data.Log, data.Sqrt}
}

// on returns a copy of p, whose State is still raw, on the scale of a transform.
func (p Prepared) on(transform data.Transform, season float64) (*Prepared, error) {
	raw := p.State
	p.Transform, p.State, p.source = transform, nil, &embed.Source{Runs: p.Series.Runs()}
	var formulas []string
	for _, column := range raw {
		scale, err := transform.For(column)
		if err != nil {
			return nil, err
		}
		values := scale.Apply(column.Values)
		p.State, p.scales = append(p.State, data.Column{Name: column.Name, Values: values}), append(p.scales, scale)
		p.source.State = append(p.source.State, embed.Standardise(values))
		formulas = append(formulas, scale.String())
	}
	p.Scale = strings.Join(slices.Compact(formulas), ", ")
	var covariates [][]float64
	for _, column := range p.Series.Covariates {
		covariates = append(covariates, embed.Standardise(column.Values).Values)
	}
	p.source.Force(season, p.Series.Len(), p.Series.Tick, covariates)
	return &p, nil
}

// logStretch returns the logarithm of what one standardised unit of a
// coordinate is worth at row t, on the data's own scale.
func (p *Prepared) logStretch(c, t int) float64 {
	return math.Log(p.source.State[c].SD) - p.scales[c].LogSlope(p.Series.State[c].Values[t])
}

// spread is least on the scale where the values are most nearly normal.
func (p *Prepared) spread() float64 {
	sum := 0.0
	for c, column := range p.State {
		for t, x := range column.Values {
			if !math.IsNaN(x) {
				sum += p.logStretch(c, t)
			}
		}
	}
	return sum
}

// unstick returns the state with any stuck stretch marked missing, and says what it left out.
func unstick(series data.Series) ([]data.Column, string) {
	state, said, more := slices.Clone(series.State), "", 0
	for c, column := range state {
		stretches := diagnose.Stuck(column.Values)
		if len(stretches) > 0 {
			state[c].Values = slices.Clone(column.Values)
		}
		for _, s := range stretches {
			if more++; said == "" {
				said = fmt.Sprintf("column %s is stuck at %g from %s to %s", column.Name, column.Values[s.Start],
					series.Clock.Label(series.Tick(s.Start)), series.Clock.Label(series.Tick(s.End-1)))
			}
			for t := s.Start; t < s.End; t++ {
				state[c].Values[t] = math.NaN()
			}
		}
	}
	if more > 1 {
		said += fmt.Sprintf(" (one of %d such stretches)", more)
	}
	return state, said
}

// observed counts the rows at which no column is missing.
func observed(columns []data.Column) int {
	n := 0
	for t := range (data.Series{State: columns}).Len() {
		if !slices.ContainsFunc(columns, func(c data.Column) bool { return math.IsNaN(c.Values[t]) }) {
			n++
		}
	}
	return n
}

// Unscaled takes a value of coordinate c from the scale of the fit to the data's units.
func (p *Prepared) Unscaled(c int, value float64) float64 { return p.scales[c].Inverse(value) }
