package basis

import (
	"math"
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/kalman"
)

// pass is what one run of the filter finds. Variances are in units of the
// observation noise's, so the filter depends only on their ratio.
type pass struct {
	// squares is the mean of v²/S over count innovations v, which estimates the
	// observation noise, and logSpread the mean of ln S.
	squares, logSpread, count float64
}

const (
	// leastVariance keeps the logarithm of an exact fit finite.
	leastVariance = 1e-12
	// unseen is the variance of a value that was filled in, which so counts for nothing.
	unseen = 1e30
)

// filter runs an extended Kalman filter along a design's rows, with the given ratio of process to
// observation variance. Unless they are nil, s gathers the normal equations, and states gets each row's inputs.
func filter(f fitted, d *embed.Design, ratio float64, s *sensitivity, states []float64) (out pass) {
	coordinates, forced, p := len(d.State), len(d.Forcing), f.point()
	defer points.Put(p)
	k := kalman.New(p.x[forced:], coordinates)
	next, process, spread := make([]float64, coordinates), slices.Repeat([]float64{ratio}, coordinates), 1.0
	for row, t := range d.Starts {
		fresh := forced
		if !d.Follows(row) {
			fresh = f.inputs
			clear(k.Covariance)
			for i := range k.Dim {
				*k.Variance(i) = 1
			}
		}
		for i := range fresh {
			p.x[i] = d.Input(t, i)
		}
		if states != nil {
			copy(states[row*f.inputs:], p.x)
		}
		p.move()
		for c := range next {
			next[c] = p.value(c, k.Row(k.Top, c))
		}
		s.predict(p, k, foldOf(d, row), d.Follows(row))
		k.Predict(next, process)
		for c, v := range d.State {
			innovation, variance := v.Values[t+d.Delay]-k.Mean[c], *k.Variance(c)+1
			if d.Placeholder(t + d.Delay) {
				variance = unseen
			} else {
				out.count, out.squares, spread = out.count+1, out.squares+innovation*innovation/variance, spread*variance
			}
			if spread > 1e100 {
				out.logSpread, spread = out.logSpread+math.Log(spread), 1
			}
			k.Update(c, innovation, variance)
			s.update(k, c, innovation, variance)
		}
	}
	s.flush()
	n := max(1, out.count)
	out.squares, out.logSpread = out.squares/n+leastVariance, (out.logSpread+math.Log(spread))/n
	return out
}

// foldCount is the number of stretches of time that are each left out in turn.
const foldCount = 5

func foldOf(d *embed.Design, row int) int { return d.Starts[row] * foldCount / len(d.State[0].Values) }
