package system

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// The stages of an infection, in order.
const (
	susceptible = iota
	exposed
	infectious
	recovered
	stages
)

// community is a finite population in age classes, moved by binomial draws.
// Only the oldest class dies, and each death is replaced by a birth.
type community struct {
	classes [][stages]float64
	// spans is the mean number of years spent in each class.
	spans []float64
	// onset and recovery are rates a year.
	onset, recovery float64
	// contact is the rate a year between two classes, at a time of year.
	contact func(yearPart float64, a, b int) float64
	rng     *rand.Rand
}

// populate fills the classes in proportion to their spans, with those shares susceptible.
func (c *community) populate(params map[string]float64, susceptibleShares ...float64) *community {
	left := params["population"]
	for a, share := range susceptibleShares {
		size := math.Round(params["population"] * params["births"] * c.spans[a])
		if a == len(c.spans)-1 {
			size = left
		}
		left -= size
		s, e := math.Round(share*size), math.Round(share*size/200)
		c.classes = append(c.classes, [stages]float64{susceptible: s - e, exposed: e, recovered: size - s})
	}
	return c
}

func (c *community) draw(n, p float64) float64 {
	if n == 0 || !(p > 0) {
		return 0
	} else if p >= 1 {
		return n
	}
	return distuv.Binomial{N: n, P: p, Src: c.rng}.Rand()
}

// infect moves h years on, with the infectious of each class as they stood at
// the start, and returns the onsets. A chance of rate × h keeps each stage's mean length.
func (c *community) infect(yearPart, h, perContact, visitors float64) (onsets float64) {
	before := slices.Clone(c.classes)
	for a := range c.classes {
		force := c.contact(yearPart, a, len(before)-1) * visitors
		for b, other := range before {
			force += c.contact(yearPart, a, b) * other[infectious]
		}
		for stage, chance := range [...]float64{-math.Expm1(-force * perContact * h), c.onset * h, c.recovery * h} {
			moved := c.draw(before[a][stage], chance)
			c.classes[a][stage] -= moved
			c.classes[a][stage+1] += moved
			if stage == exposed {
				onsets += moved
			}
		}
	}
	return onsets
}

// renew replaces the deaths of h years by susceptible births, and returns their number.
func (c *community) renew(h float64) (births float64) {
	oldest := len(c.classes) - 1
	for stage, count := range c.classes[oldest] {
		deaths := c.draw(count, h/c.spans[oldest])
		c.classes[oldest][stage] -= deaths
		births += deaths
	}
	c.classes[0][susceptible] += births
	return births
}

// promote moves a year's cohort from each class to the next.
func (c *community) promote() {
	for a := len(c.classes) - 2; a >= 0; a-- {
		for stage, count := range c.classes[a] {
			moved := c.draw(count, 1/c.spans[a])
			c.classes[a][stage] -= moved
			c.classes[a+1][stage] += moved
		}
	}
}

// schoolYearStarts is the time of year at which children move up.
const schoolYearStarts = 251.5 / 365

// step runs the row that begins at yearPart, with a shock to the log contact rate.
// An infectious immigrant mixes as one of the oldest class for one infectious
// period, and is not counted.
func (c *community) step(params map[string]float64, shock, yearPart float64) (row tally) {
	n, h := days(params)
	perContact := math.Exp(shock) / params["population"]
	visitors := params["immigration"] / c.recovery
	promotionDay := int(schoolYearStarts/h) - int(math.Round(yearPart/h))
	for day := range n {
		row.cases += c.infect(yearPart+(float64(day)+0.5)*h, h, perContact, visitors)
		row.births += c.renew(h)
		if day == promotionDay {
			c.promote()
		}
	}
	row.cases = c.draw(row.cases, params["reporting"])
	for _, class := range c.classes {
		row.susceptibles += class[susceptible]
	}
	return row
}

// monteCarlo is an epidemic among whole people, which has no tangent equations.
func monteCarlo(found func(map[string]float64, *rand.Rand) *community) func(params) Process {
	return func(p params) Process {
		var c *community
		return Process{Start: func(rng *rand.Rand) State {
			c = found(p, rng)
			return make(State, tallies)
		}, Step: func(t int, x, e State) { c.step(p, real(e[0]), timeOfYear(p, t)).write(x) }}
	}
}

func mixedCommunity(params map[string]float64, rng *rand.Rand) *community {
	beta, amplitude := params["beta"], params["amplitude"]
	c := community{spans: []float64{1 / params["births"]}, onset: seirOnset, recovery: seirRecovery, rng: rng}
	c.contact = func(t float64, _, _ int) float64 { return beta * (1 + amplitude*math.Cos(2*math.Pi*t)) }
	return c.populate(params, seirRecovery/beta)
}

// schoolCommunity has the classes (0–6, 6–10, 10–20, 20+), stage lengths and
// daily contact rates of Keeling & Rohani (2008, chapter 3). Their extra
// contact within the school class is here gathered into the terms.
func schoolCommunity(params map[string]float64, rng *rand.Rand) *community {
	const schoolClass, schoolRate = 1, 9.336
	byOlderClass := [...]float64{2.089, 2.089, 2.086, 2.037}
	terms, termDays := [...][2]float64{{6, 99}, {115, 199}, {251, 299}, {307, 355}}, 0.0
	for _, term := range terms {
		termDays += term[1] - term[0]
	}
	scale, extra := 365*params["contact"], params["school"]*(schoolRate-byOlderClass[schoolClass])*365/termDays
	c := community{spans: []float64{6, 4, 10, 1/params["births"] - 20}, onset: 365.0 / 8, recovery: 365.0 / 5, rng: rng}
	c.contact = func(t float64, a, b int) float64 {
		if a == schoolClass && b == schoolClass && slices.ContainsFunc(terms[:], func(term [2]float64) bool { return term[0] <= 365*t && 365*t < term[1] }) {
			return scale * (byOlderClass[a] + extra)
		}
		return scale * byOlderClass[max(a, b)]
	}
	return c.populate(params, 0.45, 0.15, 0.02, 0.002)
}
