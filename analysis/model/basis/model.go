package basis

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/exact"
	"lyapscope/analysis/model"
)

// Model is a fitted model of the family. It implements model.Model.
type Model struct {
	params
	lags int
	// observation is the variance of the observation noise.
	observation float64
	// design has the filtered states for inputs.
	design *embed.Design
	// leftOut has the map without each fold, and deviations their paths.
	leftOut    func() []embed.Map
	deviations func() []*embed.Path
}

// filtered returns the model with the states that its filter finds.
func (m Model) filtered(d *embed.Design) Model {
	states := make([]float64, len(d.Starts)*m.inputs)
	filter(m.fitted, d, m.ratio, nil, states)
	return m.along(d, states)
}

func (m Model) along(d *embed.Design, states []float64) Model {
	m.design = d.WithInputs(m.lags, func(row, i int) float64 { return states[row*m.inputs+i] })
	m.deviations = sync.OnceValue(func() (paths []*embed.Path) {
		for _, f := range m.leftOut() {
			paths = append(paths, m.design.Path(f))
		}
		return paths
	})
	return m
}

// Summary implements model.Model.
func (m Model) Summary() model.Summary {
	coordinates := len(m.weights) / m.features()
	return model.Summary{Family: model.Basis, Lags: m.lags, StateSpace: true, Resampled: true,
		Units: slices.Repeat([]int{m.units}, coordinates), Parameters: slices.Repeat([]int{m.features()}, coordinates),
		Noise: slices.Repeat([]model.Noise{{Process: math.Sqrt(m.ratio * m.observation), Observation: math.Sqrt(m.observation)}}, coordinates)}
}

// Design implements model.Model.
func (m Model) Design() *embed.Design { return m.design }

// Map implements model.Model.
func (m Model) Map() embed.Map { return m.fitted }

// jackknife returns a random coefficient for a fold's deviation, such that their
// sum has the jackknife's covariance (Efron & Stein 1981).
func jackknife(rng *rand.Rand) float64 { return rng.NormFloat64() * math.Sqrt(1-1.0/foldCount) }

// Draw implements model.Model. Paths are linear in the weights. The folds are
// stretches of time, so overlapping strands need no factor.
func (m Model) Draw(base *embed.Path, rng *rand.Rand, _ float64) *embed.Path {
	return base.Blend(m.deviations(), func() float64 { return jackknife(rng) })
}

// Jitter implements model.Model.
func (m Model) Jitter(rng *rand.Rand, fraction float64) embed.Map {
	weights := slices.Clone(m.weights)
	for _, f := range m.leftOut() {
		share := fraction * jackknife(rng)
		floats.AddScaled(weights, share, f.(fitted).weights)
		floats.AddScaled(weights, -share, m.weights)
	}
	return fitted{m.expansion, weights}
}

// Refit implements model.Model. The search has used all the rows that are worth their cost.
func (m Model) Refit(context.Context, *embed.Design) model.Model { return m }

// Extend implements model.Model.
func (m Model) Extend(_ context.Context, d *embed.Design) model.Model { return m.filtered(d) }

// On implements model.Model.
func (m Model) On(d *embed.Design) model.Model {
	m.leftOut = sync.OnceValue(func() []embed.Map {
		t := newTrainer(m.params, d)
		t.linearise()
		maps, _ := t.leftOut()
		return maps
	})
	return m.filtered(d)
}

// record is a model in a saved run.
type record struct {
	Basis *saved `json:"basis"`
}

type saved struct {
	Lags        int           `json:"lags"`
	Width       float64       `json:"width"`
	Centres     exact.Numbers `json:"centres"`
	Weights     exact.Numbers `json:"weights"`
	Penalty     float64       `json:"penalty"`
	Ratio       float64       `json:"noise_ratio"`
	Observation float64       `json:"observation_variance"`
}

// MarshalJSON implements model.Model.
func (m Model) MarshalJSON() ([]byte, error) {
	return json.Marshal(record{&saved{m.lags, m.width, m.centres, m.weights, m.penalty, m.ratio, m.observation}})
}

func decode(text json.RawMessage, source *embed.Source) (model.Model, error) {
	var r record
	if err := json.Unmarshal(text, &r); err != nil || r.Basis == nil {
		return nil, cmp.Or(err, model.ErrOtherFamily)
	}
	s := r.Basis
	if s.Lags < 1 || s.Lags > model.MaxLags || !source.Observed() || !(s.Ratio >= 0 && s.Width > 0) {
		return nil, model.ErrMisfit
	}
	e := newExpansion(source, s.Lags, s.Width, s.Centres)
	if e.units == 0 || len(s.Centres) != e.units*e.inputs || len(s.Weights) != len(source.State)*e.features() {
		return nil, model.ErrMisfit
	}
	return Model{params: params{fitted{e, s.Weights}, s.Penalty, s.Ratio}, lags: s.Lags, observation: s.Observation}, nil
}
