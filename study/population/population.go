// Package population draws series whose exponents are known, as varied as those that users
// bring. Most come from families whose equations are random. The calibration is fitted to it.
package population

import (
	"slices"

	"lyapscope/analysis"
	"lyapscope/analysis/work"
	"lyapscope/data"
)

// Member is one series, as a user would give it, with its truth.
type Member struct {
	Truth
	Series   data.Series
	Settings analysis.Settings

	orbit orbit
	// reading is nil unless the whole state is seen. It gives a column's value and slope from its variable.
	reading unit
}

// Stratum is a way to observe. Among Mixed members alone, too few are to show how exact the engine is at its best.
type Stratum int

// A Plain member is what Bailey, Ellner & Nychka's model is for: a small map or noise, often seen without error.
// A Trace is a long record of a flow or of beats, as an instrument or a simulation gives it.
const (
	Mixed Stratum = iota
	Plain
	Trace
)

// Truth is what is known of a series.
type Truth struct {
	Kind    Kind
	Family  string
	Chaotic bool
	Stratum Stratum
	// Exponent is per row, from the tangent equations. It is NaN for a calm series that has none, such as random events.
	Exponent float64
	// Error is the SD of the observation noise, as a share of the series' own.
	Error float64
}

// chaoticShare is asked of the families that may be chaotic, so that about half of all series are. Other strata than Mixed get a half.
const chaoticShare = 0.64

// Draw returns member i.
func Draw(seed work.Seed, i int) Member {
	kind, f, stratum, place := familyOf(i)
	return kind.draw(f, stratum, seed.For(int(stratum), place))
}

// KindOf returns that of member i, without the cost of drawing it.
func KindOf(i int) Kind {
	kind, _, _, _ := familyOf(i)
	return kind
}

// familyOf also gives a member's place in its stratum. Every third hundred has Plain members, and then traces.
func familyOf(i int) (kind Kind, f Family, stratum Stratum, place int) {
	const plain = 72
	switch round, at := i/300, i%300-200; {
	case at < 0:
		place = i - round*100
		kind, f = placeOf(place)
	case at < plain:
		stratum, place = Plain, round*plain+at
		kind, f = find(plainFamilies[place%len(plainFamilies)])
	default:
		stratum, place = Trace, round*(100-plain)+at-plain
		kind, f = find(traceFamilies[place%len(traceFamilies)])
	}
	return kind, f, stratum, place
}

func find(name string) (Kind, Family) {
	for kind := range Kinds {
		if at := slices.IndexFunc(kind.Families(), func(f Family) bool { return f.Name == name }); at >= 0 {
			return kind, kind.Families()[at]
		}
	}
	panic("no family " + name)
}

// placeOf gives each hundred members in a row the kinds in proportion.
func placeOf(i int) (kind Kind, _ Family) {
	// A step that shares no factor with 100 spreads each kind through the hundred.
	place := i * 37 % 100
	for ; place >= kinds[kind].share; kind++ {
		place -= kinds[kind].share
	}
	return kind, kind.Families()[(i/100*kinds[kind].share+place)%len(kind.Families())]
}

func (k Kind) draw(f Family, stratum Stratum, seed work.Seed) Member {
	d := newDice(seed)
	share := chaoticShare
	if stratum != Mixed {
		share = 0.5
	}
	chaotic := !f.calm && d.chance(share)
	for try := 1; ; try++ {
		e, g := f.search(seed.For(try), chaotic)
		e.stratum = stratum
		rows := e.rows(d)
		// Noise may carry a system across the edge of chaos. It is then kept, as what it has become.
		if o, ok := e.run(d, g, rows); ok && (!f.calm || !o.chaotic) {
			if m, ok := o.observe(d); ok {
				m.Kind, m.Family, m.Settings.Seed = k, f.Name, uint64(seed)
				return m
			}
		}
	}
}

// rows draws the length of a record. Instruments that follow a flow give more than censuses do.
func (e equations) rows(d dice) int {
	switch {
	case e.stratum == Trace:
		return int(d.logUniform(400, 4000))
	case e.stratum == Plain && d.chance(0.15):
		return int(d.logUniform(600, 4000))
	case e.stratum == Plain:
		return int(d.logUniform(25, pick(d, 250.0, 600, 600)))
	case e.births:
		return int(e.season * d.logUniform(15, 60))
	case d.chance(0.012):
		return int(d.logUniform(2500, 10_000))
	case e.continuous() || e.Draw != nil && d.chance(0.7):
		return int(d.logUniform(pick(d, 40.0, 100, 600), 2500))
	}
	return int(max(2*e.season, d.logUniform(25, pick(d, 250.0, 600, 1500))))
}
