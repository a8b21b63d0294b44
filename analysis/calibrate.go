package analysis

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"lyapscope/analysis/calibration"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/model"
	"lyapscope/analysis/verdict"
)

// Calibration is what stands behind a calibrated interval.
type Calibration struct {
	// Rivals are the models in contention, the heaviest first.
	Rivals []model.Rival
	// Exponents are evenly spaced quantiles of the law that the interval is read from, in rising order.
	Exponents []float64
	// Draws are those of every functional. They keep the ranks of the engine's own.
	Draws []interval.Functionals
	// DrawLocal returns local exponents by row, as Local.Values has them, under
	// a random rival and a random error of its fit.
	DrawLocal func(horizon int, rng *rand.Rand) []float64
	// Evidence is what the fitted function read, and Assessment what it made of that. A saved run has neither.
	Evidence   calibration.Evidence
	Assessment calibration.Assessment

	components []interval.Component
}

// gather draws from the models, and reduces all that is known to the calibration's evidence.
func (r *run) gather(ctx context.Context) (err error) {
	if r.mixture, err = r.mix(ctx); err != nil {
		return err
	}
	profile, err := r.profile()
	if err != nil {
		return err
	}
	e := &r.mixture.evidence
	*e = calibration.Gather(calibration.Findings{Data: r.Grid.Data, Weights: r.weights,
		Draws: r.mixture.draws, Horizons: r.Settings.Horizons, Spectrum: r.Best.Spectrum,
		Explained: r.Best.Explained[0], Skeleton: r.Best.Skeleton, Narrowed: r.Settings.Lags.Given || r.Settings.Units.Given}, profile)
	if e.Diverging <= 0.5 || r.Settings.Bare {
		return nil
	}
	draws, err := r.further(ctx, r.mixture)
	e.AddFurther(draws, r.Grid.Data.StepTime)
	return err
}

// calibrate applies the fitted function to the mixture, and adds the support, the cuts and the intervals to the evidence for a verdict.
func (r *run) calibrate(f *Finding, e *verdict.Evidence) {
	m, step, level := r.mixture, r.Grid.Data.StepTime, r.Settings.Level
	a := r.engine.Calibration.Assess(m.evidence)
	e.Support, e.Cuts, e.Diverging = a.Chaos, r.engine.Calibration.Cuts.At(level), m.evidence.Diverging
	c := &Calibration{Rivals: m.rivals, Evidence: m.evidence, Assessment: a, components: m.components}
	for _, d := range m.draws {
		c.Draws = append(c.Draws, interval.Functionals{Exponent: d.Exponent, Local: slices.Clone(d.Local)})
	}
	// couple gives each draw the quantile of its rank, so that the functionals still vary together.
	couple := func(value func(*interval.Functionals) *float64, quantile func(p float64) float64) {
		slices.SortStableFunc(c.Draws, func(a, b interval.Functionals) int { return cmp.Compare(*value(&a), *value(&b)) })
		for rank := range c.Draws {
			*value(&c.Draws[rank]) = quantile((float64(rank)+0.5)/float64(len(c.Draws))) / step
		}
	}
	for h, tails := range a.Local {
		couple(func(d *interval.Functionals) *float64 { return &d.Local[h].Q10 }, tails[0].Quantile)
		couple(func(d *interval.Functionals) *float64 { return &d.Local[h].Q90 }, tails[1].Quantile)
		for _, d := range c.Draws {
			d.Local[h].Reconcile()
		}
	}
	couple(func(d *interval.Functionals) *float64 { return &d.Exponent }, a.Given(e.Cuts).Quantile)
	for _, d := range c.Draws {
		c.Exponents = append(c.Exponents, d.Exponent)
	}
	e.Intervals = interval.Around(r.Best.functionals(), c.Draws, r.Settings.Horizons, interval.Central(level))
	e.Exponent = a.Interval(e.Cuts, level).Per(step)
	f.Spectrum = r.spectrum(a, e.Exponent)
	if f.Outweighed = f.Behind(r.Best.Model) && model.Left(f.Nulls) < 1-calibration.CutLevel; f.Outweighed {
		none := interval.Point(math.NaN())
		for h, l := range e.Local {
			e.Local[h] = interval.LocalIntervals{Horizon: l.Horizon, Q10: none, Q90: none, PositiveFraction: none}
		}
	}
	f.Calibration = c
}
