// Package regression is the family of least-squares autoregressions: the mean,
// linear models and nets, with lags and hidden units chosen by generalised
// cross-validation. All noise is taken as process noise.
package regression

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/nnet"
)

// Equation is the fitted net of one coordinate.
type Equation struct {
	nnet.Trained
	solver.Curvature
	GCV float64
}

// Model has an equation for each coordinate, all with the same lags. It
// implements model.SetSampler.
type Model struct {
	Lags      int
	Equations []Equation
	design    *embed.Design
}

// GCV returns the geometric mean of the equations' scores.
func (m Model) GCV() float64 {
	sum := 0.0
	for _, e := range m.Equations {
		sum += math.Log(e.GCV)
	}
	return math.Exp(sum / float64(len(m.Equations)))
}

// Nets returns the equations' nets.
func (m Model) Nets() nnet.Nets {
	nets := make(nnet.Nets, len(m.Equations))
	for c, e := range m.Equations {
		nets[c] = e.Net
	}
	return nets
}

// Units returns the largest number of units in an equation.
func (m Model) Units() int { return slices.Max(m.Nets().Units()) }

// Summary implements model.Model.
func (m Model) Summary() model.Summary {
	s := model.Summary{Lags: m.Lags, Units: m.Nets().Units(), Parameters: m.Nets().Parameters()}
	for _, e := range m.Equations {
		s.ResidualSD, s.EDF = append(s.ResidualSD, math.Sqrt(e.Variance)), append(s.EDF, e.EDF)
		if m.design != nil {
			rows := float64(len(m.design.Starts))
			s.Noise = append(s.Noise, model.Noise{Process: math.Sqrt(e.Variance * rows / (rows - e.EDF))})
		}
	}
	return s
}

// Design implements model.Model.
func (m Model) Design() *embed.Design { return m.design }

// Map implements model.Model.
func (m Model) Map() embed.Map { return m.Nets() }

// Draw implements model.Model.
func (m Model) Draw(base *embed.Path, rng *rand.Rand, factor float64) *embed.Path {
	edf := 0.0
	for _, e := range m.Equations {
		edf = max(edf, e.EDF)
	}
	return model.Linearised(m, edf, base, rng, factor)
}

// Jitter implements model.Model.
func (m Model) Jitter(rng *rand.Rand, fraction float64) embed.Map {
	var errors []float64
	for _, e := range m.Equations {
		errors = append(errors, e.Draw(rng)...)
	}
	return m.Nets().Shifted(errors, fraction)
}

// Refit implements model.Model.
func (m Model) Refit(ctx context.Context, d *embed.Design) model.Model {
	return m.train(ctx, d, thorough)
}

// Extend implements model.Model.
func (m Model) Extend(ctx context.Context, d *embed.Design) model.Model {
	return m.train(ctx, d, solver.Effort{Iterations: 8, Tolerance: 0.02})
}

// On implements model.Model.
func (m Model) On(d *embed.Design) model.Model {
	m.design, m.Equations = d, slices.Clone(m.Equations)
	for c, e := range m.Equations {
		m.Equations[c].Curvature = e.Net.Curvature(d.Samples[c])
		m.Equations[c].EDF = e.EDF
	}
	return m
}

// train returns the model trained on, and scored by, the rows of another design.
func (m Model) train(ctx context.Context, d *embed.Design, effort solver.Effort) Model {
	trained := Model{Lags: m.Lags, design: d}
	for c, e := range m.Equations {
		e.Net = e.Clone()
		trained.Equations = append(trained.Equations, score(nnet.Train(ctx, e.Trained, d.Samples[c], effort), d.Samples[c]))
	}
	return trained
}

func score(net nnet.Trained, s *embed.Sample) Equation {
	c := net.Curvature(s)
	return Equation{net, c, model.GCV(net.Variance, c.EDF, s.Rows())}
}
