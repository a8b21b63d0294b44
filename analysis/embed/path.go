package embed

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Map is a fitted autoregression f on the standardised scale. It reads the first
// Inputs of a Source's inputs.
type Map interface {
	Inputs() int
	// Linear reports whether f is affine, and so holds far from the data too.
	Linear() bool
	// At returns coordinate c of f(x), and sets gradient, unless it is nil.
	At(c int, x, gradient []float64) float64
	// Predict returns, for each coordinate, f at each row.
	Predict([]*Sample) [][]float64
	// Gradients sets dst[(row·coordinates + c)·width + i] to ∂f_c/∂x[first+i].
	Gradients(dst []float64, width int, d *Design, first int)
}

// Path is the sequence of a map's Jacobians along the data, in the unstandardised
// state. Each is a block companion matrix: the map's derivatives on top, and below
// them an identity that moves each lag back by one. A balance with drain c adds a
// last row and column: with one lag, the Jacobian is [g₁ g₂; −c·g₁ 1−c·g₂].
type Path struct {
	design           *Design
	coordinates, dim int
	// top holds, for each step, a row of dim derivatives for each coordinate.
	top    []float64
	drains [][]float64
}

// Path differentiates a map along the design's rows.
func (d *Design) Path(f Map) *Path {
	coordinates, hidden := len(d.State), len(d.balances)
	dim := max(coordinates, f.Inputs()-d.Exogenous())
	p := &Path{d, coordinates, dim, make([]float64, len(d.Starts)*coordinates*dim), d.drains()}
	if len(d.Starts) == 0 {
		return p
	}
	f.Gradients(p.top, dim, d, d.Exogenous())
	variables := d.variables()
	if len(variables) == 1 {
		return p
	}
	// The balances come before the lags among the inputs, but after them in the state.
	for row := range slices.Chunk(p.top, dim) {
		for range hidden {
			level := row[0]
			copy(row, row[1:])
			row[dim-1] = level
		}
	}
	// Local exponents depend on the norm, so the standardisation is undone.
	for i := range coordinates * dim {
		from := i % dim % coordinates
		if past := i%dim - (dim - hidden); past >= 0 {
			from = coordinates + past
		}
		ratio := variables[i/dim].SD / variables[from].SD
		for at := i; at < len(p.top); at += coordinates * dim {
			p.top[at] *= ratio
		}
	}
	return p
}

// Design returns the steps that the path runs along.
func (p *Path) Design() *Design { return p.design }

// Dim returns the dimension of the state.
func (p *Path) Dim() int { return p.dim }

// Present implements lyapunov.Lagged.
func (p *Path) Present() (entries []int) {
	for i := range p.dim {
		if i < p.coordinates || i >= p.dim-len(p.drains) || p.design.LagsInNorm {
			entries = append(entries, i)
		}
	}
	return entries
}

// Len returns the number of steps.
func (p *Path) Len() int { return len(p.design.Starts) }

// Follows reports whether step t starts where step t-1 ended.
func (p *Path) Follows(t int) bool { return p.design.Follows(t) }

// Entry returns the derivative of coordinate c by entry i of the state, at step t.
func (p *Path) Entry(t, c, i int) float64 { return p.top[(t*p.coordinates+c)*p.dim+i] }

// Extrapolate replaces p by from + factor × (p − from).
func (p *Path) Extrapolate(from *Path, factor float64) {
	for i, base := range from.top {
		p.top[i] = base + factor*(p.top[i]-base)
	}
}

// Blend returns p plus a multiple of each other path's difference from it.
func (p *Path) Blend(others []*Path, multiple func() float64) *Path {
	blend := *p
	blend.top = make([]float64, len(p.top))
	rest := 1.0
	for _, other := range others {
		m := multiple()
		floats.AddScaled(blend.top, m, other.top)
		rest -= m
	}
	floats.AddScaled(blend.top, rest, p.top)
	return &blend
}

// Rescaling returns a function that carries paths like p over to another scale
// of the same series, by the chain rule. logSlope gives ln d(new)/d(old) for a
// coordinate at a time.
func (p *Path) Rescaling(logSlope func(c, t int) float64) func(*Path) {
	delay, factors := p.design.Delay, make([]float64, 0, len(p.top))
	for _, t := range p.design.Starts {
		for c := range p.coordinates {
			for i := range p.dim {
				factors = append(factors, math.Exp(logSlope(c, t+delay)-logSlope(i%p.coordinates, t-i/p.coordinates*delay)))
			}
		}
	}
	return func(path *Path) { floats.Mul(path.top, factors) }
}

// Apply sets dst to J[t]·v.
func (p *Path) Apply(t int, dst, v []float64) {
	for c := range p.coordinates {
		sum := 0.0
		for i, g := range p.top[(t*p.coordinates+c)*p.dim:][:len(v)] {
			sum += g * v[i]
		}
		dst[c] = sum
	}
	copy(dst[p.coordinates:], v)
	for b, drains := range p.drains {
		i := p.dim - len(p.drains) + b
		dst[i] = v[i] - drains[t]*dst[0]
	}
}
