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
	if p.untimed {
		return t.untimedGrids(groups, p)
	}
	readings, err := t.readTimes(p, groups)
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

// readTimes returns the readings of the clock, each running forward.
func (t *Table) readTimes(p plan, groups []group) ([]clock.Reading, error) {
	var columns clock.Columns
	for _, c := range p.times {
		for row := range t.lines {
			if isMissing(c.cell(row)) {
				return nil, t.view(c).Errorf(row, data.TimeFlag, "is not a time: fill it in, or %s", clock.NoTimeAdvice)
			}
		}
		view := t.view(c)
		view.Stated = p.Time != "" && !p.untimed
		columns = append(columns, view)
	}
	readings, err := columns.Read(p.DateOrder)
	rows := data.Map(groups, func(g group) []int32 { return g.rows })
	for i := 0; i < len(readings) && err == nil; i++ {
		readings[i], err = readings[i].Forward(rows, p.Order)
	}
	return readings, err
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
