package basis

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/internal/kalman"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/kernel"
)

// sensitivity gathers the normal equations of the innovations in each fold: the weights' columns, then the
// innovations'. Its derivatives hold the gains fixed (Ljung 1979). That of the state is then a combination of those of
// the last few forecasts, so only the coefficients need be carried along. A nil one does nothing.
type sensitivity struct {
	// rows has the derivative of each forecast with respect to count weights, and then its innovation, both over its SD.
	rows          []float64
	count, stride int
	// shares has, for each of those rows, its coefficient in each entry of the state just after its own time.
	shares       []float64
	coefficients []float64
	// The first dim rows are kept from the last batch. The rest, up to filled, are still to be added to a fold, of which folds has each in turn.
	dim, filled, fold int
	folds             []float64
}

// batch is the number of rows that are added to a fold at once. They fit the cache.
const batch = 32

// strideFor is that of the normal equations of so many weights, and sizeFor their length.
func strideFor(weights int) int { return solver.RoundUp(weights+1, kernel.Lanes) }

func sizeFor(weights int) int { return solver.RoundUp(weights+1, 4) * strideFor(weights) }

func newSensitivity(count, dim int, folds []float64) *sensitivity {
	clear(folds)
	rows, stride := 2*dim+batch, strideFor(count)
	return &sensitivity{rows: make([]float64, rows*stride), count: count, stride: stride, shares: make([]float64, rows*dim),
		coefficients: make([]float64, dim), dim: dim, filled: dim, folds: folds}
}

// predict starts a row for each coordinate's forecast.
func (s *sensitivity) predict(p *point, k *kalman.State, fold int, follows bool) {
	if s == nil {
		return
	}
	dim := s.dim
	if fold != s.fold || s.filled >= dim+batch {
		s.flush()
		copy(s.rows, s.rows[(s.filled-dim)*s.stride:s.filled*s.stride])
		copy(s.shares, s.shares[(s.filled-dim)*dim:s.filled*dim])
		s.filled, s.fold = dim, fold
	}
	shares := s.shares[(s.filled-dim)*dim : s.filled*dim]
	if !follows {
		clear(shares)
	}
	for c := range k.Coordinates {
		for j, moved := 0, dim; j < dim; j++ {
			if j == dim-moved {
				moved -= k.Coordinates
			}
			gradient, own, sum := k.Row(k.Top, c)[moved:], shares[j*dim:][:dim], 0.0
			for i, g := range gradient {
				sum += g * own[i]
			}
			s.coefficients[j] = sum
		}
		row := s.row(s.filled + c)
		kernel.Combine(row, s.rows[(s.filled-dim)*s.stride:], s.coefficients)
		floats.Add(row[c*p.features():][:p.features()], p.all[:p.features()])
	}
}

func (s *sensitivity) row(i int) []float64 { return s.rows[i*s.stride:][:s.stride] }

// update ends the row of a coordinate that the filter has just taken in.
func (s *sensitivity) update(k *kalman.State, c int, innovation, variance float64) {
	if s == nil {
		return
	}
	row, shares, sd := s.row(s.filled), s.shares[s.filled*k.Dim:][:k.Dim], math.Sqrt(variance)
	for i := range shares {
		shares[i] = -k.Gain[i] * sd
	}
	shares[c], row[s.count] = shares[c]+sd, innovation
	kernel.Combine(row, row, []float64{1 / sd})
	// The forecasts of the later coordinates have moved too.
	later := shares[c+1 : k.Coordinates]
	kernel.AddOuter(s.rows[(s.filled+1)*s.stride:], row, later)
	clear(later)
	s.filled++
}

func (s *sensitivity) flush() {
	if s != nil {
		size := sizeFor(s.count)
		kernel.AddSquares(s.folds[s.fold*size:][:size], s.stride, s.rows[s.dim*s.stride:s.filled*s.stride])
	}
}
