// Package susceptible reconstructs the susceptibles of an immunising infection
// from its reported cases and the births (Bailey, Ellner & Nychka, eq. 5.2).
package susceptible

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"lyapscope/data"
)

// Reconstruction has a value for each row of the series; NaN where the balance
// could not be kept.
type Reconstruction struct {
	// Level is the number of susceptibles after each row, less their mean.
	Level []float64
	// Infections is the number of infections behind one reported case, ρ: the
	// inverse of the reporting rate.
	Infections []float64
}

const (
	// longestBridge is the longest gap in the cases that the balance is carried
	// across, by interpolation. A longer one starts a new stretch.
	longestBridge = 2
	// shortestStretch is the fewest rows from which a stretch's mean level is taken.
	shortestStretch = 8
	// mostPieces bounds the work on a long series.
	mostPieces = 50
)

// ErrNoBalance means that no positive reporting rate balances cases and births.
var ErrNoBalance = errors.New("susceptibles cannot be reconstructed: that needs at least 8 rows in sequence with births and cases, not all zero")

// Reconstruct keeps the balance S[t] = S[t-1] + births[t] − ρ[t]·cases[t]. As
// nearly everyone is infected once, ρ is the slope of cumulative births on
// cumulative cases, and the residuals of that regression are S. The slope is
// piecewise linear in time, with pieces about so many rows long.
func Reconstruct(cases, births []float64, runs []data.Span, piece int) (Reconstruction, error) {
	r := Reconstruction{slices.Repeat([]float64{math.NaN()}, len(cases)), slices.Repeat([]float64{math.NaN()}, len(cases))}
	cases, balanced := slices.Clone(cases), false
	for _, run := range runs {
		bridge(cases[run.Start:run.End])
		for start, end := run.Start, 0; start < run.End; start = end + 1 {
			for end = start; end < run.End && !math.IsNaN(cases[end]+births[end]); {
				end++
			}
			// Fewer pieces are tried until the slope is positive throughout.
			for pieces := min((end-start+piece/2)/piece, mostPieces); end-start >= shortestStretch && pieces >= 0; pieces-- {
				if level, rho := regress(cases[start:end], births[start:end], pieces); level != nil {
					copy(r.Level[start:], level)
					copy(r.Infections[start:], rho)
					balanced = true
					break
				}
			}
		}
	}
	if !balanced {
		return r, ErrNoBalance
	}
	return r, nil
}

// bridge fills short gaps by linear interpolation.
func bridge(x []float64) {
	last := -1
	for t, v := range x {
		if math.IsNaN(v) {
			continue
		}
		if last >= 0 && t-last <= longestBridge+1 {
			floats.Span(x[last:t+1], x[last], v)
		}
		last = t
	}
}

// regress fits one stretch; with no pieces, the slope is constant. It returns
// nil unless the slope is positive throughout.
func regress(cases, births []float64, pieces int) (level, rho []float64) {
	n := len(cases)
	hat := func(t, knot int) float64 {
		return max(0, 1-math.Abs(float64(t*pieces)/float64(n-1)-float64(knot)))
	}
	total := floats.Sum(cases)
	design := mat.NewDense(n, pieces+2, nil)
	for t := range n {
		row := design.RawRowView(t)
		if t > 0 {
			copy(row, design.RawRowView(t-1))
		}
		row[pieces+1] = 1
		for knot := range pieces + 1 {
			row[knot] += hat(t, knot) * cases[t] / total
		}
	}
	born := mat.NewVecDense(n, floats.CumSum(make([]float64, n), births))
	var slopes, fitted mat.VecDense
	if !(total > 0) || slopes.SolveVec(design, born) != nil || !(floats.Min(slopes.RawVector().Data[:pieces+1]) > 0) {
		return nil, nil
	}
	fitted.MulVec(design, &slopes)
	born.SubVec(born, &fitted)
	rho = make([]float64, n)
	for t := range rho {
		for knot := range pieces + 1 {
			rho[t] += hat(t, knot) * slopes.AtVec(knot) / total
		}
	}
	return born.RawVector().Data, rho
}

// Fall finds the first row from which the cases for each birth stay at no more than a share of what they lately
// were, and lower than in any earlier stretch as long, so that the trough between two epidemics is no
// fall. At least a tenth of the rows, and twelve, must follow. It returns that row and the share left, or 0.
func Fall(cases, births []float64, share float64) (row int, left float64) {
	n := len(cases)
	total, born := make([]float64, n+1), make([]float64, n+1)
	for t, x := range cases {
		if total[t+1], born[t+1] = total[t], born[t]; !math.IsNaN(x + births[t]) {
			total[t+1], born[t+1] = total[t]+x, born[t]+births[t]
		}
	}
	rate := func(from, to int) float64 { return (total[to] - total[from]) / (born[to] - born[from]) }
	side := max(12, n/10)
	for t := side; t <= n-side; t++ {
		after := rate(t, n)
		if left = after / rate(max(0, t-3*side), t); !(left <= share) {
			continue
		}
		for from := 0; from+n-t <= t; from += 1 + side/8 {
			if rate(from, from+n-t) <= after {
				return 0, 0
			}
		}
		return t, left
	}
	return 0, 0
}
