package system

import "math/rand/v2"

// All returns the systems in the order in which they are listed.
func All() []System {
	x := []string{"x"}
	immigration := Param{Name: "immigration", About: "infectious arrivals a year", Default: 50, Min: 0, Max: 1e5}
	return []System{{
		Name: "ikeda", About: "Ikeda map: z' = 1 + mu z exp(i(0.4 - 6/(1 + |z|^2))), z = x + iy", Columns: []string{"x", "y"},
		Params: []Param{{Name: "mu", About: "share of the field kept each step", Default: 0.75, Min: 0, Max: 1}},
		Noise:  0.1, NoiseLaw: "uniform within that distance of 0, added to x and to y each step",
		process: func(p params) Process { return Ikeda(p.number("mu")).near(0, 0.1).Noisy(0, uniform, uniform) },
	}, {
		Name: "logistic", About: "logistic map: x' = r x (1 - x)", Columns: x,
		Params:   []Param{{Name: "r", About: "growth rate", Default: 4, Min: 0, Max: 4}},
		NoiseLaw: "Gaussian with that SD, added to x each step; x is reflected at 0 and 1",
		process:  func(p params) Process { return Logistic(p.number("r")).near(0.5, 0.4) },
	}, {
		Name: "henon", About: "Henon map: x[t+1] = 1 - a x[t]^2 + b x[t-1]", Columns: x,
		Params: []Param{
			{Name: "a", About: "strength of the fold", Default: 1.4, Min: -1, Max: 4},
			{Name: "b", About: "weight of the previous value", Default: 0.3, Min: -1, Max: 1},
		},
		NoiseLaw: "uniform within that distance of 0, added to x each step; too much throws the orbit out",
		process:  func(p params) Process { return Henon(p.number("a"), p.number("b")).near(0, 0.1).Noisy(0, uniform) },
	}, {
		Name: "ricker", About: "Ricker map: x' = x exp(r (1 - x))", Columns: x,
		Params:   []Param{{Name: "r", About: "growth rate", Default: 3, Min: 0, Max: 5}},
		NoiseLaw: "Gaussian with that SD, added to the log growth rate each step",
		process:  func(p params) Process { return Ricker(p.number("r")).near(0.5, 0.4) },
	}, {
		Name: "tent", About: "tent map: x' = mu min(x, 1 - x)", Columns: x,
		Params:   []Param{{Name: "mu", About: "slope", Default: 2, Min: 0, Max: 2}},
		NoiseLaw: "Gaussian with that SD, added to x; x is reflected at 0 and 1",
		process:  func(p params) Process { return Tent(p.number("mu")).near(0.5, 0.4) },
	}, flow("lorenz", "Lorenz's convection flow",
		func(p params) Process { return Lorenz(p.number("sigma"), p.number("rho"), p.number("beta"), p["dt"]) },
		Param{Name: "sigma", About: "Prandtl number", Default: 10, Min: 0, Max: 30},
		Param{Name: "rho", About: "Rayleigh number", Default: 28, Min: 0, Max: 100},
		Param{Name: "beta", About: "damping of z", Default: 8.0 / 3, Min: 0, Max: 10},
		Param{Name: "dt", About: "time between rows", Default: 0.1, Min: 0.001, Max: 1},
	), flow("rossler", "Rossler's spiral flow",
		func(p params) Process { return Rossler(p.number("a"), p.number("b"), p.number("c"), p["dt"]) },
		Param{Name: "a", About: "growth of the spiral", Default: 0.2, Min: 0, Max: 0.6},
		Param{Name: "b", About: "inflow of z", Default: 0.2, Min: 0, Max: 4},
		Param{Name: "c", About: "value of x beyond which z grows", Default: 5.7, Min: 1, Max: 20},
		Param{Name: "dt", About: "time between rows", Default: 0.5, Min: 0.001, Max: 2},
	), {
		Name: "ar", About: "autoregression: x[t+1] = phi x[t] + phi2 x[t-1] + ... + noise", Columns: x,
		Params: []Param{
			{Name: "phi", About: "weight of x[t]", Default: 0.8, Min: -4, Max: 4},
			{Name: "phi2", About: "weight of x[t-1]", Min: -6, Max: 6},
			{Name: "phi3", About: "weight of x[t-2]", Min: -4, Max: 4},
			{Name: "phi4", About: "weight of x[t-3]", Min: -1, Max: 1},
		},
		Noise: 1, NoiseLaw: "Gaussian with that SD, added to x each step",
		process: func(p params) Process {
			ar := AR(p["phi"], p["phi2"], p["phi3"], p["phi4"])
			ar.Start = func(rng *rand.Rand) State { return State{number(rng.NormFloat64()), 0, 0, 0}[:ar.Dim] }
			return ar
		},
	}, {
		Name: "threshold", About: "Tsay's model: x[t] = (a if x[t-delay] <= 0, else b) x[t-1] + noise", Columns: x,
		Params: []Param{
			{Name: "a", About: "slope when x[t-delay] <= 0", Default: -1.3, Min: -100, Max: 100},
			{Name: "b", About: "slope when x[t-delay] > 0", Default: 0.5, Min: -100, Max: 100},
			{Name: "delay", About: "steps back to the value that picks the slope", Default: 2, Min: 1, Max: maxThresholdDelay, Whole: true},
		},
		Noise: 1, NoiseLaw: "Gaussian with that SD, added to x each step",
		process:   func(p params) Process { return Threshold(p.number("a"), p.number("b"), int(p["delay"])) },
		stability: func(p params) Stability { return thresholdStability(p["a"], p["b"], int(p["delay"])) },
	}, {
		Name: "fbm", About: "fractional Brownian motion", Columns: x,
		Params: []Param{{Name: "hurst", About: "Hurst exponent; 0.5 is a random walk", Default: 0.7, Min: 0.01, Max: 0.99}},
		Noise:  1, NoiseLaw: "the SD of one increment",
		process: func(p params) Process { return FractionalBrownian(p["hurst"]) },
	}, epidemic("seir", "seasonally forced SEIR equations: chaotic; amplitude=0.2 is biennial", seir, 1, forcing(0.28)...),
		epidemic("seir-stochastic", "forced SEIR in a finite population, with immigration",
			monteCarlo(mixedCommunity), 0.5, append(forcing(0.15), immigration)...),
		epidemic("measles", "Monte Carlo measles: four age classes, school terms, immigration", monteCarlo(schoolCommunity), 0.5,
			Param{Name: "contact", About: "multiplies every contact rate", Default: 1.3, Min: 0.2, Max: 5},
			Param{Name: "school", About: "multiplies the extra contact at school", Default: 1, Min: 0, Max: 5},
			immigration),
	}
}

// flow lists a flow in x, y and z. Its parameters must include dt.
func flow(name, about string, process func(params) Process, own ...Param) System {
	return System{
		Name: name, About: about, Columns: []string{"x", "y", "z"}, Params: own,
		NoiseLaw: "Brownian motion in x, y and z, with that SD over one time unit",
		process: func(p params) Process {
			f := process(p)
			f.Start = func(rng *rand.Rand) State {
				return State{number(1 + uniform(rng, 0.5)), number(1 + uniform(rng, 0.5)), 0.5}
			}
			return f
		},
	}
}

func epidemic(name, about string, process func(params) Process, reporting float64, own ...Param) System {
	return System{
		Name: name, About: about, Columns: []string{"cases"}, process: process,
		NoiseLaw: "Gaussian with that SD, added to the log contact rate each row",
		Params: append(own,
			Param{Name: "births", About: "births, and deaths, per person a year", Default: 0.02, Min: 0.005, Max: 0.04},
			Param{Name: "population", About: "number of people", Default: 1e6, Min: 1000, Max: 1e9, Whole: true},
			Param{Name: "reporting", About: "share of cases reported", Default: reporting, Min: 0.001, Max: 1},
			Param{Name: "steps", About: "rows a year: 4 quarters, 12 months, 52 weeks", Default: 4, Min: 2, Max: 365, Whole: true}),
	}
}

func forcing(amplitude float64) []Param {
	return []Param{
		{Name: "beta", About: "mean contact rate a year", Default: 1800, Min: 200, Max: 3000},
		{Name: "amplitude", About: "seasonal swing of the contact rate", Default: amplitude, Min: 0, Max: 0.6},
	}
}
