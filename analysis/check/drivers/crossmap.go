package drivers

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/internal/kdtree"
	"lyapscope/data"
)

// CrossMap is how well the series' delay vectors recover a covariate (Sugihara et al. 2012).
type CrossMap struct {
	// Lags is the embedding, and Rho the mean correlation with random libraries of each size. The last has every vector.
	Lags    int
	Library []int
	Rho     []float64
	// P sets the last against covariates that keep their season, with the rest shifted in time. It is 1 if Rho does not rise.
	P float64
}

// simplex has, for each vector, its E + 1 nearest in a library and their weights.
type simplex [][]kdtree.Neighbour

// simplexOf leaves each vector out of its own neighbours. It turns Squared into the weight exp(−d/d₁).
func simplexOf(points []kdtree.Point, library []int) (s simplex) {
	tree := kdtree.New(data.Pick(points, library))
	for _, p := range points {
		near := tree.Nearest(nil, p.X, len(p.X)+1, func(row int) bool { return row != p.Row })
		nearest := max(math.Sqrt(near[0].Squared), 1e-6)
		for k := range near {
			near[k].Squared = max(math.Exp(-math.Sqrt(near[k].Squared)/nearest), 1e-6)
		}
		s = append(s, near)
	}
	return s
}

func (s simplex) skill(target []float64) float64 {
	estimates := make([]float64, len(s))
	for i, near := range s {
		total := 0.0
		for _, n := range near {
			estimates[i], total = estimates[i]+n.Squared*target[n.Row], total+n.Squared
		}
		estimates[i] /= total
	}
	return stat.Correlation(estimates, target, nil)
}

// vectors has so many lags of the series from one on.
func (d design) vectors(from, lags int) []kdtree.Point {
	points := make([]kdtree.Point, len(d.rows))
	for lag := range lags {
		for i, x := range d.lagged(d.Source.State[0], from+lag) {
			points[i] = kdtree.Point{Row: i, X: append(points[i].X, x)}
		}
	}
	return points
}

// crossMap takes the embedding, from 2, that best predicts the series itself.
func (d design) crossMap(ctx context.Context, j int, seasons [][][]float64, rng *rand.Rand) (m CrossMap) {
	const mostVectors, sizes, samples, surrogates = 1000, 6, 20, 199
	whole := newRegression(d.lagged(d.covariates[j], 0)).grown(seasons).residuals
	d.rows = d.rows[:min(len(d.rows), mostVectors)]
	n, best := len(d.rows), math.Inf(-1)
	m.Lags = 2
	for lags := 2; lags <= d.lags; lags++ {
		if skill := simplexOf(d.vectors(1, lags), rng.Perm(n)).skill(d.lagged(d.Source.State[0], 0)); skill > best {
			m.Lags, best = lags, skill
		}
	}
	points, x, rest := d.vectors(0, m.Lags), d.lagged(d.covariates[j], 0), whole[:n]
	for _, size := range floats.LogSpan(make([]float64, sizes), float64(m.Lags+3), float64(n))[:sizes-1] {
		rho := 0.0
		for i := 0; i < samples && ctx.Err() == nil; i++ {
			rho += simplexOf(points, rng.Perm(n)[:int(size)]).skill(x) / samples
		}
		m.Library, m.Rho = append(m.Library, int(size)), append(m.Rho, rho)
	}
	all := simplexOf(points, rng.Perm(n))
	rho, season, reached := all.skill(x), floats.SubTo(make([]float64, n), x, rest), 1.0
	for range surrogates {
		shift := n/10 + rng.IntN(n-n/5)
		if shifted := slices.Concat(rest[shift:], rest[:shift]); !(all.skill(floats.AddTo(shifted, shifted, season)) < rho) {
			reached++
		}
	}
	if m.Library, m.Rho, m.P = append(m.Library, n), append(m.Rho, rho), 1; rho > m.Rho[0] {
		// A short record has only so many different shifts.
		m.P = max(reached/(surrogates+1), 1/float64(n-n/5+1))
	}
	return m
}
