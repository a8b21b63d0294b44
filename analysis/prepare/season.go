package prepare

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"lyapscope/analysis/internal/stats"
	"lyapscope/data"
)

// A season is added unasked only on strong evidence, over several years of several rows each.
const seasonLevel, fewestYears, shortestYear = 0.001, 3, 3

// Season returns the calendar's year, in rows, if the series follows it, and
// otherwise 0. It reports whether the series is long enough to tell.
func Season(series data.Series) (period float64, tested bool) {
	period = series.Clock.RowsPerYear()
	if period < shortestYear || float64(series.Len()) < fewestYears*period {
		return 0, false
	}
	if slices.ContainsFunc(series.State, func(c data.Column) bool {
		return seasonP(series, ranks(c.Values), period) < seasonLevel/float64(len(series.State))
	}) {
		return period, true
	}
	return 0, true
}

// seasonP is the p-value of the F test for a and b in
//
//	x[t] = c + Σ φ[k] x[t-k] + a cos(2πt/period) + b sin(2πt/period) + e[t].
//
// The lags keep red noise, and a cycle of the series' own, from passing for a season.
func seasonP(series data.Series, x []float64, period float64) float64 {
	lags := min(max(len(x)/20, 2), 6)
	size := lags + 4
	gram, row, n := mat.NewSymDense(size, nil), make([]float64, size), 0
	vector := mat.NewVecDense(size, row)
	for _, run := range series.Runs() {
		for t := run.Start + lags; t < run.End; t++ {
			row[0], row[size-1] = 1, x[t]
			copy(row[1:], x[t-lags:t])
			row[size-3], row[size-2] = math.Sincos(2 * math.Pi * float64(series.Tick(t)) / period)
			if !slices.ContainsFunc(row, math.IsNaN) {
				gram.SymRankOne(gram, 1, vector)
				n++
			}
		}
	}
	for i := range size { // A constant or exactly periodic series is singular.
		gram.SetSym(i, i, gram.At(i, i)+1e-9*float64(n))
	}
	var factor mat.Cholesky
	df := float64(n - size + 1)
	if df < 5 || !factor.Factorize(gram) {
		return 1
	}
	// The factor's last column holds the roots of the sequential sums of squares.
	squares := func(i int) float64 { return math.Pow(factor.RawU().At(i, size-1), 2) }
	return distuv.F{D1: 2, D2: df}.Survival((squares(size-3) + squares(size-2)) / 2 / (squares(size-1) / df))
}

// ranks returns mid-ranks between -½ and ½, which no transform or outlier changes.
func ranks(x []float64) []float64 {
	out, n := stats.Ranks(x), float64(len(data.Present(x)))
	for t := range out {
		out[t] = out[t]/n - 0.5
	}
	return out
}
