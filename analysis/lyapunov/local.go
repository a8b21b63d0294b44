package lyapunov

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"lyapscope/data"
)

// Local returns, for each step t, the m-step exponent
// (1/m) ln ‖P J[t+m-1] … J[t] e₁‖, or NaN if the window leaves t's segment. P keeps
// the present variables, so that with one lag this is eq. 2.4.
func Local(path Path, m int) []float64 {
	if isLong(path, m) {
		return longLocal(path, m)
	}
	d, entries := path.Dim(), present(path)
	v, next := make([]float64, d), make([]float64, d)
	return windows(path, m, func(t int) float64 {
		reset(v)
		logGrowth := 0.0
		for s := t; s < t+m; s++ {
			path.Apply(s, next, v)
			// A few steps cannot leave the range of a float.
			if v, next = next, v; (s-t)%8 == 7 {
				logGrowth += math.Log(normalise(v))
			}
		}
		squares := 0.0
		for _, i := range entries {
			squares += v[i] * v[i]
		}
		return (logGrowth + math.Log(squares)/2) / float64(m)
	})
}

// Amplification returns, for each step t, the factor by which the variance of
// an m-step forecast exceeds that of the noise, NaN as for Local (eq. 2.3):
//
//	μ = 1 + Σ_{j=1}^{m-1} exp{2(m-j) λ_{m-j}(t+j)}.
//
// The sum is the trace of P C Pᵀ after m steps of C ← J C Jᵀ + e₁e₁ᵀ from zero.
func Amplification(path Path, m int) []float64 {
	if isLong(path, m) {
		return longAmplification(path, m)
	}
	d, entries := path.Dim(), present(path)
	c, half := make([]float64, d*d), make([]float64, d*d)
	return windows(path, m, func(t int) float64 {
		clear(c)
		c[0] = 1
		for s := t + 1; s < t+m; s++ {
			applyTransposed(path, s, half, c)
			applyTransposed(path, s, c, half)
			c[0]++
		}
		trace := 0.0
		for _, i := range entries {
			trace += c[i*d+i]
		}
		return trace
	})
}

// applyTransposed sets dst to J[t]·aᵀ, for square matrices stored by rows.
func applyTransposed(path Path, t int, dst, a []float64) {
	d := path.Dim()
	for i := range d {
		path.Apply(t, dst[i*d:(i+1)*d], a[i*d:(i+1)*d])
	}
	for i := range d {
		for j := range i {
			dst[i*d+j], dst[j*d+i] = dst[j*d+i], dst[i*d+j]
		}
	}
}

// windows evaluates at every step that starts m consecutive ones.
func windows(path Path, m int, at func(t int) float64) []float64 {
	out := make([]float64, path.Len())
	for start, end := range segments(path) {
		for t := start; t < end; t++ {
			out[t] = math.NaN()
			if t+m <= end {
				out[t] = at(t)
			}
		}
	}
	return out
}

// Summary describes a distribution of local exponents. With no exponents,
// Count is 0 and the rest are NaN.
type Summary struct {
	Count                      int
	Q10, Q25, Median, Q75, Q90 float64
	PositiveFraction           float64
}

// Summarise describes the values that are not NaN.
func Summarise(local []float64) Summary {
	sorted := Sorted(local)
	return Summary{
		Count: len(sorted),
		Q10:   Quantile(sorted, 0.1), Q25: Quantile(sorted, 0.25), Median: Quantile(sorted, 0.5),
		Q75: Quantile(sorted, 0.75), Q90: Quantile(sorted, 0.9),
		PositiveFraction: PositiveFraction(sorted),
	}
}

// PositiveFraction returns the share of sorted values that are above zero.
func PositiveFraction(sorted []float64) float64 {
	notPositive, _ := slices.BinarySearch(sorted, math.SmallestNonzeroFloat64)
	return float64(len(sorted)-notPositive) / float64(len(sorted))
}

// Reconcile replaces a positive fraction that the signs of the two percentiles rule out, by that of the logistic law which has them.
func (s *Summary) Reconcile() {
	if f := s.PositiveFraction; f < 0 || f > 1 || (f > 0.9) != (s.Q10 > 0) || (f > 0.1) != (s.Q90 > 0) {
		s.PositiveFraction = 1 / (1 + math.Pow(9, -(s.Q10+s.Q90)/(math.Abs(s.Q90-s.Q10)+1e-300)))
	}
}

// Per converts a summary from per step to per unit of time.
func (s Summary) Per(stepTime float64) Summary {
	for _, q := range []*float64{&s.Q10, &s.Q25, &s.Median, &s.Q75, &s.Q90} {
		*q /= stepTime
	}
	return s
}

// Sorted returns the values that are not NaN, in rising order.
func Sorted(values []float64) []float64 {
	sorted := data.Present(values)
	slices.Sort(sorted)
	return sorted
}

// Quantile interpolates sorted values at rank p(n + 1/3) + 1/3, which is about
// median-unbiased for any distribution (Hyndman & Fan's definition 8). Unlike
// gonum's, it copes with the minus infinity of an annihilated perturbation.
func Quantile(sorted []float64, p float64) float64 {
	n := float64(len(sorted))
	if n == 0 || math.IsNaN(p) {
		return math.NaN()
	}
	whole, part := math.Modf(min(max(p*(n+1.0/3)-2.0/3, 0), n-1))
	below := sorted[int(whole)]
	if part == 0 || math.IsInf(below, 0) {
		return below
	}
	return below + part*(sorted[int(whole)+1]-below)
}

// Spread is the interquartile range of local exponents at horizons 1, 2, 4, …
type Spread struct {
	Horizons []int
	IQR      []float64
	// Slope is that of ln IQR on ln m over the longer half of the horizons,
	// where Theorem 3.1 expects −½. It is NaN where exponents do not vary.
	Slope float64
}

// SpreadByHorizon doubles the horizon, up to 64, while the windows would still
// fill four disjoint stretches. Steps each last stepTime. Of a long path, the
// first 20,000 steps are enough.
func SpreadByHorizon(path Path, stepTime float64) Spread {
	spread := Spread{Slope: math.NaN()}
	path = head{path, min(path.Len(), 20_000)}
	for m := 1; m <= 64; m *= 2 {
		s := Summarise(Local(path, m)).Per(stepTime)
		if s.Count < max(8, 3*m) {
			break
		}
		spread.Horizons = append(spread.Horizons, m)
		spread.IQR = append(spread.IQR, s.Q75-s.Q25)
	}
	var x, y []float64
	for i := len(spread.IQR) / 2; i < len(spread.IQR); i++ {
		if spread.IQR[i]*stepTime > 1e-12 {
			x, y = append(x, math.Log(float64(spread.Horizons[i]))), append(y, math.Log(spread.IQR[i]))
		}
	}
	if len(x) >= 2 {
		_, spread.Slope = stat.LinearRegression(x, y, nil, false)
	}
	return spread
}
