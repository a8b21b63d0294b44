// Package model defines what the pipeline asks of a family of models, the score that each model gets, and the rule that weighs them all.
package model

import (
	"context"
	"encoding/json"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/work"
)

// Model is a fitted model. It is never changed, so goroutines may share it.
// Whole paths cross the interface, so that the vector kernels stay inside a family.
type Model interface {
	Summary() Summary
	// Design has the steps that it describes. Their inputs are its estimates of the state.
	Design() *embed.Design
	Map() embed.Map
	// Draw returns its path, base, under a random error of the fit times a factor.
	Draw(base *embed.Path, rng *rand.Rand, factor float64) *embed.Path
	// Jitter returns the map under a fraction of a random error of the fit.
	Jitter(rng *rand.Rand, fraction float64) embed.Map
	// Refit trains it on other steps, Extend takes it along far more steps at
	// little cost, and On does so with no training.
	Refit(context.Context, *embed.Design) Model
	Extend(context.Context, *embed.Design) Model
	On(*embed.Design) Model
	json.Marshaler
}

// Kind is the form of a model's map.
type Kind int

// The kinds.
const (
	// Net includes the linear model and the mean, which have no units.
	Net Kind = iota
	Basis
)

// MarshalText writes the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte([]string{"net", "basis"}[k]), nil }

// Summary describes a model.
type Summary struct {
	Family Kind
	// Lags is 0 for the mean.
	Lags int
	// Units and Parameters have an entry for each coordinate.
	Units, Parameters []int
	// StateSpace says that it allows for observation noise. Without that, all noise
	// counts as process noise.
	StateSpace bool
	// Counts says that the values are Poisson counts, and the state is the logarithm
	// of their mean. Observation noise is then their lognormal overdispersion.
	Counts bool
	// Resampled says that the errors of its fit come from a jackknife, and not from a posterior.
	Resampled bool
	// Noise has an entry for each coordinate, on the standardised scale.
	Noise []Noise
	// ResidualSD and EDF, the effective degrees of freedom, are those of each
	// coordinate's regression.
	ResidualSD, EDF []float64
}

// Noise gives the standard deviations of a coordinate's two kinds of noise.
type Noise struct{ Process, Observation float64 }

// Path returns a model's Jacobians along the data.
func Path(m Model) *embed.Path { return m.Design().Path(m.Map()) }

// Linear reports whether a model's dynamics are linear.
func Linear(m Model) bool { return m.Map().Linear() && m.Design().Observed() }

// Whole returns the model along every row, if it has seen only a sample.
func Whole(ctx context.Context, m Model) Model {
	if d := m.Design(); d.Partial {
		return m.Extend(ctx, d.Whole(m.Summary().Lags))
	}
	return m
}

// Simulate runs a model with its process noise, from the state of a row of its design.
func Simulate(m Model, row, steps int, rng *rand.Rand) *embed.Source {
	noise := m.Summary().Noise
	return m.Design().Simulate(m.Map(), row, steps, func(c int) float64 { return noise[c].Process * rng.NormFloat64() })
}

// Skeleton returns the exponent of a map run without noise: the median over
// orbits from so many of a design's states.
func Skeleton(d *embed.Design, f embed.Map, starts int) float64 {
	const settle, steps = 200, 600
	exponents := make([]float64, starts)
	for i := range exponents {
		orbit := d.Simulate(f, (2*i+1)*len(d.Starts)/(2*starts), settle+steps, nil)
		exponents[i] = lyapunov.Global(orbit.After(settle, d.Lags).Path(f))
	}
	return lyapunov.Quantile(lyapunov.Sorted(exponents), 0.5)
}

// Nearby returns the map under a tenth of a random error of the fit, or less if that leaves the curved
// valley that the weights lie in, as it does with redundant units: then it moves the forecasts more than a whole error would.
func Nearby(m Model, seed work.Seed) embed.Map {
	const halvings = 5
	samples, s := m.Design().Samples, m.Summary()
	base := m.Map().Predict(samples)
	for fraction, tries := 0.1, 0; ; fraction, tries = fraction/2, tries+1 {
		f, within := m.Jitter(seed.Stream(), fraction), true
		for c, moved := range f.Predict(samples) {
			whole := math.Hypot(s.Noise[c].Process, s.Noise[c].Observation) * math.Sqrt(float64(s.Parameters[c]))
			within = within && floats.Distance(moved, base[c], 2) <= whole
		}
		if within || tries == halvings {
			return f
		}
	}
}

// Linearised draws a path by the delta method: the Jacobians move linearly with
// the error, since a net's weights lie in curved valleys that a full step along
// a straight line would leave. The noise variance is drawn too, with the residual
// degrees of freedom.
func Linearised(m Model, edf float64, base *embed.Path, rng *rand.Rand, factor float64) *embed.Path {
	path := m.Design().Path(m.Jitter(rng, Nudge))
	path.Extrapolate(base, factor*VarianceDraw(base.Len(), edf, rng)/Nudge)
	return path
}

// Nudge is a fraction of an error of the fit that is small enough to act linearly.
const Nudge = 1e-4

// VarianceDraw returns the factor by which the noise's SD may exceed that of so many residuals.
func VarianceDraw(rows int, edf float64, rng *rand.Rand) float64 {
	// Wilson & Hilferty (1931): the cube root of a chi-square is close to normal.
	left := max(float64(rows)-edf, 3)
	root := max(0.1, 1-2/(9*left)+math.Sqrt(2/(9*left))*rng.NormFloat64())
	return math.Sqrt(float64(rows) / (left * root * root * root))
}
