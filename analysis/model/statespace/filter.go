package statespace

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/kernel"
	"lyapscope/analysis/model/nnet"
)

// filter is an extended Kalman filter for the hidden state. It can carry along
// the derivative of every quantity with respect to the model's weights.
type filter struct {
	design *embed.Design
	// targets has each row's observation of each coordinate.
	targets []datum
	// before, if set, sees the inputs of each row just before they are used.
	before func(row int)
	nets   []nnet.Net
	// dim is the size of the state, and q the length of a derivative: 0 when
	// none are carried.
	dim, q int

	// inputs are the forcing and then the state's mean, to which mean points.
	inputs                           []float64
	mean, covariance, nextCovariance jet
	// process and observation are the noise variances of each coordinate.
	process, observation jet
	// For each coordinate: the prediction, its gradient with respect to the
	// state, and its covariance with the state.
	predicted, gradient, cross jet
	// gain, half and spread are scratch for an update.
	gain        []float64
	half        jet
	spread      jet
	allInputs   []float64
	sensitivity nnet.Sensitivity
}

// jet is a vector with the derivative of each entry, laid end to end.
type jet struct {
	value, slope []float64
	q            int
}

func newJet(n, q int) jet { return jet{make([]float64, n), make([]float64, n*q), q} }

// d returns the derivatives of count entries from i on.
func (j jet) d(i, count int) []float64 { return j.slope[i*j.q : (i+count)*j.q] }

// set copies count entries of another jet.
func (j jet) set(i int, from jet, at, count int) {
	// So few values move faster in a loop. It runs backwards, so that a jet may shift its own.
	for k := count - 1; k >= 0; k-- {
		j.value[i+k] = from.value[at+k]
	}
	if j.q > 0 {
		copy(j.d(i, count), from.d(at, count))
	}
}

func newFilter(d *embed.Design, m params, differentiate bool) *filter {
	coordinates := len(d.State)
	f := &filter{design: d, dim: m.Lags * coordinates, inputs: make([]float64, d.Inputs(m.Lags))}
	if differentiate {
		f.q = solver.RoundUp(len(m.Weights), kernel.Lanes)
	}
	f.targets = make([]datum, 0, len(d.Starts)*coordinates)
	for _, t := range d.Starts {
		for c, v := range d.State {
			f.targets = append(f.targets, m.datum(v, c, t+d.Delay))
		}
	}
	dim, q := f.dim, f.q
	f.mean, f.covariance, f.nextCovariance = newJet(dim, q), newJet(dim*dim, q), newJet(dim*dim, q)
	f.mean.value = f.inputs[len(d.Forcing):]
	f.process, f.observation = newJet(coordinates, q), newJet(coordinates, q)
	f.predicted, f.gradient, f.cross = newJet(coordinates, q), newJet(coordinates*dim, q), newJet(coordinates*dim, q)
	f.gain, f.half, f.spread, f.allInputs = make([]float64, dim), newJet(dim, q), newJet(1, q), make([]float64, len(f.inputs))
	return f
}

// run filters the design's rows under a model. For each coordinate of each row
// it calls observe while the forecast
// is in f.mean and its variance, but for counting, in f.spread.
func (f *filter) run(m params, observe func(c int, o datum, s surprise)) {
	f.setModel(m)
	d := f.design
	for row, t := range d.Starts {
		if !d.Follows(row) {
			f.restart(m, t)
		}
		for i := range d.Forcing {
			f.inputs[i] = d.Forcing[i][t]
		}
		if f.before != nil {
			f.before(row)
		}
		f.predict()
		for c, o := range f.targets[row*len(d.State):][:len(d.State)] {
			f.spread.value[0] = max(0, f.covariance.value[c*f.dim+c]) + f.observation.value[c]
			if f.q > 0 {
				floats.AddTo(f.spread.slope, f.covariance.d(c*f.dim+c, 1), f.observation.d(c, 1))
			}
			s := o.against(f.mean.value[c], f.spread.value[0])
			observe(c, o, s)
			f.update(c, o, s)
		}
	}
}

func (f *filter) setModel(m params) {
	f.nets = m.nets()
	for c := range f.nets {
		process, observation := m.variances(c)
		f.process.value[c], f.observation.value[c] = process, observation
		if f.q > 0 {
			at, exchange := m.noiseAt(c), process*observation/(process+observation)
			copy(f.process.d(c, 1)[at:], []float64{process - nnet.VarianceFloor, -exchange})
			copy(f.observation.d(c, 1)[at:], []float64{observation - nnet.VarianceFloor, exchange})
		}
	}
}

// restart takes the state from the observations that end at time t.
func (f *filter) restart(m params, t int) {
	clear(f.mean.slope)
	clear(f.covariance.value)
	clear(f.covariance.slope)
	for i := range f.dim {
		c, lag := i%len(f.nets), i/len(f.nets)
		state, counting := m.datum(f.design.State[c], c, t-lag*f.design.Delay).alone()
		f.mean.value[i] = state
		f.covariance.set(i*f.dim+i, f.observation, c, 1)
		f.covariance.value[i*f.dim+i] += counting
	}
}

// predict moves the state on by one step: P ← J P Jᵀ + process noise.
func (f *filter) predict() {
	dim, coordinates, offset := f.dim, len(f.nets), 0
	for c, net := range f.nets {
		if f.q > 0 {
			f.sensitivity.Output, f.sensitivity.Gradient = f.predicted.d(c, 1), f.gradient.d(c*dim, dim)
			f.predicted.value[c] = f.sensitivity.At(net, offset, f.inputs, f.mean.slope, f.allInputs)
		} else {
			f.predicted.value[c] = net.At(f.inputs, f.allInputs)
		}
		offset += len(net.Weights)
		copy(f.gradient.value[c*dim:], f.allInputs[len(f.design.Forcing):])
		for i := range dim {
			f.dot(f.cross, c*dim+i, f.covariance, i*dim, f.gradient, c*dim)
		}
	}
	next, kept := f.nextCovariance, dim-coordinates
	for c := range coordinates {
		// Rounding that broke the symmetry would grow without bound.
		for other := range c + 1 {
			f.dot(next, c*dim+other, f.gradient, c*dim, f.cross, other*dim)
			next.set(other*dim+c, next, c*dim+other, 1)
		}
		next.value[c*dim+c] += f.process.value[c]
		floats.Add(next.d(c*dim+c, 1), f.process.d(c, 1))
		next.set(c*dim+coordinates, f.cross, c*dim, kept)
		for i := range kept {
			next.set((coordinates+i)*dim+c, f.cross, c*dim+i, 1)
		}
	}
	for i := range kept {
		next.set((coordinates+i)*dim+coordinates, f.covariance, i*dim, kept)
	}
	f.covariance, f.nextCovariance = next, f.covariance
	f.mean.set(coordinates, f.mean, 0, kept)
	f.mean.set(0, f.predicted, 0, coordinates)
}

// dot sets an entry of dst to the product of dim entries each of a and b.
func (f *filter) dot(dst jet, at int, a jet, i int, b jet, j int) {
	x, y := a.value[i:][:f.dim], b.value[j:][:f.dim]
	sum := 0.0
	for k := range x {
		sum += x[k] * y[k]
	}
	dst.value[at] = sum
	if f.q > 0 {
		kernel.Combine(dst.d(at, 1), a.d(i, f.dim), y)
		kernel.Combine(f.spread.slope, b.d(j, f.dim), x)
		floats.Add(dst.d(at, 1), f.spread.slope)
	}
}

// update takes in coordinate c's observation.
func (f *filter) update(c int, o datum, s surprise) {
	dim, innovation, variance := f.dim, s.innovation, s.variance
	f.half.set(0, f.covariance, c*dim, dim)
	for i, u := range f.half.value {
		f.gain[i] = u / variance
	}
	for i, gain := range f.gain {
		f.mean.value[i] += gain * innovation
		for j, u := range f.half.value {
			f.covariance.value[i*dim+j] -= gain * u
		}
	}
	if f.q == 0 {
		return
	}
	// With u = P[c], S its variance and K = u/S, the covariance loses u uᵀ/S,
	// whose derivative is K hᵀ + h Kᵀ for h = du − K dS/2.
	forecast, dS, weight := f.predicted.d(0, 1), f.spread.slope, innovation/variance
	copy(forecast, f.mean.d(c, 1))
	if o.counted {
		// The counting variance r moves with the mode, and the innovation by r's change times the weight.
		byMode := -o.sd * s.counting * s.counting / variance
		for k := range dS {
			dr := byMode * (forecast[k] + weight*dS[k])
			forecast[k], dS[k] = forecast[k]-weight*dr, dS[k]+dr
		}
	}
	for i, gain := range f.gain {
		h, dx := f.half.d(i, 1)[:len(dS)], f.mean.d(i, 1)[:len(dS)]
		for k, ds := range dS {
			dx[k] += weight*(h[k]-gain*ds) - gain*forecast[k]
			h[k] -= gain * ds / 2
		}
	}
	floats.Scale(-1, f.gain)
	kernel.AddOuter(f.covariance.slope, f.half.slope, f.gain)
	for i := range dim {
		kernel.AddOuter(f.covariance.d(i*dim, i+1), f.half.d(i, 1), f.gain[:i+1])
		for j := range i {
			copy(f.covariance.d(j*dim+i, 1), f.covariance.d(i*dim+j, 1))
		}
	}
}

// misfit returns −2 ln likelihood, on the scale on which a regression's is
// n ln(RSS/n).
func (f *filter) misfit(m params) float64 {
	sum, product := 0.0, 1.0
	f.run(m, func(_ int, _ datum, s surprise) {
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
	f.run(m, func(c int, _ datum, _ surprise) {
		forecasts = append(forecasts, f.mean.value[c])
		variances[c] += f.spread.value[0] / float64(len(f.design.Starts))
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
