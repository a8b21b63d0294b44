package analysis

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/ensemble"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/data"
)

// Calibration is what stands behind a calibrated interval.
type Calibration struct {
	// Rivals are the models in contention, the heaviest first.
	Rivals []Rival
	// Exponents are the draws of the global exponent, in rising order.
	Exponents []float64
	// Draws are those of every functional, grouped by rival.
	Draws []interval.Functionals
	// DrawLocal returns local exponents by row, as Local.Values has them, under
	// a random rival and a random error of its fit.
	DrawLocal func(horizon int, rng *rand.Rand) []float64

	// members are the rivals' models, whose Scale indexes scales.
	members []ensemble.Member
	scales  []*Prepared
}

// Rival is a model in contention.
type Rival struct {
	Lags      int
	Units     []int
	Transform data.Transform
	// Filtered says that it allows for observation noise.
	Filtered bool
	// Weight is its share of the evidence.
	Weight, Exponent float64
}

// calibrate fills in a finding's intervals and support from the ensemble.
func (r *run) calibrate(ctx context.Context, f *Finding, filterBias func() (*interval.Functionals, error)) error {
	p, members := r.Data, r.members
	if r.Best.Lags == 0 && len(members) > 1 {
		// The mean's exponent is minus infinity. An upper bound comes from its rivals.
		members = ensemble.Reweigh(members[1:])
	}
	plan := interval.DrawPlan{
		Count:    min(max(200_000/len(members[0].Design.Starts), 400), 1000),
		Horizons: r.Settings.Horizons, StepTime: p.StepTime, Overlap: p.Delay / p.Thinning,
		Seed: r.seed("draws"), Jobs: r.Settings.Jobs,
	}
	f.Calibration = &Calibration{}
	bias, err := filterBias()
	if err != nil {
		return err
	}
	for _, m := range members {
		rival := r.rival(m)
		if m.Approximate() {
			rival.Bias = bias
		}
		plan.Rivals = append(plan.Rivals, rival)
		f.Calibration.Rivals = append(f.Calibration.Rivals, r.named(m, lyapunov.Global(rival.Path)/p.StepTime))
	}
	draws, err := interval.Draw(ctx, plan)
	if err != nil {
		return err
	}
	if r.members[0].Design.Partial && r.Best.Lags > 0 {
		// The draws come from a sample of a long series, and the estimate from all of it.
		sampled := interval.Measure(plan.Rivals[0].Path, plan.Horizons, p.StepTime)
		shift := interval.Bias([]interval.Functionals{r.Best.functionals()}, []interval.Functionals{sampled})
		for i := range draws {
			draws[i].Add(*shift, 1)
		}
	}
	f.Intervals = interval.Around(r.Best.functionals(), draws, r.Settings.Horizons, interval.Central(r.Settings.Level))
	for _, d := range draws {
		f.Calibration.Exponents = append(f.Calibration.Exponents, d.Exponent)
	}
	slices.Sort(f.Calibration.Exponents)
	f.Calibration.Draws = draws
	r.drawFrom(f, members, plan.Rivals)
	f.Support = lyapunov.PositiveFraction(f.Calibration.Exponents)
	return nil
}

// named describes a member to the user.
func (r *run) named(m ensemble.Member, exponent float64) Rival {
	return Rival{m.Regression.Lags, units(m.Nets()), r.scales[m.Scale].Transform, m.Latent != nil, m.Weight, exponent}
}

// drawFrom lets a calibrated finding draw local exponents, and so bands, from its members.
func (r *run) drawFrom(f *Finding, members []ensemble.Member, rivals []interval.Rival) {
	p, c := r.Data, f.Calibration
	c.members, c.scales = members, r.scales
	c.DrawLocal = func(horizon int, rng *rand.Rand) []float64 {
		i := 0
		for u := rng.Float64(); i+1 < len(members) && u >= members[i].Weight; i++ {
			u -= members[i].Weight
		}
		return p.localByRow(members[i], rivals[i].Perturb(rng, math.Sqrt(float64(p.Delay/p.Thinning))), horizon)
	}
	f.bands = r.calibratedBands(c)
}

// filterBias measures, by simulation, the bias of the best member whose filter
// is approximate. It is nil if there is none.
func (r *run) filterBias(ctx context.Context) (*interval.Functionals, error) {
	best := slices.IndexFunc(r.members, ensemble.Member.Approximate)
	if best < 0 {
		return nil, nil
	}
	const rehearsedSteps, longest = 2000, 400
	m := r.members[best]
	steps := min(len(m.Design.Starts), longest)
	truths := make([]interval.Functionals, rehearsedSteps/steps)
	estimates := slices.Clone(truths)
	if err := r.cores.Each(ctx, len(truths), func(i int) {
		truth, estimate := m.Rehearse(ctx, steps, r.seed("bias").For(i).Stream())
		truths[i] = interval.Measure(truth, r.Settings.Horizons, r.Data.StepTime)
		estimates[i] = interval.Measure(estimate, r.Settings.Horizons, r.Data.StepTime)
	}); err != nil {
		return nil, err
	}
	return interval.Bias(truths, estimates), nil
}

// rival presents a member's paths on the winner's scale, since local exponents
// depend on the scale.
func (r *run) rival(m ensemble.Member) interval.Rival {
	own, base, shown := r.scales[m.Scale], m.Path(), m.Path()
	rescale := func(*embed.Path) {}
	if own != r.Data {
		rescale = base.Rescaling(func(c, t int) float64 {
			x := own.Series.State[c].Values[t]
			return r.Data.scales[c].LogSlope(x) - own.scales[c].LogSlope(x)
		})
	}
	rescale(shown)
	return interval.Rival{Weight: m.Weight, Path: shown, Perturb: func(rng *rand.Rand, factor float64) lyapunov.Path {
		path := m.Perturb(base, rng, factor)
		rescale(path)
		return path
	}}
}
