package statespace

import (
	"math"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/kalman"
)

// filter is an extended Kalman filter for the hidden state.
type filter struct {
	*kalman.State
	design *embed.Design
	// targets has each row's observation of each coordinate.
	targets []datum
	// inputs are the forcing and then the state's mean, and gradient is a net's in them all.
	inputs, gradient []float64
	// These have an entry for each coordinate: its forecast, and its two noise variances.
	next, process, observation []float64
	// states, unless it is nil, gets each row's inputs.
	states []float64
}

func newFilter(d *embed.Design, m params) *filter {
	coordinates, inputs := len(d.State), make([]float64, d.Inputs(m.Lags))
	f := &filter{State: kalman.New(inputs[len(d.Forcing):], coordinates), design: d, targets: make([]datum, 0, len(d.Starts)*coordinates), inputs: inputs,
		gradient: make([]float64, len(inputs)), next: make([]float64, coordinates), process: make([]float64, coordinates), observation: make([]float64, coordinates)}
	for _, t := range d.Starts {
		for c, v := range d.State {
			f.targets = append(f.targets, m.datum(v, c, t+d.Delay))
		}
	}
	return f
}

// run filters the design's rows under a model, and carries derivatives along unless they are nil. For each
// coordinate of each row it calls observe, with the forecast and its variance but for counting.
func (f *filter) run(m params, slopes *derivatives, observe func(forecast, spread float64, s surprise)) {
	d, nets := f.design, m.nets()
	for c := range nets {
		f.process[c], f.observation[c] = m.variances(c)
	}
	for row, t := range d.Starts {
		if !d.Follows(row) {
			f.restart(m, t)
			slopes.restart()
		}
		for i, forcing := range d.Forcing {
			f.inputs[i] = forcing[t]
		}
		if f.states != nil {
			copy(f.states[row*len(f.inputs):], f.inputs)
		}
		for c, net := range nets {
			f.next[c] = slopes.forecast(net, c, f.inputs, f.gradient)
			copy(f.Row(f.Top, c), f.gradient[len(d.Forcing):])
		}
		slopes.cross()
		f.Predict(f.next, f.process)
		slopes.predict()
		for c := range nets {
			o, forecast, spread := &f.targets[row*len(nets)+c], f.Mean[c], max(0, *f.Variance(c))+f.observation[c]
			s := o.against(forecast, spread)
			observe(forecast, spread, s)
			f.Update(c, s.innovation, s.variance)
			slopes.update(c, o, s)
		}
	}
}

// restart takes the state from the observations that end at time t.
func (f *filter) restart(m params, t int) {
	clear(f.Covariance)
	for i := range f.Dim {
		c, lag := i%f.Coordinates, i/f.Coordinates
		state, counting := m.datum(f.design.State[c], c, t-lag*f.design.Delay).alone()
		f.Mean[i], *f.Variance(i) = state, f.observation[c]+counting
	}
}

// misfit returns −2 ln likelihood, on the scale on which a regression's is
// n ln(RSS/n).
func (f *filter) misfit(m params) float64 {
	sum, product := 0.0, 1.0
	f.run(m, nil, func(_, _ float64, s surprise) {
		sum += s.misfit
		if product *= s.variance; product < 1e-100 || product > 1e100 {
			sum, product = sum+math.Log(product), 1
		}
	})
	return sum + math.Log(product)
}

// steadyMisfit returns the misfit of the filter's forecasts, had each coordinate's all been given
// the one variance that suits them best. Unless the values are counts, that is n ln(RSS/n).
func (f *filter) steadyMisfit(m params) (sum float64) {
	const scorings = 5
	forecasts, variances := make([]float64, 0, len(f.targets)), make([]float64, len(m.Shapes))
	f.run(m, nil, func(forecast, spread float64, _ surprise) {
		variances[len(forecasts)%len(variances)] += spread / float64(len(f.design.Starts))
		forecasts = append(forecasts, forecast)
	})
	for c, variance := range variances {
		for range scorings {
			var score, information float64
			for i := c; i < len(forecasts); i += len(variances) {
				s := f.targets[i].against(forecasts[i], variance)
				score, information = score+s.byVariance, information+1/(s.variance*s.variance)
			}
			variance = max(variance+score/information, variance/4)
		}
		for i := c; i < len(forecasts); i += len(variances) {
			s := f.targets[i].against(forecasts[i], variance)
			sum += s.misfit + math.Log(s.variance)
		}
	}
	return sum
}
