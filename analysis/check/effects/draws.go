package effects

import (
	"math"
	"math/rand/v2"
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/embed"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/model"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// widening allows for the bias that a prior, and the choice of a model, leave in its slopes. It
// was set on simulated communities; go run ./study effects checks it.
const widening = 1.3

// reader takes some numbers from a map that is like its rival's.
type reader func(embed.Map) []float64

// draws returns the weighted mean of what is read from the rivals, and a function that gives each
// of so many draws. Those take the rivals and the errors of their fits as the exponent's do.
func (m *Matrix) draws(rivals []model.Rival, count int, readerOf func(model.Rival) reader) (mean []float64, n int, draw func(i int) ([]float64, *rand.Rand)) {
	readers, bases := make([]reader, len(rivals)), make([][]float64, len(rivals))
	for k, rival := range rivals {
		readers[k] = readerOf(rival)
		bases[k] = readers[k](rival.Model.Map())
	}
	for i := range bases[0] {
		sum, weight := 0.0, 0.0
		for k, base := range bases {
			if !math.IsNaN(base[i]) {
				sum, weight = sum+rivals[k].Weight*base[i], weight+rivals[k].Weight
			}
		}
		mean = append(mean, sum/weight)
	}
	seed := work.Seed(m.Settings.Seed).Named("draws")
	switch {
	case m.Finding.Calibration != nil:
		weights := data.Map(rivals, func(r model.Rival) float64 { return r.Weight })
		owners := interval.Apportion(weights, count)
		return mean, count, func(i int) ([]float64, *rand.Rand) {
			k, rng := owners[i], seed.For(i).Stream()
			moved, factor := readers[k](rivals[k].Model.Jitter(rng, model.Nudge)), 1.0
			// The bases' errors come from leaving out stretches of time, so they allow for overlap already.
			if rivals[k].Family != model.Basis {
				factor = math.Sqrt(float64(rivals[k].Overlap())) * model.VarianceDraw(len(rivals[k].Model.Design().Starts), slices.Max(rivals[k].EDF), rng)
			}
			for j, base := range bases[k] {
				moved[j] = base + widening*factor*(moved[j]-base)/model.Nudge
			}
			return moved, rng
		}
	case m.Settings.Interval == analysis.Likelihood && m.Set != nil:
		return mean, len(m.Set.Members), func(i int) ([]float64, *rand.Rand) { return readers[0](m.Set.Members[i].Map), nil }
	}
	return mean, 0, nil
}

// band gives limits to what is read from the rivals, one value at a time. They are NaN if there are no draws.
func (m *Matrix) band(rivals []model.Rival, readerOf func(model.Rival) reader) ([]float64, interval.Band) {
	tail := (1 - m.Settings.Level) / 2
	mean, count, draw := m.draws(rivals, max(79, int(math.Round(1/tail))-1), readerOf)
	if m.Finding.Calibration == nil {
		tail = 0
	}
	return mean, interval.Pointwise(mean, count, tail, func(i int) []float64 { values, _ := draw(i); return values })
}
