package model

import (
	"context"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/interval"
	"lyapscope/analysis/work"
)

// The likelihood set has SetSize members, of which at least NearSize have a
// Height of NearHeight or more (Bailey, Ellner & Nychka, section 4).
const (
	SetSize    = 500
	NearSize   = 100
	NearHeight = 0.8
)

// SetSampler is a model that has the likelihood set of eq. 4.2.
type SetSampler interface {
	Model
	// SampleSet finds up to SetSize distinct members; fewer if its effort runs out.
	SampleSet(context.Context, SetPlan) ([]Member, error)
}

// SetPlan directs the sampling of a likelihood set.
type SetPlan struct {
	Level float64
	// Measure takes a member's functionals. It is called concurrently.
	Measure func(embed.Map) interval.Functionals
	Seed    work.Seed
	Jobs    int
	// Report is called with the members so far after each batch.
	Report func([]Member)
}

// Member is one parameter vector inside a likelihood set.
type Member struct {
	Map embed.Map
	// Weights are those of each coordinate's equation.
	Weights [][]float64
	// Height places the RSS between the least (0) and the cutoff (1); with
	// several coordinates, it is that of the highest.
	Height float64
	interval.Functionals
}
