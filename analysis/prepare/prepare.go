// Package prepare makes a series ready for fitting: it leaves out stuck stretches,
// and settles the scales to try, the season, the delay and the state.
package prepare

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/diagnose"
	"lyapscope/analysis/lyapunov"
	"lyapscope/data"
)

// Data is a series made ready for fitting.
type Data struct {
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
	// Roughness is the mean semivariance from row to row. It is infinite unless the series could be modelled as a flow:
	// it needs enough steps to judge forecasts far ahead, few columns, and no births.
	Roughness float64
	// Unit is what exponents are per: "year", "step", "time unit".
	Unit string
	// StepTime is the length of one step of the model, in Unit.
	StepTime float64
	// Susceptibles is nil unless the series has births.
	Susceptibles *Susceptibles

	// Scales has each coordinate's, and Source the standardised inputs of a model.
	Scales []data.Scale
	Source *embed.Source
	// Omitted describes the stuck stretches and wild values that were left out.
	Omitted string
}

// Options are the settings that bear on preparation; see analysis.Settings.
type Options struct {
	Transform  data.Transform
	Season, DT float64
	DTUnit     string
	Delay      int
	// Wild lists rows whose values are to be left out.
	Wild []int
	// TrimEnds leaves out a first or last value that is far from all the rest, and AnyOrigin
	// allows a logarithm of values that do not count from zero.
	TrimEnds, AnyOrigin bool
}

// fewestThinned is the number of steps that a flow needs, and that thinning always leaves.
const fewestThinned = 100

// Scales returns the series on each scale that is worth trying, the likeliest first.
func Scales(series data.Series, s Options) ([]*Data, error) {
	base := Data{Series: series, N: Observed(series.State)}
	base.State, base.Omitted = Unstick(series)
	if s.TrimEnds {
		base.leaveOut(diagnose.WildEnds(base.State), "is at an end of the record, and far from all the rest")
	}
	base.leaveOut(s.Wild, "is far from its forecast, and leaves no trace on the next")
	if series.Births != nil {
		// Eq. 5.1 is for log cases, since infection multiplies them.
		s.Transform = cmp.Or(s.Transform, data.Log)
	}
	candidates, err := candidateScales(base.State, series.Runs(), s)
	if err != nil {
		return nil, err
	}
	var scales []*Data
	for _, on := range candidates {
		scales = append(scales, base.On(on, s.Season))
	}
	slices.SortStableFunc(scales, func(a, b *Data) int { return cmp.Compare(a.spread(), b.spread()) })
	thinning := math.MaxInt
	for _, v := range scales[0].Source.State {
		thinning = min(thinning, diagnose.Oversampling(v.Values, series.Runs(), base.N/fewestThinned))
	}
	if series.Births != nil {
		if err := scales[0].reconstruct(s); err != nil {
			return nil, err
		}
		thinning = 1
	}
	rough := math.Inf(1)
	if series.Births == nil && len(series.State) <= mostFlowCoordinates && base.N >= fewestThinned*cmp.Or(s.Delay, thinning) {
		rough = roughness(scales[0].Source)
	}
	for _, p := range scales {
		p.Roughness = rough
		p.Delay = cmp.Or(s.Delay, thinning)
		p.Thinning = min(thinning, p.Delay)
		p.Source.Delay, p.Source.Thinning = p.Delay, p.Thinning
		p.Unit, p.StepTime = RowTime(series.Clock, s.DT, s.DTUnit)
		if p.StepTime *= float64(p.Delay); p.Delay == 1 && p.Unit == "row" {
			p.Unit = "step"
		}
	}
	return scales, nil
}

// RowTime returns the unit that exponents are per, and the length of a row in it.
func RowTime(clock data.Clock, dt float64, dtUnit string) (unit string, length float64) {
	if dt > 0 {
		return cmp.Or(dtUnit, "time unit"), dt
	}
	return cmp.Or(clock.Row, "row"), 1
}

const mostFlowCoordinates = 6

func roughness(s *embed.Source) (mean float64) {
	for _, v := range s.State {
		mean += diagnose.Semivariance(v.Values, s.Spans(), 1) / float64(len(s.State))
	}
	return mean
}

// Smooth reports whether the series is a flow that keeps 40% of its correlation from row to row.
func (p *Data) Smooth() bool { return p.Roughness < 0.6 }

// On returns a copy of p, whose State is still raw, on the given scales.
func (p Data) On(scales []data.Scale, season float64) *Data {
	raw := p.State
	p.Transform, p.Scales, p.State = scales[0].Transform, scales, nil
	p.Source = &embed.Source{Runs: p.Series.Runs(), Delay: p.Delay, Thinning: p.Thinning}
	var formulas []string
	for c, column := range raw {
		values := scales[c].Apply(column.Values)
		p.State = append(p.State, data.Column{Name: column.Name, Values: values})
		p.Source.State = append(p.Source.State, embed.Standardise(values))
		formulas = append(formulas, scales[c].String())
	}
	p.Scale = strings.Join(slices.Compact(formulas), ", ")
	var covariates [][]float64
	for _, column := range p.Series.Covariates {
		covariates = append(covariates, embed.Standardise(column.Values).Values)
	}
	p.Source.Force(season, p.Series.Len(), p.Series.Tick, covariates)
	return &p
}

// Stepped returns the series for a model with another delay and thinning.
func (p Data) Stepped(delay, thinning int) *Data {
	source := *p.Source
	if delay > 1 && p.Unit == "step" && p.Series.Clock.Row == "" {
		p.Unit = "row"
	}
	p.StepTime *= float64(delay) / float64(p.Delay)
	p.Source, p.Delay, p.Thinning, source.Delay, source.Thinning = &source, delay, thinning, delay, thinning
	return &p
}

// Bridged returns the series with its gaps of up to so many rows bridged, for a model that filters across them.
func (p Data) Bridged(longest int) *Data {
	p.Source = p.Source.Bridged(longest)
	return &p
}

// Overlap is the number of strands of a model's steps that cover the same stretch of time.
func (p *Data) Overlap() int { return p.Delay / p.Thinning }

// LocalByRow returns a path's local exponents per Unit, by the row at which each window starts.
func (p *Data) LocalByRow(path *embed.Path, horizon int) []float64 {
	values := lyapunov.Local(path, horizon)
	floats.Scale(1/p.StepTime, values)
	return path.Design().ByTime(values, 0)
}

// LogStretch returns the logarithm of what one standardised unit of a
// coordinate is worth at row t, on the data's own scale.
func (p *Data) LogStretch(c, t int) float64 {
	return math.Log(p.Source.State[c].SD) - p.Scales[c].LogSlope(p.Series.State[c].Values[t])
}

// spread is least on the scale where the values are most nearly normal.
func (p *Data) spread() float64 {
	sum := 0.0
	for c, column := range p.State {
		for t, x := range column.Values {
			if !math.IsNaN(x) {
				sum += p.LogStretch(c, t)
			}
		}
	}
	return sum
}

// Unstick returns the state with any stuck stretch marked missing, and says what it left out.
func Unstick(series data.Series) ([]data.Column, string) {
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

// leaveOut marks wild rows missing, and says so.
func (p *Data) leaveOut(rows []int, why string) {
	if len(rows) == 0 {
		return
	}
	for c, column := range p.State {
		p.State[c].Values = slices.Clone(column.Values)
		for _, t := range rows {
			p.State[c].Values[t] = math.NaN()
		}
	}
	said := fmt.Sprintf("the value at %s %s", p.Series.Clock.Label(p.Series.Tick(rows[0])), why)
	if len(rows) > 1 {
		said += fmt.Sprintf(" (one of %d such)", len(rows))
	}
	p.Omitted = strings.TrimPrefix(p.Omitted+"; "+said, "; ")
}

// Observed counts the rows at which no column is missing.
func Observed(columns []data.Column) int {
	n := 0
	for t := range (data.Series{State: columns}).Len() {
		if !slices.ContainsFunc(columns, func(c data.Column) bool { return math.IsNaN(c.Values[t]) }) {
			n++
		}
	}
	return n
}

// Unscaled takes a value of coordinate c from the scale of the fit to the data's units.
func (p *Data) Unscaled(c int, value float64) float64 { return p.Scales[c].Inverse(value) }

// RowLength is that of a row in the user's time: that of --dt, or else of the clock.
func (p *Data) RowLength() (length float64, unit string) {
	length, unit = data.SplitUnit(p.Unit)
	if unit != "step" && unit != "row" && p.Delay > 0 {
		return length * p.StepTime / float64(p.Delay), unit
	}
	if length, unit = p.Series.Clock.RowLength(); unit == "" {
		return 1, "row"
	}
	return length, unit
}

// Span gives a number of rows in the user's time.
func (p *Data) Span(rows float64) string {
	length, unit := p.RowLength()
	number := strconv.FormatFloat(scalar.Round(rows*length, 2-int(math.Floor(math.Log10(max(rows*length, 1e-300))))), 'f', -1, 64)
	if name, found := strings.CutPrefix(unit, "unit of "); found {
		return number + " units of " + name
	} else if number != "1" {
		unit += "s"
	}
	return number + " " + unit
}
