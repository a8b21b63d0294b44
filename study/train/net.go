package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"lyapscope/analysis/calibration"
	"lyapscope/analysis/embed"
	"lyapscope/analysis/kernel"
)

// A rowLoss returns minus the log likelihood of a row under a net's outputs, and sets its slopes in them.
type rowLoss func(row int, out, slopes []float64) float64

// form is the size of a net, and the precision of the normal prior on its weights.
type form struct {
	units int
	decay float64
}

// More iterations than these gain nothing on held-out families.
const iterations = 150

// fitNet minimises the loss over some rows, plus the weight decay, by L-BFGS.
func fitNet(z [][]float64, rows []int, outputs int, loss rowLoss, form form, rng *rand.Rand) calibration.Net {
	inputs := 1 + len(z[rows[0]])
	tiles := embed.NewSamples(len(rows), inputs-1, 1, func(row, i int) float64 { return z[rows[row]][i] }, func(int, int) float64 { return 0 })[0].Tiles
	view := func(weights []float64) calibration.Net {
		return calibration.Net{Units: slices.Collect(slices.Chunk(weights[:form.units*inputs], inputs)),
			Outputs: slices.Collect(slices.Chunk(weights[form.units*inputs:], 1+form.units))}
	}
	start := make([]float64, form.units*inputs+outputs*(1+form.units))
	for i := range start {
		if start[i] = rng.NormFloat64() / math.Sqrt(float64(inputs)); i >= form.units*inputs {
			start[i] /= 10
		}
	}
	scratch := make([]float64, (2*form.units+2*outputs+2)*embed.TileRows)
	gradient := make([]float64, len(start))
	value := func(weights []float64) (sum float64) {
		net, slopes := view(weights), view(gradient)
		clear(gradient)
		for i, tile := range tiles {
			sum += backpropagate(net, slopes, tile, rows[i*embed.TileRows:], loss, scratch)
		}
		own := slices.Concat(slopes.Units, slopes.Outputs)
		for k, w := range slices.Concat(net.Units, net.Outputs) {
			// Biases are free.
			for i := 1; i < len(w); i++ {
				sum, own[k][i] = sum+form.decay*w[i]*w[i]/2, own[k][i]+form.decay*w[i]
			}
		}
		return sum
	}
	// The optimiser asks for the value and then the gradient at each point. If its line search stalls, it has still found the best so far.
	result, _ := optimize.Minimize(optimize.Problem{Func: value, Grad: func(dst, _ []float64) { copy(dst, gradient) }}, start,
		&optimize.Settings{MajorIterations: iterations}, &optimize.LBFGS{})
	for i, w := range result.X {
		result.X[i] = rounded(w)
	}
	return view(result.X)
}

// backpropagate returns a tile's loss, and adds its gradient to slopes.
func backpropagate(net, slopes calibration.Net, tile embed.Tile, rows []int, loss rowLoss, scratch []float64) (sum float64) {
	n, units, outputs := len(tile.Y), len(net.Units), len(net.Outputs)
	take := func(columns int) (block []float64) {
		block, scratch = scratch[:columns*n], scratch[columns*n:]
		return block
	}
	terms, gains, results, pulls, back := take(1+units), take(units), take(outputs), take(outputs), take(1)
	// A tile starts with a column of ones.
	copy(terms[:n], tile.X)
	for j, w := range net.Units {
		kernel.Combine(terms[(1+j)*n:][:n], tile.X, w)
	}
	for i, a := range terms[n:] {
		terms[n+i], gains[i] = calibration.Hinge(a)
	}
	for k, w := range net.Outputs {
		kernel.Combine(results[k*n:][:n], terms, w)
	}
	clear(pulls)
	out, pull := make([]float64, outputs), make([]float64, outputs)
	for t := range tile.Rows {
		for k := range out {
			out[k] = results[k*n+t]
		}
		sum += loss(rows[t], out, pull)
		for k, p := range pull {
			pulls[k*n+t] = p
		}
	}
	gather := func(into, pull, columns []float64) {
		for i := range into {
			into[i] += kernel.Dot(pull, columns[i*n:])
		}
	}
	for k, into := range slopes.Outputs {
		gather(into, pulls[k*n:][:n], terms)
	}
	for j, into := range slopes.Units {
		for k, w := range net.Outputs {
			out[k] = w[1+j]
		}
		kernel.Combine(back, pulls, out)
		for t := range back {
			back[t] *= gains[j*n+t]
		}
		gather(into, back, tile.X)
	}
	return sum
}
