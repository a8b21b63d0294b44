// Package interval puts intervals on global and local Lyapunov exponents.
package interval

import (
	"math"
	"slices"

	"lyapscope/analysis/lyapunov"
)

// Interval is an estimate with its limits. NaN stands for "not computed".
type Interval struct{ Estimate, Lower, Upper float64 }

// Point is an estimate without limits.
func Point(estimate float64) Interval { return Interval{estimate, math.NaN(), math.NaN()} }

// Clear reports whether the limits leave out zero.
func (i Interval) Clear() bool { return i.Lower > 0 || i.Upper < 0 }

// Per divides by the length of a step, which turns a rate per step into one per unit of time.
func (i Interval) Per(length float64) Interval {
	return Interval{i.Estimate / length, i.Lower / length, i.Upper / length}
}

// Intervals covers the global exponent and the local ones at each horizon.
type Intervals struct {
	Exponent Interval
	Local    []LocalIntervals
}

// LocalIntervals covers the distribution of local exponents at one horizon.
type LocalIntervals struct {
	Horizon                    int
	Q10, Q90, PositiveFraction Interval
}

// Functionals are the quantities that get intervals, for one model on one path.
type Functionals struct {
	Exponent float64
	Local    []lyapunov.Summary
}

// Measure takes the functionals of a path whose steps each last stepTime.
func Measure(path lyapunov.Path, horizons []int, stepTime float64) Functionals {
	f := Functionals{Exponent: lyapunov.Global(path) / stepTime}
	for _, m := range horizons {
		f.Local = append(f.Local, lyapunov.Summarise(lyapunov.Local(path, m)).Per(stepTime))
	}
	return f
}

// Summariser makes an interval from a functional's value in the best model and in every sample.
type Summariser func(best float64, values []float64) Interval

// Around builds the interval of each functional.
func Around(estimate Functionals, samples []Functionals, horizons []int, summarise Summariser) Intervals {
	values := make([]float64, len(samples))
	interval := func(pick func(Functionals) float64) Interval {
		centre := pick(estimate)
		if len(samples) == 0 || math.IsNaN(centre) {
			return Point(centre)
		}
		for i, s := range samples {
			values[i] = pick(s)
		}
		return summarise(centre, values)
	}
	out := Intervals{Exponent: interval(func(f Functionals) float64 { return f.Exponent })}
	for i, m := range horizons {
		out.Local = append(out.Local, LocalIntervals{
			Horizon:          m,
			Q10:              interval(func(f Functionals) float64 { return f.Local[i].Q10 }),
			Q90:              interval(func(f Functionals) float64 { return f.Local[i].Q90 }),
			PositiveFraction: interval(func(f Functionals) float64 { return f.Local[i].PositiveFraction }),
		})
	}
	return out
}

// Extremes gives the least and greatest value, the limits of a likelihood set.
func Extremes(estimate float64, values []float64) Interval {
	all := append([]float64{estimate}, values...)
	return Interval{estimate, slices.Min(all), slices.Max(all)}
}
