package windows

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/kernel"
	"lyapscope/analysis/work"
)

// Change is the likeliest place for one change of the dynamics, and the evidence that there is any.
type Change struct {
	// Row is the first of the new dynamics.
	Row int
	// P is NaN if the series is too short to test. It allows for the search over rows.
	P float64
	// Rows are the places tried, and Gain is the share of the squared error that a change at each removes.
	Rows []int
	Gain []float64
	// Chance is the largest gain that a steady series reaches, at the test's level.
	Chance float64
}

// Test is the sup-F test of Andrews (1993) on a small nonlinear autoregression, which no window enters. Its null
// distribution comes from flipping the signs of the residuals (Hansen 2000), in blocks, so that it
// allows for uneven noise and for whatever steady pattern the small model misses.
func Test(ctx context.Context, source *embed.Source, level float64, seed work.Seed) (Change, error) {
	// A supple model can fit two regimes that visit different states, and a stiff one misses a subtle change. So both are tried, at half the size each.
	const tries = 2
	best := Change{P: math.NaN(), Chance: math.NaN()}
	for i, supple := range [tries]bool{false, true} {
		if r := newRegression(source, supple); r != nil {
			c := r.test(source.Delay, 1-(1-level)/tries, seed.For(i))
			if c.P = min(1, tries*c.P); !(c.P > best.P) {
				best = c
			}
		}
	}
	return best, ctx.Err()
}

func (r *regression) test(delay int, level float64, seed work.Seed) Change {
	const trials = 999
	c, splits := Change{}, r.splits()
	observed, leftOut := r.blockScores()
	for _, s := range splits {
		c.Rows = append(c.Rows, r.rows[s.block*r.length]+delay)
	}
	// The trials run side by side, in whole vectors.
	const lanes = trials + 1
	signs, rng := make([]float64, len(observed)*lanes), seed.Stream()
	for trial := range trials {
		for b := range observed {
			signs[b*lanes+trial] = float64(2*rng.IntN(2) - 1)
		}
	}
	largest := make([]float64, trials)
	r.gains(splits, observed, slices.Repeat([]float64{1}, len(observed)*kernel.Lanes), func(gains []float64) { c.Gain = append(c.Gain, gains[0]) })
	r.gains(splits, leftOut, signs, func(gains []float64) {
		for i := range largest {
			largest[i] = max(largest[i], gains[i])
		}
	})
	slices.Sort(largest)
	below, _ := slices.BinarySearch(largest, slices.Max(c.Gain))
	c.P, c.Chance = float64(trials+1-below)/(trials+1), largest[min(int(level*trials), trials-1)]
	c.Row = r.rows[r.locate()] + delay
	return c
}

// blockScores sums features × residuals over each block, with the coordinates end to end. It also
// returns the scores that each block would have had it been left out of the fit, which otherwise shrinks them.
func (r *regression) blockScores() (observed, leftOut [][]float64) {
	const mostInflated = 5
	n, width := r.features.Dims()
	_, coordinates := r.residuals.Dims()
	for start := 0; start < n; start += r.length {
		end := min(start+r.length, n)
		features := r.features.Slice(start, end, 0, width)
		var gram mat.SymDense
		var score, inflated mat.Dense
		gram.SymOuterK(1, features.T())
		score.Mul(r.residuals.Slice(start, end, 0, coordinates).T(), features)
		inflated.Mul(&score, inverse(&gram, func(m float64) float64 { return max(1-m, 1.0/mostInflated) }))
		observed, leftOut = append(observed, score.RawMatrix().Data), append(leftOut, inflated.RawMatrix().Data)
	}
	return observed, leftOut
}

// split is a change at the start of a block.
type split struct {
	block int
	// early is the features' Gram matrix M before it, and precision the inverse of M − M².
	early, precision *mat.SymDense
}

// eachSplit visits the steps at which a change may come, with the Gram matrix of those before.
func (r *regression) eachSplit(every int, visit func(step int, early *mat.SymDense)) {
	n, width := r.features.Dims()
	early := mat.NewSymDense(width, nil)
	for i := 0; i <= n-r.margin; i++ {
		if i >= r.margin && i%every == 0 {
			visit(i, early)
		}
		early.SymRankOne(early, 1, r.features.RowView(i))
	}
}

// inverse is that of the matrix with f of each eigenvalue of m. A ridge drops directions that one side never visits.
func inverse(m *mat.SymDense, f func(float64) float64) *mat.SymDense {
	const ridge = 1e-6
	var eigen mat.EigenSym
	var vectors mat.Dense
	eigen.Factorize(m, true) // A finite symmetric matrix always has one.
	eigen.VectorsTo(&vectors)
	out := mat.NewSymDense(m.SymmetricDim(), nil)
	for i, value := range eigen.Values(nil) {
		out.SymRankOne(out, 1/(max(f(value), 0)+ridge), vectors.ColView(i))
	}
	return out
}

func (r *regression) splits() (splits []split) {
	r.eachSplit(r.length, func(step int, early *mat.SymDense) {
		kept := mat.NewSymDense(early.SymmetricDim(), nil)
		kept.CopySym(early)
		splits = append(splits, split{step / r.length, kept, inverse(early, func(m float64) float64 { return m * (1 - m) })})
	})
	return splits
}

// gains visits each split with the fall in the squared error, averaged over coordinates, if each side has its own fit.
// signs has those of one block after another in some trials, and there is a gain for each trial.
func (r *regression) gains(splits []split, scores [][]float64, signs []float64, visit func(gains []float64)) {
	_, width := r.features.Dims()
	n, size := len(signs)/len(scores), len(scores[0])
	total, before, left, product := make([]float64, size*n), make([]float64, size*n), make([]float64, width*n), make([]float64, n)
	for b, score := range scores {
		kernel.AddOuter(total, signs[b*n:][:n], score)
	}
	b := 0
	for _, s := range splits {
		for ; b < s.block; b++ {
			kernel.AddOuter(before, signs[b*n:][:n], scores[b])
		}
		gains := make([]float64, n)
		for c := 0; c < size; c += width {
			for i := range width {
				kernel.Combine(left[i*n:][:n], total[c*n:], mat.Row(nil, i, s.early))
			}
			floats.Sub(left, before[c*n:][:width*n])
			for i := range width {
				kernel.Combine(product, left, mat.Row(nil, i, s.precision))
				floats.AddScaled(gains, float64(width)/float64(size), floats.MulTo(product, product, left[i*n:][:n]))
			}
		}
		visit(gains)
	}
}

// locate returns the step at which two fits, each with its own variance, are likeliest to meet.
func (r *regression) locate() (best int) {
	const mostPlaces = 2000
	n, width := r.features.Dims()
	_, coordinates := r.residuals.Dims()
	scores, squares, done, least := mat.NewDense(coordinates, width, nil), make([]float64, coordinates), 0, math.Inf(1)
	r.eachSplit(1+n/mostPlaces, func(step int, early *mat.SymDense) {
		for ; done < step; done++ {
			for c, e := range r.residuals.RawRowView(done) {
				floats.AddScaled(scores.RawRowView(c), e, r.features.RawRowView(done))
				squares[c] += e * e
			}
		}
		first, second, deviance := inverse(early, func(m float64) float64 { return m }), inverse(early, func(m float64) float64 { return 1 - m }), 0.0
		side := func(rows int, squares float64) float64 {
			return float64(rows) * math.Log(max(squares, 1e-12)/float64(rows-width))
		}
		for c, sum := range squares {
			// The scores of the two sides are equal and opposite.
			score := scores.RowView(c)
			deviance += side(step, sum-mat.Inner(score, first, score)) + side(n-step, 1-sum-mat.Inner(score, second, score))
		}
		if deviance < least {
			best, least = step, deviance
		}
	})
	return best
}
