package system

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Runner is a Process under way.
type Runner struct {
	Process
	// X is the present state.
	X      State
	rng    *rand.Rand
	shocks State
	// copies are X, and then a copy of it perturbed in each coordinate.
	copies     []State
	integrator RungeKutta
}

// Begin draws the first state.
func (p Process) Begin(rng *rand.Rand) *Runner {
	r := &Runner{Process: p, rng: rng, X: p.first(rng), integrator: NewRungeKutta(p.Dim, p.Velocity)}
	if p.Laws == nil {
		r.Laws = []Law{Gaussian}
	}
	r.shocks, r.copies = make(State, max(p.Dim, len(r.Laws))), []State{r.X}
	for range p.Dim {
		r.copies = append(r.copies, make(State, len(r.X)))
	}
	return r
}

// settle brings a flow to its attractor by row t, which a burn-in of rows does not do at a small DT.
func (r *Runner) settle(t int) {
	const steps = 5000
	for k := -steps; k < 0 && r.Velocity != nil; k++ {
		r.integrator.Step(float64(t)*r.DT+float64(k)*r.MaxStep, r.MaxStep, r.X)
	}
}

// Escaped reports whether the orbit has grown without bound.
func (r *Runner) Escaped() bool {
	return slices.ContainsFunc(r.X[:r.Dim], func(x Number) bool { return !(math.Abs(real(x)) < escaped) })
}

// ComplexStep is the size of a complex step: a power of two, so that dividing by it is exact.
const ComplexStep = 0x1p-100

func (p Process) first(rng *rand.Rand) State {
	if p.Start != nil {
		return p.Start(rng)
	}
	x := make(State, p.Dim)
	for i := range x {
		x[i] = number(0.1 + 0.1*rng.Float64())
	}
	return x
}

// Advance moves from row t to the next and, unless jacobian is empty, writes that move's Jacobian by rows.
func (r *Runner) Advance(t int, jacobian []float64) {
	copies := r.copies
	if len(jacobian) == 0 {
		copies = copies[:1]
	}
	for j, x := range copies[1:] {
		copy(x, r.X)
		x[j] += complex(0, ComplexStep)
	}
	if r.Velocity != nil {
		r.flow(t, copies)
	} else {
		for i, law := range r.Laws {
			r.shocks[i] = number(law(r.rng, r.Noise))
		}
		for _, x := range copies {
			r.Step(t, x, r.shocks)
		}
	}
	for j, x := range copies[1:] {
		for i := range r.Dim {
			jacobian[i*r.Dim+j] = imag(x[i]) / ComplexStep
		}
	}
}

// flow integrates each copy over row t, under the same Brownian motion.
func (r *Runner) flow(t int, copies []State) {
	steps := r.substeps()
	h := r.DT / float64(steps)
	for k := range steps {
		for i := 0; i < r.Dim && r.Noise > 0; i++ {
			r.shocks[i] = number(Gaussian(r.rng, r.Noise*math.Sqrt(h)))
		}
		for _, x := range copies {
			r.integrator.Step(float64(t*steps+k)*h, h, x)
			for i, shock := range r.shocks {
				x[i] += shock
			}
		}
	}
}

// substeps counts the integration steps in one row of a flow.
func (p Process) substeps() int { return int(math.Ceil(p.DT / p.MaxStep)) }

// RungeKutta is the classical method of fourth order, with its workspace.
type RungeKutta struct {
	velocity       func(t float64, v, x State)
	from, stage, v State
}

// NewRungeKutta integrates a flow, v = dx/dt, in so many coordinates.
func NewRungeKutta(dim int, velocity func(t float64, v, x State)) RungeKutta {
	return RungeKutta{velocity, make(State, dim), make(State, dim), make(State, dim)}
}

// Step moves x in place from time t to t + h.
func (r *RungeKutta) Step(t, h float64, x State) {
	copy(r.from, x)
	copy(r.stage, x)
	offsets := [...]float64{0, h / 2, h / 2, h, 0}
	for k, weight := range [...]float64{h / 6, h / 3, h / 3, h / 6} {
		r.velocity(t+offsets[k], r.v, r.stage)
		for i, v := range r.v {
			x[i] += Chain(weight*real(v), weight, v)
			r.stage[i] = r.from[i] + Chain(offsets[k+1]*real(v), offsets[k+1], v)
		}
	}
}
