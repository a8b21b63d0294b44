// Package system is the catalogue of systems whose exponents are known.
//
// A [Process] is a map, a flow or a kind of noise with its parameters set, such
// as Henon(1.4, 0.3). Its equations are written once, in [Number], and so give
// their own Jacobians: a new one is a function of a few lines. A [System] offers
// a process by name, with documented parameters, as lyapscope simulate does.
package system

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"lyapscope/data"
)

// System is a family of models with its parameters' defaults.
type System struct {
	Name, About string
	// Columns names the observed variables: the first coordinates of the state,
	// or an epidemic's reported cases.
	Columns []string
	Params  []Param
	// Noise is the default size of the process noise, and NoiseLaw says what
	// the size means and where the noise enters.
	Noise    float64
	NoiseLaw string

	process func(params) Process
	// stability, if not nil, decides ergodicity from the parameters alone.
	stability func(params) Stability
}

// params has the value of each of a system's parameters.
type params map[string]float64

func (p params) number(name string) Number { return number(p[name]) }

// checked is Values for overrides that have passed Check.
func (s System) checked(overrides map[string]float64) params {
	values, _ := s.Values(overrides)
	return values
}

// Process returns the system's equations, under parameters that have passed Check.
func (s System) Process(overrides map[string]float64) Process { return s.process(s.checked(overrides)) }

// HasTruth reports whether the system has tangent equations.
func (s System) HasTruth() bool { return s.Process(nil).Dim > 0 }

// TruthRows is the length of an orbit that gives the true exponents to a few
// thousandths within about a second. The parameters must have passed Check.
func (s System) TruthRows(overrides map[string]float64) int {
	const rows, integrationSteps = 1_000_000, 2_500_000
	p, substeps := s.checked(overrides), 1
	if process := s.process(p); process.Velocity != nil {
		substeps = process.substeps()
	} else if p["steps"] > 0 {
		substeps, _ = days(p)
	}
	return min(rows, integrationSteps/substeps)
}

// Sampling says how a system's series is best analysed, beyond the columns and
// births that the series itself holds.
type Sampling struct {
	// Season is the period of the forcing in rows, and DT a flow's time between
	// rows. Each is 0 where it does not apply, as in the analysis's settings.
	Season, DT float64
}

// Sampling returns the sampling under parameters that have passed Check.
func (s System) Sampling(overrides map[string]float64) Sampling {
	p := s.checked(overrides)
	return Sampling{Season: p["steps"], DT: p["dt"]}
}

// Param is a parameter with its default and the closed range it may take.
type Param struct {
	Name, About       string
	Default, Min, Max float64
	// Whole marks a count.
	Whole bool
}

// Find returns the system of that name, in any case.
func Find(name string) (System, error) {
	return data.Find(All(), func(s System) string { return s.Name }, "system", name)
}

// Values returns every parameter's value: its override, once checked, or its default.
func (s System) Values(overrides map[string]float64) (map[string]float64, error) {
	values := map[string]float64{}
	for _, p := range s.Params {
		value, given := overrides[p.Name]
		if !given {
			value = p.Default
		}
		if math.IsNaN(value) || value < p.Min || value > p.Max {
			return nil, fmt.Errorf("%s's parameter %s must be from %g to %g, not %g", s.Name, p.Name, p.Min, p.Max, value)
		}
		if p.Whole && value != math.Trunc(value) {
			return nil, fmt.Errorf("%s's parameter %s must be a whole number, not %g", s.Name, p.Name, value)
		}
		values[p.Name] = value
	}
	for _, name := range slices.Sorted(maps.Keys(overrides)) {
		if _, known := values[name]; !known {
			return nil, fmt.Errorf("%s has no parameter %q: it has %s", s.Name, name, data.List(data.Map(s.Params, func(p Param) string { return p.Name })))
		}
	}
	return values, nil
}

// ParseParams reads pairs such as "mu=0.75".
func ParseParams(pairs []string) (map[string]float64, error) {
	values := map[string]float64{}
	for _, pair := range pairs {
		name, text, _ := strings.Cut(pair, "=")
		name = strings.TrimSpace(name)
		value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil {
			return nil, fmt.Errorf("--param takes name=number, as in mu=0.75, not %q", pair)
		}
		if _, repeated := values[name]; repeated {
			return nil, fmt.Errorf("--param sets %q twice", name)
		}
		values[name] = value
	}
	return values, nil
}
