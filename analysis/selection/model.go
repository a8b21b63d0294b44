// Package selection chooses the lags and hidden units of an autoregression by
// generalised cross-validation.
package selection

import (
	"context"
	"math"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/model/nnet"
)

// Cost is what GCV charges for a parameter: more than 1, since a net searches
// more widely than its size suggests. Bailey, Ellner & Nychka's program charges
// 2 for each weight; effective parameters under a prior need a little less.
const Cost = 1.7

// GCV returns (RSS/n) / (1 − Cost·p/n)², where p is the effective number of
// parameters. It stays finite, however large p is.
func GCV(variance, parameters float64, rows int) float64 {
	slack := max(0.01, 1-Cost*parameters/float64(rows))
	return variance / (slack * slack)
}

// Equation is the fitted net of one coordinate.
type Equation struct {
	nnet.Fit
	solver.Curvature
	GCV float64
}

// Model has an equation for each coordinate, all with the same lags.
type Model struct {
	Lags      int
	Equations []Equation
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
func (m Model) Nets() []nnet.Net {
	nets := make([]nnet.Net, len(m.Equations))
	for c, e := range m.Equations {
		nets[c] = e.Net
	}
	return nets
}

// Fits returns the equations' fits.
func (m Model) Fits() []nnet.Fit {
	fits := make([]nnet.Fit, len(m.Equations))
	for c, e := range m.Equations {
		fits[c] = e.Fit
	}
	return fits
}

// Units returns the largest number of units in an equation.
func (m Model) Units() int {
	units := 0
	for _, e := range m.Equations {
		units = max(units, e.Units)
	}
	return units
}

// Refit returns the model trained on, and scored by, the rows of another design.
func (m Model) Refit(ctx context.Context, d *embed.Design, effort solver.Effort) Model {
	refitted := Model{Lags: m.Lags}
	for c, e := range m.Equations {
		e.Net = e.Clone()
		refitted.Equations = append(refitted.Equations, score(nnet.Train(ctx, e.Fit, d.Samples[c], effort), d.Samples[c]))
	}
	return refitted
}

func score(fit nnet.Fit, s *nnet.Sample) Equation {
	c := fit.Curvature(s)
	return Equation{fit, c, GCV(fit.Variance, c.Freedom, s.Rows())}
}
