package embed

import (
	"math"
	"slices"

	"lyapscope/data"
)

// Balance is a coordinate of the state that is not observed, but follows by mass
// balance from the first one that is, as susceptibles follow from cases and
// births (Bailey, Ellner & Nychka, eq. 5.2):
//
//	Level[t] = Level[t-1] + Inflow[t] − Rate[t]·x[t],
//
// where x is on the data's own scale. A map reads the level among the last of its
// forcing inputs, but unlike forcing it carries a perturbation.
type Balance struct {
	// Level is standardised from the unit that local exponents measure it in.
	Level        Variable
	Inflow, Rate []float64
	// Scale takes x to the scale of the fit.
	Scale data.Scale
}

// AddBalance adds a coordinate to a source with a delay of 1 and its forcing in place.
func (s *Source) AddBalance(b Balance) {
	s.balances, s.Forcing = append(s.balances, b), append(s.Forcing, b.Level.Values)
}

// Balances returns the coordinates of the state that are not observed.
func (s *Source) Balances() []Balance { return s.balances }

// Observed reports whether the state is the observed coordinates and their lags
// alone. If not, even a linear map, or the mean, has nonlinear dynamics.
func (s *Source) Observed() bool { return len(s.balances) == 0 }

// Exogenous returns the number of inputs that a perturbation never reaches.
func (s *Source) Exogenous() int { return len(s.Forcing) - len(s.balances) }

// Covariates returns the forcing that is neither season nor state.
func (s *Source) Covariates() [][]float64 { return s.Forcing[s.seasonal:s.Exogenous()] }

// CovariateInput is the place of the i-th covariate among the inputs.
func (s *Source) CovariateInput(i int) int { return s.seasonal + i }

func (s *Source) balanced(t int) bool {
	return !slices.ContainsFunc(s.balances, func(b Balance) bool { return math.IsNaN(b.Rate[t]) })
}

// unscaled returns the first coordinate at time t on the data's own scale.
func (b Balance) unscaled(s *Source, t int) float64 {
	v := s.State[0]
	return b.Scale.Inverse(v.Mean + v.SD*v.Values[t])
}

// drains returns, for each balance and the end of each step, how fast the level
// falls as the transformed series rises.
func (s *Source) drains(starts []int) (all [][]float64) {
	for _, b := range s.balances {
		drains := make([]float64, len(starts))
		for row, t := range starts {
			drains[row] = b.Rate[t+1] * math.Exp(-b.Scale.LogSlope(b.unscaled(s, t+1)))
		}
		all = append(all, drains)
	}
	return all
}

// settle sets each level at time t from the one before.
func (s *Source) settle(t int) {
	for _, b := range s.balances {
		b.Level.Values[t] = b.Level.Values[t-1] + (b.Inflow[t]-b.Rate[t]*b.unscaled(s, t))/b.Level.SD
	}
}

// variables returns every coordinate of the state, the observed ones first.
func (s *Source) variables() []Variable {
	all := slices.Clone(s.State)
	for _, b := range s.balances {
		all = append(all, b.Level)
	}
	return all
}

// clone returns a source whose state may be overwritten.
func (s *Source) clone() *Source {
	c := *s
	c.State, c.Forcing, c.balances = slices.Clone(s.State), slices.Clone(s.Forcing[:s.Exogenous()]), nil
	for i, v := range s.State {
		c.State[i].Values = slices.Clone(v.Values)
	}
	for _, b := range s.balances {
		b.Level.Values = slices.Clone(b.Level.Values)
		c.AddBalance(b)
	}
	return &c
}
