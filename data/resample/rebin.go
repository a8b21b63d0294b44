// Package resample changes the rows of a series: it bins uneven times, cuts a
// span, sums blocks or calendar periods, and spreads births over the rows.
package resample

import (
	"errors"
	"math"
	"sort"

	"lyapscope/data"
	"lyapscope/data/clock"
)

// ErrNoRows reports that a cut or an aggregation left nothing.
var ErrNoRows = errors.New("no rows are left")

// bins are the rows of a new series: bin j, from 0 to count, covers the old
// ticks from edge(j) to edge(j+1), and clock(j) starts with it.
type bins struct {
	count int
	edge  func(j int) float64
	clock func(j int) data.Clock
	// span, unless 0, is the number of ticks to which each sum is scaled.
	span float64
}

// ticks returns the number of ticks up to the end of the latest run.
func ticks(s data.Series) (n int) {
	for _, run := range s.Runs() {
		n = max(n, s.Tick(run.Start)+run.End-run.Start)
	}
	return n
}

// rebin keeps the bins that lie wholly inside a run, and counts the old rows
// that are in none. States and births are summed, and covariates averaged.
func (b bins) rebin(s data.Series) (out data.Series, dropped int) {
	type piece struct{ shift, first, end int }
	var (
		pieces  []piece
		emptied []string
	)
	out, dropped = s, s.Len()
	out.Replicates = nil
	earliest, rows := b.count, 0
	for i, run := range s.Runs() {
		start := s.Tick(run.Start)
		first := sort.Search(b.count, func(j int) bool { return b.edge(j) >= float64(start) })
		end := sort.Search(b.count, func(j int) bool { return b.edge(j+1) > float64(start+run.End-run.Start) })
		if first >= end {
			if s.Replicates != nil {
				emptied = append(emptied, s.Replicates[i].Name)
			}
			continue
		}
		if s.Replicates != nil {
			out.Replicates = append(out.Replicates, data.Replicate{Name: s.Replicates[i].Name, Row: rows, Tick: first})
		}
		pieces = append(pieces, piece{run.Start - start, first, end})
		earliest, rows = min(earliest, first), rows+end-first
		dropped -= int(math.Ceil(b.edge(end)) - math.Floor(b.edge(first)))
	}
	for i := range out.Replicates {
		out.Replicates[i].Tick -= earliest
	}
	if emptied != nil {
		out.Notes = append(out.Notes, "left out replicate "+data.List(emptied)+", where "+ErrNoRows.Error())
	}
	combine := func(values []float64, average bool) []float64 {
		totals, counts := make([]float64, 0, rows), data.Whole(values)
		for _, p := range pieces {
			for j := p.first; j < p.end; j++ {
				from, to, total := b.edge(j), b.edge(j+1), 0.0
				for tick := int(from); float64(tick) < to; tick++ {
					total += overlap(tick, from, to) * values[tick+p.shift]
				}
				if average {
					total /= to - from
				} else if b.span > 0 {
					if total *= b.span / (to - from); counts {
						total = math.Round(total)
					}
				}
				totals = append(totals, total)
			}
		}
		return totals
	}
	out.Clock = b.clock(earliest)
	out.State = data.MapColumns(s.State, func(values []float64) []float64 { return combine(values, false) })
	out.Covariates = data.MapColumns(s.Covariates, func(values []float64) []float64 { return combine(values, true) })
	if s.Births != nil {
		out.Births = combine(s.Births, false)
	}
	return out, dropped
}

// extent describes a series' span for a message.
func extent(s data.Series) string {
	return s.Clock.Label(0) + " to " + s.Clock.Label(ticks(s)-1)
}

// overlap returns the share of the row at a tick that lies between two places.
func overlap(tick int, from, to float64) float64 {
	return min(to, float64(tick+1)) - max(from, float64(tick))
}

// Cut keeps the rows whose times lie from the start of from to the end of to.
func Cut(s data.Series, from, to string) (data.Series, error) {
	if from == "" && to == "" {
		return s, nil
	}
	a, n := clock.AxisOf(s.Clock), float64(ticks(s))
	first, end := 0.0, n
	var err error
	if from != "" {
		if first, _, err = a.TicksIn(from); err != nil {
			return s, data.FromFlag.Usagef("--from %w", err)
		}
	}
	if to != "" {
		if _, end, err = a.TicksIn(to); err != nil {
			return s, data.ToFlag.Usagef("--to %w", err)
		}
	}
	first = min(max(first, 0), n)
	out, _ := bins{
		count: int(max(min(end, n)-first, 0)),
		edge:  func(j int) float64 { return first + float64(j) },
		clock: func(j int) data.Clock {
			c := a.Clock
			c.Start = a.At(int(first) + j)
			return c
		},
	}.rebin(s)
	if out.Len() == 0 {
		return s, data.FromFlag.Errorf("%w between --from and --to: the series runs from %s", ErrNoRows, extent(s))
	}
	return out, nil
}
