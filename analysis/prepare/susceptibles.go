package prepare

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"lyapscope/analysis/embed"
	"lyapscope/analysis/lyapunov"
	"lyapscope/analysis/prepare/susceptible"
	"lyapscope/data"
)

// Susceptibles is the hidden state that the births reveal.
type Susceptibles struct {
	// Level has, for each row, the susceptibles less their mean, in Unit.
	Level []float64
	// Unit names what Level is measured in, and UnitSize is its number of people.
	// It scales with the population, so that local exponents compare between cities.
	Unit     string
	UnitSize float64
	// ReportingRate has, for each row, the share of infections that are reported.
	ReportingRate []float64
}

// MeanReportingRate returns the reporting rate averaged over time.
func (s *Susceptibles) MeanReportingRate() float64 {
	return stat.Mean(lyapunov.Sorted(s.ReportingRate), nil)
}

// reconstruct adds the susceptibles to the model of a series that has births (eqs. 5.1–5.2).
func (p *Data) reconstruct(s Options) error {
	// The reporting rate may bend about once in so many years.
	const yearsPerPiece, fewestRowsPerPiece = 12, 40
	series := p.Series
	switch {
	case len(series.State) != 1:
		return errors.New("--births needs one --column, of cases")
	case s.Delay > 1:
		return errors.New("--births needs a delay of 1, to keep the balance of susceptibles; use --aggregate for a longer step")
	case slices.ContainsFunc(slices.Concat(series.Births, series.State[0].Values), func(x float64) bool { return x < 0 }):
		return fmt.Errorf("--births needs counts, but the births or column %q have a negative value", series.State[0].Name)
	}
	year, unit := 1.0, "one row's births"
	if series.Clock.Calendar != data.Plain {
		year, unit = 1/series.Clock.Step, "one year's births"
	} else if s.Season > 0 {
		year, unit = s.Season, "one season's births"
	}
	cases := slices.Clone(series.State[0].Values)
	for t, kept := range p.State[0].Values {
		if math.IsNaN(kept) {
			cases[t] = kept
		}
	}
	r, err := susceptible.Reconstruct(cases, series.Births, series.Runs(), max(fewestRowsPerPiece, int(min(math.Round(yearsPerPiece*year), 1e9))))
	if err != nil {
		return err
	}
	size := year * stat.Mean(lyapunov.Sorted(series.Births), nil)
	p.Susceptibles = &Susceptibles{Level: r.Level, Unit: unit, UnitSize: size}
	for _, rho := range r.Infections {
		p.Susceptibles.ReportingRate = append(p.Susceptibles.ReportingRate, 1/rho)
	}
	balance := embed.Balance{Inflow: slices.Clone(series.Births), Rate: r.Infections, Scale: p.Scales[0]}
	for _, values := range [][]float64{r.Level, balance.Inflow, balance.Rate} {
		floats.Scale(1/size, values)
	}
	if balance.Level = embed.Standardise(r.Level); !(balance.Level.SD > 1e-9) {
		return errors.New("the cases follow the births exactly, so the susceptibles do not vary; leave out --births")
	}
	p.Source.AddBalance(balance)
	return nil
}
