package basis

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/embed"
)

// pass is what one run of the filter finds. Variances are in units of the
// observation noise's, so the filter depends only on their ratio.
type pass struct {
	// squares is the mean of v²/S over count innovations v, which estimates the
	// observation noise, and logSpread the mean of ln S.
	squares, logSpread, count float64
	// states has each row's inputs, as filtered.
	states []float64
}

// batch is the number of innovations that are gathered for each Gram product.
const batch = 64

// filter runs an extended Kalman filter along a design's rows, with the given
// ratio of process to observation variance. It sets each of folds to the normal
// equations of the innovations in its part of the rows: the weights' columns, then
// the innovations'. Their derivatives hold the gains fixed (Ljung 1979).
func filter(f fitted, d *embed.Design, ratio float64, folds [][]float64) pass {
	coordinates, forced := len(d.State), len(d.Forcing)
	dim, count := f.inputs-forced, len(f.weights)
	p, out := f.point(), pass{states: make([]float64, len(d.Starts)*f.inputs)}
	defer points.Put(p)
	vector := func(n int) []float64 { return make([]float64, n) }
	inputs, next, jacobian, gain := vector(f.inputs), vector(coordinates), vector(coordinates*dim), vector(dim)
	covariance, cross, mean := vector(dim*dim), vector(coordinates*dim), inputs[forced:]
	var s *sensitivity
	if folds != nil {
		s = newSensitivity(count, dim, coordinates, folds)
	}
	spread := 1.0
	for row, t := range d.Starts {
		fresh := forced
		if !d.Follows(row) {
			fresh = f.inputs
			clear(covariance)
			for i := range dim {
				covariance[i*dim+i] = 1
			}
			s.restart()
		}
		for i := range fresh {
			inputs[i] = d.Input(t, i)
		}
		copy(out.states[row*f.inputs:], inputs)
		p.moveTo(inputs)
		for c := range next {
			next[c] = p.value(c, jacobian[c*dim:][:dim])
		}
		s.predict(p, jacobian, foldOf(d, row))
		propagate(covariance, cross, jacobian, dim, ratio)
		copy(mean[coordinates:], mean)
		copy(mean, next)
		if d.Placeholder(t + d.Delay) {
			continue
		}
		out.count += float64(coordinates)
		for c, v := range d.State {
			innovation, variance := v.Values[t+d.Delay]-mean[c], covariance[c*dim+c]+1
			if out.squares, spread = out.squares+innovation*innovation/variance, spread*variance; spread > 1e100 {
				out.logSpread, spread = out.logSpread+math.Log(spread), 1
			}
			shared := cross[:dim]
			copy(shared, covariance[c*dim:])
			for i, u := range shared {
				gain[i] = u / variance
				mean[i] += gain[i] * innovation
				floats.AddScaled(covariance[i*dim:][:dim], -gain[i], shared)
			}
			s.update(c, gain, innovation, variance)
		}
	}
	s.flush()
	n := max(1, out.count)
	out.squares, out.logSpread = out.squares/n+leastVariance, (out.logSpread+math.Log(spread))/n
	return out
}

// leastVariance keeps the logarithm of an exact fit finite.
const leastVariance = 1e-12

// propagate sets P to J P Jᵀ plus the process noise, for the companion matrix J
// whose top rows are given. cross is scratch of their size.
func propagate(p, cross, top []float64, dim int, process float64) {
	coordinates := len(top) / dim
	for at := range cross {
		cross[at] = floats.Dot(p[at%dim*dim:][:dim], top[at/dim*dim:][:dim])
	}
	for i := dim - 1; i >= coordinates; i-- {
		copy(p[i*dim+coordinates:][:dim-coordinates], p[(i-coordinates)*dim:])
	}
	for c := range coordinates {
		// Rounding that broke the symmetry would grow at twice the exponent.
		for other := range c + 1 {
			p[c*dim+other] = floats.Dot(cross[c*dim:][:dim], top[other*dim:][:dim])
			p[other*dim+c] = p[c*dim+other]
		}
		p[c*dim+c] += process
		for i := coordinates; i < dim; i++ {
			p[c*dim+i], p[i*dim+c] = cross[c*dim+i-coordinates], cross[c*dim+i-coordinates]
		}
	}
}

// foldCount is the number of stretches of time that are each left out in turn.
const foldCount = 5

func foldOf(d *embed.Design, row int) int { return d.Starts[row] * foldCount / len(d.State[0].Values) }
