package basis

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/kernel"
)

// pass is what one run of the filter finds. Variances are in units of the
// observation noise's, so the filter depends only on their ratio.
type pass struct {
	// squares is the mean of v²/S over the innovations v, which estimates the
	// observation noise, and logSpread the mean of ln S.
	squares, logSpread float64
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
	n := float64(len(d.Starts) * coordinates)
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

// sensitivity carries the derivative of the filtered state with respect to the
// weights. A nil one does nothing.
type sensitivity struct {
	// A derivative has count entries, padded to length.
	count, length int
	// state has a derivative for each entry of the state, and next for each coordinate.
	state, next, forecast []float64
	columns               []float64
	folds                 [][]float64
	filled, fold          int
}

func newSensitivity(count, dim, coordinates int, folds [][]float64) *sensitivity {
	n := solver.RoundUp(count, kernel.Lanes)
	for _, fold := range folds {
		clear(fold)
	}
	return &sensitivity{count: count, length: n, state: make([]float64, dim*n), next: make([]float64, coordinates*n),
		forecast: make([]float64, n), columns: make([]float64, solver.RoundUp(count+1, 4)*batch), folds: folds}
}

func (s *sensitivity) restart() {
	if s != nil {
		clear(s.state)
	}
}

func (s *sensitivity) predict(p *point, jacobian []float64, fold int) {
	if s == nil {
		return
	}
	if fold != s.fold {
		s.flush()
		s.fold = fold
	}
	dim := len(s.state) / s.length
	for c := range len(s.next) / s.length {
		row := s.next[c*s.length:][:s.length]
		kernel.Combine(row, s.state, jacobian[c*dim:][:dim])
		own := row[c*p.features():][:p.features()]
		floats.Add(own[:1+p.inputs], p.terms[1:2+p.inputs])
		floats.Add(own[1+p.inputs:], p.outputs[:p.units])
	}
	copy(s.state[len(s.next):], s.state)
	copy(s.state, s.next)
}

func (s *sensitivity) update(c int, gain []float64, innovation, variance float64) {
	if s == nil {
		return
	}
	copy(s.forecast, s.state[c*s.length:])
	weight := 1 / math.Sqrt(variance)
	for i, slope := range s.forecast[:s.count] {
		s.columns[i*batch+s.filled] = weight * slope
	}
	s.columns[s.count*batch+s.filled] = weight * innovation
	if s.filled++; s.filled == batch {
		s.flush()
	}
	for i, g := range gain {
		floats.AddScaled(s.state[i*s.length:][:s.length], -g, s.forecast)
	}
}

func (s *sensitivity) flush() {
	if s == nil || s.filled == 0 {
		return
	}
	for column := range slices.Chunk(s.columns, batch) {
		clear(column[s.filled:])
	}
	kernel.Gram(s.folds[s.fold], strideFor(s.count), s.columns, batch)
	s.filled = 0
}

// strideFor is that of the normal equations of so many weights.
func strideFor(weights int) int { return solver.RoundUp(weights+1, kernel.Lanes) }

// foldCount is the number of stretches of time that are each left out in turn.
const foldCount = 5

func foldOf(d *embed.Design, row int) int { return d.Starts[row] * foldCount / len(d.State[0].Values) }
