package dimension

import (
	"math"
	"slices"
)

// NoiseFit is a dimension fitted together with the standard deviation of
// Gaussian observation noise, as a share of the series' own.
type NoiseFit struct{ Dimension, SD float64 }

// reach is the typical distance that noise puts between two equal states.
func (f NoiseFit) reach(coordinates int) float64 { return f.SD * math.Sqrt(2*float64(coordinates)) }

// thinning is the factor by which noise lowers the correlation sum at r, in m
// coordinates. The sum is proportional to r^m ₁F₁(a; b; −z), with a = (m − ν)/2,
// b = m/2 + 1 and z = r²/4σ², so the factor is z^a ₁F₁(a; b; −z) Γ(b − a)/Γ(b).
func (f NoiseFit) thinning(r float64, coordinates int) float64 {
	m := float64(coordinates)
	a, b, z := (m-f.Dimension)/2, m/2+1, r*r/(4*f.SD*f.SD)
	sum, term := 1.0, 1.0
	if z > 30+m { // The asymptotic series, DLMF 13.7.2.
		for k := 0.0; k < 10 && math.Abs(term) > 1e-12; k++ {
			term *= (a + k) * (a - b + 1 + k) / ((k + 1) * z)
			sum += term
		}
		return sum
	}
	// Kummer's transformation, DLMF 13.2.39, makes every term positive.
	for k := 0.0; term > 1e-12*sum; k++ {
		term *= (b - a + k) * z / ((b + k) * (k + 1))
		sum += term
	}
	return sum * math.Exp(a*math.Log(z)-z) * math.Gamma(b-a) / math.Gamma(b)
}

// remove returns counts as they would be without the noise.
func (f NoiseFit) remove(below []float64, coordinates int) []float64 {
	clean := slices.Clone(below)
	for k := range clean {
		clean[k] /= f.thinning(radius(k), coordinates)
	}
	return clean
}

// fitNoise maximises the multinomial likelihood of the distances from low to
// high. Each embedding is weighted as if it had the same number of pairs.
func fitNoise(sums []Sum, low, high int) NoiseFit {
	const step = perOctave / 2
	cost := func(f NoiseFit) (total float64) {
		for _, s := range sums {
			model := func(k int) float64 { return math.Pow(radius(k), f.Dimension) * f.thinning(radius(k), s.Coordinates) }
			all, k, outer := model(high), high, 1.0
			for ; k-step >= low; k -= step {
				inner := model(k-step) / all
				total -= (s.below[k] - s.below[k-step]) / s.below[high] * math.Log(outer-inner)
				outer = inner
			}
			total -= s.below[k] / s.below[high] * math.Log(outer)
		}
		return total
	}
	profile := func(logSD float64) NoiseFit {
		sd := math.Exp(logSD)
		return NoiseFit{leastAt(0, float64(sums[0].Coordinates), func(v float64) float64 { return cost(NoiseFit{v, sd}) }), sd}
	}
	return profile(leastAt(math.Log(radius(low)/50), math.Log(radius(high)), func(x float64) float64 { return cost(profile(x)) }))
}

// leastAt finds a minimum of f between a and b by golden section.
func leastAt(a, b float64, f func(float64) float64) float64 {
	x, y := b-(b-a)/math.Phi, a+(b-a)/math.Phi
	for fx, fy := f(x), f(y); b-a > 0.003; {
		if fx < fy {
			b, y, fy = y, x, fx
			x = b - (b-a)/math.Phi
			fx = f(x)
		} else {
			a, x, fx = x, y, fy
			y = a + (b-a)/math.Phi
			fy = f(y)
		}
	}
	return (a + b) / 2
}
