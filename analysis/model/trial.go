package model

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/embed"
	"lyapscope/data"
)

// Trial judges models by their iterated forecasts. A spurious exponent spoils
// those, though it leaves the one-step errors of GCV as they were.
type Trial struct {
	// Horizons are in rows, and origins lie from row First on.
	Horizons []int
	First    int
}

// Errors are the squared errors of a model's forecasts over those of the mean, by horizon and stretch of time.
type Errors [][trialBlocks]float64

const (
	trialBlocks, mostOrigins = 10, 200
	// leastError is the squared error below which one forecast is as good as another.
	leastError = 1e-5
)

// BridgedSteps is the longest gap that a filter may run across.
const BridgedSteps = 4

// NewTrial suits a trial to the rows of the leading model, for others with half or
// twice its delay. It is nil if the rows are too broken for one.
func NewTrial(leader Rival) *Trial {
	d := leader.Source.Bridged(BridgedSteps * leader.Delay).Sampled(leader.Lags)
	t := &Trial{First: min(len(d.State[0].Values)/8, 24*d.Delay)}
	for _, steps := range []int{2, 4, 8, 16, 32} {
		if steps > 8 && 10*steps > len(d.Starts) || 2*len(unbroken(d, 0, 2*steps)) < min(len(d.Starts), mostOrigins) {
			break
		}
		t.Horizons = append(t.Horizons, steps*d.Delay)
	}
	if len(t.Horizons) < 2 {
		return nil
	}
	return t
}

// unbroken lists the rows from a time on that start so many consecutive steps.
func unbroken(d *embed.Design, first, steps int) (all []int) {
	for row := 0; row+steps <= len(d.Starts); row++ {
		if t := d.Starts[row]; t >= first && d.Starts[row+steps-1] == t+(steps-1)*d.Delay {
			all = append(all, row)
		}
	}
	return all
}

// origins picks evenly among some rows.
func origins(all []int) []int {
	// Forecasts from origins that lie closer tell much the same.
	const apart, fewest = 6, 80
	picked := make([]int, min(len(all), mostOrigins, max(fewest, len(all)/apart)))
	for i := range picked {
		picked[i] = all[i*len(all)/len(picked)]
	}
	return picked
}

// Of returns a model's errors on the rows that it was fitted to.
func (t *Trial) Of(m Model) Errors {
	return t.Run(m.Design(), []embed.Map{m.Map()}, func(int) int { return 0 })
}

// Run forecasts from a design's inputs, each row by the map that mapOf picks. The
// forecasts at each horizon are shrunk towards the mean by least squares, or a
// model whose swings die away would win merely for hedging.
func (t *Trial) Run(d *embed.Design, maps []embed.Map, mapOf func(row int) int) Errors {
	type sums struct{ forecast, cross, actual float64 }
	steps, blocks := t.Horizons[len(t.Horizons)-1]/d.Delay, make([][trialBlocks]sums, len(t.Horizons))
	all := origins(unbroken(d, t.First, steps))
	var lows, highs []float64
	for _, s := range d.Samples {
		low, high := floats.Min(s.Targets()), floats.Max(s.Targets())
		lows, highs = append(lows, low-(high-low)/10), append(highs, high+(high-low)/10)
	}
	for k, f := range maps {
		rows := slices.DeleteFunc(slices.Clone(all), func(row int) bool { return mapOf(row) != k })
		d.Iterate(f, rows, steps, lows, highs, func(step int, forecasts [][]float64) {
			h := slices.Index(t.Horizons, step*d.Delay)
			for i := 0; h >= 0 && i < len(rows); i++ {
				start := d.Starts[rows[i]]
				if d.Placeholder(start + step*d.Delay) {
					continue
				}
				b := &blocks[h][start*trialBlocks/len(d.State[0].Values)]
				for c, v := range d.State {
					x, y := forecasts[c][i], v.Values[start+step*d.Delay]
					*b = sums{b.forecast + x*x, b.cross + x*y, b.actual + y*y}
				}
			}
		})
	}
	errors := make(Errors, len(blocks))
	for h, all := range blocks {
		var forecast, cross float64
		for _, b := range all {
			forecast, cross = forecast+b.forecast, cross+b.cross
		}
		slope := min(max(cross/(forecast+leastError), 0), 1)
		for i, b := range all {
			errors[h][i] = (b.actual-2*slope*b.cross+slope*slope*b.forecast)/b.actual + leastError
		}
	}
	return errors
}

// byBlock returns the mean logarithm over the horizons; NaN for a stretch without origins.
func (e Errors) byBlock() (scores [trialBlocks]float64) {
	for _, blocks := range e {
		for i, x := range blocks {
			scores[i] += math.Log(x) / float64(len(e))
		}
	}
	return scores
}

// Score returns the mean logarithm of the errors.
func (e Errors) Score() float64 {
	scores := e.byBlock()
	return stat.Mean(data.Present(scores[:]), nil)
}

// GapError returns the standard error of the gap between two scores, or 0 if they share too few stretches of time for one.
func (e Errors) GapError(other Errors) float64 {
	a, b := e.byBlock(), other.byBlock()
	if gaps := data.Present(floats.SubTo(a[:], a[:], b[:])); len(gaps) > 1 {
		return stat.StdDev(gaps, nil) / math.Sqrt(float64(len(gaps)))
	}
	return 0
}

// Behind reports whether both have had a trial, and these errors are the greater by two standard errors.
func (e Errors) Behind(other Errors) bool {
	return e != nil && other != nil && e.Score()-other.Score() > 2*e.GapError(other)
}
