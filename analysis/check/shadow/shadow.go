// Package shadow finds noise-free orbits of a map that stay close to a noisy
// series (Hammel 1990, Phys. Lett. A 148, 421; Farmer & Sidorowich 1991,
// Physica D 47, 373).
package shadow

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/stat/distuv"
)

// Map is a noise-free autoregression of one or more coordinates.
type Map struct {
	Lags int
	// Noise has, for each coordinate, the unit that distance is measured in.
	Noise []float64
	// Next returns coordinate c of a row from the Lags rows before it, oldest
	// first, and sets gradient to its derivatives in them.
	Next func(row, c int, past, gradient []float64) float64
}

// MeanLimit is the largest root mean square distance, in units of noise, at
// which an orbit counts as close.
const MeanLimit = 1.5

// Limit returns the distance, in units of noise, that the largest of so many
// normal errors exceeds once in a hundred series.
func Limit(values int) float64 { return -distuv.UnitNormal.Quantile(0.005 / float64(max(1, values))) }

// Piece is one orbit. Its first Lags rows are its starting state.
type Piece struct {
	// Start and End bound its rows; End is the first that it does not reach.
	Start, End int
	// Orbit has the coordinates of each row in turn.
	Orbit []float64
	// Distance is the root mean square from the data, and Farthest the largest, in units of noise.
	Distance, Farthest float64
	// Defect is the most by which a value differs from the map of those before it.
	Defect float64
}

// Follow covers a series, which has the coordinates of each row in turn and no
// gap, with orbits. Each goes as far as one is found that is within MeanLimit on
// average and within limit everywhere; the next starts where it ends. A row
// from which not one step can be followed is in no piece.
//
// The search is local, so a break means that no orbit was found, not that none
// exists. Time is n ln(longest piece). reached hears of the rows done so far.
func Follow(ctx context.Context, m Map, series []float64, limit float64, reached func(row int)) ([]Piece, error) {
	var pieces []Piece
	s := solver{Map: m, series: series, limit: limit}
	rows := len(series) / len(m.Noise)
	for start := 0; start+m.Lags < rows; {
		// The length doubles until it fails, and is then bisected.
		var longest Piece
		good, bad := start+m.Lags, rows+1
		for stride := 1; good+1 < bad; stride = min(2*stride, rows) {
			end := min(good+stride, rows)
			if bad <= rows {
				end = (good + bad) / 2
			}
			if piece, found := s.closest(ctx, start, end); found {
				longest, good = piece, end
				reached(end)
			} else {
				bad = end
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
		if start++; longest.Orbit != nil {
			pieces, start = append(pieces, longest), longest.End
		}
	}
	return pieces, nil
}

// measure describes the solver's orbit, and reports whether it is one and is close.
func (s *solver) measure() (Piece, bool) {
	k := len(s.Noise)
	p := Piece{Start: s.start, End: s.start + len(s.y)/k, Orbit: append([]float64(nil), s.x...)}
	for i, u := range s.u {
		p.Distance, p.Farthest = p.Distance+u*u, max(p.Farthest, math.Abs(u))
		if i < len(s.r) {
			p.Defect = max(p.Defect, math.Abs(s.r[i]*s.Noise[i%k]))
		}
	}
	p.Distance = math.Sqrt(p.Distance / float64(len(s.u)))
	return p, s.isOrbit() && p.Distance <= MeanLimit && p.Farthest <= s.limit
}

// tolerance is the most by which a step of an orbit may miss the map, for
// values of about unit size.
const tolerance = 1e-12

// solver works on a stretch y of the series. Its unknowns are u = (x − y)/noise,
// and its constraints r = (x − f(past x))/noise, whose Jacobian C is banded.
type solver struct {
	Map
	series []float64
	limit  float64

	start      int
	y, x, u, r []float64
	// slopes has a row of C for each constraint: the columns from its oldest lag to its own row.
	slopes                   []float64
	band, dual, step, before []float64
}

func sized(buffer []float64, n int) []float64 { return slices.Grow(buffer[:0], n)[:n] }

func (s *solver) width() int { return (s.Lags + 1) * len(s.Noise) }

// closest minimises |u|² + |r|²/μ over rows [start, end) by Gauss–Newton steps as
// μ falls, and then removes what is left of r by Newton steps of least norm.
// Moving the whole orbit at once avoids the sensitivity to its first state.
func (s *solver) closest(ctx context.Context, start, end int) (Piece, bool) {
	k := len(s.Noise)
	s.start, s.y = start, s.series[start*k:end*k]
	n, constraints := len(s.y), len(s.y)-s.Lags*k
	s.x, s.u, s.step, s.before = sized(s.x, n), sized(s.u, n), sized(s.step, n), sized(s.before, n)
	s.r, s.dual = sized(s.r, constraints), sized(s.dual, constraints)
	s.slopes, s.band = sized(s.slopes, constraints*s.width()), sized(s.band, constraints*s.width())
	clear(s.u)
	s.evaluate()
	const (
		stageSteps, newtonSteps = 12, 40
		// settled is a gain that is negligible beside one squared unit of noise.
		settled = 1e-3
		// ridge keeps CCᵀ positive definite through rounding.
		ridge = 1e-13
	)
	for _, mu := range []float64{1, 1e-1, 1e-2, 1e-3, 1e-4, 1e-6} {
		for range stageSteps {
			if ctx.Err() != nil || s.improve(mu, 1) < settled {
				break
			}
		}
	}
	for range newtonSteps {
		if ctx.Err() != nil || s.isOrbit() || s.improve(ridge, 0) == 0 {
			break
		}
	}
	return s.measure()
}

func (s *solver) isOrbit() bool {
	k := len(s.Noise)
	for i, r := range s.r {
		if miss := math.Abs(r * s.Noise[i%k]); !(miss <= tolerance*max(1, math.Abs(s.y[i+s.Lags*k]))) {
			return false
		}
	}
	return true
}

// evaluate brings x, r and C up to date with u.
func (s *solver) evaluate() {
	k, w := len(s.Noise), s.width()
	for i, u := range s.u {
		s.x[i] = s.y[i] + u*s.Noise[i%k]
	}
	clear(s.slopes)
	for i := range s.r {
		step, c := i/k, i%k
		row := s.slopes[i*w:][:w]
		next := s.Next(s.start+s.Lags+step, c, s.x[step*k:][:w-k], row[:w-k])
		s.r[i] = (s.x[i+w-k] - next) / s.Noise[c]
		for j := range w - k {
			row[j] *= -s.Noise[j%k] / s.Noise[c]
		}
		row[w-k+c] = 1
	}
}

// improve lowers pull·|u|² + |r|²/μ along the step −pull·u − Cᵀ(CCᵀ + μI)⁻¹(r − pull·Cu),
// where pull is 1 or 0, and returns the gain.
func (s *solver) improve(mu, pull float64) float64 {
	k, w, m := len(s.Noise), s.width(), len(s.r)
	clear(s.band)
	for i := range m {
		row := s.slopes[i*w:][:w]
		s.dual[i] = s.r[i] - pull*floats.Dot(row, s.u[i/k*k:][:w])
		for j := i; j < min(m, i/k*k+w); j++ {
			shift := (j/k - i/k) * k
			s.band[i*w+j-i] = floats.Dot(row[shift:], s.slopes[j*w:][:w-shift])
		}
		s.band[i*w] += mu
	}
	factor, ok := lapack64.Pbtrf(blas64.SymmetricBand{Uplo: blas.Upper, N: m, K: w - 1, Data: s.band, Stride: w})
	if !ok {
		return 0
	}
	lapack64.Pbtrs(factor, blas64.General{Rows: m, Cols: 1, Data: s.dual, Stride: 1})
	floats.ScaleTo(s.step, -pull, s.u)
	for i, d := range s.dual {
		floats.AddScaled(s.step[i/k*k:][:w], -d, s.slopes[i*w:][:w])
	}
	cost := func() float64 { return pull*floats.Dot(s.u, s.u) + floats.Dot(s.r, s.r)/mu }
	old := cost()
	copy(s.before, s.u)
	for length := 1.0; length > 1e-3; length /= 3 {
		floats.AddScaledTo(s.u, s.before, length, s.step)
		s.evaluate()
		if gain := old - cost(); gain > 0 {
			return gain
		}
	}
	copy(s.u, s.before)
	s.evaluate()
	return 0
}
