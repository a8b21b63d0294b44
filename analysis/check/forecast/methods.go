package forecast

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/kdtree"
	"lyapscope/analysis/work"
)

// Method is a way to forecast.
type Method int

// The methods. Methods counts them, and ranging over it lists them.
const (
	Simplex Method = iota
	LocalLinear
	Net
	Linear
	LastValue
	Mean
	Methods
)

func (m Method) String() string {
	return [...]string{"simplex", "local_linear", "net", "linear", "last_value", "mean"}[m]
}

// MarshalText writes the method's name.
func (m Method) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// Model is a map fitted to training rows only. Its inputs
// are the season, the covariates and then the lags, latest first.
type Model struct {
	Map  embed.Map
	Lags int
	// Noise is the standard deviation of each coordinate's residuals.
	Noise []float64
	// Load is the effective number of parameters in an equation for each row that it was fitted to.
	Load float64
}

// predictor returns the state at each step after row t: nil where it has no forecast.
type predictor func(t int) [][]float64

// predictor fits a method, with the settings of a plan, to the rows before end.
func (s *Series) predictor(m Method, p *Plan, end, steps int) predictor {
	switch lags := p.Choices[m].Lags; {
	case !p.Choices[m].Available():
		return func(int) [][]float64 { return make([][]float64, steps) }
	case m == Simplex:
		l := s.library(lags, end)
		return l.predictor(l.simplex, p.Choices[m].Neighbours, steps)
	case m == LocalLinear:
		l := s.library(lags, end)
		return l.predictor(l.localLinear, p.Choices[m].Neighbours, steps)
	case m == Net:
		return s.iterated(p.options.Model, end, steps, p.options.Seed)
	case m == Linear:
		return s.linear(s.points(lags, end), lags, end, steps)
	case m == LastValue:
		return s.lastValue(steps)
	}
	return s.mean(end, steps)
}

func (l *library) predictor(rule func([]float64, []kdtree.Neighbour, int) []float64, k, steps int) predictor {
	return func(t int) [][]float64 {
		path := make([][]float64, steps)
		if query := l.vector(t, l.lags); query != nil {
			for i, near := range l.neighbours(query, t, steps, k) {
				path[i] = rule(query, near, i+1)
			}
		}
		return path
	}
}

// linear has one least-squares autoregression for each number of steps.
func (s *Series) linear(points []kdtree.Point, lags, end, steps int) predictor {
	var fits []func([]float64) []float64
	for h := 1; h <= steps; h++ {
		known := slices.DeleteFunc(slices.Clone(points), func(p kdtree.Point) bool { return !s.followed(p.Row, h, end) })
		if len(known) < s.inputs(lags)+2 {
			break
		}
		fits = append(fits, s.regress(len(known), func(i int) *kdtree.Point { return &known[i] }, h))
	}
	return func(t int) [][]float64 {
		path := make([][]float64, steps)
		if query := s.vector(t, lags); query != nil {
			for i, fit := range fits {
				path[i] = fit(query)
			}
		}
		return path
	}
}

// iterated averages noisy runs of the map. The one noise-free run would go on
// swinging long after its phase was lost.
func (s *Series) iterated(m *Model, end, steps int, seed work.Seed) predictor {
	const runs = 64
	limit, width := s.limiter(end), len(s.State)
	forced := s.inputs(0)
	return func(t int) [][]float64 {
		path, start := make([][]float64, steps), s.vector(t, m.Lags)
		if start == nil {
			return path
		}
		for i := range path {
			path[i] = make([]float64, width)
		}
		rng, x, next := seed.For(t).Stream(), make([]float64, len(start)), make([]float64, width)
		for range runs {
			copy(x, start)
			for i := range path {
				s.forcing(x[:0], t, i)
				for c := range next {
					next[c] = m.Map.At(c, x[:m.Map.Inputs()], nil)
				}
				floats.AddScaled(path[i], 1.0/runs, limit(next))
				for c := range next {
					next[c] += m.Noise[c] * rng.NormFloat64()
				}
				copy(x[forced+width:], x[forced:])
				copy(x[forced:], limit(next))
			}
		}
		return path
	}
}

func (s *Series) lastValue(steps int) predictor {
	return func(t int) [][]float64 {
		if !s.Observed(t) {
			return make([][]float64, steps)
		}
		return slices.Repeat([][]float64{s.at(t)}, steps)
	}
}

func (s *Series) mean(end, steps int) predictor {
	sum, n := make([]float64, len(s.State)), 0.0
	for t := range end {
		if s.Observed(t) {
			floats.Add(sum, s.at(t))
			n++
		}
	}
	floats.Scale(1/n, sum)
	return func(int) [][]float64 { return slices.Repeat([][]float64{sum}, steps) }
}
