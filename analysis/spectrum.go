package analysis

import (
	"context"
	"math"

	"lyapscope/analysis/calibration"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
)

// Exponents lists the leading ones that the data resolve, greatest first.
func (f *Finding) Exponents() []interval.Interval {
	if math.IsNaN(f.Exponent.Estimate) {
		return nil
	}
	return append([]interval.Interval{f.Exponent}, f.Spectrum.Further...)
}

// further draws the second and third exponents of the rivals, under the errors of their fits. A model with too few has minus infinity.
func (r *run) further(ctx context.Context, m *mixture) ([][2]float64, error) {
	const count = 24
	var weights []float64
	for _, c := range m.components {
		weights = append(weights, c.Weight)
	}
	draws, owners := make([][2]float64, count), interval.Apportion(weights, count)
	return draws, r.cores.Each(ctx, count, func(i int) {
		c := m.components[owners[i]]
		all := append(lyapunov.Leading(c.Perturb(r.seed("spectrum").For(i).Stream(), math.Sqrt(float64(c.Overlap))), 3), math.Inf(-1), math.Inf(-1))
		draws[i] = [2]float64{all[1] / c.StepTime, all[2] / c.StepTime}
	})
}

// spectrum gives the further exponents per unit of time.
func (r *run) spectrum(a calibration.Assessment, first interval.Interval) calibration.Spectrum {
	if a.Further == nil || a.Chaos < calibration.Likely {
		return calibration.Spectrum{Reason: "it is given only where both the support and the fitted models point to chaos"}
	}
	step := r.Grid.Data.StepTime
	s := a.Spectrum(*r.mixture.evidence.Further, first.Per(1/step), r.Settings.Level, r.seed("dimension").Stream())
	for k, i := range s.Further {
		s.Further[k] = i.Per(step)
	}
	return s
}
