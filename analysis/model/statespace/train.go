package statespace

import (
	"context"
	"math"
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/model/nnet"
)

// Standard deviations of the priors on the noise's logarithms. That on the odds
// keeps either noise from vanishing, where the likelihood has no curvature.
const totalSD, oddsSD = 30.0, 4.0

// Fit is a model with its score. A Fit with only its Model set is a starting point.
type Fit struct {
	Model
	solver.State
}

// Start takes a regression's nets, and shares out its residual variance between
// the two noises in whichever of a few ways fits best.
func Start(d *embed.Design, lags int, fits []nnet.Fit) Fit {
	m := Model{Lags: lags}
	for _, fit := range fits {
		m.Shapes, m.Weights = append(m.Shapes, fit.Shape), append(m.Weights, fit.Weights...)
	}
	m.Weights = append(m.Weights, make([]float64, 2*len(fits))...)
	f, best := newFilter(d, m, false), Fit{m, solver.State{Misfit: math.Inf(1)}}
	for _, guess := range []struct{ share, odds float64 }{{0.8, -2}, {0.5, 0}, {0.25, 1.5}} {
		m.Weights = slices.Clone(m.Weights)
		for c, fit := range fits {
			copy(m.Weights[m.noiseAt(c):], []float64{math.Log(guess.share * fit.Variance), guess.odds})
		}
		if misfit := f.misfit(m); misfit < best.Misfit {
			best = Fit{m, solver.State{Misfit: misfit, Damping: 3}}
		}
	}
	return best
}

// Train improves a fit by Fisher scoring. It changes the weights in place.
func Train(ctx context.Context, f Fit, d *embed.Design, effort solver.Effort) Fit {
	p := newProblem(d, f.Model)
	f.State = p.Minimise(ctx, p, f.Weights, f.Damping, effort.For(len(d.Starts)))
	return f
}

// Curvature describes the uncertainty of the weights, which are at a minimum.
func (m Model) Curvature(d *embed.Design) solver.Curvature {
	p := newProblem(d, m)
	return p.Curvature(p, m.Weights)
}

// problem is the filter's likelihood as a solver.Problem.
type problem struct {
	solver.Equations
	model          Model
	plain, sloping *filter
	columns        []float64
}

// blockRows is the number of residuals that are gathered for each Gram product.
const blockRows = 64

func newProblem(d *embed.Design, m Model) *problem {
	p := &problem{model: m, plain: newFilter(d, m, false), sloping: newFilter(d, m, true)}
	p.Reset(len(m.Weights))
	p.columns = make([]float64, p.Width*blockRows)
	for c, net := range (Model{Shapes: m.Shapes, Weights: p.Precision}).Nets() {
		net.Prior(net.Weights)
		copy(p.Precision[m.noiseAt(c):], []float64{1 / (totalSD * totalSD), 1 / (oddsSD * oddsSD)})
	}
	return p
}

// Evaluate implements solver.Problem. The residuals are standardised.
func (p *problem) Evaluate(weights []float64) (misfit, variance float64) {
	p.model.Weights = weights
	return p.plain.misfit(p.model), 1
}

// Linearise implements solver.Problem. A forecast that misses by v with
// variance S gives two residuals, v/√S and (v²/S − 1)/√2, whose normal
// equations are the likelihood's score and Fisher information.
func (p *problem) Linearise(weights []float64) {
	p.model.Weights = weights
	f, filled := p.sloping, 0
	f.run(p.model, func(_, c int, miss, variance float64) {
		ofMean, ofVariance := 1/math.Sqrt(variance), 1/(math.Sqrt2*variance)
		for i, slope := range f.mean.d(c, 1)[:len(weights)] {
			p.columns[i*blockRows+filled] = ofMean * slope
			p.columns[i*blockRows+filled+1] = ofVariance * f.spread.slope[i]
		}
		p.columns[len(weights)*blockRows+filled] = ofMean * miss
		p.columns[len(weights)*blockRows+filled+1] = ofVariance * (miss*miss - variance)
		if filled += 2; filled == blockRows {
			p.Add(p.columns)
			filled = 0
		}
	})
	for i := range p.Width {
		clear(p.columns[i*blockRows+filled : (i+1)*blockRows])
	}
	p.Add(p.columns)
}
