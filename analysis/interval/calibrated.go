package interval

import (
	"context"
	"math"
	"math/rand/v2"

	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/work"
)

// Component is one model of the mixture that the draws come from.
type Component struct {
	// Weight is its share of the evidence; the weights sum to 1.
	Weight float64
	Path   lyapunov.Path
	// Perturb returns the path under a random error of the fit, times a factor.
	// It is called concurrently.
	Perturb func(rng *rand.Rand, factor float64) lyapunov.Path
	// Bias, if not nil, is by how much the component's kind of fit falls short.
	Bias *Functionals
}

// DrawPlan directs the draws behind a calibrated interval.
type DrawPlan struct {
	Components []Component
	Count      int
	Horizons   []int
	StepTime   float64
	// Overlap is the number of strands that cover the same stretch of time.
	// They are counted as no more informative than one.
	Overlap int
	Seed    work.Seed
	Jobs    int
}

// Draw returns values that the system's functionals may plausibly have. Each
// draw takes a component by its weight, an error of its fit, and the sampling error of the path.
func Draw(ctx context.Context, plan DrawPlan) ([]Functionals, error) {
	sampling := make([]samplingError, len(plan.Components))
	err := work.Each(ctx, plan.Jobs, len(sampling), func(i int) { sampling[i] = samplingErrorOf(plan.Components[i].Path, plan.Horizons) })
	if err != nil {
		return nil, err
	}
	factor := math.Sqrt(float64(plan.Overlap))
	owners := apportion(plan.Components, plan.Count)
	draws := make([]Functionals, plan.Count)
	err = work.Each(ctx, plan.Jobs, len(draws), func(i int) {
		rng, l := plan.Seed.For(i).Stream(), sampling[owners[i]]
		path := plan.Components[owners[i]].Perturb(rng, factor)
		d := Functionals{Exponent: (lyapunov.Global(path) + factor*l.exponent.draw(rng)) / plan.StepTime}
		for h, m := range plan.Horizons {
			local, e := lyapunov.Sorted(lyapunov.Local(path, m)), l.local[h]
			for k := range e {
				e[k].sd *= factor
			}
			d.Local = append(d.Local, lyapunov.Summary{
				Q10:              lyapunov.Quantile(local, e[0].shift(0.1, rng)),
				Q90:              lyapunov.Quantile(local, e[1].shift(0.9, rng)),
				PositiveFraction: e[2].shift(lyapunov.PositiveFraction(local), rng),
			}.Per(plan.StepTime))
		}
		if bias := plan.Components[owners[i]].Bias; bias != nil {
			// The bias was measured on a fitted model, so it is itself uncertain.
			d.Add(*bias, 2*rng.Float64())
		}
		draws[i] = d
	})
	return draws, err
}

// apportion gives each of count draws a component, in proportion to the weights.
func apportion(components []Component, count int) []int {
	owners := make([]int, count)
	component, passed := 0, components[0].Weight
	for i := range owners {
		for component+1 < len(components) && passed < (float64(i)+0.5)/float64(count) {
			component++
			passed += components[component].Weight
		}
		owners[i] = component
	}
	return owners
}

// Central returns limits that leave out equal tails of the draws, and always
// hold the estimate.
func Central(level float64) func(estimate float64, values []float64) (lower, upper float64) {
	return func(estimate float64, values []float64) (lower, upper float64) {
		sorted := lyapunov.Sorted(values)
		return min(estimate, lyapunov.Quantile(sorted, (1-level)/2)), max(estimate, lyapunov.Quantile(sorted, (1+level)/2))
	}
}

// Bias returns the median amount by which estimates fall short of their truths.
func Bias(truths, estimates []Functionals) *Functionals {
	shortfall := func(pick func(Functionals) float64) float64 {
		gaps := make([]float64, len(truths))
		for i := range gaps {
			gaps[i] = pick(truths[i]) - pick(estimates[i])
		}
		if gaps = lyapunov.Sorted(finite(gaps)); len(gaps) == 0 {
			return 0
		}
		return lyapunov.Quantile(gaps, 0.5)
	}
	bias := &Functionals{Exponent: shortfall(func(f Functionals) float64 { return f.Exponent })}
	for h := range truths[0].Local {
		bias.Local = append(bias.Local, lyapunov.Summary{
			Q10:              shortfall(func(f Functionals) float64 { return f.Local[h].Q10 }),
			Q90:              shortfall(func(f Functionals) float64 { return f.Local[h].Q90 }),
			PositiveFraction: shortfall(func(f Functionals) float64 { return f.Local[h].PositiveFraction }),
		})
	}
	return bias
}

// Add moves each functional by a multiple of a shift.
func (f *Functionals) Add(shift Functionals, times float64) {
	f.Exponent += times * shift.Exponent
	for h, s := range shift.Local {
		l := &f.Local[h]
		l.Q10, l.Q90 = l.Q10+times*s.Q10, l.Q90+times*s.Q90
		l.PositiveFraction = min(max(l.PositiveFraction+times*s.PositiveFraction, 0), 1)
	}
}
