// Package ensemble gathers the models that the data leave in contention, across
// lags, units, scales and kinds of noise, and weighs them by their GCV.
package ensemble

import (
	"math"
	"math/rand/v2"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model/nnet"
	"lyapscope/analysis/model/statespace"
	"lyapscope/analysis/selection"
)

// Member is one fitted model.
type Member struct {
	// Scale indexes the searches that the ensemble was built from.
	Scale int
	// Design has the filtered states for inputs, once a Latent model is complete.
	Design *embed.Design
	// Regression takes all noise as process noise. If Latent is not nil, it is
	// the model, and Regression is where its fit started.
	Regression selection.Model
	Latent     *statespace.Fit
	// Score is n ln GCV, on the data's own scale; Weight is the share of the evidence.
	Score, Weight float64

	curvature solver.Curvature
}

// Nets returns the model's nets.
func (m Member) Nets() []nnet.Net {
	if m.Latent != nil {
		return m.Latent.Nets()
	}
	return m.Regression.Nets()
}

// Path returns the model's Jacobians along the data.
func (m Member) Path() *embed.Path { return m.Design.Path(m.Nets()) }

// nudge is the fraction of a random error by which the weights are really moved.
const nudge = 1e-4

// Perturb returns the path under a random error of the weights, times a factor.
// The Jacobians move linearly with the error: a net's weights lie in curved
// valleys, which a full step along a straight line would leave.
func (m Member) Perturb(base *embed.Path, rng *rand.Rand, factor float64) *embed.Path {
	freedom := m.curvature.Freedom / float64(len(m.Design.State))
	if m.Latent == nil {
		for _, e := range m.Regression.Equations {
			freedom = max(freedom, e.Freedom)
		}
	}
	for tries := 1; ; tries++ {
		path := m.Design.Path(m.shifted(rng, nudge))
		path.Extrapolate(base, factor*studentise(len(m.Design.Starts), freedom, rng)/nudge)
		if tries == 5 || !m.overshoots(base, path) {
			return path
		}
	}
}

// overshoots reports whether an error has made a plainly stable linear filter
// explode. Strong observation noise leaves its slope so loose that a normal error
// can pass 1, which data that forget their past so soon rule out.
func (m Member) overshoots(base, path *embed.Path) bool {
	const plainlyStable = -0.1
	return m.Latent != nil && m.Regression.Units() == 0 && m.Design.Stock() == nil &&
		lyapunov.Global(path) > 0 && lyapunov.Global(base) < plainlyStable
}

// studentise returns a random ratio of the noise's true SD to that of the residuals.
func studentise(rows int, freedom float64, rng *rand.Rand) float64 {
	// Wilson & Hilferty: the cube root of a chi-square is close to normal.
	left := max(float64(rows)-freedom, 3)
	root := max(0.1, 1-2/(9*left)+math.Sqrt(2/(9*left))*rng.NormFloat64())
	return math.Sqrt(float64(rows) / (left * root * root * root))
}

// Noise returns the standard deviations of a coordinate's process and
// observation noise, on the standardised scale.
func (m Member) Noise(c int) (process, observation float64) {
	if m.Latent != nil {
		process, observation = m.Latent.Variances(c)
		return math.Sqrt(process), math.Sqrt(observation)
	}
	e, rows := m.Regression.Equations[c], float64(len(m.Design.Starts))
	return math.Sqrt(e.Variance * rows / (rows - e.Freedom)), 0
}

// Jittered returns the nets under a random error of the weights, small enough
// to stay within their valley.
func (m Member) Jittered(rng *rand.Rand) []nnet.Net {
	const fraction = 0.1
	return m.shifted(rng, fraction)
}

// shifted returns the nets with their weights moved by a fraction of a random error.
func (m Member) shifted(rng *rand.Rand, fraction float64) []nnet.Net {
	nets := m.Nets()
	var errors []float64
	if m.Latent != nil {
		errors = m.curvature.Draw(rng)
	} else {
		for _, e := range m.Regression.Equations {
			errors = append(errors, e.Draw(rng)...)
		}
	}
	for c, net := range nets {
		nets[c], errors = net.Shifted(errors[:len(net.Weights)], fraction), errors[len(net.Weights):]
	}
	return nets
}

// Skeleton returns the exponent of nets like the member's when they run without
// noise: the median over orbits from some of the observed states.
func (m Member) Skeleton(nets []nnet.Net, starts int) float64 {
	const settle, steps = 200, 600
	exponents := make([]float64, starts)
	for i := range exponents {
		orbit := m.Design.Simulate(nets, (2*i+1)*len(m.Design.Starts)/(2*starts), settle+steps, nil)
		exponents[i] = lyapunov.Global(orbit.After(settle, m.Design.Lags).Path(nets))
	}
	return lyapunov.Quantile(lyapunov.Sorted(exponents), 0.5)
}
