package table

import (
	"fmt"
	"slices"

	"lyapscope/data"
	"lyapscope/data/clock"
	"lyapscope/data/resample"
)

// untimedGrids takes rows as evenly spaced. A clock that can be read still gives their order.
func (t *Table) untimedGrids(groups []group, p plan) ([]clock.Grid, error) {
	var readings []clock.Reading
	if len(p.times) > 0 {
		var err error
		if readings, err = t.readTimes(p, groups); data.FlagOf(err) == data.OrderFlag {
			return nil, err
		} else if err != nil {
			readings = nil // This is the way out of any other trouble with the clock.
		}
	}
	grids, _, err := placeGroups(groups, func(rows []int32) (clock.Grid, error) {
		r, ordered, known := clock.InOrder(readings, rows)
		switch {
		case p.Order == clock.NewestFirst:
			ordered = clock.Reversed(rows)
		case p.Order == clock.OldestFirst:
			ordered = rows
		case !known && len(p.times) > 0:
			if err := t.view(p.times[0]).CheckRises(readings, rows); err != nil {
				return clock.Grid{}, err
			}
		}
		moved := !slices.Equal(ordered, rows)
		if p.from+p.to != "" {
			if r.Times == nil {
				return clock.Grid{}, data.FromFlag.Errorf("the dates in column %s cannot be read, so they cannot cut the span: give a row, such as row2000", data.Quote(p.times[0].name))
			}
			if ordered = r.Between(ordered, p.from, p.to); len(ordered) == 0 {
				return clock.Grid{}, data.FromFlag.Errorf("%w between --from and --to", resample.ErrNoRows)
			}
		}
		g := t.untimedGrid(ordered)
		if moved {
			g.Notes = append(g.Notes, clock.Reordered)
		}
		return g, nil
	})
	return grids, err
}

// onCalendar reports whether the clock has years, so that a bound such as 2000 is one.
func (t *Table) onCalendar(p plan) bool {
	readings, err := t.readTimes(p, nil)
	return err == nil && readings[0].InYears() || t.namesYears(p.times[0])
}

// untimedGrid leaves a gap for each empty line between neighbouring rows.
func (t *Table) untimedGrid(rows []int32) clock.Grid {
	g := clock.Grid{Rows: rows, Places: make([]int32, len(rows))}
	for i := 1; i < len(rows); i++ {
		g.Places[i] = g.Places[i-1] + 1
		if lower := max(rows[i], rows[i-1]); lower == min(rows[i], rows[i-1])+1 {
			g.Places[i] += t.blanks[lower]
		}
	}
	if g.Absent() > 0 {
		g.Notes = append(g.Notes, fmt.Sprintf("took %s between rows as missing values", data.Count(g.Absent(), "empty line")))
	}
	return g
}
