package analysis

import (
	"math"
	"sync"

	"lyapscope/analysis/interval"
)

// bands returns a pointwise band for each horizon, found when first asked for.
func (r *run) bands(count int, tail float64, draw func(i, horizon int) []float64) (bands []func() interval.Band) {
	for _, l := range r.Best.Local {
		bands = append(bands, sync.OnceValue(func() interval.Band {
			return interval.Pointwise(l.Values, count, tail, func(i int) []float64 { return draw(i, l.Horizon) })
		}))
	}
	return bands
}

// calibratedBands draws over the rivals and the errors of their fits. A long
// series gets only as many draws as the level needs.
func (r *run) calibratedBands(c *Calibration) []func() interval.Band {
	const mostDraws, drawnRows = 399, 400_000
	tail, seed := (1-r.Settings.Level)/2, r.seed("band")
	count := max(min(mostDraws, drawnRows/r.Data.N), 39, int(math.Round(1/tail))-1)
	return r.bands(count, tail, func(i, horizon int) []float64 { return c.DrawLocal(horizon, seed.For(i).Stream()) })
}

// Band returns the pointwise limits of the best model's local exponents at the
// h-th horizon, by the settings' method, and whether there are any. The first
// call does the work.
func (r *Result) Band(h int) (interval.Band, bool) {
	if r.Finding == nil || h >= len(r.Finding.bands) || r.Best.Lags == 0 {
		return interval.Band{}, false
	}
	return r.Finding.bands[h](), true
}
