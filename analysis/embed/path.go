package embed

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"lyapscope/analysis/model/nnet"
)

// Path is the sequence of a fitted model's Jacobians along the data, in the
// unstandardised state. Each is a block companion matrix: the nets' derivatives
// on top, and below them an identity that moves each lag back by one.
type Path struct {
	design           *Design
	coordinates, dim int
	// top holds, for each step, a row of dim derivatives for each coordinate.
	top []float64
	// drains has the stock's drain at the end of each step, if there is a stock.
	// Its level is then the last coordinate of the state.
	drains []float64
}

// Path differentiates one net for each coordinate along the design's rows.
func (d *Design) Path(nets []nnet.Net) *Path {
	if d.stock != nil {
		return d.stockPath(nets[0])
	}
	coordinates := len(d.State)
	dim := max(coordinates, nets[0].Inputs-len(d.Forcing))
	p := &Path{d, coordinates, dim, make([]float64, len(d.Starts)*coordinates*dim), nil}
	for c, net := range nets {
		net.Gradients(p.top[c*dim:], coordinates*dim, d.Samples[c], len(d.Forcing))
	}
	if coordinates > 1 {
		// Local exponents depend on the norm, so the standardisation is undone.
		for i := range coordinates * dim {
			ratio := d.State[i/dim].SD / d.State[i%coordinates].SD
			for at := i; at < len(p.top); at += coordinates * dim {
				p.top[at] *= ratio
			}
		}
	}
	return p
}

// stockPath has, with g₁ and g₂ the net's derivatives in the series and the
// level, and c the drain, the Jacobian [g₁ g₂; −c·g₁ 1−c·g₂] for one lag.
func (d *Design) stockPath(net nnet.Net) *Path {
	dim := net.Inputs - len(d.Forcing) + 1
	p := &Path{d, 1, dim, make([]float64, len(d.Starts)*dim), d.drains()}
	net.Gradients(p.top, dim, d.Samples[0], len(d.Forcing)-1)
	for row := range d.Starts {
		g := p.top[row*dim:][:dim]
		level := g[0] * d.State[0].SD / d.stock.Level.SD
		copy(g, g[1:])
		g[dim-1] = level
	}
	return p
}

// Dim returns the dimension of the state.
func (p *Path) Dim() int { return p.dim }

// Len returns the number of steps.
func (p *Path) Len() int { return len(p.design.Starts) }

// Follows reports whether step t starts where step t-1 ended.
func (p *Path) Follows(t int) bool { return p.design.Follows(t) }

// Extrapolate replaces p by from + factor × (p − from).
func (p *Path) Extrapolate(from *Path, factor float64) {
	for i, base := range from.top {
		p.top[i] = base + factor*(p.top[i]-base)
	}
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
	for i := p.coordinates; i < len(dst); i++ {
		dst[i] = v[i-p.coordinates]
	}
	if p.drains != nil {
		dst[p.dim-1] = v[p.dim-1] - p.drains[t]*dst[0]
	}
}
