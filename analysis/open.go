package analysis

import (
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/saved"
	"lyapscope/data"
)

// Open reads a file that Save wrote, in this release or an earlier one. It fits
// nothing and decides nothing afresh.
func Open(file []byte) (*Result, error) {
	kept, err := saved.Decode(file)
	if err != nil {
		return nil, err
	}
	o := &opener{}
	o.Origin = kept.Origin
	if err := cmp.Or(json.Unmarshal(kept.Settings, o.Settings.saved()), o.Settings.Check()); err != nil {
		return nil, saved.Damaged(err)
	}
	o.Data, o.Finding = &Prepared{Series: o.series(kept.Series), N: kept.Observed}, o.finding(kept.Finding)
	if o.err == nil && kept.Preparation != nil {
		o.scales = mapped(kept.Preparation.Scales, func(s saved.Scale) *Prepared { return o.prepared(kept.Preparation, s) })
		o.Data = o.scales[0]
		o.openModels(kept)
	}
	if o.err != nil {
		return nil, saved.Damaged(o.err)
	}
	return &o.Result, nil
}

// opener rebuilds a run, and keeps the first fault that it meets.
type opener struct {
	run
	err error
}

func (o *opener) fail(err error) { o.err = cmp.Or(o.err, err) }

func (o *opener) parse(into encoding.TextUnmarshaler, text string) {
	o.fail(into.UnmarshalText([]byte(text)))
}

// index finds a name among those of a kind.
func (o *opener) index(names []string, name string) int {
	i := slices.Index(names, name)
	if i < 0 {
		o.fail(fmt.Errorf("%.40q is not one of %v", name, names))
	}
	return max(0, i)
}

func (o *opener) series(s saved.Series) data.Series {
	column := func(c saved.Column) data.Column { return data.Column{Name: c.Name, Values: c.Values} }
	return data.Series{Source: s.Source, Group: s.Group, State: mapped(s.State, column), Covariates: mapped(s.Covariates, column),
		Births: s.Births, Notes: s.Notes,
		Clock: data.Clock{Name: s.Clock.Name, Start: float64(s.Clock.Start), Step: float64(s.Clock.Step),
			Row: s.Clock.Row, Calendar: data.Calendar(o.index(calendarNames, s.Clock.Calendar))},
		Replicates: mapped(s.Replicates, func(r saved.Replicate) data.Replicate { return data.Replicate(r) })}
}

func (o *opener) finding(f saved.Finding) *Finding {
	return &Finding{Verdict: Verdict(o.index(verdictNames, f.Verdict)), Condition: Condition(o.index(conditionNames, f.Condition)),
		Reason: f.Reason, Support: float64(f.Support), Intervals: o.intervals(f.Intervals), Notes: f.Notes,
		Checks: mapped(f.Checks, func(c saved.Check) Check {
			return Check{Autocorrelation: c.Autocorrelation, Bound: float64(c.Bound), Whiteness: float64(c.Whiteness),
				HeldOut: c.HeldOut, SkillOverMean: float64(c.SkillOverMean), SkillOverLinear: float64(c.SkillOverLinear)}
		})}
}

func (o *opener) intervals(kept saved.Intervals) interval.Intervals {
	one := func(i saved.Interval) interval.Interval {
		return interval.Interval{Estimate: float64(i.Estimate), Lower: float64(i.Lower), Upper: float64(i.Upper)}
	}
	all := interval.Intervals{Exponent: one(kept.Exponent)}
	for h, l := range kept.Local {
		all.Local = append(all.Local, interval.LocalIntervals{Horizon: o.Settings.Horizons[h],
			Q10: one(l.Q10), Q90: one(l.Q90), PositiveFraction: one(l.PositiveFraction)})
	}
	return all
}

// prepared puts the series on one scale, as the saved decisions say.
func (o *opener) prepared(kept *saved.Preparation, on saved.Scale) *Prepared {
	series := o.Data.Series
	p := &Prepared{Series: series, N: o.Data.N, Scale: on.Formula, Delay: kept.Delay, Thinning: kept.Thinning,
		Unit: kept.Unit, StepTime: float64(kept.StepTime), stuck: kept.StuckNote,
		source: &embed.Source{Runs: series.Runs(), Delay: kept.Delay, Thinning: kept.Thinning}}
	o.parse(&p.Transform, on.Transform)
	for c, column := range series.State {
		scale := data.Scale{Transform: p.Transform, Shift: on.Shifts[c]}
		values := slices.Clone(scale.Apply(column.Values))
		for _, row := range kept.Stuck[c] {
			values[row] = math.NaN()
		}
		p.State, p.scales = append(p.State, data.Column{Name: column.Name, Values: values}), append(p.scales, scale)
		p.source.State = append(p.source.State, embed.Standardise(values))
	}
	p.source.Force(o.Settings.Season, series.Len(), series.Tick,
		mapped(series.Covariates, func(c data.Column) []float64 { return embed.Standardise(c.Values).Values }))
	if s := kept.Susceptibles; s != nil {
		p.Susceptibles = &Susceptibles{Level: s.Level, Unit: s.Unit, UnitSize: float64(s.UnitSize), ReportingRate: s.ReportingRate}
		p.source.Keep(&embed.Stock{Level: embed.Standardise(s.Level), Inflow: s.Inflow, Rate: s.Drain, Scale: p.scales[0]})
	}
	return p
}
