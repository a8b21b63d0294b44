package statespace

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/exact"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/regression"
	"lyapscope/data"
)

// Model is a fitted state-space model. It implements model.Model.
type Model struct {
	trained
	// regression is where its fit started.
	regression regression.Model
	// design has the filtered states for inputs.
	design    *embed.Design
	posterior solver.Curvature
}

// Summary implements model.Model.
func (m Model) Summary() model.Summary {
	s := m.regression.Summary()
	s.StateSpace, s.Counts, s.Noise = true, m.Counts != nil, nil
	for c := range m.Shapes {
		process, observation := m.variances(c)
		s.Noise = append(s.Noise, model.Noise{Process: math.Sqrt(process), Observation: math.Sqrt(observation)})
	}
	return s
}

// Design implements model.Model.
func (m Model) Design() *embed.Design { return m.design }

// Map implements model.Model.
func (m Model) Map() embed.Map { return m.nets() }

// Jitter implements model.Model.
func (m Model) Jitter(rng *rand.Rand, fraction float64) embed.Map {
	return m.nets().Shifted(m.posterior.Draw(rng), fraction)
}

// Draw implements model.Model.
func (m Model) Draw(base *embed.Path, rng *rand.Rand, factor float64) *embed.Path {
	return model.Linearised(m, m.posterior.EDF/float64(len(m.Shapes)), base, rng, factor)
}

// Refit implements model.Model. An iteration is dear, so there is none unless the rows have changed.
func (m Model) Refit(ctx context.Context, d *embed.Design) model.Model {
	if slices.Equal(d.Starts, m.design.Starts) {
		return m.Extend(ctx, d)
	}
	m.Weights = slices.Clone(m.Weights)
	m.trained = train(ctx, m.trained, d, solver.Effort{Iterations: 6, Tolerance: 0.1})
	return m.On(d)
}

// Extend implements model.Model. Training on every row would cost far more than it gains.
func (m Model) Extend(_ context.Context, d *embed.Design) model.Model {
	m.design = m.filtered(d)
	return m
}

// On implements model.Model.
func (m Model) On(d *embed.Design) model.Model {
	m.design, m.posterior = m.filtered(d), m.curvature(d)
	return m
}

// record is a model in a saved run. Filter has the weights of nets of the
// regression's shapes, then the two logarithms of each coordinate's noise.
// Counts, for a model of counts, has the shift of each coordinate's scale, and Mirrored lists those whose counts are negated.
type record struct {
	Regression *regression.Saved `json:"regression"`
	Filter     exact.Numbers     `json:"filter"`
	Counts     exact.Numbers     `json:"counts,omitempty"`
	Mirrored   []int             `json:"mirrored,omitempty"`
}

// MarshalJSON implements model.Model.
func (m Model) MarshalJSON() ([]byte, error) {
	r := record{Regression: m.regression.Save(), Filter: m.Weights}
	for c, scale := range m.Counts {
		if r.Counts = append(r.Counts, scale.Shift); scale.Mirrored {
			r.Mirrored = append(r.Mirrored, c)
		}
	}
	return json.Marshal(r)
}

func decode(text json.RawMessage, source *embed.Source) (model.Model, error) {
	var r record
	if err := json.Unmarshal(text, &r); err != nil || r.Filter == nil || r.Regression == nil {
		return nil, cmp.Or(err, model.ErrOtherFamily)
	}
	from, err := r.Regression.Open(source)
	m, size := Model{trained: trained{params: params{Lags: from.Lags, Weights: r.Filter}}, regression: from}, 0
	for c, shift := range r.Counts {
		m.Counts = append(m.Counts, data.Scale{Transform: data.Log, Shift: shift, Mirrored: slices.Contains(r.Mirrored, c)})
	}
	for _, e := range from.Equations {
		m.Shapes, size = append(m.Shapes, e.Shape), size+len(e.Weights)+2
	}
	if err != nil || len(r.Filter) != size || from.Lags == 0 || r.Counts != nil && len(r.Counts) != len(m.Shapes) {
		return nil, model.ErrMisfit
	}
	return m, nil
}
