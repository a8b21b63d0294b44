package analysis

import (
	"context"
	"math/rand/v2"
	"slices"

	"lyapscope/analysis/calibration"
	"lyapscope/analysis/embed"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
)

// mixture is the engine's own answer, before it is calibrated.
type mixture struct {
	rivals     []model.Rival
	components []interval.Component
	draws      []interval.Functionals
	evidence   calibration.Evidence
}

// drawCount gives the median of the draws an error of a fourteenth of their SD.
const drawCount = 300

// mix draws from the rivals, and from the explanations that have an exponent, each by its weight.
func (r *run) mix(ctx context.Context) (m *mixture, err error) {
	m = &mixture{rivals: slices.Clone(r.weights.Rivals)}
	if r.Best.Lags == 0 && len(m.rivals) > 1 {
		// The mean's exponent is minus infinity. An upper bound comes from its rivals.
		m.rivals = model.Reweigh(m.rivals[1:])
	}
	for i, rival := range m.rivals {
		component := r.component(rival)
		m.components, m.rivals[i].Exponent = append(m.components, component), component.Exponent/rival.StepTime
	}
	if m.draws, err = interval.Draw(ctx, interval.DrawPlan{Components: m.components, Count: drawCount, Seed: r.seed("draws"), Jobs: r.Settings.Jobs}); err != nil {
		return nil, err
	}
	if r.winner().Model.Design().Partial && r.Best.Lags > 0 {
		// The draws come from a sample of a long series, and the estimate from all of it.
		sampled := interval.Measure(m.components[0].Path, r.Settings.Horizons, r.Data.StepTime)
		for i := range m.draws {
			m.draws[i].Add(r.Best.functionals(), 1)
			m.draws[i].Add(sampled, -1)
		}
	}
	rng, rowTime := r.seed("substitutes").Stream(), r.Data.StepTime/float64(r.Data.Delay)
	order, weight, next := rng.Perm(drawCount), 0.0, 0
	for _, n := range r.weights.Nulls {
		for weight += n.Weight; float64(next)+0.5 < min(weight, 1)*drawCount; next++ {
			if n.Draw != nil {
				m.draws[order[next]].Exponent = n.Draw(rng) / rowTime
			}
		}
	}
	return m, nil
}

// component presents a rival's paths on the winner's scale, since local exponents
// depend on the scale.
func (r *Result) component(rival model.Rival) interval.Component {
	base, shown := model.Path(rival.Model), model.Path(rival.Model)
	rescale := func(*embed.Path) {}
	if rival.Transform != r.Data.Transform {
		rescale = base.Rescaling(func(c, t int) float64 {
			x := rival.Series.State[c].Values[t]
			return r.Data.Scales[c].LogSlope(x) - rival.Scales[c].LogSlope(x)
		})
	}
	rescale(shown)
	c := interval.Component{Weight: rival.Weight, Path: shown, StepTime: rival.StepTime, Overlap: rival.Overlap(),
		Exponent: lyapunov.Global(shown), Resampled: rival.Resampled,
		Perturb: func(rng *rand.Rand, factor float64) lyapunov.Path {
			path := rival.Model.Draw(base, rng, factor)
			rescale(path)
			return path
		}}
	for _, horizon := range r.Settings.Horizons {
		c.Horizons = append(c.Horizons, r.stepsOf(rival, horizon))
	}
	return c
}

// stepsOf returns the number of a rival's steps that is nearest to a horizon.
func (r *Result) stepsOf(rival model.Rival, horizon int) int {
	return max(1, (horizon*r.Data.Delay+rival.Delay/2)/rival.Delay)
}
