package saved

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/exact"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/regression"
	"lyapscope/analysis/prepare"
	"lyapscope/data"
)

func (o *opener) openModels(kept *runRecord) {
	o.Grid = analysis.Grid{Data: o.scales[kept.Grid.Scale].Data, Lags: kept.Grid.Lags, Units: kept.Grid.Units, Rows: kept.Grid.Rows, Planned: kept.Grid.Planned}
	deepest := 1
	for _, c := range kept.Grid.Candidates {
		m := o.decode(o.Grid.Data, fmt.Appendf(nil, `{"regression":%s}`, c.Regression))
		if o.err != nil {
			return
		}
		cell := model.Cell{Lags: m.Summary().Lags, Units: c.Units, GCV: float64(c.GCV), Model: m}
		o.Grid.Candidates, deepest = append(o.Grid.Candidates, analysis.Candidate{Cell: cell, Exponent: float64(c.Exponent)}), max(deepest, cell.Lags)
	}
	if kept.Best == nil {
		return
	}
	if len(o.Grid.Data.Source.Times(deepest)) == 0 {
		o.fail(model.ErrMisfit)
	}
	if o.openBest(kept.Best); o.err == nil && kept.Calibration != nil {
		o.openCalibration(kept.Calibration)
	}
	if o.err == nil && kept.Set != nil {
		o.openSet(kept.Set)
	}
}

func (o *opener) decode(p *prepare.Data, kept modelRecord) (m model.Model) {
	err := model.ErrOtherFamily
	for _, family := range append(slices.Clone(analysis.Families), model.Family{Decode: regression.Decode}) {
		if family.Decode != nil && errors.Is(err, model.ErrOtherFamily) {
			m, err = family.Decode(kept, p.Source)
		}
	}
	o.fail(err)
	return m
}

// design lays out the steps that a model was fitted to. It is nil after a fault.
func (o *opener) design(p *prepare.Data, lags int, sample []int) *embed.Design {
	if o.err != nil {
		return nil
	}
	lags = max(1, lags)
	times := p.Source.Times(lags)
	if sample != nil {
		usable := make([]bool, p.Series.Len())
		for _, t := range times {
			usable[t] = true
		}
		if times = sample; slices.ContainsFunc(sample, func(t int) bool { return t < 0 || t >= len(usable) || !usable[t] }) {
			times = nil
		}
	}
	if len(times) == 0 {
		o.fail(model.ErrMisfit)
		return nil
	}
	d := p.Source.Embed(lags, times)
	d.Partial = sample != nil
	return d
}

// model returns a model on the steps that it was fitted to. It is nil after a fault.
func (o *opener) model(p *prepare.Data, kept modelRecord) model.Model {
	var rows struct{ Sample []int }
	o.fail(json.Unmarshal(kept, &rows))
	if m := o.decode(p, kept); o.err == nil {
		if d := o.design(p, m.Summary().Lags, rows.Sample); d != nil {
			return m.On(d)
		}
	}
	return nil
}

func (o *opener) openBest(kept *bestRecord) {
	m := o.model(o.Data, kept.Model)
	if o.err != nil {
		return
	}
	f := &analysis.Fit{Model: m, Summary: m.Summary(),
		Exponent: float64(kept.Exponent), StandardError: float64(kept.StandardError), Skeleton: float64(kept.Skeleton), Spectrum: kept.Spectrum,
		Spread: lyapunov.Spread{Horizons: kept.SpreadHorizons, IQR: kept.SpreadIQR, Slope: float64(kept.SpreadSlope)}}
	for _, c := range kept.Coordinates {
		f.RSS, f.Explained, f.Fitted = append(f.RSS, float64(c.RSS)), append(f.Explained, float64(c.Explained)), append(f.Fitted, c.Fitted)
		f.Noise = append(f.Noise, model.Noise{Process: float64(c.ProcessNoise), Observation: float64(c.ObservationNoise)})
	}
	for h, l := range kept.Local {
		f.Local = append(f.Local, analysis.Local{Horizon: o.Settings.Horizons[h], Values: l.Exponents,
			Summary: lyapunov.Summarise(l.Exponents), Amplification: l.Amplification})
	}
	o.Best = f
}

func (o *opener) openCalibration(kept *calibrationRecord) {
	c := &analysis.Calibration{Exponents: slices.Sorted(slices.Values(kept.Exponents))}
	for _, k := range kept.Rivals {
		m := o.model(o.scales[k.Scale].Data, k.Model)
		if o.err != nil {
			return
		}
		c.Rivals = append(c.Rivals, model.Rival{Summary: m.Summary(), Model: m, Scale: o.scales[k.Scale], Weight: float64(k.Weight), Exponent: float64(k.Exponent)})
	}
	for i, exponent := range kept.Exponents {
		c.Draws = append(c.Draws, interval.Functionals{Exponent: exponent, Local: data.Map(kept.Local, func(l summaryRecord[exact.Numbers]) lyapunov.Summary {
			return lyapunov.Summary{Q10: l.Q10[i], Q90: l.Q90[i], PositiveFraction: l.PositiveFraction[i]}
		})})
	}
	o.Finding.Calibration = c
}

func (o *opener) openSet(kept *setRecord) {
	s := &analysis.LikelihoodSet{Size: kept.Size, NearSize: kept.NearSize, NearCutoff: kept.NearCutoff, Intervals: o.intervals(kept.Intervals), Units: kept.Units}
	if kept.Lags < 1 || kept.Lags > model.MaxLags {
		o.fail(model.ErrMisfit)
	}
	for _, m := range kept.Members {
		member := model.Member{Height: float64(m.Height), Weights: data.Map(m.Weights, func(w exact.Numbers) []float64 { return w })}
		f, err := regression.MemberMap(o.Grid.Data.Source, kept.Lags, kept.Units, member.Weights)
		o.fail(err)
		member.Map, member.Exponent = f, float64(m.Exponent)
		s.Members = append(s.Members, member)
	}
	s.Design = o.design(o.Grid.Data, kept.Lags, kept.Sample)
	o.Set, o.Settings.AlsoSet = s, o.Settings.Interval != analysis.Likelihood
}
