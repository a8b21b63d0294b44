package analysis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/internal/diagnose"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/model"
	"lyapscope/analysis/verdict"
	"lyapscope/data"
)

// withUnresolved adds chaos that the series is too short to show. It is a doubt
// about all the other explanations alike, so it takes its weight from each.
func (r *run) withUnresolved(nulls []model.Null) []model.Null {
	// Observation noise blurs the map's input and its output alike, so each point shows less of it.
	noise := r.Best.Summary.Noise[0].Observation
	signal := 1 - min(1, max(noise*noise, countingShare(r.Data.Series.State[0].Values)))
	unresolved := model.UnresolvedChaos(float64(r.steps())*signal*signal, slices.Min(r.Best.Explained), float64(r.Grid.Data.Delay))
	if unresolved.Weight < 0.001 {
		return nulls
	}
	for i := range nulls {
		nulls[i].Weight *= 1 - unresolved.Weight
	}
	return append(nulls, unresolved)
}

// countingShare is the share of the variance that Poisson noise has, if the values could be counts.
// It is known even where no model finds it. Its ceiling lets a long record of bare noise be cleared.
func countingShare(values []float64) float64 {
	const ceiling, tooEven = 0.7, 1.5
	counts := data.Present(values)
	mean, variance := stat.MeanVariance(counts, nil)
	if mean > tooEven*variance || slices.ContainsFunc(counts, func(y float64) bool { return y < 0 || y != math.Trunc(y) }) {
		return 0
	}
	return min(mean/variance, ceiling)
}

// substitute gives each null its share of some draws of the exponent, picked at random.
func (r *run) substitute(nulls []model.Null, count int, draw func(i int) *float64) {
	rng, rowTime := r.seed("substitutes").Stream(), r.Data.StepTime/float64(r.Data.Delay)
	order, weight, next := rng.Perm(count), 0.0, 0
	for _, n := range nulls {
		for weight += n.Weight; next < count && float64(next)+0.5 < weight*float64(count); next++ {
			exponent := draw(order[next])
			*exponent = n.Draw(*exponent*rowTime, rng) / rowTime
		}
	}
}

// chaotic reports whether an exponent is more than neutral.
func (r *run) chaotic(exponent float64) bool { return exponent > model.Neutral/r.Grid.Data.StepTime }

// support returns the probability of chaos: the share of draws that are chaotic.
func (r *run) support(exponents []float64) float64 {
	chaotic := 0.0
	for _, x := range exponents {
		if r.chaotic(x) {
			chaotic++
		}
	}
	return chaotic / float64(len(exponents))
}

// recalibrate resamples the draws so that the share of chaotic ones is a calibrated probability.
func (r *run) recalibrate(draws []interval.Functionals) []interval.Functionals {
	// The scaling was set on maps. It would tip a smooth, noisy oscillator, whose exponent is near zero, towards chaos.
	const smooth = 0.3
	if source := r.Grid.Data.Source; diagnose.Semivariance(source.State[0].Values, source.Spans(), 1) < smooth {
		return draws
	}
	var chaotic, others []interval.Functionals
	for _, d := range draws {
		if r.chaotic(d.Exponent) {
			chaotic = append(chaotic, d)
		} else {
			others = append(others, d)
		}
	}
	count := int(math.Round(float64(len(draws)) * verdict.Calibrated(float64(len(chaotic))/float64(len(draws)), r.steps())))
	evenly := func(from []interval.Functionals, count int) []interval.Functionals {
		picked := make([]interval.Functionals, count)
		for i := range picked {
			picked[i] = from[(2*i+1)*len(from)/(2*count)]
		}
		return picked
	}
	return append(evenly(others, len(draws)-count), evenly(chaotic, count)...)
}

// steps counts the steps of the series that a model of one lag can use.
func (r *run) steps() int { return len(r.Grid.Data.Source.Times(1)) }

// setSupport is support with the members of the likelihood set for draws.
func (r *run) setSupport(nulls []model.Null) float64 {
	exponents := make([]float64, len(r.Set.Members))
	for i, m := range r.Set.Members {
		exponents[i] = m.Exponent
	}
	r.substitute(nulls, len(exponents), func(i int) *float64 { return &exponents[i] })
	return r.support(exponents)
}
