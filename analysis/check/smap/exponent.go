package smap

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/lyapunov"
	"lyapscope/data"
)

// exponent averages over every segment 3, 4, 5 and 6 rows shorter than the longest
// stretch of Jacobians. It returns the least of the four means, and the least of their
// one-sided 95% t bounds. The segments overlap almost wholly, so that bound is no
// confidence limit for the system's exponent. Both are NaN if the stretch is too short.
func exponent(local []*Regression, runs []data.Span, delay int) (estimate, lower float64) {
	streaks := data.Streaks(local, runs, 1, func(r *Regression) bool { return r == nil })
	longest := slices.Max(streaks)
	if longest-6 < delay {
		return math.NaN(), math.NaN()
	}
	estimate, lower = math.Inf(1), math.Inf(1)
	for length := longest - 6; length <= longest-3; length++ {
		var exponents []float64
		for last, streak := range streaks {
			if streak < length {
				continue
			}
			segment, sum := local[last+1-length:last+1], 0.0
			for first := range delay {
				sum += lyapunov.FiniteSpectrum(strand{segment[first:], delay})[0]
			}
			exponents = append(exponents, sum/float64(delay*delay))
		}
		mean, sd := stat.MeanStdDev(exponents, nil)
		if math.IsInf(mean, -1) {
			return mean, mean
		}
		n := float64(len(exponents))
		estimate, lower = min(estimate, mean), min(lower, mean-distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.95)*sd/math.Sqrt(n))
	}
	return estimate, lower
}

// strand is the path through every delay-th regression of a segment.
type strand struct {
	local []*Regression
	delay int
}

func (s strand) Dim() int         { return len(s.local[0].Slopes) }
func (s strand) Len() int         { return (len(s.local) + s.delay - 1) / s.delay }
func (strand) Follows(t int) bool { return t > 0 }

func (s strand) Apply(t int, dst, v []float64) {
	dst[0] = floats.Dot(s.local[t*s.delay].Slopes, v)
	copy(dst[1:], v)
}
