package analysis

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/ensemble"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/model/nnet"
	"lyapscope/analysis/saved"
	"lyapscope/analysis/selection"
	"lyapscope/data"
	"lyapscope/data/version"
)

// Origin says where a result came from.
type Origin = saved.Origin

// Save returns a finished result as a file that Open reads.
func Save(r *Result) ([]byte, error) {
	if r.Finding == nil {
		return nil, errors.New("the analysis has not finished, so there is nothing to save")
	}
	s, f := r.Settings, r.Finding
	settings, err := json.Marshal(s.saved())
	if err != nil {
		return nil, err
	}
	origin := r.Origin
	origin.Program = cmp.Or(origin.Program, version.String())
	run := &saved.Run{
		Origin: origin, Settings: settings,
		Series: saveSeries(r.Data.Series), Observed: r.Data.N,
		Grid: saved.Grid{Lags: r.Grid.Lags.String(), Units: r.Grid.Units.String(), Rows: r.Grid.Rows, Planned: r.Grid.Planned,
			Candidates: mapped(r.Grid.Candidates, func(c Candidate) saved.Candidate {
				return saved.Candidate{Units: c.Units, GCV: saved.Number(c.GCV), Exponent: saved.Number(c.Exponent), Regression: saveRegression(c.model)}
			})},
		Finding: saved.Finding{Verdict: f.Verdict.String(), Condition: f.Condition.String(), Reason: f.Reason, Support: saved.Number(f.Support),
			Intervals: saveIntervals(f.Intervals), Notes: f.Notes, Checks: mapped(f.Checks, func(c Check) saved.Check {
				return saved.Check{Autocorrelation: c.Autocorrelation, Bound: saved.Number(c.Bound), Whiteness: saved.Number(c.Whiteness),
					HeldOut: c.HeldOut, SkillOverMean: saved.Number(c.SkillOverMean), SkillOverLinear: saved.Number(c.SkillOverLinear)}
			})},
	}
	scales := []*Prepared{r.Data}
	if f.Calibration != nil {
		run.Calibration, scales = f.Calibration.save(r.Data)
	}
	if r.Data.source != nil {
		run.Preparation = savePreparation(scales)
	}
	if r.Best != nil {
		run.Best = r.Best.save()
	}
	// A set that is shown beside another method may still be filling.
	if r.Set != nil && (r.Set.Filled() || s.Interval == Likelihood) {
		run.Set = r.Set.save()
	}
	return saved.Encode(run)
}

// mapped converts each item, and keeps nil as nil.
func mapped[From, To any](items []From, convert func(From) To) []To {
	if items == nil {
		return nil
	}
	out := make([]To, len(items))
	for i, item := range items {
		out[i] = convert(item)
	}
	return out
}

var calendarNames = []string{data.Plain: "plain", data.Quarters: "quarters", data.Months: "months", data.Weeks: "weeks",
	data.NumberedWeeks: "numbered_weeks", data.Dates: "dates", data.Instants: "instants"}

func saveSeries(s data.Series) saved.Series {
	column := func(c data.Column) saved.Column { return saved.Column{Name: c.Name, Values: c.Values} }
	return saved.Series{Source: s.Source, Group: s.Group, State: mapped(s.State, column), Covariates: mapped(s.Covariates, column),
		Births: s.Births, Notes: s.Notes,
		Clock: saved.Clock{Name: s.Clock.Name, Start: saved.Number(s.Clock.Start), Step: saved.Number(s.Clock.Step),
			Row: s.Clock.Row, Calendar: calendarNames[s.Clock.Calendar]},
		Replicates: mapped(s.Replicates, func(r data.Replicate) saved.Replicate { return saved.Replicate(r) })}
}

func savePreparation(scales []*Prepared) *saved.Preparation {
	p := scales[0]
	out := &saved.Preparation{Stuck: make([][]int, len(p.State)), StuckNote: p.stuck,
		Delay: p.Delay, Thinning: p.Thinning, Unit: p.Unit, StepTime: saved.Number(p.StepTime),
		Scales: mapped(scales, func(p *Prepared) saved.Scale {
			return saved.Scale{Transform: p.Transform.String(), Formula: p.Scale, Shifts: mapped(p.scales, func(s data.Scale) float64 { return s.Shift })}
		})}
	for c, column := range p.State {
		for row, x := range column.Values {
			if math.IsNaN(x) && !math.IsNaN(p.Series.State[c].Values[row]) {
				out.Stuck[c] = append(out.Stuck[c], row)
			}
		}
	}
	if s, stock := p.Susceptibles, p.source.Stock(); s != nil {
		out.Susceptibles = &saved.Susceptibles{Unit: s.Unit, UnitSize: saved.Number(s.UnitSize), Level: s.Level,
			Inflow: stock.Inflow, Drain: stock.Rate, ReportingRate: s.ReportingRate}
	}
	return out
}

func saveIntervals(all interval.Intervals) saved.Intervals {
	one := func(i interval.Interval) saved.Interval {
		return saved.Interval{Estimate: saved.Number(i.Estimate), Lower: saved.Number(i.Lower), Upper: saved.Number(i.Upper)}
	}
	return saved.Intervals{Exponent: one(all.Exponent), Local: mapped(all.Local, func(l interval.LocalIntervals) saved.LocalIntervals {
		return saved.LocalIntervals{Q10: one(l.Q10), Q90: one(l.Q90), PositiveFraction: one(l.PositiveFraction)}
	})}
}

func saveRegression(m selection.Model) saved.Regression {
	return saved.Regression{Lags: m.Lags, Equations: mapped(m.Equations, func(e selection.Equation) saved.Equation {
		return saved.Equation{Units: e.Units, Weights: e.Weights, Variance: saved.Number(e.Variance),
			Freedom: saved.Number(e.Freedom), GCV: saved.Number(e.GCV), Damping: saved.Number(e.Damping)}
	})}
}

func saveSample(d *embed.Design) []int {
	if !d.Partial {
		return nil
	}
	return d.Starts
}

func saveModel(m ensemble.Member) saved.Model {
	out := saved.Model{Regression: saveRegression(m.Regression), Sample: saveSample(m.Design)}
	if m.Latent != nil {
		out.Filter = m.Latent.Weights
	}
	return out
}

func (f *Fit) save() *saved.Best {
	out := &saved.Best{Model: saveModel(f.model), Exponent: saved.Number(f.Exponent), StandardError: saved.Number(f.StandardError),
		Skeleton: saved.Number(f.Skeleton), Spectrum: f.Spectrum,
		SpreadHorizons: f.Spread.Horizons, SpreadIQR: f.Spread.IQR, SpreadSlope: saved.Number(f.Spread.Slope),
		Local: mapped(f.Local, func(l Local) saved.Local { return saved.Local{Exponents: l.Values, Amplification: l.Amplification} })}
	for c, noise := range f.Noise {
		out.Coordinates = append(out.Coordinates, saved.Coordinate{RSS: saved.Number(f.RSS[c]), Explained: saved.Number(f.Explained[c]),
			ProcessNoise: saved.Number(noise.Process), ObservationNoise: saved.Number(noise.Observation), Fitted: f.Fitted[c]})
	}
	return out
}

// save also returns the scales that the rivals use, after the winner's.
func (c *Calibration) save(winner *Prepared) (*saved.Calibration, []*Prepared) {
	out, scales := &saved.Calibration{Local: make([]saved.LocalDraws, len(c.Draws[0].Local))}, []*Prepared{winner}
	for i, m := range c.members {
		own := c.scales[m.Scale]
		if !slices.Contains(scales, own) {
			scales = append(scales, own)
		}
		out.Rivals = append(out.Rivals, saved.Rival{Scale: slices.Index(scales, own), Weight: saved.Number(m.Weight),
			Exponent: saved.Number(c.Rivals[i].Exponent), Model: saveModel(m)})
	}
	for _, d := range c.Draws {
		out.Exponents = append(out.Exponents, d.Exponent)
		for h, s := range d.Local {
			l := &out.Local[h]
			l.Q10, l.Q90, l.PositiveFraction = append(l.Q10, s.Q10), append(l.Q90, s.Q90), append(l.PositiveFraction, s.PositiveFraction)
		}
	}
	return out, scales
}

func (s *LikelihoodSet) save() *saved.Set {
	out := &saved.Set{Lags: s.design.Lags, Units: s.units, Sample: saveSample(s.design),
		Size: s.Size, NearSize: s.NearSize, NearCutoff: s.NearCutoff, Intervals: saveIntervals(s.Intervals)}
	for i, m := range s.Members {
		out.Members = append(out.Members, saved.SetMember{Height: saved.Number(m.Height), Exponent: saved.Number(m.Exponent),
			Weights: mapped(s.nets[i], func(n nnet.Net) saved.Numbers { return n.Weights })})
	}
	return out
}
