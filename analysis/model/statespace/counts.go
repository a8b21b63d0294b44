package statespace

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/regression"
	"lyapscope/data"
)

// largestCount keeps a count exact on its way through the logarithm and back.
const largestCount = 1e9

// countScales returns each coordinate's scale, ln(y + c) or its mirror. It is nil unless
// the scale is logarithmic, every value could be a count, and Poisson noise would
// be a noticeable part of a regression's errors.
func countScales(s *model.Scale, from regression.Model) []data.Scale {
	if s.Transform != data.Log {
		return nil
	}
	matters := false
	for c, column := range s.Series.State {
		sign := s.Scales[c].Sign()
		if slices.ContainsFunc(column.Values, func(y float64) bool { return sign*y < 0 || sign*y > largestCount || y > math.Floor(y) }) || s.Scales[c].Shift < 0 {
			return nil
		}
		sd := s.Source.State[c].SD
		matters = matters || CountingVariance(column.Values) > negligible*from.Equations[c].Variance*sd*sd
	}
	if !matters {
		return nil
	}
	return s.Scales
}

// CountingVariance returns roughly the mean variance that Poisson noise gives the logarithms of counts.
func CountingVariance(counts []float64) (mean float64) {
	counts = data.Present(counts)
	for _, y := range counts {
		mean += 1 / (math.Abs(y) + 0.5) / float64(len(counts))
	}
	return mean
}

// datum is one observation of a coordinate.
type datum struct {
	// value is on the standardised scale, whose origin and unit, in a count's logarithm, are mean and sd.
	value, mean, sd float64
	counted         bool
	// guess is ln(count + ½), and constant the part of the misfit that no forecast changes.
	count, guess, constant float64
}

// datum returns coordinate c's observation at time t.
func (m params) datum(v embed.Variable, c, t int) datum {
	o := datum{value: v.Values[t], counted: m.Counts != nil}
	if o.counted {
		o.mean, o.sd = m.Counts[c].Sign()*v.Mean, m.Counts[c].Sign()*v.SD
		logged := o.mean + o.sd*o.value
		o.count = max(0, math.Round(math.Exp(logged)-m.Counts[c].Shift))
		o.guess = math.Log(o.count + 0.5)
		logFactorial, _ := math.Lgamma(o.count + 1)
		// A count's probability compares with a density through the scale's Jacobian.
		o.constant = 2*logFactorial - 2*logged - math.Log(2*math.Pi) - 1
	}
	return o
}

// alone returns the state that the observation suggests by itself, and the variance that counting gives that.
func (o datum) alone() (state, counting float64) {
	if !o.counted {
		return o.value, 0
	}
	return (o.guess - o.mean) / o.sd, 1 / (o.sd * o.sd * (o.count + 0.5))
}

// surprise is an observation set against its forecast. A count stands in as the
// normal observation that has the same likelihood about the posterior mode
// (Laplace's approximation).
type surprise struct {
	// innovation is the forecast's error, and variance is the error's, of which
	// counting is the part due to Poisson noise.
	innovation, variance, counting float64
	// misfit + ln(variance) is −2 ln likelihood, on the scale on which a regression's is ln(RSS/n).
	misfit float64
	// byMean and byVariance are twice the derivatives of the log likelihood with
	// respect to the forecast and its variance.
	byMean, byVariance float64
}

// against sets the observation against a normal forecast of its state plus observation noise.
func (o *datum) against(forecast, variance float64) surprise {
	if !o.counted {
		v := o.value - forecast
		pull := v / variance
		return surprise{v, variance, 0, v*pull - 1, 2 * pull, pull*pull - 1/variance}
	}
	prior := o.mean + o.sd*forecast
	mode, rate := o.mode(prior, o.sd*o.sd*variance)
	counting, pull := 1/(o.sd*o.sd*rate), o.sd*(o.count-rate)
	total := variance + counting
	// The mode moves with the forecast, and the counting variance with the mode.
	skew := o.sd * variance * counting / (total * total)
	return surprise{pull * total, total, counting,
		o.constant + 2*(rate-o.count*mode) + pull*pull*variance + mode,
		2*pull - skew, pull*pull - 1/total - skew*pull}
}

// mode returns the x that maximises Poisson(count | eˣ) N(x; mean, variance), and eˣ.
// The equation for it is convex, so Newton's method converges from anywhere.
func (o *datum) mode(mean, variance float64) (x, rate float64) {
	const mostSteps, settled = 50, 1e-3
	x, rate = o.guess, o.count+0.5
	for range mostSteps {
		step := (x - mean + variance*(rate-o.count)) / (1 + variance*rate)
		if x -= step; !(math.Abs(step) > settled) {
			return x, rate * (1 - step + step*step/2)
		}
		rate = math.Exp(x)
	}
	return x, rate
}

// Count draws the count that a hidden log mean gives rise to.
func Count(logMean float64, rng *rand.Rand) float64 {
	if math.IsNaN(logMean) {
		return logMean
	}
	return distuv.Poisson{Lambda: min(math.Exp(logMean), largestCount), Src: rng}.Rand()
}
