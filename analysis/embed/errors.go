package embed

import (
	"math"
	"slices"

	"lyapscope/data"
)

// ForecastErrors iterates a map for so many steps from the observed state of each
// row, with the forcing as it really was, and returns the distance from the
// last forecast to the observed state, in standard deviations of the series. It
// is NaN where the steps meet a gap. Forecasts are held within the data's range.
func (d *Design) ForecastErrors(f Map, steps int) []float64 {
	// Forecasts overwrite a copy of the series, which is then restored.
	scratch := d.clone()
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
		if unbroken < steps {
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
