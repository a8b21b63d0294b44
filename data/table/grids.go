package table

import (
	"fmt"

	"lyapscope/data"
	"lyapscope/data/clock"
)

// pooledGrids places each group in time, with its replicates end to end.
func (t *Table) pooledGrids(groups []group, p plan) ([]clock.Grid, error) {
	if p.replicate == nil {
		return t.grids(groups, p)
	}
	var runs []group
	counts := make([]int, len(groups))
	for i, g := range groups {
		own, err := t.split(g, p.replicate, "replicate", data.ReplicateFlag)
		if err != nil {
			return nil, err
		}
		runs, counts[i] = append(runs, own...), len(own)
	}
	grids, err := t.grids(runs, p)
	if err != nil {
		return nil, err
	}
	pooled, room := make([]clock.Grid, len(groups)), data.MaxRows
	for i, n := range counts {
		if pooled[i], err = clock.Pool(grids[:n], room); err != nil {
			return nil, err
		}
		grids, room = grids[n:], room-pooled[i].Len()
	}
	return pooled, nil
}

// grids places every group in time. Of several readings of the dates it takes
// the only one that gives even steps, with more times present than absent.
func (t *Table) grids(groups []group, p plan) ([]clock.Grid, error) {
	if len(p.times) == 0 {
		grids, _, err := placeGroups(groups, func(rows []int32) (clock.Grid, error) { return t.untimedGrid(rows), nil })
		return grids, err
	}
	readings, err := t.readTimes(p)
	if err != nil {
		return nil, err
	}
	var chosen []clock.Grid
	var even, orders []string
	for _, r := range readings {
		place := r.Place
		if p.Bin != "" {
			place = func(rows []int32) (clock.Grid, error) { return p.bin.Place(r, rows) }
		}
		grids, length, err := placeGroups(groups, place)
		if len(readings) == 1 {
			return grids, err
		}
		orders = append(orders, r.Order)
		if err == nil && p.Bin == "" && length < 2*len(t.lines) {
			chosen, even = grids, append(even, r.Order)
		}
	}
	if len(even) != 1 {
		return nil, t.view(p.times[0]).Errorf(0, data.DateOrderFlag, "could be any of %s, and the steps do not settle it: say which with --date-order dmy, mdy or ymd", data.List(orders))
	}
	for i := range chosen {
		chosen[i].Notes = append(chosen[i].Notes, "read the dates as "+even[0]+", the only order that gives even steps")
	}
	return chosen, nil
}

func (t *Table) readTimes(p plan) ([]clock.Reading, error) {
	var columns clock.Columns
	for _, c := range p.times {
		for row := range t.lines {
			if isMissing(c.cell(row)) {
				return nil, t.view(c).Errorf(row, data.TimeFlag, "is not a time: fill it in, or %s", clock.NoTimeAdvice)
			}
		}
		columns = append(columns, t.view(c))
	}
	return columns.Read(p.DateOrder)
}

// placeGroups returns each group's grid and their total length.
func placeGroups(groups []group, place func(rows []int32) (clock.Grid, error)) (grids []clock.Grid, length int, err error) {
	grids = make([]clock.Grid, len(groups))
	for i, own := range groups {
		if grids[i], err = place(own.rows); err != nil {
			if own.title != "" {
				err = fmt.Errorf("%s: %w", own.title, err)
			}
			return nil, 0, err
		}
		grids[i].Name, grids[i].Title = own.name, own.title
		if length += grids[i].Len(); length > data.MaxRows {
			return nil, 0, fmt.Errorf("with the gaps, %w", data.ErrTooManyRows)
		}
	}
	return grids, length, nil
}

// untimedGrid takes rows as they come, with a gap for each empty line between them.
func (t *Table) untimedGrid(rows []int32) clock.Grid {
	g := clock.Grid{Rows: rows, Places: make([]int32, len(rows))}
	for i := 1; i < len(rows); i++ {
		g.Places[i] = g.Places[i-1] + 1
		if rows[i] == rows[i-1]+1 {
			g.Places[i] += t.blanks[rows[i]]
		}
	}
	if g.Absent() > 0 {
		g.Notes = append(g.Notes, fmt.Sprintf("took %s between rows as missing values", data.Count(g.Absent(), "empty line")))
	}
	return g
}
