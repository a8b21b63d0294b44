package compare

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
)

const (
	// Fifths of each series' own level are comparable whatever its units.
	fifths        = 5
	fewestWindows = 30
)

// Bin is one fifth of the level of the first state variable.
type Bin struct {
	// From and To are its ends, as shares of each series' values.
	From, To float64
	A, B     Part
	// Difference is A's mean less B's. The intervals of all bins hold together.
	Difference interval.Interval
}

// Part is a series' share of a bin.
type Part struct {
	// Low and High are its ends in the data's own units.
	Low, High float64
	// Mean is that of its local exponents.
	Mean float64
}

// profile is the mean local exponent in each fifth, with draws of it.
type profile struct {
	parts [fifths]Part
	draws [][fifths]float64
}

// profileByState takes each draw from a rival model with an error of its fit,
// over a circular block bootstrap of the rows (Politis & Romano 1992). Blocks
// keep overlapping windows together, and the fifths are cut afresh each time.
func (s *Series) profileByState(rng *rand.Rand) *profile {
	p, calibration := s.Result.Data, s.Result.Finding.Calibration
	var rows []int
	for row, v := range s.Local {
		if finite(v) && finite(p.State[0].Values[row]) {
			rows = append(rows, row)
		}
	}
	n := len(rows)
	if calibration == nil || n < fewestWindows {
		return nil
	}
	levels := p.Series.State[0].Values
	rising := slices.Clone(rows)
	slices.SortStableFunc(rising, func(a, b int) int { return cmp.Compare(levels[a], levels[b]) })
	out := &profile{draws: make([][fifths]float64, min(max(2_000_000/n, 100), 500))}
	for k, mean := range meansByFifth(rising, s.Local) {
		out.parts[k] = Part{levels[rising[k*n/fifths]], levels[rising[(k+1)*n/fifths-1]], mean}
	}
	block := min(max(2*s.Horizon*p.Delay/p.Thinning, int(math.Cbrt(float64(n)))+1), n/4)
	counts, sample := make([]int, len(levels)), make([]int, 0, n)
	for d := range out.draws {
		clear(counts)
		for i, start := 0, 0; i < n; i++ {
			if i%block == 0 {
				start = rng.IntN(n)
			}
			counts[rows[(start+i%block)%n]]++
		}
		sample = sample[:0]
		for _, row := range rising {
			for range counts[row] {
				sample = append(sample, row)
			}
		}
		for k, mean := range meansByFifth(sample, calibration.DrawLocal(s.Horizon, rng)) {
			out.draws[d][k] = mean * s.factor
		}
	}
	return out
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// meansByFifth averages the finite values at rows that are in order of level.
func meansByFifth(rising []int, values []float64) (means [fifths]float64) {
	for k := range means {
		sum, count := 0.0, 0.0
		for _, row := range rising[k*len(rising)/fifths : (k+1)*len(rising)/fifths] {
			if finite(values[row]) {
				sum, count = sum+values[row], count+1
			}
		}
		means[k] = sum / count
	}
	return means
}

// contrast gives simultaneous intervals, estimate ± c·sₖ, where sₖ is the root
// mean square error of the draws in bin k, and c the level's quantile of
// maxₖ |errorₖ|/sₖ (the sup-t band; Montiel Olea & Plagborg-Møller 2019).
func contrast(a, b *profile, level float64) []Bin {
	var (
		misses [][fifths]float64
		spread [fifths]float64
	)
	for d := range min(len(a.draws), len(b.draws)) {
		var miss [fifths]float64
		for k := range miss {
			miss[k] = a.draws[d][k] - a.parts[k].Mean - b.draws[d][k] + b.parts[k].Mean
		}
		// A rival that is the mean has no local exponents.
		if !slices.ContainsFunc(miss[:], math.IsNaN) {
			misses = append(misses, miss)
		}
	}
	for k := range spread {
		for _, miss := range misses {
			spread[k] += miss[k] * miss[k]
		}
		spread[k] = math.Sqrt(spread[k] / float64(len(misses)))
	}
	worst := make([]float64, len(misses))
	for d, miss := range misses {
		for k := range miss {
			worst[d] = max(worst[d], math.Abs(miss[k])/spread[k])
		}
	}
	c := lyapunov.Quantile(lyapunov.Sorted(worst), level)
	bins := make([]Bin, fifths)
	for k := range bins {
		d := a.parts[k].Mean - b.parts[k].Mean
		bins[k] = Bin{float64(k) / fifths, float64(k+1) / fifths, a.parts[k], b.parts[k],
			interval.Interval{Estimate: d, Lower: d - c*spread[k], Upper: d + c*spread[k]}}
	}
	return bins
}

// Range is a stretch of the state in which one series' local exponents are the larger.
type Range struct {
	// First and Last are the bins at its ends.
	First, Last Bin
	Larger      *Series
}

// Ranges joins neighbouring bins that differ in the same direction.
func (p Pair) Ranges() (ranges []Range) {
	for _, bin := range p.Bins {
		if !bin.Difference.Clear() {
			continue
		}
		larger := p.A
		if bin.Difference.Estimate < 0 {
			larger = p.B
		}
		if last := len(ranges) - 1; last >= 0 && ranges[last].Larger == larger && ranges[last].Last.To == bin.From {
			ranges[last].Last = bin
		} else {
			ranges = append(ranges, Range{bin, bin, larger})
		}
	}
	return ranges
}
