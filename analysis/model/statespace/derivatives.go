package statespace

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/kernel"
	"lyapscope/analysis/model/nnet"
)

// derivatives are those of a filter's quantities with respect to the model's weights. Each has the
// length q, and they lie end to end. A nil one carries none.
type derivatives struct {
	f *filter
	q int
	// These match the filter's: Mean, Covariance, Top, Cross and the rest.
	mean, covariance, top, crossed, next, process, observation []float64
	// offsets has the place of each net's weights.
	offsets []int
	// rows gathers residuals for the equations.
	rows      []float64
	equations *solver.Equations

	net             nnet.Sensitivity
	half, sum, pair []float64
	loss            []float64
}

// blockRows is the number of residuals that are added to the equations at once.
const blockRows = 64

func newDerivatives(f *filter, m params, equations *solver.Equations) *derivatives {
	q, dim, coordinates := equations.Stride, f.Dim, f.Coordinates
	block := func(count int) []float64 { return make([]float64, count*q) }
	d := &derivatives{f: f, q: q, equations: equations, mean: block(dim), covariance: block(dim * dim), top: block(coordinates * dim), crossed: block(coordinates * dim),
		next: block(coordinates), process: block(coordinates), observation: block(coordinates), offsets: []int{0},
		rows: block(blockRows)[:0], half: block(dim), sum: block(1), pair: block(2), loss: make([]float64, dim)}
	for c, shape := range m.Shapes {
		d.offsets = append(d.offsets, d.offsets[c]+shape.Parameters())
	}
	return d
}

// of returns so many derivatives from the i-th on.
func (d *derivatives) of(all []float64, i, count int) []float64 { return all[i*d.q:][:count*d.q] }

// gather adds the likelihood's score and Fisher information to the equations.
func (d *derivatives) gather(m params) {
	for c := range m.Shapes {
		process, observation := m.variances(c)
		at, exchange := c*d.q+m.noiseAt(c), process*observation/(process+observation)
		copy(d.process[at:], []float64{process - nnet.VarianceFloor, -exchange})
		copy(d.observation[at:], []float64{observation - nnet.VarianceFloor, exchange})
	}
	d.f.run(m, d, func(_, _ float64, _ surprise) {})
	d.flush()
}

func (d *derivatives) flush() {
	d.equations.AddRows(d.rows)
	d.rows = d.rows[:0]
}

func (d *derivatives) restart() {
	if d == nil {
		return
	}
	clear(d.mean)
	clear(d.covariance)
	for i := range d.f.Dim {
		copy(d.of(d.covariance, i*d.f.Dim+i, 1), d.of(d.observation, i%d.f.Coordinates, 1))
	}
}

// forecast returns that of a coordinate's net, and sets its gradient.
func (d *derivatives) forecast(net nnet.Net, c int, x, gradient []float64) float64 {
	if d == nil {
		return net.At(x, gradient)
	}
	d.net.Output, d.net.Gradient = d.of(d.next, c, 1), d.of(d.top, c*d.f.Dim, d.f.Dim)
	return d.net.At(net, d.offsets[c], x, d.mean, gradient)
}

// cross differentiates P g for each gradient g, before the filter moves on.
func (d *derivatives) cross() {
	if d == nil {
		return
	}
	f := d.f
	for c := range f.Coordinates {
		own := d.of(d.crossed, c*f.Dim, f.Dim)
		kernel.Combine(own, d.covariance, f.Row(f.Top, c))
		for j := range f.Dim {
			kernel.AddOuter(own, d.of(d.top, c*f.Dim+j, 1), f.Row(f.Covariance, j))
		}
	}
}

// predict follows the filter's Predict.
func (d *derivatives) predict() {
	if d == nil {
		return
	}
	f, dim, fresh := d.f, d.f.Dim, d.f.Coordinates
	if dim > fresh {
		copy(d.covariance[(fresh*dim+fresh)*d.q:], d.covariance)
		copy(d.mean[fresh*d.q:], d.mean)
	}
	copy(d.mean, d.next)
	for c := range fresh {
		for other := range c + 1 {
			entry := d.of(d.covariance, c*dim+other, 1)
			kernel.Combine(entry, d.of(d.crossed, c*dim, dim), f.Row(f.Top, other))
			kernel.Combine(d.sum, d.of(d.top, other*dim, dim), f.Row(f.Cross, c))
			floats.Add(entry, d.sum)
			if other < c {
				copy(d.of(d.covariance, other*dim+c, 1), entry)
			} else {
				floats.Add(entry, d.of(d.process, c, 1))
			}
		}
		copy(d.of(d.covariance, c*dim+fresh, dim-fresh), d.crossed[c*dim*d.q:])
		for i := range dim - fresh {
			copy(d.of(d.covariance, (fresh+i)*dim+c, 1), d.of(d.crossed, c*dim+i, 1))
		}
	}
}

// update follows the filter's Update. A forecast that errs by v with variance S first gives two
// residuals, v/√S and (v²/S − 1)/√2, whose normal equations are the score and the information.
func (d *derivatives) update(c int, o *datum, s surprise) {
	if d == nil {
		return
	}
	f, dim, weight := d.f, d.f.Dim, s.innovation/s.variance
	forecast, spread := d.of(d.pair, 0, 1), d.of(d.pair, 1, 1)
	copy(forecast, d.of(d.mean, c, 1))
	floats.AddTo(spread, d.of(d.covariance, c*dim+c, 1), d.of(d.observation, c, 1))
	d.residual(forecast, 1/math.Sqrt(s.variance), s.byMean)
	d.residual(spread, 1/(math.Sqrt2*s.variance), s.byVariance)
	if o.counted {
		// The counting variance r moves with the mode, and the innovation by r's change times the weight.
		byMode := -o.sd * s.counting * s.counting / s.variance
		kernel.Combine(d.sum, d.pair, []float64{byMode, byMode * weight})
		kernel.AddOuter(d.pair, d.sum, []float64{-weight, 1})
	}
	for i := range d.loss {
		d.loss[i] = -f.Gain[i]
	}
	// With u = P[c] and K = u/S, the mean gains K v, and the covariance loses
	// u uᵀ/S, whose derivative is K hᵀ + h Kᵀ for h = du − K dS/2.
	copy(d.half, d.of(d.covariance, c*dim, dim))
	kernel.AddOuter(d.mean, d.half, []float64{weight})
	kernel.Combine(d.sum, d.pair, []float64{1, weight})
	kernel.AddOuter(d.mean, d.sum, d.loss)
	kernel.Combine(d.sum, spread, []float64{0.5})
	kernel.AddOuter(d.half, d.sum, d.loss)
	kernel.AddOuter(d.covariance, d.half, d.loss)
	for i := range dim {
		kernel.AddOuter(d.of(d.covariance, i*dim, dim), d.of(d.half, i, 1), d.loss)
	}
}

// residual takes one whose derivative is a multiple of a quantity's, in which the log likelihood has half the given slope.
func (d *derivatives) residual(derivative []float64, multiple, slope float64) {
	if len(d.rows) == cap(d.rows) {
		d.flush()
	}
	d.rows = d.rows[:len(d.rows)+d.q]
	row := d.rows[len(d.rows)-d.q:]
	kernel.Combine(row, derivative, []float64{multiple})
	row[len(d.equations.Precision)] = slope / (2 * multiple)
}
