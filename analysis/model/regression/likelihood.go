package regression

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/model"
	"lyapscope/analysis/model/nnet"
	"lyapscope/analysis/work"
)

// The effort is bounded: each place in the set gets so many attempts, each of
// so many iterations. Places are filled in batches, and a batch starts from the
// members of earlier ones only, so that the order of work does not matter.
const (
	attempts   = 8
	iterations = 30
	batchSize  = 20
)

// cutoff returns the largest RSS inside the confidence set (eq. 4.2):
// S(θ̂) [1 + p/(n−p) F(p, n−p; level)].
func cutoff(least float64, parameters, rows int, level float64) float64 {
	p, free := float64(parameters), float64(rows-parameters)
	return least * (1 + p/free*distuv.F{D1: p, D2: free}.Quantile(level))
}

// SampleSet implements model.SetSampler. A member takes a net from each coordinate's set.
func (m Model) SampleSet(ctx context.Context, plan model.SetPlan) ([]model.Member, error) {
	regions := make([]region, len(m.Equations))
	for c, e := range m.Equations {
		s := m.design.Samples[c]
		regions[c] = region{e.Trained, s, e.Net.Curvature(s), cutoff(e.Variance, e.Parameters(), s.Rows(), plan.Level), []nnet.Net{e.Net}}
	}
	var members []model.Member
	for first := 0; first < model.SetSize; first += batchSize {
		batch := make([]model.Member, batchSize)
		err := work.Each(ctx, plan.Jobs, batchSize, func(i int) {
			var m model.Member
			var nets nnet.Nets
			for c := range regions {
				fit, found := regions[c].find(ctx, first+i, plan.Seed.For(first+i, c).Stream())
				if !found {
					return
				}
				nets, m.Weights = append(nets, fit.Net), append(m.Weights, fit.Weights)
				m.Height = max(m.Height, regions[c].height(fit.Variance))
			}
			m.Map, m.Functionals = nets, plan.Measure(nets)
			batch[i] = m
		})
		if err != nil {
			return nil, err
		}
		for _, m := range slices.DeleteFunc(batch, func(m model.Member) bool { return m.Map == nil }) {
			members = append(members, m)
			for c, net := range m.Map.(nnet.Nets) {
				regions[c].known = append(regions[c].known, net)
			}
		}
		plan.Report(members)
	}
	return members, nil
}

// region is the confidence set of one equation. Its cutoff is a mean square.
type region struct {
	best      nnet.Trained
	sample    *embed.Sample
	curvature solver.Curvature
	cutoff    float64
	known     []nnet.Net
}

func (r *region) height(variance float64) float64 {
	return (variance - r.best.Variance) / (r.cutoff - r.best.Variance)
}

// find fills one place by rough fits from outside the set, each stopped as soon
// as it is inside. Every fifth place must end near the cutoff.
func (r *region) find(ctx context.Context, place int, rng *rand.Rand) (nnet.Trained, bool) {
	for attempt := range attempts {
		start := r.start(attempt, rng)
		fit := nnet.Train(ctx, nnet.Trained{Net: start}, r.sample,
			solver.Effort{Iterations: iterations, Tolerance: 0.05, Enough: r.cutoff})
		if !(fit.Variance <= r.cutoff) {
			continue
		}
		// One step solves a linear model exactly, which would repeat the best fit.
		if place%(model.SetSize/model.NearSize) == 0 {
			return r.climb(fit, model.NearHeight, rng)
		} else if fit.Units == 0 {
			return r.climb(fit, 0, rng)
		}
		return fit, true
	}
	return nnet.Trained{}, false
}

// start returns a random starting point. First attempts roam, from a fresh net
// or a member with one unit redrawn, to find other valleys; later ones stay
// ever closer to the best fit, so that a narrow set still fills.
func (r *region) start(attempt int, rng *rand.Rand) nnet.Net {
	parent := r.known[rng.IntN(len(r.known))]
	switch {
	case r.best.Units == 0 || attempt == 0 && rng.IntN(2) == 0:
		return nnet.Grow(nnet.Net{}, r.best.Shape, r.sample, rng)
	case attempt <= 1:
		net := parent.Clone()
		net.Redraw(rng.IntN(net.Units), r.sample, rng)
		return net
	case attempt > 3:
		parent = r.best.Net
	}
	return parent.Shifted(r.direction(rng), math.Pow(0.25, float64(attempt-2)))
}

// direction returns a random move that would take a linear model from the best
// fit to the cutoff.
func (r *region) direction(rng *rand.Rand) []float64 {
	d := r.curvature.Draw(rng)
	floats.Scale(math.Sqrt((r.cutoff/r.best.Variance-1)*float64(r.sample.Rows())/float64(len(d))), d)
	return d
}

// climb moves a member in a random direction, to a random height of at least lowest.
func (r *region) climb(fit nnet.Trained, lowest float64, rng *rand.Rand) (nnet.Trained, bool) {
	if fit.Units > 0 && r.height(fit.Variance) >= lowest {
		return fit, true
	}
	target := lowest + (1-lowest)*rng.Float64()
	direction := r.direction(rng)
	inside, outside := 0.0, math.Inf(1)
	for range 60 {
		scale := min((inside+outside)/2, 2*inside+1)
		net := fit.Shifted(direction, scale)
		variance := net.MeanSquare(r.sample)
		switch h := r.height(variance); {
		case h >= lowest && h <= 1 && math.Abs(h-target) < 0.02:
			return nnet.Trained{Net: net, State: solver.State{Variance: variance}}, true
		case h < target:
			inside = scale
		default:
			outside = scale
		}
	}
	return nnet.Trained{}, false
}
