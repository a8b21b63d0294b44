package resample

import (
	"math"
	"sort"

	"lyapscope/data"
	"lyapscope/data/clock"
)

// Births has the births of each period, on a clock of their own.
type Births struct {
	// Series has one for each group, or one under "" for all.
	Series map[string]data.Series
	// ByReplicate says that the keys are the names of replicates, not of groups.
	ByReplicate bool
}

// Spread gives a series its births, sharing each period's evenly over the time it covers.
func (b Births) Spread(s data.Series) (data.Series, error) {
	a, uncovered := clock.AxisOf(s.Clock), 0
	s.Births = make([]float64, 0, s.Len())
	var source data.Series
	for i, run := range s.Runs() {
		key, found := s.Group, false
		if b.ByReplicate {
			key = s.Replicates[i].Name
		}
		if source, found = b.Series[""]; !found {
			if source, found = b.Series[key]; !found {
				return s, data.BirthsFlag.Errorf("the --births file has no rows for %s", data.Quote(key))
			}
		}
		from := clock.AxisOf(source.Clock)
		if s.Clock.Step == 0 || source.Clock.Step == 0 || a.Unit() != from.Unit() && a.Unit() != "" && from.Unit() != "" {
			return s, data.BirthsFlag.Errorf("the series and the --births file need times in the same unit, or dates, to be matched")
		}
		edge := func(period int) float64 { return a.TickOf(from.CalendarAt(period)) }
		for row := run.Start; row < run.End; row++ {
			births := share(source.State[0].Values, edge, s.Tick(run.Start)+row-run.Start)
			if s.Births = append(s.Births, births); math.IsNaN(births) {
				uncovered++
			}
		}
	}
	if uncovered == s.Len() {
		return s, data.BirthsFlag.Errorf("the --births file runs from %s, and covers no row from %s", extent(source), extent(s))
	}
	for _, note := range source.Notes {
		s.Notes = append(s.Notes, "in the births file, "+note)
	}
	if uncovered > 0 {
		s.Notes = append(s.Notes, "births are missing in "+data.Count(uncovered, "row")+" that the births file does not cover")
	}
	return s, nil
}

// share returns the part of the periods' totals that falls in the row at a tick, or NaN if they do not cover it.
func share(totals []float64, edge func(period int) float64, tick int) (sum float64) {
	start, n := float64(tick), len(totals)
	if edge(0) > start || edge(n) < start+1 {
		return math.NaN()
	}
	for p := sort.Search(n, func(p int) bool { return edge(p+1) > start }); edge(p) < start+1; p++ {
		from, to := edge(p), edge(p+1)
		if to > from {
			sum += totals[p] * overlap(tick, from, to) / (to - from)
		} else {
			sum += totals[p]
		}
	}
	return sum
}
