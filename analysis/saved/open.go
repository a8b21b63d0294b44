package saved

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/calibration"
	"lyapscope/analysis/embed"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/model"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
)

// Open reads a file that Save wrote, in this release or an earlier one. It fits
// nothing and decides nothing afresh.
func Open(file []byte) (*analysis.Result, error) {
	kept, err := decode(file)
	if err != nil {
		return nil, err
	}
	o, f := &opener{Result: analysis.Result{Origin: kept.Origin, Settings: *kept.Settings.Settings, Format: kept.Format}}, kept.Finding
	o.Data = &prepare.Data{Series: o.series(kept.Series), N: kept.Observed}
	o.Finding = &analysis.Finding{Notes: f.Notes, Nulls: f.Nulls, Outweighed: f.Outweighed, Checks: data.Map(f.Checks, openCheck),
		Decision: verdict.Decision{Verdict: f.Verdict, Condition: f.Condition, Reason: f.Reason, Flags: f.Flags, Support: float64(f.Support), Cuts: f.Cuts, Intervals: o.intervals(f.Intervals)}}
	if o.Finding.Spectrum = (calibration.Spectrum{Further: data.Map(f.Further, openInterval), Reason: f.NoDimension}); f.KaplanYorke != nil {
		o.Finding.Spectrum.KaplanYorke = new(openInterval(*f.KaplanYorke))
	}
	if o.err == nil && kept.Preparation != nil {
		o.scales = data.Map(kept.Preparation.Scales, func(s scaleRecord) *model.Scale { return &model.Scale{Data: o.prepared(kept.Preparation, s)} })
		for _, s := range o.scales {
			s.Source.LagsInNorm = kept.Format == 1
		}
		o.Data = o.scales[0].Data
		o.openModels(kept)
	}
	if o.err != nil {
		return nil, damaged(o.err)
	}
	o.OfferBands(o.Finding)
	return &o.Result, nil
}

// opener rebuilds a run, and keeps the first fault that it meets.
type opener struct {
	analysis.Result
	scales []*model.Scale
	err    error
}

func (o *opener) fail(err error) { o.err = cmp.Or(o.err, err) }

func (o *opener) series(s seriesRecord) data.Series {
	calendar := slices.Index(calendarNames, s.Clock.Calendar)
	if calendar < 0 {
		o.fail(fmt.Errorf("%.40q is not one of %v", s.Clock.Calendar, calendarNames))
	}
	column := func(c columnRecord) data.Column { return data.Column{Name: c.Name, Values: c.Values} }
	return data.Series{Source: s.Source, Group: s.Group, State: data.Map(s.State, column), Covariates: data.Map(s.Covariates, column),
		Births: s.Births, Prepared: s.Prepared, Notes: s.Notes,
		Clock:      data.Clock{Name: s.Clock.Name, Start: float64(s.Clock.Start), Step: float64(s.Clock.Step), Row: s.Clock.Row, Calendar: data.Calendar(calendar)},
		Replicates: data.Map(s.Replicates, func(r replicateRecord) data.Replicate { return data.Replicate(r) })}
}

func openCheck(k checkRecord) (c analysis.Check) {
	c.Autocorrelation, c.Bound, c.LjungBoxP = k.Autocorrelation, float64(k.Bound), float64(k.LjungBoxP)
	c.HeldOut, c.SkillOverMean, c.SkillOverLinear = k.HeldOut, float64(k.SkillOverMean), float64(k.SkillOverLinear)
	return c
}

func (o *opener) intervals(kept intervalsRecord) interval.Intervals {
	all := interval.Intervals{Exponent: openInterval(kept.Exponent)}
	for h, l := range kept.Local {
		all.Local = append(all.Local, interval.LocalIntervals{Horizon: o.Settings.Horizons[h],
			Q10: openInterval(l.Q10), Q90: openInterval(l.Q90), PositiveFraction: openInterval(l.PositiveFraction)})
	}
	return all
}

// prepared puts the series on one scale, as the saved decisions say.
func (o *opener) prepared(kept *preparationRecord, on scaleRecord) *prepare.Data {
	raw := prepare.Data{Series: o.Data.Series, N: o.Data.N, Delay: kept.Delay, Thinning: kept.Thinning,
		Unit: kept.Unit, StepTime: float64(kept.StepTime), Omitted: kept.StuckNote}
	for c, column := range raw.Series.State {
		column.Values = slices.Clone(column.Values)
		for _, row := range kept.Stuck[c] {
			column.Values[row] = math.NaN()
		}
		raw.State = append(raw.State, column)
	}
	scales := data.Map(on.Shifts, func(shift float64) data.Scale { return data.Scale{Transform: on.Transform, Shift: shift} })
	for c, mirrored := range on.Mirrored {
		scales[c].Mirrored = mirrored
	}
	p := raw.On(scales, o.Settings.Season)
	if on.Bridge > 0 {
		p = p.Bridged(on.Bridge)
	}
	if on.Delay > 0 {
		p = p.Stepped(on.Delay, on.Thinning)
	}
	if s := kept.Susceptibles; s != nil {
		p.Susceptibles = &prepare.Susceptibles{Level: s.Level, Unit: s.Unit, UnitSize: float64(s.UnitSize), ReportingRate: s.ReportingRate}
		p.Source.AddBalance(embed.Balance{Level: embed.Standardise(s.Level), Inflow: s.Inflow, Rate: s.Drain, Scale: p.Scales[0]})
	}
	return p
}

func openInterval(i intervalRecord) interval.Interval {
	return interval.Interval{Estimate: float64(i.Estimate), Lower: float64(i.Lower), Upper: float64(i.Upper)}
}
