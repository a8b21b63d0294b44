package calibration

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/interval"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/model"
	"lyapscope/analysis/prepare"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// Findings are what the engine hands over. Exponents are per Data.Unit.
type Findings struct {
	// Data is the series as the grid saw it.
	Data *prepare.Data
	model.Weights
	// Draws are the engine's own, with local exponents at each of Horizons.
	Draws    []interval.Functionals
	Horizons []int
	// The leader has the share Explained of the variance, the exponent Skeleton without noise, and this Spectrum.
	Explained, Skeleton float64
	Spectrum            []float64
	// Narrowed says that the user fixed the lags or the units.
	Narrowed bool
}

// Evidence is all that the fitted function sees. Its exponents are per step of the grid.
type Evidence struct {
	// Inputs has a value for each of the package's Inputs; NaN where a series has none.
	Inputs []float64
	// Diverging is the share of the draws that are chaotic, and Forgets says that the mean predicts best.
	Diverging       float64
	Forgets         bool
	Rising, Falling Anchor
	Local           []Pair
	// Further is nil unless most draws are chaotic. Needs is the gain in ln GCV from a state of more than one number, and of more than two.
	Further *Pair
	Needs   [2]float64
}

// AddFurther takes draws of the second and third exponents, per unit of time.
func (e *Evidence) AddFurther(draws [][2]float64, stepTime float64) {
	var each [2][]float64
	for _, d := range draws {
		for k, x := range d {
			// A perturbation that was annihilated has NaN.
			if x *= stepTime; !(x > -Fastest) {
				x = -Fastest
			}
			each[k] = append(each[k], x)
		}
	}
	e.Further = new(pairOf(1, lyapunov.Sorted(each[0]), lyapunov.Sorted(each[1]), math.Exp(e.Rising.Pace)))
}

// Gather reduces the findings and the profile to evidence.
func Gather(f Findings, p Profile) Evidence {
	draws := func(of func(interval.Functionals) float64) (all []float64) {
		for _, d := range f.Draws {
			all = append(all, min(max(of(d)*f.Data.StepTime, -2*Fastest), 2*Fastest))
		}
		return lyapunov.Sorted(all)
	}
	exponents := draws(func(d interval.Functionals) float64 { return d.Exponent })
	e := Evidence{Forgets: f.Rivals[0].Lags == 0, Rising: AnchorOf(exponents, 1, p.pace), Falling: AnchorOf(exponents, -1, p.pace)}
	calm, _ := slices.BinarySearch(exponents, model.Neutral)
	e.Diverging = 1 - float64(calm)/float64(len(exponents))
	for h, horizon := range f.Horizons {
		e.Local = append(e.Local, pairOf(horizon, draws(func(d interval.Functionals) float64 { return d.Local[h].Q10 }),
			draws(func(d interval.Functionals) float64 { return d.Local[h].Q90 }), p.pace))
	}
	for k := range e.Needs {
		grid, least := f.Rivals[0].Grid, 1.0
		for _, c := range grid.Cells {
			if c.Lags*len(f.Data.State) <= k+1 {
				least = min(least, c.GCV)
			}
		}
		e.Needs[k] = math.Log(least / grid.Best.GCV)
	}
	s := seen{Findings: f, Profile: p, rising: e.Rising, falling: e.Falling}
	winner := f.Rivals[0].Model
	d := winner.Design()
	s.targets, s.residuals = d.Seen(d.Samples[0].Targets()), d.Seen(winner.Map().Predict(d.Samples)[0])
	floats.Sub(s.residuals, s.targets)
	s.growth = slices.DeleteFunc(lyapunov.Increments(model.Path(winner)), func(x float64) bool { return !(x > math.Inf(-1)) })
	s.strays, s.simulated = simulate(f.Rivals[0], f.Data.StepTime)
	for i := range 100 {
		s.percentiles = append(s.percentiles, lyapunov.Quantile(exponents, (float64(i)+0.5)/100))
	}
	for _, input := range Inputs {
		value := input.of(s)
		if math.IsInf(value, 0) {
			value = math.NaN()
		}
		e.Inputs = append(e.Inputs, value)
	}
	return e
}

// simulate runs a model with its noise. A sound one keeps to the data's range, and has the same exponent there as along the data.
func simulate(r model.Rival, stepTime float64) (strays, exponent float64) {
	const steps = 1000
	if r.Lags == 0 {
		return 0, math.NaN()
	}
	orbit := model.Simulate(r.Model, 0, steps, work.Seed(0).Stream())
	x := orbit.State[0].Values
	return 1 - float64(len(data.Present(x)))/float64(len(x)), lyapunov.Global(orbit.Whole(r.Model.Design().Lags).Path(r.Model.Map())) * stepTime / r.StepTime
}
