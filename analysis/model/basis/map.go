package basis

import (
	"sync"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/internal/solver"
	"lyapscope/analysis/kernel"
)

// fitted is an expansion with weights for each coordinate in turn. It implements embed.Map.
type fitted struct {
	*expansion
	weights []float64
}

func (f fitted) of(c int) []float64 { return f.weights[c*f.features():][:f.features()] }

// Inputs implements embed.Map.
func (f fitted) Inputs() int { return f.inputs }

// Linear implements embed.Map.
func (fitted) Linear() bool { return false }

// point evaluates a map at one input after another, with the units along the vector lanes.
type point struct {
	fitted
	// all has the features, of which x are the inputs and outputs the units. Past those it is zero.
	all, x, outputs []float64
	// own has each coordinate's weights, with as many zeros as all.
	own, terms, slopes, sums []float64
}

var points = sync.Pool{New: func() any { return new(point) }}

func (f fitted) point() *point {
	p, n := points.Get().(*point), solver.RoundUp(1+f.inputs+f.padded, kernel.Lanes)
	p.fitted, p.all, p.own = f, solver.Resize(p.all, n), solver.Resize(p.own, n*len(f.weights)/f.features())
	p.terms, p.slopes, p.sums = solver.Resize(p.terms, f.inputs+2), solver.Resize(p.slopes, f.padded), solver.Resize(p.sums, len(f.byTerm)/f.padded)
	clear(p.all)
	clear(p.own)
	for c := range len(p.own) / n {
		copy(p.own[c*n:], f.of(c))
	}
	p.all[0], p.x, p.outputs = 1, p.all[1:][:f.inputs], p.all[1+f.inputs:][:f.padded]
	return p
}

// move sets the units' outputs for the inputs x.
func (p *point) move() {
	norm := 0.0
	for i, x := range p.x {
		p.terms[2+i], norm = x, norm+p.metric[i]*x*x
	}
	p.terms[0], p.terms[1] = -norm, 1
	kernel.Sigmoid(p.outputs, p.byTerm, p.terms)
}

// value returns coordinate c, and sets gradient to its slopes in the last len(gradient) inputs.
func (p *point) value(c int, gradient []float64) float64 {
	w := p.own[c*len(p.all):][:len(p.all)]
	if gradient != nil {
		kernel.Slopes(p.slopes, w[1+p.inputs:], p.outputs, 1)
		kernel.Dots(p.sums, p.byTerm, p.slopes)
		for j := range gradient {
			i := p.inputs - len(gradient) + j
			gradient[j] = w[1+i] + p.sums[2+i] - 2*p.sums[0]*p.metric[i]*p.x[i]
		}
	}
	return kernel.Dot(p.all, w)
}

// At implements embed.Map.
func (f fitted) At(c int, x, gradient []float64) float64 {
	p := f.point()
	defer points.Put(p)
	copy(p.x, x)
	p.move()
	return p.value(c, gradient)
}

// Predict implements embed.Map.
func (f fitted) Predict(samples []*embed.Sample) [][]float64 {
	predicted := make([][]float64, len(samples))
	b := blocks.Get().(*block)
	defer blocks.Put(b)
	for _, tile := range samples[0].Tiles {
		f.expand(b, tile.X, len(tile.Y))
		out := b.terms[:b.rows]
		for c := range predicted {
			kernel.Combine(out, b.features, f.of(c))
			predicted[c] = append(predicted[c], out[:tile.Rows]...)
		}
	}
	return predicted
}

var blocks = sync.Pool{New: func() any { return new(block) }}

// Gradients implements embed.Map.
func (f fitted) Gradients(dst []float64, width int, d *embed.Design, _ int) {
	p := f.point()
	defer points.Put(p)
	for row := range d.Starts {
		for i := range p.x {
			p.x[i] = d.Samples[0].Input(row, i)
		}
		p.move()
		for c := range d.State {
			p.value(c, dst[(row*len(d.State)+c)*width:][:width])
		}
	}
}
