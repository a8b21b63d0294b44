// Package pairs histograms the Euclidean distances between the delay vectors of a
// series, for all embeddings at once. Every count is exact.
//
// The vector of embedding m at row i holds every column at rows i, i+Delay, …,
// i+(m−1)·Delay. It exists if those rows lie in one run and all are finite.
package pairs

import (
	"errors"
	"fmt"
	"slices"

	"lyapscope/analysis/kernel"
	"lyapscope/data"
)

// Limits of a Plan.
const (
	MaxBlocks     = 32
	MaxEmbeddings = 64
)

// Plan directs a count.
type Plan struct {
	// Embeddings is the largest embedding, and Delay the rows between the
	// coordinates of a vector. For both, 0 means 1.
	Embeddings, Delay int
	// Theiler leaves out the pairs that are this many rows apart, or fewer.
	Theiler int
	// Runs are the stretches that no vector may leave, in order. Nil is one run.
	Runs []data.Span
	Jobs int
	// Progress, if not nil, is told the fraction done, one call at a time.
	Progress func(done float64)
	// Blocks, if positive, also splits the counts by so many equal time blocks.
	Blocks int
	// Sample, if positive, keeps only the vectors of so many rows, drawn at random
	// and the same every time. Their coordinates still come from all rows.
	Sample int
}

func (p Plan) check(columns [][]float64) error {
	switch {
	case len(columns) == 0:
		return errors.New("there is no column to count pairs in")
	case slices.ContainsFunc(columns, func(c []float64) bool { return len(c) != len(columns[0]) }):
		return errors.New("the columns differ in length")
	case p.Embeddings < 0 || p.Embeddings > MaxEmbeddings:
		return fmt.Errorf("the embedding must be from 1 to %d", MaxEmbeddings)
	case p.Blocks < 0 || p.Blocks > MaxBlocks:
		return fmt.Errorf("the number of blocks must be from 0 to %d", MaxBlocks)
	case p.Delay < 0 || p.Theiler < 0:
		return errors.New("the delay and the Theiler window cannot be negative")
	}
	end := 0
	for _, run := range p.Runs {
		if run.Start < end || run.End < run.Start || run.End > len(columns[0]) {
			return errors.New("the runs must be in order and within the series")
		}
		end = run.End
	}
	return nil
}

// Histogram counts pairs by distance.
type Histogram struct {
	// Bins[0] counts exact zeros, Bins[1] the other distances below Edges[1],
	// and Bins[k] those with Edges[k−1] ≤ distance < Edges[k].
	Bins []int64
	// Pairs counts all pairs.
	Pairs int64
}

// Below returns, for each edge, the number of pairs closer than it; for edge 0,
// the exact zeros. Divided by Pairs, it is the correlation sum.
func (h Histogram) Below() []int64 {
	below := slices.Clone(h.Bins)
	for k := 1; k < len(below); k++ {
		below[k] += below[k-1]
	}
	return below
}

// add adds a multiple of some histograms to others, embedding by embedding.
func add(sums, parts []Histogram, sign int64) {
	for m, part := range parts {
		sums[m].Pairs += sign * part.Pairs
		for k, count := range part.Bins {
			sums[m].Bins[k] += sign * count
		}
	}
}

func newHistograms(embeddings int) []Histogram {
	histograms := make([]Histogram, embeddings)
	for m := range histograms {
		histograms[m].Bins = make([]int64, kernel.Beyond)
	}
	return histograms
}

// Counts are the histograms of all pairs.
type Counts struct {
	// Edges are the bins' upper edges: 0, and then eight in each octave, at the
	// roots of 2^e·(1 + k/4). They span the 31 octaves below the largest distance
	// that the data's range allows.
	Edges []float64
	// All[m−1] is the histogram of embedding m.
	All []Histogram
	// touching has, for each block, the part of All with a vector in it. Row i of n is in block i·Blocks/n.
	touching [][]Histogram
}

// Without returns All less the pairs that have a vector in the block.
func (c *Counts) Without(block int) []Histogram {
	rest := newHistograms(len(c.All))
	add(rest, c.All, 1)
	add(rest, c.touching[block], -1)
	return rest
}
