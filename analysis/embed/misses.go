package embed

import (
	"math"
	"slices"

	"lyapscope/analysis/model/nnet"
	"lyapscope/data"
)

// Misses iterates the nets for so many steps from the observed state of each
// row, with the forcing as it really was, and returns the distance from the
// last forecast to the observed state, in standard deviations of the series. It
// is NaN where the steps meet a gap. Forecasts are held within the data's range.
func (d *Design) Misses(nets []nnet.Net, steps int) []float64 {
	// Forecasts overwrite a copy of the series, which is then restored.
	scratch := *d.Source
	scratch.State, scratch.Forcing = slices.Clone(d.State), slices.Clone(d.Forcing)
	lows, highs := make([]float64, len(nets)), make([]float64, len(nets))
	for c, v := range d.State {
		scratch.State[c].Values = slices.Clone(v.Values)
		present := data.Present(v.Values)
		lows[c], highs[c] = slices.Min(present), slices.Max(present)
	}
	if d.stock != nil {
		stock := *d.stock
		stock.Level.Values = slices.Clone(stock.Level.Values)
		scratch.stock, scratch.Forcing[len(d.Forcing)-1] = &stock, stock.Level.Values
	}
	misses, inputs := slices.Repeat([]float64{math.NaN()}, len(d.Starts)), make([]float64, nets[0].Inputs)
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
			for c, net := range nets {
				scratch.State[c].Values[t+d.Delay] = min(max(net.At(inputs, nil), lows[c]), highs[c])
			}
			if d.stock != nil {
				scratch.balance(t + 1)
			}
		}
		misses[row] = 0
		for c, v := range d.State {
			end := window[steps-1] + d.Delay
			misses[row] = math.Hypot(misses[row], scratch.State[c].Values[end]-v.Values[end])
		}
		for _, t := range window {
			for c, v := range d.State {
				scratch.State[c].Values[t+d.Delay] = v.Values[t+d.Delay]
			}
			if d.stock != nil {
				scratch.stock.Level.Values[t+1] = d.stock.Level.Values[t+1]
			}
		}
	}
	return misses
}
