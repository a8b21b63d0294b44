package interval

import (
	"context"
	"math"
	"math/rand/v2"
	"sync"

	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/work"
)

// Component is one model of the mixture that the draws come from.
type Component struct {
	// Weight is its share of the evidence; the weights sum to 1.
	Weight float64
	Path   lyapunov.Path
	// StepTime is the length of its steps, and Horizons has the number of them in each of the plan's.
	StepTime float64
	Horizons []int
	// Overlap is the number of strands that cover the same stretch of time.
	// They are counted as no more informative than one.
	Overlap int
	// Exponent is the path's own, per step. Resampled says that the errors of the fit are those of a resampling.
	// Their noise nearly always raises the exponent, which tells how far off it may be, but not which way. So each gets a random sign.
	Exponent  float64
	Resampled bool
	// Perturb returns the path under a random error of the fit, times a factor.
	// It is called concurrently.
	Perturb func(rng *rand.Rand, factor float64) lyapunov.Path
}

// DrawPlan directs the draws from a mixture of models.
type DrawPlan struct {
	Components []Component
	Count      int
	Seed       work.Seed
	Jobs       int
}

// Draw returns values that the system's functionals may plausibly have. Each
// draw takes a component by its weight, an error of its fit, and the sampling error of the path.
func Draw(ctx context.Context, plan DrawPlan) ([]Functionals, error) {
	sampling, weights := make([]func() samplingError, len(plan.Components)), make([]float64, len(plan.Components))
	for k, c := range plan.Components {
		sampling[k] = sync.OnceValue(func() samplingError { return samplingErrorOf(c.Path, c.Horizons) })
		weights[k] = c.Weight
	}
	owners := Apportion(weights, plan.Count)
	var firsts []int
	for i, k := range owners {
		if i == 0 || k != owners[i-1] || i-firsts[len(firsts)-1] == plan.Components[k].sharing() {
			firsts = append(firsts, i)
		}
	}
	draws, firsts := make([]Functionals, plan.Count), append(firsts, plan.Count)
	return draws, work.Each(ctx, plan.Jobs, len(firsts)-1, func(g int) {
		i := firsts[g]
		plan.Components[owners[i]].draw(draws[i:firsts[g+1]], sampling[owners[i]](), plan.Seed.For(i).Stream())
	})
}

// sharing is the number of draws that have the same error of the fit. Each such error costs a pass along the path.
func (c Component) sharing() int { return min(1+c.Path.Len()/100, 8) }

func (c Component) factor() float64 { return math.Sqrt(float64(c.Overlap)) }

// draw measures the path under one error of the fit, and gives each draw a sampling error of its own.
func (c Component) draw(draws []Functionals, sampling samplingError, rng *rand.Rand) {
	path := c.Perturb(rng, c.factor())
	exponent := lyapunov.Global(path)
	for i := range draws {
		if c.Resampled && rng.IntN(2) == 0 {
			exponent = 2*c.Exponent - exponent
		}
		draws[i].Exponent = (exponent + c.factor()*sampling.exponent.draw(rng)) / c.StepTime
	}
	for h, m := range c.Horizons {
		local, e := lyapunov.Sorted(lyapunov.Local(path, m)), sampling.local[h]
		for k := range e {
			e[k].sd *= c.factor()
		}
		for i := range draws {
			draws[i].Local = append(draws[i].Local, lyapunov.Summary{
				Q10:              lyapunov.Quantile(local, e[0].shift(0.1, rng)),
				Q90:              lyapunov.Quantile(local, e[1].shift(0.9, rng)),
				PositiveFraction: e[2].shift(lyapunov.PositiveFraction(local), rng),
			}.Per(c.StepTime))
		}
	}
}

// Apportion gives each of count draws the index of a weight, in proportion to the weights.
func Apportion(weights []float64, count int) []int {
	owners := make([]int, count)
	k, passed := 0, weights[0]
	for i := range owners {
		for k+1 < len(weights) && passed < (float64(i)+0.5)/float64(count) {
			k++
			passed += weights[k]
		}
		owners[i] = k
	}
	return owners
}

// Central returns the median of the draws, and limits that leave out equal tails of them.
func Central(level float64) Summariser {
	return func(_ float64, values []float64) Interval {
		sorted := lyapunov.Sorted(values)
		return Interval{lyapunov.Quantile(sorted, 0.5), lyapunov.Quantile(sorted, (1-level)/2), lyapunov.Quantile(sorted, (1+level)/2)}
	}
}

// Add moves each functional by a multiple of another's.
func (f *Functionals) Add(shift Functionals, times float64) {
	f.Exponent += times * shift.Exponent
	for h, s := range shift.Local {
		l := &f.Local[h]
		l.Q10, l.Q90 = l.Q10+times*s.Q10, l.Q90+times*s.Q90
		l.PositiveFraction += times * s.PositiveFraction
	}
}
