package analysis

import (
	"math"
	"math/rand/v2"
	"sync"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/interval"
)

// OfferBands lets a finding draw local exponents, and so bands, from the models
// behind its intervals. Run does so; it is for a result that was read from a file.
func (r *Result) OfferBands(f *Finding) {
	const mostDraws, drawnRows = 399, 400_000
	p, count, tail := r.Data, 0, 0.0
	var draw func(i, horizon int) []float64
	switch c, set := f.Calibration, r.Set; {
	case c != nil:
		for _, rival := range c.Rivals[len(c.components):] {
			c.components = append(c.components, r.component(rival))
		}
		c.DrawLocal = func(horizon int, rng *rand.Rand) []float64 {
			i := 0
			for u := rng.Float64(); i+1 < len(c.Rivals) && u >= c.Rivals[i].Weight; i++ {
				u -= c.Rivals[i].Weight
			}
			rival := c.Rivals[i]
			return rival.LocalByRow(c.components[i].Perturb(rng, math.Sqrt(float64(rival.Overlap()))).(*embed.Path), r.stepsOf(rival, horizon))
		}
		// A long series gets only as many draws as the level needs.
		seed := r.seed("band")
		tail = (1 - r.Settings.Level) / 2
		count = max(min(mostDraws, drawnRows/p.N), 39, int(math.Round(1/tail))-1)
		draw = func(i, horizon int) []float64 { return c.DrawLocal(horizon, seed.For(i).Stream()) }
	case set != nil && r.Settings.Interval == Likelihood:
		count = len(set.Members)
		draw = func(i, horizon int) []float64 {
			return r.Grid.Data.LocalByRow(set.Design.Path(set.Members[i].Map), horizon)
		}
	default:
		return
	}
	for _, l := range r.Best.Local {
		f.bands = append(f.bands, sync.OnceValue(func() interval.Band {
			return interval.Pointwise(l.Values, count, tail, func(i int) []float64 { return draw(i, l.Horizon) })
		}))
	}
}

// Band returns the pointwise limits of the best model's local exponents at the
// h-th horizon, by the settings' method, and whether there are any. The first
// call does the work.
func (r *Result) Band(h int) (interval.Band, bool) {
	if r.Finding == nil || h >= len(r.Finding.bands) || !r.HasLocal() {
		return interval.Band{}, false
	}
	return r.Finding.bands[h](), true
}
