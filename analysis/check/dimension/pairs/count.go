package pairs

import (
	"context"
	"math"
	"sync"

	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/kernel"
	"lyapscope/data"
)

// taskPairs is roughly the most pairs in a task: few enough for a tally to hold
// and for cancelling to be prompt.
const taskPairs = 1 << 22

// task pairs some points of the cloud later with the cloud earlier.
type task struct {
	later, earlier int
	points         data.Span
}

func (s *space) tasks() []task {
	var tasks []task
	for a, later := range s.clouds {
		for b, earlier := range s.clouds[:a+1] {
			size := taskPairs/max(len(earlier.rows), 1) + 1
			for start := 0; start < len(later.rows); start += size {
				tasks = append(tasks, task{a, b, data.Span{Start: start, End: min(start+size, len(later.rows))}})
			}
		}
	}
	return tasks
}

func (s *space) run(t task, c *counter) {
	later, earlier := &s.clouds[t.later], &s.clouds[t.earlier]
	end := len(earlier.rows)
	// Every point meets one stripe before the next is fetched into the cache.
	for start := 0; start < len(earlier.rows); start += stripe {
		for p := t.points.Start; p < t.points.End; p++ {
			if later == earlier {
				end = p
			}
			c.add(later, p, earlier, start, min(end, start+stripe))
		}
	}
}

// Count histograms the distances of all pairs of vectors more than plan.Theiler
// rows apart, for the embeddings 1 to plan.Embeddings. Memory is linear in the
// length of the series. Time is quadratic.
func Count(ctx context.Context, columns [][]float64, plan Plan) (*Counts, error) {
	s, err := newSpace(columns, plan)
	if err != nil {
		return nil, err
	}
	counts, tasks := &Counts{Edges: s.edges, All: newHistograms(s.Embeddings)}, s.tasks()
	for range s.Blocks {
		counts.touching = append(counts.touching, newHistograms(s.Embeddings))
	}
	var merging sync.Mutex
	return counts, s.each(ctx, len(tasks), func(i int, c *counter) {
		t := tasks[i]
		s.run(t, c)
		part := c.drain()
		merging.Lock()
		defer merging.Unlock()
		add(counts.All, part, 1)
		add(counts.touching[t.later], part, 1)
		if t.earlier != t.later {
			add(counts.touching[t.earlier], part, 1)
		}
	})
}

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

// add tallies the distances from point p of one cloud to the points start to
// end, at most a stripe, of another.
func (c *counter) add(from *cloud, p int, to *cloud, start, end int) {
	if start >= end {
		return
	}
	row, count := from.rows[p], end-start
	sums := c.sums[:solver.RoundUp(count, kernel.Lanes)]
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

// drain moves the tallies into histograms. The ruler spans every distance, so each pair is in a bin.
func (c *counter) drain() []Histogram {
	histograms := newHistograms(c.Embeddings)
	for m := range histograms {
		h := &histograms[m]
		for lane := range c.tallies[m] {
			for k, count := range c.tallies[m][lane][:len(h.Bins)] {
				h.Bins[k] += int64(count)
				h.Pairs += int64(count)
			}
		}
	}
	clear(c.tallies)
	return histograms
}
