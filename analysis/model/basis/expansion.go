// Package basis is the family of state-space models for sampled flows. The map is
// a sum of radial basis functions on a wide, fading window of lags:
//
//	f(x) = a + bᵀx + Σ_j w_j / (1 + exp(‖x − c_j‖² / 2ℓ²)).
//
// Data never leave their attractor, so they say nothing of the slopes across it,
// and a free fit gives those a spurious exponent. Here the penalty s² Σ ‖∇f‖²
// keeps them flat; to first order it is training with noisy inputs (Bishop 1995).
// The weights minimise the innovations of an extended Kalman filter, so that
// observation noise does not flatten the slopes along the attractor too.
package basis

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/kernel"
)

// expansion is a set of basis functions. Its features are 1, the inputs and the units.
type expansion struct {
	inputs, units int
	// width is ℓ, in standard deviations of the series.
	width float64
	// metric has the weight of each input in a squared distance, over 2ℓ².
	metric  []float64
	centres []float64
	// A unit is the logistic function of an affine one of (x, ‖x‖²). byUnit has each
	// unit's coefficients in turn, and byTerm the same by columns, but with ones for ‖x‖² first, and up to a multiple of 4.
	byUnit, byTerm []float64
	padded         int
}

// oldest is the weight of the oldest lag in a distance, against the latest's.
const oldest = 0.3

func newExpansion(s *embed.Source, lags int, width float64, centres []float64) *expansion {
	e := &expansion{inputs: s.Inputs(lags), width: width, metric: metricOf(s, lags, width), centres: centres}
	e.units = len(centres) / e.inputs
	e.padded = solver.RoundUp(e.units, kernel.Lanes)
	terms := e.inputs + 2
	e.byUnit, e.byTerm = make([]float64, e.units*terms), make([]float64, solver.RoundUp(terms, 4)*e.padded)
	for j := range e.units {
		w := e.unit(j)
		for i, c := range centres[j*e.inputs:][:e.inputs] {
			w[0], w[1+i] = w[0]-e.metric[i]*c*c, 2*e.metric[i]*c
		}
		w[terms-1], e.byTerm[j] = -1, 1
		for i, v := range w[:terms-1] {
			e.byTerm[(1+i)*e.padded+j] = v
		}
	}
	return e
}

func metricOf(s *embed.Source, lags int, width float64) []float64 {
	metric := slices.Repeat([]float64{1}, s.Inputs(lags))
	for i := range metric[len(s.Forcing):] {
		metric[len(s.Forcing)+i] = math.Pow(oldest, 2*float64(i/len(s.State))/float64(max(1, lags-1)))
	}
	floats.Scale(1/(2*width*width*floats.Sum(metric)), metric)
	return metric
}

// spreadCentres picks rows that cover the data evenly: each is the one of a scattered
// few that lies farthest from those before it.
func spreadCentres(d *embed.Design, units int) (centres []float64) {
	metric, few, pool := metricOf(d.Source, d.Lags, 1), d.Subsample(4*units), []float64(nil)
	for row := range few.Starts {
		for i := range metric {
			pool = append(pool, few.Samples[0].Input(row, i))
		}
	}
	nearest := slices.Repeat([]float64{math.Inf(1)}, len(pool)/len(metric))
	for range units {
		centre := pool[floats.MaxIdx(nearest)*len(metric):][:len(metric)]
		for k := range nearest {
			sum := 0.0
			for i, x := range pool[k*len(metric):][:len(metric)] {
				sum += metric[i] * (x - centre[i]) * (x - centre[i])
			}
			nearest[k] = min(nearest[k], sum)
		}
		centres = append(centres, centre...)
	}
	return centres
}

func (e *expansion) features() int { return 1 + e.inputs + e.units }

func (e *expansion) unit(j int) []float64 { return e.byUnit[j*(e.inputs+2):][:e.inputs+2] }

// block is the features of some rows by columns, with a spare column for ‖x‖².
type block struct {
	rows            int
	terms, features []float64
}

// expand fills b with the features of rows whose bias and inputs are the columns of x.
func (e *expansion) expand(b *block, x []float64, rows int) {
	b.rows, b.terms, b.features = rows, solver.Resize(b.terms, (e.inputs+2)*rows), solver.Resize(b.features, e.features()*rows)
	x = x[:(1+e.inputs)*rows]
	copy(b.terms, x)
	copy(b.features, x)
	norms := b.terms[len(x):]
	clear(norms)
	for i, m := range e.metric {
		for t, v := range x[(1+i)*rows:][:rows] {
			norms[t] += m * v * v
		}
	}
	for j := range e.units {
		kernel.Sigmoid(b.features[len(x)+j*rows:][:rows], b.terms, e.unit(j))
	}
}

// roughness returns the matrix R, of the given stride, for which wᵀRw estimates
// Σ ‖∇f‖² over a design's rows. Each row gives the slope in a random direction (Hutchinson 1989).
func (e *expansion) roughness(d *embed.Design, stride int, rng *rand.Rand) []float64 {
	const fewestSlopes = 1500
	columns, rounds := solver.RoundUp(e.features(), 4), 1+fewestSlopes/len(d.Starts)
	sum := make([]float64, columns*stride)
	var b block
	for _, tile := range d.Samples[0].Tiles {
		n := len(tile.Y)
		e.expand(&b, tile.X, n)
		slopes, along := make([]float64, columns*n), make([]float64, n)
		for range rounds {
			moves := make([]float64, len(b.terms))
			for i, m := range e.metric {
				for t := range tile.Rows {
					sign := float64(2*rng.IntN(2) - 1)
					moves[(1+i)*n+t] = sign
					moves[(1+e.inputs)*n+t] += 2 * m * sign * tile.X[(1+i)*n+t]
				}
			}
			copy(slopes, moves[:(1+e.inputs)*n])
			for j := range e.units {
				kernel.Combine(along, moves, e.unit(j))
				kernel.Slopes(slopes[(1+e.inputs+j)*n:][:n], along, b.features[(1+e.inputs+j)*n:][:n], 1)
			}
			kernel.Gram(sum, stride, slopes, n)
		}
	}
	for i := range e.features() {
		for j := range i {
			sum[i*stride+j] = sum[j*stride+i]
		}
	}
	floats.Scale(1/float64(rounds), sum)
	return sum
}
