package saved

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/exact"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/model"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
	"lyapscope/data/version"
)

// Save returns a finished result as a file that Open reads.
func Save(r *analysis.Result) ([]byte, error) {
	if r.Finding == nil {
		return nil, errors.New("the analysis has not finished, so there is nothing to save")
	}
	w, f, s := &writer{scales: []*prepare.Data{r.Data}}, r.Finding, r.Settings
	// An opened run keeps its format, which says what its figures mean.
	run := &runRecord{header: header{cmp.Or(r.Format, Format)}, Origin: r.Origin, Settings: settingsOf(&s), Series: saveSeries(r.Data.Series), Observed: r.Data.N,
		Grid: gridRecord{r.Grid.Lags, r.Grid.Units, r.Grid.Rows, w.scale(cmp.Or(r.Grid.Data, r.Data)), r.Grid.Planned, data.Map(r.Grid.Candidates, w.candidate)},
		Finding: findingRecord{f.Verdict, f.Condition, f.Reason, exact.Number(f.Support), saveIntervals(f.Intervals), data.Map(f.Checks, func(c analysis.Check) checkRecord {
			return checkRecord{c.Autocorrelation, exact.Number(c.Bound), exact.Number(c.LjungBoxP), c.HeldOut, exact.Number(c.SkillOverMean), exact.Number(c.SkillOverLinear)}
		}), f.Flags, f.Nulls, f.Notes, f.Cuts, f.Outweighed, data.Map(f.Spectrum.Further, saveInterval), nil, f.Spectrum.Reason},
	}
	if d := f.Spectrum.KaplanYorke; d != nil {
		run.Finding.KaplanYorke = new(saveInterval(*d))
	}
	run.Origin.Program = cmp.Or(r.Origin.Program, version.String())
	if f.Calibration != nil {
		run.Calibration = w.calibration(f.Calibration)
	}
	if r.Data.Source != nil {
		run.Preparation = savePreparation(w.scales)
	}
	if r.Best != nil {
		run.Best = w.best(r.Best)
	}
	// A set that is shown beside another method may still be filling.
	if r.Set != nil && (r.Set.Filled() || s.Interval == analysis.Likelihood) {
		run.Set = saveSet(r.Set)
	}
	if w.err != nil {
		return nil, w.err
	}
	return encode(run)
}

// writer keeps the scales that the models use, the winner's first, and the first fault.
type writer struct {
	scales []*prepare.Data
	err    error
}

// scale returns the index of a scale, and adds it if it is new.
func (w *writer) scale(p *prepare.Data) int {
	if !slices.Contains(w.scales, p) {
		w.scales = append(w.scales, p)
	}
	return slices.Index(w.scales, p)
}

var calendarNames = []string{data.Plain: "plain", data.Quarters: "quarters", data.Months: "months", data.Weeks: "weeks",
	data.NumberedWeeks: "numbered_weeks", data.Dates: "dates", data.Instants: "instants", data.Weekdays: "weekdays"}

func saveSeries(s data.Series) seriesRecord {
	column := func(c data.Column) columnRecord { return columnRecord{Name: c.Name, Values: c.Values} }
	return seriesRecord{Source: s.Source, Group: s.Group, State: data.Map(s.State, column), Covariates: data.Map(s.Covariates, column),
		Births: s.Births, Prepared: s.Prepared, Notes: s.Notes,
		Clock: clockRecord{Name: s.Clock.Name, Start: exact.Number(s.Clock.Start), Step: exact.Number(s.Clock.Step),
			Row: s.Clock.Row, Calendar: calendarNames[s.Clock.Calendar]},
		Replicates: data.Map(s.Replicates, func(r data.Replicate) replicateRecord { return replicateRecord(r) })}
}

func savePreparation(scales []*prepare.Data) *preparationRecord {
	p := scales[0]
	out := &preparationRecord{Stuck: make([][]int, len(p.State)), StuckNote: p.Omitted,
		Delay: p.Delay, Thinning: p.Thinning, Unit: p.Unit, StepTime: exact.Number(p.StepTime),
		Scales: data.Map(scales, func(p *prepare.Data) scaleRecord {
			s := scaleRecord{Bridge: p.Source.Bridge, Transform: p.Transform, Formula: p.Scale, Shifts: data.Map(p.Scales, func(s data.Scale) float64 { return s.Shift })}
			if slices.ContainsFunc(p.Scales, func(s data.Scale) bool { return s.Mirrored }) {
				s.Mirrored = data.Map(p.Scales, func(s data.Scale) bool { return s.Mirrored })
			}
			if p.Delay != scales[0].Delay || p.Thinning != scales[0].Thinning {
				s.Delay, s.Thinning = p.Delay, p.Thinning
			}
			return s
		})}
	for c, column := range p.State {
		for row, x := range column.Values {
			if math.IsNaN(x) && !math.IsNaN(p.Series.State[c].Values[row]) {
				out.Stuck[c] = append(out.Stuck[c], row)
			}
		}
	}
	for _, b := range p.Source.Balances() {
		s := p.Susceptibles
		out.Susceptibles = &susceptiblesRecord{Unit: s.Unit, UnitSize: exact.Number(s.UnitSize), Level: s.Level,
			Inflow: b.Inflow, Drain: b.Rate, ReportingRate: s.ReportingRate}
	}
	return out
}

func saveIntervals(all interval.Intervals) intervalsRecord {
	return intervalsRecord{Exponent: saveInterval(all.Exponent), Local: data.Map(all.Local, func(l interval.LocalIntervals) summaryRecord[intervalRecord] {
		return summaryRecord[intervalRecord]{Q10: saveInterval(l.Q10), Q90: saveInterval(l.Q90), PositiveFraction: saveInterval(l.PositiveFraction)}
	})}
}

func saveSample(d *embed.Design) []int {
	if !d.Partial {
		return nil
	}
	return d.Starts
}

func (w *writer) model(m model.Model, sample []int) modelRecord {
	text, err := m.MarshalJSON()
	if w.err = cmp.Or(w.err, err); err == nil && sample != nil {
		rows, _ := json.Marshal(sample)
		text = fmt.Appendf(text[:len(text)-1], `,"sample":%s}`, rows)
	}
	return text
}

// candidate has the keys of the cell's model beside its own.
func (w *writer) candidate(c analysis.Candidate) candidateRecord {
	out := candidateRecord{Units: c.Units, GCV: exact.Number(c.GCV), Exponent: exact.Number(c.Exponent)}
	w.err = cmp.Or(w.err, json.Unmarshal(w.model(c.Model, nil), &out))
	return out
}

func (w *writer) best(f *analysis.Fit) *bestRecord {
	out := &bestRecord{Model: w.model(f.Model, saveSample(f.Model.Design())), Exponent: exact.Number(f.Exponent), StandardError: exact.Number(f.StandardError),
		Skeleton: exact.Number(f.Skeleton), Spectrum: f.Spectrum,
		SpreadHorizons: f.Spread.Horizons, SpreadIQR: f.Spread.IQR, SpreadSlope: exact.Number(f.Spread.Slope),
		Local: data.Map(f.Local, func(l analysis.Local) localRecord { return localRecord{l.Values, l.Amplification} })}
	for c, noise := range f.Noise {
		out.Coordinates = append(out.Coordinates, coordinateRecord{RSS: exact.Number(f.RSS[c]), Explained: exact.Number(f.Explained[c]),
			ProcessNoise: exact.Number(noise.Process), ObservationNoise: exact.Number(noise.Observation), Fitted: f.Fitted[c]})
	}
	return out
}

func (w *writer) calibration(c *analysis.Calibration) *calibrationRecord {
	out := &calibrationRecord{Local: make([]summaryRecord[exact.Numbers], len(c.Draws[0].Local))}
	for _, r := range c.Rivals {
		out.Rivals = append(out.Rivals, rivalRecord{w.scale(r.Data), exact.Number(r.Weight), exact.Number(r.Exponent), w.model(r.Model, saveSample(r.Model.Design()))})
	}
	for _, d := range c.Draws {
		out.Exponents = append(out.Exponents, d.Exponent)
		for h, s := range d.Local {
			l := &out.Local[h]
			l.Q10, l.Q90, l.PositiveFraction = append(l.Q10, s.Q10), append(l.Q90, s.Q90), append(l.PositiveFraction, s.PositiveFraction)
		}
	}
	return out
}

func saveSet(s *analysis.LikelihoodSet) *setRecord {
	out := &setRecord{Lags: s.Design.Lags, Units: s.Units, Sample: saveSample(s.Design),
		Size: s.Size, NearSize: s.NearSize, NearCutoff: s.NearCutoff, Intervals: saveIntervals(s.Intervals)}
	for _, m := range s.Members {
		out.Members = append(out.Members, memberRecord{Height: exact.Number(m.Height), Exponent: exact.Number(m.Exponent),
			Weights: data.Map(m.Weights, func(w []float64) exact.Numbers { return w })})
	}
	return out
}

func saveInterval(i interval.Interval) intervalRecord {
	return intervalRecord{Estimate: exact.Number(i.Estimate), Lower: exact.Number(i.Lower), Upper: exact.Number(i.Upper)}
}
