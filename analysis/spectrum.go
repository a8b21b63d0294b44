package analysis

import (
	"context"
	"math"

	"lyapscope/analysis/calibration"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/data"
)

// Exponents lists the leading ones that the data resolve, greatest first.
func (f *Finding) Exponents() []interval.Interval {
	if math.IsNaN(f.Exponent.Estimate) {
		return nil
	}
	return append([]interval.Interval{f.Exponent}, f.Spectrum.Further...)
}

// leanest returns the net with the fewest lags that comes near the best, if it has fewer than a winning net. Later lags only filter
// observation noise, which at best cuts the squared error 2¼-fold on the logistic map, and their exponents are spurious.
func leanest(winner model.Rival) (model.Rival, bool) {
	const near = 3
	lean := model.Cell{Lags: winner.Lags}
	for _, c := range winner.Grid.Cells {
		if c.Units > 0 && c.GCV < near*winner.Grid.Best.GCV && (c.Lags < lean.Lags || c.Lags == lean.Lags && c.GCV < lean.GCV) {
			lean = c
		}
	}
	if lean.Model == nil || winner.Family == model.Basis {
		return winner, false
	}
	rival := model.NewRival(lean.Model, winner.Scale, 0)
	rival.Weight = 1
	return rival, true
}

// further draws the second and third exponents of the rivals, under the errors of their fits. A model with too few has minus infinity.
func (r *run) further(ctx context.Context, m *mixture) ([][2]float64, error) {
	const count = 24
	components := m.components
	if lean, ok := leanest(r.winner()); ok {
		components = []interval.Component{r.component(lean)}
	}
	weights := data.Map(components, func(c interval.Component) float64 { return c.Weight })
	draws, owners := make([][2]float64, count), interval.Apportion(weights, count)
	return draws, r.cores.Each(ctx, count, func(i int) {
		c := components[owners[i]]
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
