// Package calibration turns what the engine found into the probability of chaos and the law of the
// exponent. It is model output statistics, as weather forecasters use: one function, fitted to the
// engine's results on simulated series whose exponents are known. go run ./study calibrate fits it.
package calibration

import (
	"math"
	"slices"
)

// Blank returns a function that has learnt nothing, for gathering the evidence to fit one.
func Blank() *Function {
	part := func(outputs int) Part { return Part{1, Committee{{Outputs: slices.Repeat([][]float64{{0}}, outputs)}}} }
	return &Function{Cuts: Cuts{0, 1}, Chaos: part(1), Rising: part(SideOutputs), Falling: part(SideOutputs + 1), Local: part(TailOutputs), Further: [2]Part{part(SideOutputs), part(SideOutputs)}}
}

// Function is the calibration.
type Function struct {
	// Series and Families count those that it was fitted to.
	Series   int
	Families int
	// Ranges has an entry for each of Inputs.
	Ranges []Range
	// Cuts are those of the default level.
	Cuts Cuts
	// Chaos gives the logit of chaos at even prior odds. Rising and Falling correct an Anchor, and Falling
	// then gives the logit of a neutral exponent. Local gives Tails, and Further corrects the anchors of the second and third exponents.
	Chaos   Part
	Rising  Part
	Falling Part
	Local   Part
	Further [2]Part
}

// Part is a committee, with the factor for its logit or its widths that makes them right on held-out families.
type Part struct {
	Factor float64
	Nets   Committee
}

// Range is where the population has an input.
type Range struct {
	Name     string
	Mean     float64
	SD       float64
	Least    float64
	Greatest float64
}

// Standardise holds each input within the population's range, and gives a missing one the mean. It also
// returns how many SDs the furthest lies outside, and its index.
func (f *Function) Standardise(inputs []float64) (z []float64, beyond float64, furthest int) {
	z = make([]float64, len(f.Ranges))
	for i, r := range f.Ranges {
		if x := inputs[i]; !math.IsNaN(x) {
			within := min(max(x, r.Least), r.Greatest)
			if z[i] = (within - r.Mean) / r.SD; math.Abs(x-within)/r.SD > beyond {
				beyond, furthest = math.Abs(x-within)/r.SD, i
			}
		}
	}
	return z, beyond, furthest
}

// Assessment is the calibration's answer for one series.
type Assessment struct {
	Law
	// Local has an entry for each of the evidence's, and Further for the second and third exponents if it has those.
	Local   []Tails
	Further []FurtherLaw
	// Doubt is the factor by which the widths grew and the logit shrank, because the input Unlike lies outside the population's range.
	Doubt  float64
	Unlike int

	forgets bool
}

// Assess applies the function. At d SDs outside the population's range, it knows less by the factor √(1 + d²).
func (f *Function) Assess(e Evidence) Assessment {
	z, beyond, furthest := f.Standardise(e.Inputs)
	doubt, falling := math.Hypot(1, beyond), f.Falling.Nets.At(z)
	a := Assessment{Doubt: doubt, Unlike: furthest, forgets: e.Forgets, Law: Law{
		Chaos:   Logistic(f.Chaos.Nets.At(z)[0] * f.Chaos.Factor / doubt),
		Neutral: Logistic(falling[SideOutputs]),
		Rising:  e.Rising.Side(f.Rising.Nets.At(z)).Widened(f.Rising.Factor * doubt),
		Falling: e.Falling.Side(falling).Widened(f.Falling.Factor * doubt),
	}}
	for _, l := range e.Local {
		a.Local = append(a.Local, l.Tails(f.Local.Nets.At(l.Inputs(z, e.Rising.Pace)), e.Rising.Pace, f.Local.Factor*doubt))
	}
	for k := 0; e.Further != nil && k < len(f.Further); k++ {
		side := e.FurtherAnchor(k).Side(f.Further[k].Nets.At(e.FurtherInputs(z, k)))
		a.Further = append(a.Further, FurtherLaw{side.Widened(f.Further[k].Factor * doubt), math.Exp(e.Rising.Centre)})
	}
	return a
}
