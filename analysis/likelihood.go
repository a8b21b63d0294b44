package analysis

import (
	"context"
	"slices"

	"lyapscope/analysis/calibration"
	"lyapscope/analysis/embed"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/model"
	"lyapscope/analysis/verdict"
)

// LikelihoodSet is the state of the sampling of eq. 4.2's confidence set.
type LikelihoodSet struct {
	// Members are those found so far, of Size wanted; NearCutoff of them lie
	// in the outer fifth, of NearSize wanted.
	Members                    []model.Member
	Size, NearCutoff, NearSize int
	// Intervals span the members. Their estimates are those of the best
	// regression, which makes no allowance for observation noise.
	Intervals interval.Intervals
	// Design has the steps that the members were fitted to, and Units their size.
	Design *embed.Design
	Units  []int
}

// Filled reports whether the set has all the members it should.
func (s *LikelihoodSet) Filled() bool { return len(s.Members) >= s.Size && s.NearCutoff >= s.NearSize }

// sampleSet samples about the best regression on the winner's scale. The mean has no set.
func (r *run) sampleSet(ctx context.Context) error {
	if r.Best.Lags == 0 {
		return nil
	}
	winner := r.winner()
	m, own := winner.Model.(model.SetSampler)
	if !own {
		best := winner.Grid.Best
		m = best.Model.Refit(ctx, r.Grid.Data.Source.Sampled(best.Lags)).(model.SetSampler)
	}
	measure := func(f embed.Map) interval.Functionals {
		return interval.Measure(m.Design().Path(f), r.Settings.Horizons, r.Grid.Data.StepTime)
	}
	estimate := r.Best.functionals()
	if !own {
		estimate = measure(m.Map())
	}
	_, err := m.SampleSet(ctx, model.SetPlan{Level: r.Settings.Level, Measure: measure, Seed: r.seed("set"), Jobs: r.Settings.Jobs,
		Report: func(members []model.Member) {
			set := &LikelihoodSet{Members: slices.Clip(members), Size: model.SetSize, NearSize: model.NearSize, Design: m.Design(), Units: m.Summary().Units}
			var samples []interval.Functionals
			for _, member := range members {
				if samples = append(samples, member.Functionals); member.Height >= model.NearHeight {
					set.NearCutoff++
				}
			}
			set.Intervals = interval.Around(estimate, samples, r.Settings.Horizons, interval.Extremes)
			r.report(Sampled{set})
		}})
	return err
}

// judgeSet takes the support as the share of the members that are chaotic, in the weight that the explanations without chaos leave.
func (r *run) judgeSet(f *Finding, e *verdict.Evidence) {
	for _, m := range r.Set.Members {
		if m.Exponent*r.Grid.Data.StepTime > model.Neutral {
			e.Diverging++
		}
	}
	e.Diverging /= float64(len(r.Set.Members))
	e.Intervals, e.Support, e.Cuts = r.Set.Intervals, e.Diverging, calibration.Cuts{Calm: (1 - r.Settings.Level) / 2, Chaotic: (1 + r.Settings.Level) / 2}
	for _, n := range f.Nulls {
		e.Support = max(0, e.Support-n.Weight*e.Diverging)
	}
}
