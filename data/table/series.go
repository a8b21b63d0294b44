package table

import (
	"fmt"
	"slices"
	"strings"

	"lyapscope/data"
)

// Series returns one series for each value of sel.By, in order of first
// appearance, or without By a single one. Without sel.Columns it takes the only
// candidate; if there are several, the error wraps *AmbiguousColumnError.
// Each is cut, aggregated and given its births, as sel asks.
func (t *Table) Series(sel Selection) ([]data.Series, error) {
	series, err := t.prepared(sel)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", data.Printable(t.source), err)
	}
	return series, nil
}

// plan is a Selection with its columns found.
type plan struct {
	Selection
	births birthSource
	bin    binning
	// variables are the state's columns, and then the covariates.
	variables, clock []*column
	by, replicate    *column
}

func (t *Table) plan(sel Selection) (p plan, err error) {
	if err = sel.Check(); err != nil {
		return p, err
	}
	p.bin, _ = parseBin(sel.Bin)
	if p.births, err = t.birthSource(sel); err != nil {
		return p, err
	}
	if p.births.column != "" {
		sel.Covariates = append(slices.Clone(sel.Covariates), p.births.column)
	}
	others := slices.Clone(sel.Covariates)
	if sel.By != "" {
		others = append(others, sel.By)
	}
	if sel.Replicate != "" {
		others = append(others, sel.Replicate)
	}
	// A misspelt name would otherwise show up as an extra candidate.
	_, err = t.findAll(slices.Concat(others, t.timeNames(sel.Time)))
	if err == nil && len(sel.Columns) == 0 {
		sel.Columns, err = t.onlyCandidate(sel)
	}
	if err != nil {
		return p, err
	}
	used, err := t.findAll(slices.Concat(sel.Columns, others))
	if err != nil {
		return p, err
	}
	p.Selection, p.variables = sel, used[:len(sel.Columns)+len(sel.Covariates)]
	if sel.By != "" {
		p.by = used[len(p.variables)]
	}
	if sel.Replicate != "" {
		p.replicate = used[len(used)-1]
	}
	// A covariate may be the clock as well, as when it stands for a trend.
	p.clock, err = t.timeColumns(sel.Time, append(slices.Clone(used[:len(sel.Columns)]), p.by, p.replicate))
	if err == nil && sel.Bin != "" && len(p.clock) == 0 {
		err = data.BinFlag.Usagef("--bin needs times: name their column with --time, or sum rows with --aggregate")
	}
	return p, err
}

func (t *Table) series(p plan) ([]data.Series, error) {
	groups, err := t.groups(p.by)
	if err != nil {
		return nil, err
	}
	grids, err := t.pooledGrids(groups, p)
	if err != nil {
		return nil, err
	}
	series := make([]data.Series, len(groups))
	for i, g := range grids {
		series[i] = data.Series{Source: t.source, Group: groups[i].name, Clock: g.clock, Replicates: g.replicates, Notes: slices.Concat(t.notes, g.notes)}
		if !strings.HasPrefix(t.source, "example:") {
			series[i].Notes = slices.Insert(series[i].Notes, 0, t.describe(g, p.clock))
		}
	}
	for j, c := range p.variables {
		values, err := t.measurements(c)
		if err != nil {
			return nil, err
		}
		for i, g := range grids {
			counts := j < len(p.Columns) || p.births.column != "" && j == len(p.variables)-1
			placed := data.Column{Name: c.name, Values: g.gather(values, p.bin.sum && counts)}
			if j < len(p.Columns) {
				series[i].State = append(series[i].State, placed)
			} else {
				series[i].Covariates = append(series[i].Covariates, placed)
			}
		}
	}
	return series, nil
}

type group struct {
	// title names the group in an error; it is empty for the whole table.
	name, title string
	rows        []int32
}

func (t *Table) everyRow() []int32 {
	rows := make([]int32, len(t.lines))
	for row := range rows {
		rows[row] = int32(row)
	}
	return rows
}

func (t *Table) groups(by *column) ([]group, error) {
	all := group{rows: t.everyRow()}
	if by == nil {
		return []group{all}, nil
	}
	return t.split(all, by, "group", "--by")
}

// partition divides rows by their cells in a column, in order of first appearance.
func (c *column) partition(rows []int32) (groups []group) {
	index := map[string]int{}
	for _, row := range rows {
		name := c.cell(int(row))
		i, seen := index[name]
		if !seen {
			i, index[name] = len(groups), len(groups)
			groups = append(groups, group{name: name})
		}
		groups[i].rows = append(groups[i].rows, row)
	}
	return groups
}

// split divides a group by the values of a column, and titles the parts.
func (t *Table) split(whole group, by *column, noun, flag string) ([]group, error) {
	groups := by.partition(whole.rows)
	for i, g := range groups {
		if g.name == "" {
			return nil, t.cellError(by, int(g.rows[0]), fmt.Sprintf("names no %s: fill in every row of the %s column", noun, flag))
		}
		if groups[i].title = noun + " " + data.Quote(g.name); whole.title != "" {
			groups[i].title += " of " + whole.title
		}
	}
	return groups, nil
}

// grids places every group in time. Of rival readings of the dates it takes
// the only one that gives even steps, with more times present than absent.
func (t *Table) grids(groups []group, p plan) ([]grid, error) {
	clock := p.clock
	if len(clock) == 0 {
		grids, _, err := placeGroups(groups, func(rows []int32) (grid, error) { return t.untimedGrid(rows), nil })
		return grids, err
	}
	readings, err := t.readings(clock)
	if err != nil {
		return nil, err
	}
	if p.DateOrder != "" && readings[0].order != "" {
		if readings = slices.DeleteFunc(readings, func(r reading) bool { return !r.follows(p.DateOrder) }); len(readings) == 0 {
			return nil, fmt.Errorf("the dates in column %s do not fit --date-order %s", data.Quote(clock[0].name), p.DateOrder)
		}
	}
	readings = distinct(readings)
	var chosen []grid
	var even, orders []string
	for _, r := range readings {
		grids, length, err := placeGroups(groups, func(rows []int32) (grid, error) {
			if p.Bin != "" {
				return binnedGrid(rows, r, p)
			}
			return t.timedGrid(rows, r, clock)
		})
		if len(readings) == 1 {
			return grids, err
		}
		orders = append(orders, r.order)
		if err == nil && p.Bin == "" && length < 2*len(t.lines) {
			chosen, even = grids, append(even, r.order)
		}
	}
	if len(even) != 1 {
		return nil, t.cellError(clock[0], 0, fmt.Sprintf("could be any of %s, and the steps do not settle it: say which with --date-order dmy, mdy or ymd", data.List(orders)))
	}
	for i := range chosen {
		chosen[i].notes = append(chosen[i].notes, "read the dates as "+even[0]+", the only order that gives even steps")
	}
	return chosen, nil
}

// placeGroups returns each group's grid and their total length.
func placeGroups(groups []group, place func(rows []int32) (grid, error)) (grids []grid, length int, err error) {
	grids = make([]grid, len(groups))
	for i, g := range groups {
		if grids[i], err = place(g.rows); err != nil {
			if g.title != "" {
				err = fmt.Errorf("%s: %w", g.title, err)
			}
			return nil, 0, err
		}
		if length += grids[i].length(); length > MaxRows {
			return nil, 0, fmt.Errorf("with the gaps, %w", errTooManyRows)
		}
	}
	return grids, length, nil
}
