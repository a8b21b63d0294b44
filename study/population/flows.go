package population

import (
	"math"

	"lyapscope/data/system"
)

// flow is integrated in steps of at most the given one. Its rows are set once its pace is known.
func flow(n int, step float64, velocity func(v, x state)) equations {
	return equations{columns: n, Process: system.Process{Dim: n, MaxStep: step, Velocity: func(_ float64, v, x state) { velocity(v, x) }}}
}

// conserving is forced and damped, and its quadratic terms conserve energy, so it stays bounded as a fluid does.
func conserving(fewest, most int) func(dice) equations {
	return func(d dice) equations {
		type triad struct {
			i, j, k int
			a, b    number
		}
		n := d.between(fewest, most)
		triads := several(d.between(n-2, 2*n-3), func() triad {
			of := d.Perm(n)
			return triad{of[0], of[1], of[2], num(d.normal(1)), num(d.normal(1))}
		})
		linear, forces := d.matrix(n, 1/float64(n)), d.normals(n, d.logUniform(0.3, 3))
		for i, row := range linear {
			row[i] = -d.logUniform(0.1, 1.5)
		}
		return flow(n, 0.06, func(v, x state) {
			for i := range v {
				v[i] = dot(linear[i], x) + num(forces[i])
			}
			for _, t := range triads {
				v[t.i] += t.a * x[t.j] * x[t.k]
				v[t.j] += t.b * x[t.i] * x[t.k]
				v[t.k] -= (t.a + t.b) * x[t.i] * x[t.j]
			}
		})
	}
}

// mirrored is a quadratic flow that is the same under (x, y) → (−x, −y), and so may have two wings.
func mirrored(d dice) equations {
	a, b, decay := d.matrix(2, 1), d.normals(2, 1), num(d.logUniform(0.1, 1))
	squares := []number{num(pick(d, 0, d.normal(1))), num(d.normal(1)), num(pick(d, 0, d.normal(1)))}
	a[0][0], b[0] = -math.Abs(a[0][0])-0.3, pick(d, 0, b[0])
	return flow(3, 0.1, func(v, x state) {
		v[0], v[1] = dot(a[0], x)+num(b[0])*x[1]*x[2], dot(a[1], x)+num(b[1])*x[0]*x[2]
		v[2] = squares[0]*x[0]*x[0] + squares[1]*x[0]*x[1] + squares[2]*x[1]*x[1] - decay*x[2]
	})
}

// feedback is a damped linear filter of third or fourth order, whose output returns through a random bend.
func feedback(u unit) func(dice) equations {
	return func(d dice) equations {
		n, damping, gain := pick(d, 3, 3, 4), num(d.uniform(0.2, 0.9)), num(d.sign()*d.logUniform(0.5, 3))
		offset, leak, rate := num(pick(d, 0, d.normal(0.7))), num(pick(d, 0, d.uniform(0, 0.6))), num(d.logUniform(0.7, 4))
		return flow(n, 0.2, func(v, x state) {
			drive := gain*u.of(x[0]) + offset
			if n == 4 {
				drive, v[3] = x[3], rate*(drive-x[3])
			}
			v[0], v[1], v[2] = x[1], x[2], drive-damping*x[2]-x[1]-leak*x[0]
		})
	}
}

// spiral grows in a plane until a third variable, set off by a random bend, folds it back.
func spiral(d dice) equations {
	growth, decay, into := num(d.logUniform(0.05, 0.5)), num(d.logUniform(0.3, 3)), d.normals(2, 1)
	trigger, from := pick(d, square, kinked, grow), d.normals(2, 1)
	return flow(3, 0.15, func(v, x state) {
		v[0], v[1], v[2] = num(into[0])*x[2]-x[1], x[0]+growth*x[1]+num(into[1])*x[2], decay*(trigger.of(dot(from, x))-x[2])
	})
}

// recurrentFlow is a layer of leaky units that feeds itself. The slowest has so small a rate.
func recurrentFlow(u unit, fewest, most int, slowest float64) func(dice) equations {
	return func(d dice) equations {
		n := d.between(fewest, most)
		weights, biases, outputs := d.matrix(n, d.logUniform(3, 9)/math.Sqrt(float64(n))), d.normals(n, 0.4), make(state, n)
		rates := several(n, func() float64 { return pick(d, 1, 1, d.logUniform(slowest, 1)) })
		return flow(n, 0.2, func(v, x state) {
			for i := range x {
				outputs[i] = u.of(x[i] + num(biases[i]))
			}
			for i := range v {
				v[i] = num(rates[i]) * (dot(weights[i], outputs) - x[i])
			}
		})
	}
}

// oscillators are limit cycles with their own frequencies and shear, coupled at random.
func oscillators(fewest, most int) func(dice) equations {
	return func(d dice) equations {
		n := 2 * d.between(fewest, most)
		links, shear, detuning := d.matrix(n, d.logUniform(0.15, 0.8)/math.Sqrt(float64(n))), num(d.uniform(0, 2)), d.normals(n, 0.3)
		return flow(n, 0.15, func(v, x state) {
			for i := 0; i < n; i += 2 {
				slack := (1 - x[i]*x[i] - x[i+1]*x[i+1]) / 3
				turn := num(1+detuning[i]) + shear*slack
				v[i], v[i+1] = slack*x[i]-turn*x[i+1]+dot(links[i], x), slack*x[i+1]+turn*x[i]+dot(links[i+1], x)
			}
		})
	}
}

// shakenCycle is one oscillator under strong noise, which its shear may turn into chaos.
func shakenCycle(d dice) equations {
	pull, shear := num(d.logUniform(0.1, 0.7)), num(d.logUniform(0.5, 8))
	e := flow(2, 0.05, func(v, x state) {
		slack := pull * (1 - x[0]*x[0] - x[1]*x[1])
		turn := 1 + shear*slack
		v[0], v[1] = slack*x[0]-turn*x[1], slack*x[1]+turn*x[0]
	})
	e.Noise = d.logUniform(0.03, 0.5)
	return e
}

// excitable is a relaxation oscillator with random terms, whose threshold a slower variable moves.
func excitable(d dice) equations {
	recovery, slow, rest := num(d.logUniform(0.1, 1)), num(d.logUniform(0.01, 0.2)), num(d.normal(1))
	a, b, c := d.normals(3, 1), d.uniform(0.5, 3), d.uniform(0.5, 3)
	return flow(3, 0.1, func(v, x state) {
		v[0] = num(b)*x[0] - x[0]*x[0]*x[0] - x[1] - x[2]
		v[1] = recovery * (num(c)*x[0] + num(2*a[0])*x[0]*x[0] - x[1])
		v[2] = slow * (num(3*math.Abs(a[1]))*(x[0]-rest) + num(a[2])*x[1] - x[2])
	})
}

// pendulum is a damped oscillator in a random potential, to be forced.
func pendulum(d dice) equations {
	force, damping, stiffness := d.net(pick(d, smooth, wavy, bump), 1, 2, d.uniform(1, 3)), num(d.logUniform(0.08, 0.5)), num(d.logUniform(0.03, 0.5))
	return flow(2, 0.15, func(v, x state) { v[0], v[1] = x[1], force(x)-stiffness*x[0]*x[0]*x[0]-damping*x[1] })
}

// wells is a particle that noise drives between the wells of a random potential.
func wells(d dice) equations {
	force := d.net(pick(d, smooth, wavy), 1, 2, d.uniform(1, 4))
	e := flow(1, 0.05, func(v, x state) { v[0] = force(x) - x[0] })
	e.Noise = d.logUniform(0.4, 1.5)
	return e
}

// relaxation is a limit cycle in the plane, from nearly round to nearly square.
func relaxation(d dice) equations {
	mu, tilt := num(d.logUniform(0.2, 6)), num(d.normal(0.5))
	return flow(2, 0.08, func(v, x state) { v[0], v[1] = x[1], mu*(1-x[0]*x[0])*x[1]-x[0]+tilt })
}

// rescaled is one of the catalogue's flows, with each of its equations sped up or slowed at random.
func rescaled(p system.Process, step float64) func(dice) equations {
	return func(d dice) equations {
		rates, order, inner := d.normals(p.Dim, 0.2), d.IntN(p.Dim), p.Velocity
		e := equations{Process: p, columns: p.Dim, first: order}
		e.MaxStep, e.Velocity = step, func(t float64, v, x state) {
			inner(t, v, x)
			for i := range v {
				v[i] *= num(1 + rates[i])
			}
		}
		return e
	}
}
