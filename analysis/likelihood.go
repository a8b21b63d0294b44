package analysis

import (
	"context"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/ensemble"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/model/nnet"
)

// LikelihoodSet is the state of the sampling of eq. 4.2's confidence set.
type LikelihoodSet struct {
	// Members are those found so far, of Size wanted; NearCutoff of them lie
	// in the outer fifth, of NearSize wanted.
	Members                    []Member
	Size, NearCutoff, NearSize int
	// Intervals span the members. Their estimates are those of the best
	// regression, which makes no allowance for observation noise.
	Intervals interval.Intervals

	// nets has each member's, of so many units, on the design.
	nets   [][]nnet.Net
	units  []int
	design *embed.Design
}

// Member is one parameter vector of the likelihood set.
type Member struct {
	// Height places its RSS between the least (0) and the cutoff (1).
	Height   float64
	Exponent float64
}

// Filled reports whether the set has all the members it should.
func (s *LikelihoodSet) Filled() bool { return len(s.Members) >= s.Size && s.NearCutoff >= s.NearSize }

// support returns the share of members whose exponent is positive.
func (s *LikelihoodSet) support() float64 {
	positive := 0.0
	for _, m := range s.Members {
		if m.Exponent > 0 {
			positive++
		}
	}
	return positive / float64(max(1, len(s.Members)))
}

// sampleSet samples about the best regression on the winner's scale. The mean has no set.
func (r *run) sampleSet(ctx context.Context) error {
	if r.Best.Lags == 0 {
		return nil
	}
	m := r.members[0]
	if m.Latent != nil {
		m = ensemble.Regression(ctx, r.Data.source, r.searches[m.Scale].Table.Best())
	}
	measure := func(nets []nnet.Net) interval.Functionals {
		return interval.Measure(m.Design.Path(nets), r.Settings.Horizons, r.Data.StepTime)
	}
	estimate := r.Best.functionals()
	if r.Best.Filtered {
		estimate = measure(m.Nets())
	}
	_, err := interval.SampleSet(ctx, interval.SetPlan{
		Fits: m.Regression.Fits(), Samples: m.Design.Samples, Level: r.Settings.Level,
		Measure: measure, Seed: r.seed("set"), Jobs: r.Settings.Jobs,
		Report: func(members []interval.Member) {
			set := &LikelihoodSet{Size: interval.SetSize, NearSize: interval.NearSize, units: units(m.Nets()), design: m.Design}
			var samples []interval.Functionals
			for _, m := range members {
				set.Members, samples = append(set.Members, Member{m.Height, m.Exponent}), append(samples, m.Functionals)
				set.nets = append(set.nets, m.Nets)
				if m.Height >= interval.NearHeight {
					set.NearCutoff++
				}
			}
			set.Intervals = interval.Around(estimate, samples, r.Settings.Horizons, interval.Extremes)
			r.report(Sampled{set})
		},
	})
	return err
}

// setBands span the likelihood set.
func (r *run) setBands() []func() interval.Band {
	p, s := r.Data, r.Set
	return r.bands(len(s.nets), 0, func(i, horizon int) []float64 {
		return p.localByRow(ensemble.Member{Design: s.design}, s.design.Path(s.nets[i]), horizon)
	})
}
