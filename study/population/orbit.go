package population

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/work"
	"lyapscope/data/system"
)

// equations are one system, with what a user would know of it.
type equations struct {
	system.Process
	// exponent is that of a process without tangent equations.
	exponent float64
	// columns is the number of variables that could be measured, if more than one, and first the one that comes first.
	columns, first int
	// lagged says that the state is the lags of one variable, and logarithms that it is those of abundances.
	lagged, logarithms bool
	// step is the time that each step takes, if the map integrates an equation in continuous time.
	step float64
	// season is the declared one in rows, and period that of a flow's forcing in time.
	season, period float64
	// toned says that a sinusoid forces it.
	toned bool
	// After the state come a covariate that is measured, one that is hidden, or the tallies of an epidemic.
	covariate, hidden, births bool
	// steep asks for a strong bend in the reading, dear for a shorter run, and together for all the columns.
	steep, dear, together bool
	stratum               Stratum
}

func (e equations) continuous() bool { return e.Velocity != nil || e.step > 0 }

// A system is chaotic if its exponent is over Weakest in both halves of a long run, and calm if it is under
// Neutral. Both are per row or, for a flow, per the time in which it moves by its own SD. Those between are
// drawn again: no record of a practical length tells them from a cycle.
const (
	Weakest = 0.025
	Neutral = 0.002
)

// orbit is the end of a long run, with the exponent per row of all of it.
type orbit struct {
	equations
	values [][]float64
	// from is the row of the run at which values start.
	from    int
	chaotic bool
}

// glimpse is what a short run without noise shows.
type glimpse struct {
	// sd is the least among the variables, and pace is that of the first one's steps over that of its values.
	sd, pace         float64
	chaotic, resting bool
	end              state
}

// kept is the number of variables that a run records.
func (e equations) kept() int {
	if e.together {
		return min(e.columns, 10)
	}
	return min(max(1, e.columns), 3)
}

func (e equations) glimpse(rng *rand.Rand) (g glimpse, ok bool) {
	p, rows := e.Process, 600
	if e.continuous() {
		p.DT, rows = 4*p.MaxStep, 900
	}
	if e.step > 0 {
		rows = 3000
	} else if e.dear {
		rows = 60 * int(e.season)
	}
	trace, err := follow(p, rng, rows, e.kept())
	if err != nil {
		return g, false
	}
	g.sd, g.end = math.Inf(1), trace.End
	for _, x := range trace.Values[:e.kept()] {
		g.sd = min(g.sd, stat.StdDev(x[rows*2/3:], nil))
	}
	g.pace, g.resting = pace(trace.Values[e.first][rows/3:]), g.sd < 0.01
	g.chaotic = !g.resting && stat.Mean(trace.Growth[rows/3:], nil) > Weakest*e.timeScale(g.pace)
	return g, g.sd < 1e3 && (g.resting || g.pace > 1e-3)
}

func pace(x []float64) float64 {
	return stat.StdDev(floats.SubTo(make([]float64, len(x)-1), x[1:], x[:len(x)-1]), nil) / stat.StdDev(x, nil)
}

func (e equations) timeScale(pace float64) float64 {
	if e.continuous() {
		return min(pace, 1)
	}
	return 1
}

// search draws equations until a glimpse shows chaos, or shows none. Half of the calm systems are neighbours of a chaotic one.
func (f Family) search(seed work.Seed, chaotic bool) (equations, glimpse) {
	d := newDice(seed)
	nearChaos := !f.calm && (chaotic || d.chance(0.5))
	for try := 0; ; try++ {
		e := f.draw(newDice(seed.For(try)))
		if e.Draw != nil {
			return e, glimpse{}
		}
		g, ok := e.glimpse(d.Rand)
		if !ok || g.chaotic != nearChaos {
			continue
		}
		for k := 1; g.chaotic != chaotic && k < 12; k++ {
			near := newDice(seed.For(try))
			near.nudge, near.nudges = 0.03*float64(k), seed.For(try, k).Stream()
			other := f.draw(near)
			if seen, ok := other.glimpse(d.Rand); ok && !seen.chaotic {
				e, g = other, seen
			}
		}
		if g.chaotic == chaotic {
			return e, g
		}
	}
}

// run shakes and samples a system, and returns its last rows. It fails if the orbit escapes, or is neither chaotic nor calm.
func (e equations) run(d dice, g glimpse, rows int) (o orbit, ok bool) {
	if e.Draw != nil {
		return orbit{equations: e, values: [][]float64{e.Draw(rows, 0, d.Rand)}}, true
	}
	noise := g.sd * pick(d, 0, d.logUniform(0.003, 0.2))
	switch {
	case g.resting:
		noise, g.pace = d.logUniform(0.03, 0.5), 0.5
	case e.stratum == Trace:
		noise = pick(d, 0, noise)
	case e.stratum == Plain:
		noise = g.sd * pick(d, 0, 0, d.logUniform(0.005, 0.3), d.logUniform(0.005, 0.3), d.logUniform(0.03, 0.3))
	case e.logarithms || e.births:
		noise = pick(d, 0, d.logUniform(0.01, 0.25), d.logUniform(0.01, 0.25))
	}
	length, stride := 30_000, 1
	if e.continuous() {
		// A sinusoid of the same pace has from 3 to 50 rows in a period, but goes round at least 8 times.
		turn := 2 * math.Pi / d.logUniform(3, min(50, max(4, float64(rows)/8)))
		if e.step > 0 {
			stride, noise = max(1, int(math.Round(turn/g.pace))), noise*math.Sqrt(g.pace)
		} else {
			noise, e.DT = noise*math.Sqrt(g.pace/(4*e.MaxStep)), min(turn/g.pace, 25)*4*e.MaxStep
		}
		if e.season > 0 {
			e.DT = e.period / e.season
		}
		length = int(min(900*2*math.Pi/turn, 150_000/max(float64(stride), e.DT/max(e.MaxStep, 1e-9))))
	} else if e.dear {
		length = 700 * int(e.season)
	}
	if e.Noise == 0 {
		e.Noise = noise
	}
	e.Start = func(*rand.Rand) state { return slices.Clone(g.end) }
	if e.step > 0 {
		// The ring's place follows the time, which starts again.
		e.Start = func(*rand.Rand) state { return several(e.Dim, func() number { return num(real(g.end[0])) }) }
	}
	length = max(length, rows+2*min(rows, 4096))
	burnIn := length / 10
	trace, err := follow(e.Process, d.Rand, (burnIn+length)*stride, e.kept())
	if err != nil {
		return o, false
	}
	o = orbit{equations: e, from: burnIn + length - rows}
	for _, x := range trace.Values {
		values := make([]float64, rows)
		for t := range values {
			values[t] = x[(o.from+t)*stride]
		}
		if o.values = append(o.values, values); !(stat.StdDev(values, nil) > 1e-3) && !e.births {
			return o, false
		}
	}
	growth := trace.Growth[burnIn*stride:]
	halves := []float64{stat.Mean(growth[:len(growth)/2], nil) * float64(stride), stat.Mean(growth[len(growth)/2:], nil) * float64(stride)}
	scale := e.timeScale(pace(o.values[e.first]))
	if o.exponent, o.chaotic = stat.Mean(halves, nil), floats.Min(halves) > Weakest*scale; math.Abs(o.exponent) < Neutral*scale {
		o.exponent = 0
	}
	// An extinct species, or one that is nearly so, is no longer the system that was drawn.
	extinct := e.logarithms && slices.ContainsFunc(o.values[:e.kept()], func(x []float64) bool { return floats.Min(x) < -25 })
	return o, !extinct && (o.chaotic || o.exponent <= 0 && floats.Max(halves) < 2*Neutral*scale)
}
