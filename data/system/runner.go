package system

import (
	"math"
	"math/rand/v2"
	"slices"
)

// runner is a Process under way.
type runner struct {
	Process
	rng       *rand.Rand
	x, shocks State
	// copies are x, and then a copy of it perturbed in each coordinate.
	copies     []State
	integrator rungeKutta
}

func (p Process) begin(rng *rand.Rand) *runner {
	r := &runner{Process: p, rng: rng, x: p.first(rng), integrator: newRungeKutta(p.Dim, p.Velocity)}
	if p.Laws == nil {
		r.Laws = []Law{Gaussian}
	}
	r.shocks, r.copies = make(State, max(p.Dim, len(r.Laws))), []State{r.x}
	for range p.Dim {
		r.copies = append(r.copies, make(State, len(r.x)))
	}
	return r
}

// settle brings a flow to its attractor by row t, which a burn-in of rows does not do at a small DT.
func (r *runner) settle(t int) {
	const steps = 5000
	for k := -steps; k < 0 && r.Velocity != nil; k++ {
		r.integrator.step(float64(t)*r.DT+float64(k)*r.MaxStep, r.MaxStep, r.x)
	}
}

func (r *runner) escaped() bool {
	return slices.ContainsFunc(r.x[:r.Dim], func(x Number) bool { return !(math.Abs(real(x)) < escaped) })
}

// complexStep is the size of a complex step: a power of two, so that dividing by it is exact.
const complexStep = 0x1p-100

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

// advance moves from row t to the next and, unless jacobian is empty, writes that move's Jacobian by rows.
func (r *runner) advance(t int, jacobian []float64) {
	copies := r.copies
	if len(jacobian) == 0 {
		copies = copies[:1]
	}
	for j, x := range copies[1:] {
		copy(x, r.x)
		x[j] += complex(0, complexStep)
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
			jacobian[i*r.Dim+j] = imag(x[i]) / complexStep
		}
	}
}

// flow integrates each copy over row t, under the same Brownian motion.
func (r *runner) flow(t int, copies []State) {
	steps := r.substeps()
	h := r.DT / float64(steps)
	for k := range steps {
		for i := 0; i < r.Dim && r.Noise > 0; i++ {
			r.shocks[i] = number(Gaussian(r.rng, r.Noise*math.Sqrt(h)))
		}
		for _, x := range copies {
			r.integrator.step(float64(t*steps+k)*h, h, x)
			for i, shock := range r.shocks {
				x[i] += shock
			}
		}
	}
}

// substeps counts the integration steps in one row of a flow.
func (p Process) substeps() int { return int(math.Ceil(p.DT / p.MaxStep)) }

// rungeKutta is the classical method of fourth order, with its workspace.
type rungeKutta struct {
	velocity       func(t float64, v, x State)
	from, stage, v State
}

func newRungeKutta(dim int, velocity func(t float64, v, x State)) rungeKutta {
	return rungeKutta{velocity, make(State, dim), make(State, dim), make(State, dim)}
}

func (r *rungeKutta) step(t, h float64, x State) {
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
