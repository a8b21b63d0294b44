package embed

import (
	"math"
	"slices"

	"lyapscope/data"
)

// OriginStride is the distance between the rows from which ForecastErrors starts. Long
// forecasts from neighbouring rows tell much the same, so of a long series only some are made.
func (d *Design) OriginStride(steps int) int {
	const mostSteps, fewestInWindow = 10_000_000, 16
	return max(1, min(len(d.Starts)*steps/mostSteps, steps/fewestInWindow))
}

// ForecastErrors iterates a map for so many steps from the observed state of each
// row, with the forcing as it really was, and returns the distance from the
// last forecast to the observed state, in standard deviations of the series. It
// is NaN between origins, and where the steps meet a gap. Forecasts are held within the data's range.
func (d *Design) ForecastErrors(f Map, steps int) []float64 {
	// Forecasts overwrite a copy of the series, which is then restored.
	scratch, stride := d.clone(), d.OriginStride(steps)
	forecast, observed := scratch.variables(), d.variables()
	lows, highs := make([]float64, len(d.State)), make([]float64, len(d.State))
	for c, v := range d.State {
		present := data.Present(v.Values)
		lows[c], highs[c] = slices.Min(present), slices.Max(present)
	}
	errors, inputs := slices.Repeat([]float64{math.NaN()}, len(d.Starts)), make([]float64, f.Inputs())
	for row, unbroken := len(d.Starts)-1, 1; row >= 0; row, unbroken = row-1, unbroken+1 {
		if row+1 < len(d.Starts) && !d.Follows(row+1) {
			unbroken = 1
		}
		if unbroken < steps || row%stride != 0 {
			continue
		}
		window := d.Starts[row : row+steps]
		for _, t := range window {
			for i := range inputs {
				inputs[i] = scratch.Input(t, i)
			}
			for c := range d.State {
				forecast[c].Values[t+d.Delay] = min(max(f.At(c, inputs, nil), lows[c]), highs[c])
			}
			scratch.settle(t + 1)
		}
		errors[row] = 0
		for c, v := range d.State {
			end := window[steps-1] + d.Delay
			errors[row] = math.Hypot(errors[row], forecast[c].Values[end]-v.Values[end])
		}
		for _, t := range window {
			for c, v := range observed {
				forecast[c].Values[t+d.Delay] = v.Values[t+d.Delay]
			}
		}
	}
	return errors
}

// Iterate forecasts so many steps on from the inputs of some rows, all at once,
// with the forcing as it really was. After each step it passes each coordinate's
// forecasts, held between its bounds, to visit. The state has no balances, and the
// rows fit one tile.
func (d *Design) Iterate(f Map, rows []int, steps int, lows, highs []float64, visit func(step int, forecasts [][]float64)) {
	if len(rows) == 0 {
		return
	}
	samples := NewSamples(len(rows), f.Inputs(), len(d.State),
		func(i, input int) float64 { return d.Samples[0].Input(rows[i], input) }, func(int, int) float64 { return 0 })
	n := len(samples[0].Tiles[0].Y)
	inputs := samples[0].Tiles[0].X[n:]
	lags := inputs[len(d.Forcing)*n:]
	for step := range steps {
		for k, forcing := range d.Forcing {
			for i, row := range rows {
				inputs[k*n+i] = forcing[d.Starts[row+step]]
			}
		}
		forecasts := f.Predict(samples)
		copy(lags[len(d.State)*n:], lags)
		for c, values := range forecasts {
			for i, x := range values {
				values[i] = min(max(x, lows[c]), highs[c])
			}
			copy(lags[c*n:], values)
		}
		visit(step+1, forecasts)
	}
}
