package embed

import (
	"math"

	"lyapscope/data"
)

// Stock is a hidden state that a scalar series drains and something else
// refills, as cases drain the susceptibles and births refill them (eq. 5.2):
//
//	Level[t] = Level[t-1] + Inflow[t] − Rate[t]·x[t],
//
// where x is the series on its own scale. The level is the last of the forcing
// inputs, but unlike the others it is state: a perturbation flows through it.
type Stock struct {
	// Level is standardised from the unit that local exponents measure it in.
	Level        Variable
	Inflow, Rate []float64
	// Scale takes x to the scale of the fit.
	Scale data.Scale
}

// Keep adds a stock to a source with one coordinate, a delay of 1 and its forcing in place.
func (s *Source) Keep(stock *Stock) {
	s.stock, s.Forcing = stock, append(s.Forcing, stock.Level.Values)
}

// Stock returns the stock that is part of the state, or nil.
func (s *Source) Stock() *Stock { return s.stock }

// Covariates returns the forcing that is neither season nor stock.
func (s *Source) Covariates() [][]float64 {
	if s.stock != nil {
		return s.Forcing[s.seasonal : len(s.Forcing)-1]
	}
	return s.Forcing[s.seasonal:]
}

// own returns the series at time t on its own scale.
func (s *Source) own(t int) float64 {
	v := s.State[0]
	return s.stock.Scale.Inverse(v.Mean + v.SD*v.Values[t])
}

// drains returns, for the end of each step, how fast the level falls as the
// transformed series rises.
func (s *Source) drains(starts []int) []float64 {
	drains := make([]float64, len(starts))
	for row, t := range starts {
		drains[row] = s.stock.Rate[t+1] * math.Exp(-s.stock.Scale.LogSlope(s.own(t+1)))
	}
	return drains
}

// balance sets the level at time t from the one before.
func (s *Source) balance(t int) {
	level := s.stock.Level
	level.Values[t] = level.Values[t-1] + (s.stock.Inflow[t]-s.stock.Rate[t]*s.own(t))/level.SD
}
