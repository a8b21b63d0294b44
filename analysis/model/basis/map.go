package basis

import (
	"sync"

	"gonum.org/v1/gonum/floats"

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
	terms, outputs, slopes, unitWeights []float64
}

var points = sync.Pool{New: func() any { return new(point) }}

func (f fitted) point() *point {
	p := points.Get().(*point)
	p.fitted, p.terms = f, solver.Resize(p.terms, f.inputs+3)
	p.outputs, p.slopes = solver.Resize(p.outputs, f.padded), solver.Resize(p.slopes, f.padded)
	p.unitWeights = solver.Resize(p.unitWeights, f.padded)
	clear(p.unitWeights)
	return p
}

func (p *point) moveTo(x []float64) {
	norm := 0.0
	for i, m := range p.metric {
		p.terms[2+i], norm = x[i], norm+m*x[i]*x[i]
	}
	p.terms[0], p.terms[1], p.terms[2+p.inputs] = 0, 1, norm
	kernel.Sigmoid(p.outputs, p.byTerm, p.terms)
}

// value returns coordinate c, and sets gradient to its slopes in the last len(gradient) inputs.
func (p *point) value(c int, gradient []float64) float64 {
	w, x := p.of(c), p.terms[2:][:p.inputs]
	copy(p.unitWeights, w[1+p.inputs:])
	if gradient != nil {
		kernel.Slopes(p.slopes, p.unitWeights, p.outputs, 1)
		total, first := kernel.Dot(p.slopes, p.byTerm), p.inputs-len(gradient)
		for i := first; i < p.inputs; i++ {
			gradient[i-first] = w[1+i] + kernel.Dot(p.slopes, p.byTerm[(2+i)*p.padded:]) - 2*total*p.metric[i]*x[i]
		}
	}
	return w[0] + floats.Dot(w[1:1+p.inputs], x) + kernel.Dot(p.outputs, p.unitWeights)
}

// At implements embed.Map.
func (f fitted) At(c int, x, gradient []float64) float64 {
	p := f.point()
	defer points.Put(p)
	p.moveTo(x)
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
	p, x := f.point(), make([]float64, f.inputs)
	defer points.Put(p)
	for row := range d.Starts {
		for i := range x {
			x[i] = d.Samples[0].Input(row, i)
		}
		p.moveTo(x)
		for c := range d.State {
			p.value(c, dst[(row*len(d.State)+c)*width:][:width])
		}
	}
}
