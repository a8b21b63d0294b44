package pairs

import (
	"math"

	"lyapscope/analysis/kernel"
)

// stripe is the most points that a counter measures at a time.
const stripe = 512

// tally is a histogram in eight copies, used in turn, because raising the same
// count twice running has to wait for memory. The spare counts keep the copies
// from sharing cache sets.
type tally [kernel.Lanes][kernel.Beyond + 1 + 16]uint32

func (t *tally) add(bins []uint64) {
	for ; len(bins) >= kernel.Lanes; bins = bins[kernel.Lanes:] {
		t[0][uint8(bins[0])]++
		t[1][uint8(bins[1])]++
		t[2][uint8(bins[2])]++
		t[3][uint8(bins[3])]++
		t[4][uint8(bins[4])]++
		t[5][uint8(bins[5])]++
		t[6][uint8(bins[6])]++
		t[7][uint8(bins[7])]++
	}
}

// counter is one goroutine's workspace.
type counter struct {
	// Allocated by themselves, these start on a cache line, which the kernel's stores need to be fast.
	sums    *[stripe]float64
	bins    *[stripe]uint64
	tallies []tally // by embedding
	*space
}

func (s *space) newCounter() *counter {
	return &counter{space: s, sums: new([stripe]float64), bins: new([stripe]uint64), tallies: make([]tally, s.Embeddings)}
}

// add tallies the distances from point p of one cloud to the points start to
// end, at most a stripe, of another.
func (c *counter) add(from *cloud, p int, to *cloud, start, end int) {
	if start >= end {
		return
	}
	row, count := from.rows[p], end-start
	sums := c.sums[:(count+kernel.Lanes-1)/kernel.Lanes*kernel.Lanes]
	// A pair that must not count starts at an infinite distance.
	clear(sums)
	for k := count; k < len(sums); k++ {
		sums[k] = math.Inf(1)
	}
	to.exclude(sums[:count], start, row-c.Theiler, row+c.Theiler+1)
	bins := c.bins[:len(sums)]
	for m := range c.depth[row] {
		for column, values := range to.coordinates[m] {
			c.ruler.Extend(bins, sums, values[start:], from.coordinates[m][column][p])
		}
		c.tallies[m].add(bins)
	}
}

// drain moves the tallies into the bins of the histograms.
func (c *counter) drain(histograms []Histogram) {
	for m, h := range histograms {
		for lane := range c.tallies[m] {
			for k, count := range c.tallies[m][lane][:len(h.Bins)] {
				h.Bins[k] += int64(count)
			}
		}
	}
	clear(c.tallies)
}
