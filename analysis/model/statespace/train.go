package statespace

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/model/regression"
	"lyapscope/data"
)

// Standard deviations of the priors on the noise's logarithms. That on the odds
// keeps either noise from vanishing, where the likelihood has no curvature.
const totalSD, oddsSD = 30.0, 4.0

// trained is a set of params with its score.
type trained struct {
	params
	solver.State
}

// start takes a regression's nets, and shares out its residual variance between
// the two noises in whichever of a few ways fits best.
func start(d *embed.Design, lags int, fits []regression.Equation, counts []data.Scale) trained {
	m := params{Lags: lags, Counts: counts}
	for _, fit := range fits {
		m.Shapes, m.Weights = append(m.Shapes, fit.Shape), append(m.Weights, fit.Weights...)
	}
	m.Weights = append(m.Weights, make([]float64, 2*len(fits))...)
	f, best := newFilter(d, m), trained{m, solver.State{Misfit: math.Inf(1)}}
	try := func(share, odds float64) {
		for c, fit := range fits {
			copy(m.Weights[m.noiseAt(c):], []float64{math.Log(share * fit.Variance), odds})
		}
		if misfit := f.misfit(m); misfit < best.Misfit {
			best = trained{m, solver.State{Misfit: misfit, Damping: 3}}
		}
		m.Weights = slices.Clone(m.Weights)
	}
	try(0.8, -2)
	try(0.5, 0)
	try(0.25, 1.5)
	if lags != 2 || !m.nets().Linear() {
		return best
	}
	// Noise can hide a lasting oscillation from a regression, and the likelihood has
	// a peak for each frequency. So a slowly damped one is tried at the strongest, with a third or so of the variance.
	const radius, signal = 0.93, 0.3
	share := 1 - signal
	if counts != nil {
		// Counting supplies most of the noise.
		share /= 5
	}
	sin, cos := math.Sincos(strongest(d, radius))
	for c, net := range m.nets() {
		slopes := net.Weights[1+len(d.Forcing):]
		clear(slopes)
		slopes[c], slopes[len(fits)+c] = 2*radius*cos, -radius*radius
	}
	try(share, math.Log(share/(signal*2*(1-radius*radius)*sin*sin)))
	return best
}

// strongest returns the angular frequency whose damped cosine best matches the autocovariances: a score test for such an oscillation.
func strongest(d *embed.Design, radius float64) float64 {
	const frequencies, lags = 48, 32
	power := make([]float64, frequencies)
	angle := func(k int) float64 { return math.Pi * (float64(k) + 0.5) / frequencies }
	for _, sample := range d.Samples {
		x := sample.Targets()
		for lag := 1; lag < min(lags, len(x)); lag++ {
			covariance := floats.Dot(x[lag:], x[:len(x)-lag]) * math.Pow(radius, float64(lag))
			for k := range power {
				power[k] += covariance * math.Cos(angle(k)*float64(lag))
			}
		}
	}
	return angle(floats.MaxIdx(power))
}

// train improves a fit by Fisher scoring. It changes the weights in place.
func train(ctx context.Context, f trained, d *embed.Design, effort solver.Effort) trained {
	p := newProblem(d, f.params)
	f.State = p.Minimise(ctx, p, f.Weights, f.Damping, effort.For(len(d.Starts)))
	return f
}

// curvature describes the uncertainty of the weights, which are at a minimum.
func (m params) curvature(d *embed.Design) solver.Curvature {
	p := newProblem(d, m)
	return p.Curvature(p, m.Weights)
}

// problem is the filter's likelihood as a solver.Problem.
type problem struct {
	solver.Equations
	*filter
	params params
	slopes *derivatives
}

func newProblem(d *embed.Design, m params) *problem {
	p := &problem{params: m, filter: newFilter(d, m)}
	p.Reset(len(m.Weights))
	p.slopes = newDerivatives(p.filter, m, &p.Equations)
	for c, net := range (params{Shapes: m.Shapes, Weights: p.Precision}).nets() {
		net.Prior(net.Weights)
		copy(p.Precision[m.noiseAt(c):], []float64{1 / (totalSD * totalSD), 1 / (oddsSD * oddsSD)})
	}
	return p
}

// Evaluate implements solver.Problem. The residuals are standardised.
func (p *problem) Evaluate(weights []float64) (misfit, variance float64) {
	p.params.Weights = weights
	return p.misfit(p.params), 1
}

// Linearise implements solver.Problem.
func (p *problem) Linearise(weights []float64) {
	p.params.Weights = weights
	p.slopes.gather(p.params)
}
