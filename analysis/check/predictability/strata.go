// Package predictability says where an analysed series loses its predictability:
// in which season, at which state, and whether forecasts really err more there.
package predictability

import (
	"math"
	"slices"
	"strconv"
	"time"

	"lyapscope/analysis"
	"lyapscope/analysis/lyapunov"
	"lyapscope/data"
)

// Phase sums up the local exponents whose windows start in one part of the season.
type Phase struct {
	// Name is a quarter, a month, or the places in the season, counted from 1.
	Name string
	// Offset is the number of rows into the season at which it starts, unless it is Dated.
	Offset int
	Dated  bool
	lyapunov.Summary
}

// BySeason divides the local exponents at the h-th horizon among up to 12 parts
// of the declared season, or else of the calendar's year. It is nil if the
// series has neither, or is shorter than two of them.
func BySeason(r *analysis.Result, h int) (phases []Phase) {
	series, period := r.Data.Series, r.Settings.Season
	clock, year := series.Clock, 0.0
	if clock.Calendar != data.Plain {
		year = 1 / clock.Step
	}
	if period == 0 {
		period = year
	}
	if period < 1.99 || float64(series.Len()) < 2*period {
		return nil
	}
	parts := int(min(12, math.Round(period)))
	dated := math.Abs(period-year) < 0.01*year && (parts == 4 || parts == 12)
	groups := make([][]float64, parts)
	for row, v := range r.Best.Local[h].Values {
		cycles := float64(series.Tick(row)) / period
		if dated {
			cycles = clock.At(series.Tick(row))
		}
		cycles += 1e-7 // A row on a boundary belongs to the later part.
		part := min(parts-1, int((cycles-math.Floor(cycles))*float64(parts)))
		groups[part] = append(groups[part], v)
	}
	first := func(part int) int { return int(math.Ceil(float64(part)*period/float64(parts)-1e-7)) + 1 }
	for part, group := range groups {
		name := strconv.Itoa(first(part))
		switch last := first(part+1) - 1; {
		case dated && parts == 4:
			name = "Q" + strconv.Itoa(part+1)
		case dated:
			name = time.Month(part + 1).String()[:3]
		case last > first(part):
			name += "–" + strconv.Itoa(last)
		}
		if s := lyapunov.Summarise(group); s.Count > 0 {
			phases = append(phases, Phase{name, first(part) - 1, dated, s})
		}
	}
	return phases
}

// Stratum sums up the local exponents whose windows start with a variable
// between From and To, on the data's own scale.
type Stratum struct {
	From, To float64
	lyapunov.Summary
}

// ByState divides the local exponents at the h-th horizon among the fifths of
// coordinate c, lowest first. Tied values stay together, so there may be fewer.
func ByState(r *analysis.Result, h, c int) (strata []Stratum) {
	var levels, values []float64
	for row, v := range r.Best.Local[h].Values {
		if !math.IsNaN(v) {
			levels, values = append(levels, r.Data.Series.State[c].Values[row]), append(values, v)
		}
	}
	sorted := lyapunov.Sorted(levels)
	var groups [5][]float64
	var spans [5][]float64
	for i, x := range levels {
		rank, _ := slices.BinarySearch(sorted, x)
		fifth := rank * len(groups) / len(sorted)
		groups[fifth], spans[fifth] = append(groups[fifth], values[i]), append(spans[fifth], x)
	}
	for fifth, span := range spans {
		if span != nil {
			strata = append(strata, Stratum{slices.Min(span), slices.Max(span), lyapunov.Summarise(groups[fifth])})
		}
	}
	return strata
}
