package population

import (
	"math"
	"math/rand/v2"

	"lyapscope/data/system"
)

// The state of a community is the logarithms of its abundances.
func abundances(e equations) equations {
	e.logarithms = true
	return e
}

// crowding draws the log growth rate as a function of a density: Ricker's, or one that saturates.
func crowding(d dice, saturating bool) func(density number) number {
	rate, power := num(d.uniform(0.5, 4)), num(d.logUniform(1.5, 10))
	if saturating {
		scale := (grow.of(rate/power) - 1)
		return func(density number) number { return rate - power*ln.of(1+scale*density) }
	}
	return func(density number) number { return rate * (1 - density) }
}

// carried adds survivors and immigrants, if there are any, to a log abundance's next value.
func carried(d dice) func(now, growth number) number {
	survival, immigrants := num(pick(d, 0, d.uniform(0, 0.6))), num(pick(d, 0, 0, d.logUniform(0.001, 0.1)))
	return func(now, growth number) number {
		return ln.of(grow.of(now)*(survival+(1-survival)*grow.of(growth)) + immigrants)
	}
}

func density(weights []float64, logs state) (sum number) {
	for j, w := range weights {
		if w != 0 {
			sum += num(w) * grow.of(logs[j])
		}
	}
	return sum
}

// oneSpecies is held back by its own abundance at a few lags.
func oneSpecies(saturating bool, fewest, most int) func(dice) equations {
	return func(d dice) equations {
		lags := d.between(fewest, most)
		growth, next, weights := crowding(d, saturating), carried(d), several(lags, func() float64 { return d.logUniform(0.1, 1.5) })
		return abundances(lagMap(lags, func(x state) number { return next(x[0], growth(density(weights, x))) }))
	}
}

// community has random interactions, of which a share feed a consumer.
func community(saturating bool, fewest, most int, feeding float64) func(dice) equations {
	return func(d dice) equations {
		n := d.between(fewest, most)
		strength, links := d.logUniform(0.2, 1.5)/math.Sqrt(float64(n)), d.matrix(n, 1)
		for i, row := range links {
			for j := range row {
				if row[j] = strength * math.Abs(row[j]); j < i && d.chance(feeding) {
					row[j] = -row[j] / 2
				}
			}
			row[i] = 1
		}
		growths := several(n, func() func(number) number { return crowding(d, saturating) })
		next := carried(d)
		return abundances(vectorMap(n, func(i int, x state) number { return next(x[i], growths[i](density(links[i], x))) }))
	}
}

// staged has young that mature through a few stages, and any stage may crowd any other.
func staged(d dice) equations {
	n, fertility, survival := d.between(2, 4), num(d.uniform(1, 4)), num(d.uniform(0, 0.6))
	crowds := several(n, func() []float64 {
		return several(n, func() float64 { return pick(d, 0, 0, d.logUniform(0.05, 1)) })
	})
	crowds[0][n-1] = 1
	return abundances(vectorMap(n, func(i int, x state) number {
		switch recruits := x[(i+n-1)%n] - density(crowds[i], x); i {
		case 0:
			return recruits + fertility
		case n - 1:
			return ln.of(grow.of(recruits) + survival*grow.of(x[i]))
		default:
			return recruits
		}
	}))
}

// consumer eats a share of a resource that is a random rising function of its own abundance.
func consumer(d dice) equations {
	growth, yield, power, satiety := crowding(d, d.chance(0.5)), num(d.uniform(0.3, 2)), num(d.uniform(0.5, 1.2)), num(pick(d, 0, d.uniform(0, 1)))
	next := carried(d)
	return abundances(vectorMap(2, func(i int, x state) number {
		attacks := grow.of(power*x[1]) / (1 + satiety*grow.of(x[0]))
		if i == 0 {
			return next(x[0], growth(grow.of(x[0]))-attacks)
		}
		return yield + x[0] + ln.of(attacks/(1+attacks))
	}))
}

// patches are two or three populations that exchange migrants.
func patches(d dice) equations {
	n, leaving := d.between(2, 3), num(d.logUniform(0.01, 0.4))
	growths := several(n, func() func(number) number { return crowding(d, d.chance(0.3)) })
	return abundances(vectorMap(n, func(i int, x state) number {
		bred := func(j int) number { return grow.of(x[j] + growths[j](grow.of(x[j]))) }
		return ln.of((1-leaving)*bred(i) + leaving*bred((i+1)%n))
	}))
}

// sparse grows poorly at a low density too, and lives on by its immigrants.
func sparse(d dice) equations {
	growth, mates, immigrants := crowding(d, d.chance(0.5)), num(d.logUniform(0.02, 0.5)), num(d.logUniform(0.01, 0.2))
	return abundances(lagMap(1, func(x state) number {
		n := grow.of(x[0])
		return ln.of(n*grow.of(growth(n))*n/(n+mates) + immigrants)
	}))
}

// infection has cases that use up a stock of hosts, which births renew and nobody counts.
func infection(d dice) equations {
	renewal, mixing, imports := num(d.logUniform(0.02, 0.8)), num(d.uniform(0.85, 1)), num(d.logUniform(1e-4, 0.03))
	e := abundances(vectorMap(2, func(i int, x state) number {
		cases := ln.of(grow.of(mixing*x[0]+x[1]) + imports)
		if i == 0 {
			return cases
		}
		return ln.of(grow.of(x[1]-renewal*grow.of(cases-x[1])) + renewal)
	}))
	e.columns = 1
	return e
}

// foodWeb is a chain in continuous time, with saturating appetites and slower consumers.
func foodWeb(d dice) equations {
	n, pace := d.between(3, 4), 1.0
	appetites, satieties, deaths := make([]number, n+1), make([]number, n+1), make([]number, n)
	for i := 1; i < n; i++ {
		satiety := d.uniform(1.5, 6)
		pace *= d.logUniform(0.15, 0.9)
		appetites[i], satieties[i], deaths[i] = num(2*pace*satiety), num(satiety), num(2*pace*d.uniform(0.15, 0.55))
	}
	y := make(state, n+1)
	return abundances(flow(n, 0.25, func(v, x state) {
		for i := range n {
			y[i] = grow.of(x[i])
		}
		for i := range n {
			if v[i] = 1 - y[0]; i > 0 {
				v[i] = appetites[i]*y[i-1]/(1+satieties[i]*y[i-1]) - deaths[i]
			}
			v[i] += 1e-5/y[i] - appetites[i+1]*y[i+1]/(1+satieties[i+1]*y[i])
		}
	}))
}

// epidemic is the catalogue's forced SEIR, whose cases are reported beside the births.
func epidemic(d dice) equations {
	seir, _ := system.Find("seir") // It is in the catalogue.
	steps := pick(d, 4.0, 4, 6, 12)
	return equations{season: steps, births: true, dear: true, Process: seir.Process(map[string]float64{"beta": d.uniform(600, 2000), "amplitude": d.uniform(0.03, 0.35),
		"births": d.uniform(0.015, 0.035), "population": math.Round(d.logUniform(3e5, 1e7)), "reporting": d.uniform(0.1, 0.7), "steps": steps})}
}

// generations is an immunising infection with 24 generations a year, as in TSIR models, whose transmission is seasonal and shaken.
// The state is the logarithms of the shares infected and susceptible. An exponent of mixing under 1 damps the epidemics.
func generations(leastMixing, mostMixing float64) func(dice) equations {
	return func(d dice) equations {
		const yearly = 24
		each, born, r0 := yearly/pick(d, 4, 4, 6, 12, 24), d.uniform(0.015, 0.04)/yearly, d.logUniform(6, 30)
		mixing, amplitude, visitors := num(d.uniform(leastMixing, mostMixing)), d.uniform(0.05, 0.4), num(d.logUniform(1e-5, 0.02))
		people, reporting := d.logUniform(3e5, 1e7), d.uniform(0.1, 0.7)
		p := system.Process{Dim: 2, Noise: d.logUniform(0.02, 0.3), Laws: several(each, func() system.Law { return system.Gaussian }),
			Start: func(*rand.Rand) state { return state{num(math.Log(born)), num(-math.Log(r0)), 0, 0} },
			Step: func(t int, x, shocks state) {
				x[2], x[3] = 0, num(float64(each)*born*people)
				for k, shock := range shocks {
					contact := num(r0 * born * (1 + amplitude*math.Cos(2*math.Pi*float64(t*each+k)/yearly)))
					force, susceptible := contact*grow.of(shock+mixing*(x[0]-num(math.Log(born))))+contact*visitors, grow.of(x[1])
					infected := susceptible * force / (1 + force)
					x[0], x[1] = ln.of(infected), ln.of(susceptible+num(born)-infected)
					x[2] += num(real(infected) * people * reporting)
				}
			}}
		return equations{Process: p, season: float64(yearly / each), births: true, dear: true}
	}
}
