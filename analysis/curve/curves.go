package curve

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/kernel"
	"lyapscope/analysis/work"
)

// Plan says which pairs to follow, and how far.
type Plan struct {
	Embedding
	// Pairs are followed for Steps rows, or to the end of their run. Each has Room rows or more to go.
	Steps, Room int
	// Neighbours is the size of Kantz's neighbourhoods. If Radius is not 0, a reference with fewer within it is dropped.
	Neighbours int
	Radius     float64
	// References, if not 0, bounds the number of states whose neighbours are sought.
	References int
	// Align moves the closest neighbour of a smooth flow between samples; see aligner.
	Align bool
	// Least is the resolution of the data. No distance counts as less.
	Least float64
	Jobs  int
}

// Curves have the mean log Euclidean distance after 0 to Steps rows; NaN where too few pairs are left.
type Curves struct {
	// Rosenstein follows the nearest neighbour (Rosenstein, Collins & De Luca 1993),
	// and Kantz the mean distance to several (Kantz 1994).
	Rosenstein, Kantz []float64
	// Closest is Rosenstein's with the neighbours aligned, if the plan asks for that.
	Closest []float64
	// Followed counts the references that had their neighbours.
	Followed int
	// Noise is the mean squared distance that observation noise alone would put between aligned vectors.
	Noise float64
	// Without has Closest without each block of references in turn.
	Without [][]float64
}

const (
	// blocks is the number of stretches of time into which the references are divided.
	blocks = 10
	// fewestPairs make a mean worth drawing.
	fewestPairs = 10
)

// Follow measures the curves. The only error is the context's.
func Follow(ctx context.Context, s Series, plan Plan) (*Curves, error) {
	p := newSpace(s, plan.Embedding, plan.Room)
	references := p.rows
	if plan.References > 0 {
		references = work.Stratified(references, plan.References, work.Seed(0).Named("references"))
	}
	var tracks *tracks
	if plan.Align {
		tracks = newTracks(p)
	}
	parts := make([]*follower, blocks)
	err := work.Each(ctx, plan.Jobs, blocks, func(b int) {
		parts[b] = newFollower(p, plan, tracks)
		for _, t := range references[b*len(references)/blocks : (b+1)*len(references)/blocks] {
			if ctx.Err() == nil {
				parts[b].follow(t)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	c := &Curves{}
	var rosenstein, kantz, closest []*logSums
	var roughness []float64
	for _, f := range parts {
		rosenstein, kantz, closest = append(rosenstein, f.rosenstein.settled()), append(kantz, f.kantz.settled()), append(closest, f.closest.settled())
		c.Followed += f.rosenstein.added
		if f.aligner != nil {
			roughness = append(roughness, f.aligner.roughness...)
		}
	}
	c.Rosenstein, c.Kantz, c.Closest, c.Noise = means(rosenstein), means(kantz), means(closest), noiseOf(roughness, len(p.offsets))
	for b := range closest {
		c.Without = append(c.Without, means(slices.Delete(slices.Clone(closest), b, b+1)))
	}
	return c, nil
}

// follower gathers the curves of one block of references.
type follower struct {
	finder
	plan                       Plan
	aligner                    *aligner
	rosenstein, kantz, closest *logSums
	distances, sums            []float64
}

func newFollower(p *space, plan Plan, tracks *tracks) *follower {
	n := solver.RoundUp(plan.Steps+1, kernel.Lanes)
	f := &follower{finder: finder{space: p}, plan: plan, rosenstein: newLogSums(plan), kantz: newLogSums(plan), distances: make([]float64, n), sums: make([]float64, n)}
	if f.closest = f.rosenstein; tracks != nil {
		f.closest, f.aligner = newLogSums(plan), newAligner(tracks, n)
	}
	return f
}

func (f *follower) follow(t int) {
	k, sought := f.plan.Neighbours, f.plan.Neighbours
	if f.aligner != nil {
		sought = max(k, alignedAmong)
	}
	near := f.nearest(t, sought)
	if len(near) < k || f.plan.Radius > 0 && near[k-1].Squared > f.plan.Radius*f.plan.Radius {
		return
	}
	steps := min(f.plan.Steps+1, f.ahead(t))
	sums := f.sums[:steps]
	for i, n := range near[:k] {
		distances := f.distances[:min(steps, f.ahead(n.Row))]
		kernel.Separations(distances[:solver.RoundUp(len(distances), kernel.Lanes)], f.flat[t:], f.flat[n.Row:], f.offsets)
		if sums = sums[:min(len(sums), len(distances))]; i == 0 {
			f.rosenstein.add(distances, 1)
			copy(sums, distances)
		} else {
			floats.Add(sums, distances[:len(sums)])
		}
	}
	f.kantz.add(sums, 1/float64(k))
	if f.aligner != nil {
		f.closest.add(f.aligner.distances(f.distances, t, near, steps), 1)
	}
}

// logSums adds up logarithms at each step. It keeps them as products, since a logarithm costs twenty multiplications.
type logSums struct {
	products, logs []float64
	counts         []int32
	least          float64
	added          int
}

func newLogSums(plan Plan) *logSums {
	n := plan.Steps + 1
	return &logSums{products: slices.Repeat([]float64{1}, n), logs: make([]float64, n), counts: make([]int32, n), least: max(plan.Least, 1e-12)}
}

func (s *logSums) add(distances []float64, scale float64) {
	products, counts := s.products[:len(distances)], s.counts[:len(distances)]
	for h, d := range distances {
		if d *= scale; d >= s.least {
			products[h] *= d
		} else if d < s.least {
			products[h] *= s.least
		} else {
			continue
		}
		counts[h]++
	}
	// So many factors cannot underflow.
	if s.added++; s.added%24 == 0 {
		for h, product := range s.products {
			fraction, power := math.Frexp(product)
			s.products[h], s.logs[h] = fraction, s.logs[h]+float64(power)*math.Ln2
		}
	}
}

// settled moves the products into the logarithms.
func (s *logSums) settled() *logSums {
	for h, product := range s.products {
		s.products[h], s.logs[h] = 1, s.logs[h]+math.Log(product)
	}
	return s
}

func means(parts []*logSums) []float64 {
	curve := make([]float64, len(parts[0].logs))
	for h := range curve {
		count := 0.0
		for _, s := range parts {
			curve[h], count = curve[h]+s.logs[h], count+float64(s.counts[h])
		}
		if curve[h] /= count; count < fewestPairs {
			curve[h] = math.NaN()
		}
	}
	return curve
}
