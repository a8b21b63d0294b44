package population

import (
	"math"
	"slices"

	"lyapscope/data/system"
)

// vectorMap moves each of n variables by a function of them all, and a shock of its own.
func vectorMap(n int, next func(i int, x state) number) equations {
	before := make(state, n)
	return equations{columns: n, Process: system.Process{Dim: n, Laws: slices.Repeat([]system.Law{system.Gaussian}, n), Step: func(_ int, x, e state) {
		copy(before, x)
		for i := range n {
			x[i] = next(i, before) + e[i]
		}
	}}}
}

func lagMap(lags int, next func(x state) number) equations {
	return equations{Process: system.Delayed(lags, next), lagged: true}
}

// lagNet is a random net of the last few values, plus a linear part.
func lagNet(u unit, fewest, most int) func(dice) equations {
	return func(d dice) equations {
		lags := d.between(fewest, most)
		f, linear := d.net(u, lags, d.between(1, 3), d.logUniform(1, 4)), d.normals(lags, 0.35)
		return lagMap(lags, func(x state) number { return f(x) + dot(linear, x) })
	}
}

// vectorNet gives each variable a random net of them all.
func vectorNet(u unit, fewest, most int) func(dice) equations {
	return func(d dice) equations {
		n, gain := d.between(fewest, most), d.logUniform(0.8, 3)
		nets, linear := several(n, func() func(state) number { return d.net(u, n, d.between(1, 2), gain) }), d.matrix(n, 0.5/math.Sqrt(float64(n)))
		return vectorMap(n, func(i int, x state) number { return nets[i](x) + dot(linear[i], x) })
	}
}

func lagPolynomial(degree int) func(dice) equations {
	return func(d dice) equations {
		lags := d.between(1, 3)
		return lagMap(lags, d.polynomial(lags, d.between(2, 4), degree))
	}
}

func vectorPolynomial(d dice) equations {
	n := d.between(2, 3)
	terms := several(n, func() func(state) number { return d.polynomial(n, d.between(2, 3), 2) })
	return vectorMap(n, func(i int, x state) number { return terms[i](x) })
}

// oneHump has a single fold, and so doubles its period on the way to chaos. An earlier value may feed back weakly.
func oneHump(d dice) equations {
	u, gain, offset, lags := pick(d, bump, wavy, square, hump), d.uniform(1.2, 3.5), d.normal(0.7), d.between(1, 2)
	memory := d.normals(lags, 0.2)
	return lagMap(lags, func(x state) number { return num(gain)*u.of(x[0]) + num(offset) + dot(memory, x) })
}

// twist turns the plane by an angle that depends on the place, contracts it and shifts it.
func twist(d dice) equations {
	angle, turn := d.net(pick(d, smooth, bump, hump), 2, 2, d.uniform(1, 4)), d.uniform(0, 2*math.Pi)
	kept, shift := num(d.uniform(0.5, 0.95)), d.normals(2, 0.8)
	return vectorMap(2, func(i int, x state) number {
		a := angle(x) + num(turn-float64(i)*math.Pi/2)
		return num(shift[i]) + kept*(x[0]*wavy.of(a+math.Pi/2)-x[1]*wavy.of(a))
	})
}

// circle moves a phase by a random periodic function, and is read through another.
func circle(d dice) equations {
	turn, first, second, lead := d.uniform(0, 2*math.Pi), d.logUniform(0.3, 3), d.normal(0.3), d.uniform(0, 2*math.Pi)
	e := lagMap(1, func(x state) number {
		next := x[0] + num(turn) + num(first)*wavy.of(x[0]) + num(second)*wavy.of(2*x[0]+1)
		return next - num(2*math.Pi*math.Floor(real(next)/(2*math.Pi)))
	})
	e.Reading = func(x state) float64 { return math.Sin(real(x[0]) + lead) }
	return e
}

// recurrentMap is a layer of units that feeds itself.
func recurrentMap(u unit) func(dice) equations {
	return func(d dice) equations {
		n := int(d.logUniform(5, 20))
		weights, biases, leak := d.matrix(n, d.logUniform(0.8, 3)/math.Sqrt(float64(n))), d.normals(n, 0.3), num(pick(d, 0, d.uniform(0, 0.6)))
		return vectorMap(n, func(i int, x state) number { return leak*x[i] + (1-leak)*u.of(dot(weights[i], x)+num(biases[i])) })
	}
}

// network mixes unlike maps of one hump along the links of a random graph.
func network(d dice) equations {
	n, u, gain, offset, mixing := d.between(3, 12), pick(d, bump, wavy, hump), d.uniform(1.5, 3.3), d.normal(0.6), num(d.logUniform(0.02, 0.5))
	gains, links := d.normals(n, 0.15), several(n, func() [2]int { return [2]int{d.IntN(n), d.IntN(n)} })
	return vectorMap(n, func(i int, x state) number {
		own := func(j int) number { return num(gain+gains[j])*u.of(x[j]) + num(offset) }
		return (1-mixing)*own(i) + mixing*(own(links[i][0])+own(links[i][1]))/2
	})
}

// slowMap has a fast variable whose fold is shifted by a slow one, so that it bursts.
func slowMap(d dice) equations {
	u, gain, rate, rest := pick(d, bump, hump), num(d.uniform(1.5, 3.5)), num(d.logUniform(0.005, 0.1)), num(d.normal(1))
	memory := num(d.uniform(0, 0.5))
	return vectorMap(2, func(i int, x state) number {
		if i == 0 {
			return gain*u.of(x[0]) + memory*x[0] + x[1]
		}
		return x[1] - rate*(x[0]-rest)
	})
}

// catalogued draws the first parameter of one of the catalogue's maps from a range.
func catalogued(lagged bool, low, high float64, with func(number) system.Process) func(dice) equations {
	return func(d dice) equations {
		p := with(num(d.uniform(low, high)))
		return equations{Process: p, lagged: lagged, columns: p.Dim}
	}
}
