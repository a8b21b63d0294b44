package surrogate

import (
	"math"
	"math/bits"

	"gonum.org/v1/gonum/mat"

	"lyapscope/data"
)

const (
	// mostLags bounds the past in which neighbours are sought.
	mostLags = 4
	// smallestCell and deepest bound the halving of that space.
	smallestCell, deepest = 4, 8
)

// statistic measures how much neighbours improve on a linear forecast. It works
// on what that forecast leaves, so it barely depends on the colour of the noise.
type statistic struct {
	*frame
	levels      []float64
	rows        []int
	lags, depth int
}

func newStatistic(f *frame, order int, levels []float64) statistic {
	_, terms := f.season.Dims()
	lags, enough := max(order, mostLags), max(fewestForecasts, 3*terms, len(f.rowsWith(1))*2/3)
	for lags > 1 && len(f.rowsWith(lags)) < enough {
		lags--
	}
	rows := f.rowsWith(lags)
	return statistic{f, levels, rows, lags, min(deepest, bits.Len(uint(len(rows)/smallestCell))-1)}
}

// gains gives the levels to the rows in the order of ranked, and forecasts each
// from its lags and the season. It then halves the space of the last 1, 2, …
// values at medians, as a k-d tree does, and returns for each number of lags and
// of halvings the share of the squared error that the cells' means explain.
// If the linear forecast is exact, the gains are 0.
func (s statistic) gains(ranked []int) (gains []float64, exact bool) {
	values := make([]float64, len(s.past))
	for place, t := range ranked {
		values[t] = s.levels[place]
	}
	errors, total := s.linearErrors(values)
	n := float64(len(s.rows))
	if total < 1e-9*n {
		return make([]float64, min(s.lags, mostLags)*s.depth), true
	}
	// Tied rows must come in an order that tells nothing of their hidden values.
	ranked = s.tiesInTime(ranked)
	cell := make([]int, len(values))
	for lags := 1; lags <= min(s.lags, mostLags); lags++ {
		clear(cell)
		sizes := []int{len(s.rows)}
		for level := range s.depth {
			lag, halves, sums := 1+level%lags, make([]int, 2*len(sizes)), make([]float64, 2*len(sizes))
			for _, from := range ranked {
				if t := from + lag; t < len(values) && s.past[t] >= s.lags {
					half := 2 * cell[t]
					if halves[half] >= sizes[cell[t]]/2 {
						half++
					}
					cell[t], halves[half], sums[half] = half, halves[half]+1, sums[half]+errors[t]
				}
			}
			sizes = halves
			explained := 0.0
			for c, sum := range sums {
				explained += sum * sum / float64(sizes[c])
			}
			gains = append(gains, explained/total)
		}
	}
	return gains, false
}

// adjusted takes from the j-th gain what its cells would explain by chance, as adjusted R² does.
func (s statistic) adjusted(j int, gain float64) float64 {
	n, cells := len(s.rows), 2<<(j%s.depth)
	return 1 - (1-gain)*float64(n-1)/float64(n-cells)
}

// tiesInTime returns ranked with each span of equal values in order of time.
func (s statistic) tiesInTime(ranked []int) []int {
	if len(s.ties) == len(ranked) {
		return ranked
	}
	tieOf, next, ordered := make([]int, len(s.past)), make([]int, len(s.ties)), make([]int, len(ranked))
	for i, tie := range s.ties {
		next[i] = tie.Start
		for _, t := range ranked[tie.Start:tie.End] {
			tieOf[t] = i
		}
	}
	for t, past := range s.past {
		if past >= 0 {
			ordered[next[tieOf[t]]] = t
			next[tieOf[t]]++
		}
	}
	return ordered
}

// linearErrors returns each row's residual, and the sum of their squares.
func (s statistic) linearErrors(values []float64) (errors []float64, total float64) {
	var fitted mat.VecDense
	fitted.MulVec(s.regress(values, s.rows, s.lags))
	errors = make([]float64, len(values))
	for i, t := range s.rows {
		errors[t] = values[t] - fitted.AtVec(i)
		total += errors[t] * errors[t]
	}
	return errors, total
}

// frame is what a series shares with its surrogates, and the order of its values.
type frame struct {
	runs []data.Span
	// past counts the observed values that directly precede each row; −1 if it is missing.
	past []int
	// ranked has the observed rows by rising value, and ties its spans of equal values.
	ranked []int
	ties   []data.Span
	// season has a constant and the season's harmonics for each row.
	season *mat.Dense
}

func newFrame(s Series) *frame {
	f := &frame{runs: s.Runs, ranked: rank(s.Values)}
	if f.runs == nil {
		f.runs = []data.Span{{End: len(s.Values)}}
	}
	f.past = data.Map(data.Streaks(s.Values, f.runs, 1, math.IsNaN), func(streak int) int { return streak - 1 })
	for i, t := range f.ranked {
		if i == 0 || s.Values[t] != s.Values[f.ranked[i-1]] {
			f.ties = append(f.ties, data.Span{Start: i})
		}
		f.ties[len(f.ties)-1].End = i + 1
	}
	harmonics := 0
	if s.Period > 0 {
		harmonics = max(1, min(int(s.Period/2), 12, len(f.rowsWith(1))/12))
	}
	f.season = mat.NewDense(max(1, len(s.Values)), 1+2*harmonics, nil)
	for t := range s.Values {
		row, time := f.season.RawRowView(t), float64(t)
		if row[0] = 1; s.Time != nil {
			time = s.Time(t)
		}
		for k := 1; k <= harmonics; k++ {
			row[2*k-1], row[2*k] = math.Sincos(2 * math.Pi * float64(k) * math.Mod(time, s.Period) / s.Period)
		}
	}
	return f
}

// rowsWith returns the observed rows that have so many lags.
func (f *frame) rowsWith(lags int) (rows []int) {
	for t, past := range f.past {
		if past >= lags {
			rows = append(rows, t)
		}
	}
	return rows
}

// regress returns the lags and the season of some rows, and the least-squares coefficients of the values
// on them. A slight ridge copes with columns that are zero or alike, as the season's highest harmonic can be.
func (f *frame) regress(values []float64, rows []int, lags int) (*mat.Dense, *mat.VecDense) {
	_, terms := f.season.Dims()
	x := mat.NewDense(len(rows), lags+terms, nil)
	for i, t := range rows {
		row := x.RawRowView(i)
		copy(row, values[t-lags:t])
		copy(row[lags:], f.season.RawRowView(t))
	}
	var (
		gram        mat.SymDense
		factor      mat.Cholesky
		right, beta mat.VecDense
	)
	gram.SymOuterK(1, x.T())
	ridge := 1e-10 * mat.Trace(&gram)
	for i := range gram.SymmetricDim() {
		gram.SetSym(i, i, gram.At(i, i)+ridge)
	}
	right.MulVec(x.T(), mat.NewVecDense(len(rows), data.Pick(values, rows)))
	factor.Factorize(&gram)
	_ = factor.SolveVecTo(&beta, &right) // the ridge bounds the condition number
	return x, &beta
}
