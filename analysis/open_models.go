package analysis

import (
	"errors"
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/ensemble"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model/nnet"
	"lyapscope/analysis/model/statespace"
	"lyapscope/analysis/saved"
	"lyapscope/analysis/selection"
)

var errMisfit = errors.New("a model does not agree with the series")

func (o *opener) openModels(kept *saved.Run) {
	o.Grid = Grid{Rows: kept.Grid.Rows, Planned: kept.Grid.Planned}
	o.parse(&o.Grid.Lags, kept.Grid.Lags)
	o.parse(&o.Grid.Units, kept.Grid.Units)
	o.fail(Settings{Lags: o.Grid.Lags, Units: o.Grid.Units}.Check())
	deepest := 0
	for _, c := range kept.Grid.Candidates {
		m := o.regression(c.Regression)
		o.Grid.Candidates, deepest = append(o.Grid.Candidates, Candidate{m.Lags, c.Units, float64(c.GCV), float64(c.Exponent), m}), max(deepest, m.Lags)
	}
	if o.err != nil || kept.Best == nil {
		return
	}
	if len(o.Data.source.Times(max(1, deepest))) == 0 {
		o.fail(errMisfit)
	}
	if o.openBest(kept.Best); o.err == nil && kept.Calibration != nil {
		o.openCalibration(kept.Calibration)
	}
	if o.err == nil && kept.Set != nil {
		o.openSet(kept.Set)
	}
}

func (o *opener) net(lags, units int, weights []float64) nnet.Net {
	shape := nnet.Shape{Inputs: o.Data.source.Inputs(lags), Units: units}
	if lags < 0 || lags > MaxLags || units < 0 || units > MaxUnits || len(weights) != shape.Parameters() {
		o.fail(errMisfit)
	}
	return nnet.Net{Shape: shape, Weights: weights}
}

func (o *opener) regression(kept saved.Regression) selection.Model {
	if len(kept.Equations) != len(o.Data.State) || kept.Lags == 0 && o.Data.Susceptibles != nil {
		o.fail(errMisfit)
	}
	return selection.Model{Lags: kept.Lags, Equations: mapped(kept.Equations, func(k saved.Equation) (e selection.Equation) {
		e.Net = o.net(kept.Lags, k.Units, k.Weights)
		e.Variance, e.Freedom, e.GCV, e.Damping = float64(k.Variance), float64(k.Freedom), float64(k.GCV), float64(k.Damping)
		return e
	})}
}

// design lays out the steps that a model was fitted to. It is nil after a fault.
func (o *opener) design(p *Prepared, lags int, sample []int) *embed.Design {
	if o.err != nil {
		return nil
	}
	lags = max(1, lags)
	times := p.source.Times(lags)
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
		o.fail(errMisfit)
		return nil
	}
	d := p.source.Embed(lags, times)
	d.Partial = sample != nil
	return d
}

func (o *opener) member(scale int, kept saved.Model) ensemble.Member {
	m := ensemble.Member{Scale: scale, Regression: o.regression(kept.Regression)}
	if kept.Filter != nil {
		m.Latent = &statespace.Fit{Model: statespace.Model{Lags: m.Regression.Lags, Weights: kept.Filter}}
		const noises = 2
		size := 0
		for _, e := range m.Regression.Equations {
			m.Latent.Shapes, size = append(m.Latent.Shapes, e.Shape), size+len(e.Weights)+noises
		}
		if len(kept.Filter) != size || m.Regression.Lags == 0 {
			o.fail(errMisfit)
		}
	}
	d := o.design(o.scales[scale], m.Regression.Lags, kept.Sample)
	if d == nil {
		return m
	}
	return m.Restore(d)
}

func (o *opener) openBest(kept *saved.Best) {
	m := o.member(0, kept.Model)
	if o.err != nil {
		return
	}
	f := &Fit{Lags: m.Regression.Lags, Units: units(m.Nets()), Parameters: mapped(m.Nets(), nnet.Net.Parameters), Filtered: m.Latent != nil,
		Exponent: float64(kept.Exponent), StandardError: float64(kept.StandardError), Skeleton: float64(kept.Skeleton), Spectrum: kept.Spectrum,
		Spread: lyapunov.Spread{Horizons: kept.SpreadHorizons, IQR: kept.SpreadIQR, Slope: float64(kept.SpreadSlope)}, model: m}
	for _, c := range kept.Coordinates {
		f.RSS, f.Explained, f.Fitted = append(f.RSS, float64(c.RSS)), append(f.Explained, float64(c.Explained)), append(f.Fitted, c.Fitted)
		f.Noise = append(f.Noise, Noise{float64(c.ProcessNoise), float64(c.ObservationNoise)})
	}
	for h, l := range kept.Local {
		f.Local = append(f.Local, Local{Horizon: o.Settings.Horizons[h], Values: l.Exponents,
			Summary: lyapunov.Summarise(l.Exponents), Amplification: l.Amplification})
	}
	o.Best = f
}

func (o *opener) openCalibration(kept *saved.Calibration) {
	c := &Calibration{Exponents: slices.Sorted(slices.Values(kept.Exponents))}
	var members []ensemble.Member
	for _, k := range kept.Rivals {
		m := o.member(k.Scale, k.Model)
		if o.err != nil {
			return
		}
		m.Weight = float64(k.Weight)
		members, c.Rivals = append(members, m), append(c.Rivals, o.named(m, float64(k.Exponent)))
	}
	for i, exponent := range kept.Exponents {
		c.Draws = append(c.Draws, interval.Functionals{Exponent: exponent, Local: mapped(kept.Local, func(l saved.LocalDraws) lyapunov.Summary {
			return lyapunov.Summary{Q10: l.Q10[i], Q90: l.Q90[i], PositiveFraction: l.PositiveFraction[i]}
		})})
	}
	o.Finding.Calibration = c
	o.drawFrom(o.Finding, members, mapped(members, o.rival))
}

func (o *opener) openSet(kept *saved.Set) {
	s := &LikelihoodSet{Size: kept.Size, NearSize: kept.NearSize, NearCutoff: kept.NearCutoff, Intervals: o.intervals(kept.Intervals), units: kept.Units}
	if kept.Lags < 1 || kept.Lags > MaxLags {
		o.fail(errMisfit)
	}
	for _, m := range kept.Members {
		nets := make([]nnet.Net, len(m.Weights))
		for c, weights := range m.Weights {
			nets[c] = o.net(kept.Lags, kept.Units[c], weights)
		}
		s.Members, s.nets = append(s.Members, Member{float64(m.Height), float64(m.Exponent)}), append(s.nets, nets)
	}
	s.design = o.design(o.Data, kept.Lags, kept.Sample)
	if o.Set, o.Settings.AlsoSet = s, o.Settings.Interval != Likelihood; !o.Settings.AlsoSet {
		o.Finding.bands = o.setBands()
	}
}
