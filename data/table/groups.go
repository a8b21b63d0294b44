package table

import (
	"cmp"
	"fmt"
	"slices"

	"lyapscope/data"
)

// Group is the series of one value of Selection.By, or the reason why there is
// none. With Err, Series has only its Source and Group.
type Group struct {
	Series data.Series
	Err    error
}

// Groups is like Series, but a group's bad cell or clock is that group's own
// error. Groups itself fails on a wrong selection, or if no group can be read.
func (t *Table) Groups(sel Selection) ([]Group, error) {
	if each := t.perColumn(sel); each != nil {
		return t.columnGroups(each)
	}
	p, err := t.plan(sel)
	if err != nil {
		return nil, t.named(err)
	}
	all, wholeErr := t.series(p)
	if wholeErr != nil && p.by == nil {
		return nil, t.named(wholeErr)
	}
	groups := data.Map(all, func(s data.Series) Group { return Group{Series: s} })
	if wholeErr != nil {
		if groups, err = t.apart(p); err != nil {
			return nil, t.named(err)
		}
	}
	for i := range groups {
		g, name := &groups[i], groups[i].Series.Group
		if g.Err == nil {
			g.Series, g.Err = p.prepare(g.Series)
		}
		if g.Err != nil {
			g.Series = data.Series{Source: t.source, Group: name}
		}
	}
	if !slices.ContainsFunc(groups, func(g Group) bool { return g.Err == nil }) {
		return nil, t.named(cmp.Or(wholeErr, inGroup(groups[0])))
	}
	return groups, nil
}

// apart reads each group as a table of its own, with the columns chosen for the whole.
func (t *Table) apart(p plan) (groups []Group, _ error) {
	rows, faults, err := t.blame(p.by)
	if err != nil {
		return nil, err
	}
	room := data.MaxRows
	for _, g := range p.by.partition(rows) {
		part, own := t.part(p, g.rows)
		part.faults = faults[g.name]
		series, err := part.series(own)
		group := Group{Series: data.Series{Group: g.name}, Err: err}
		if err == nil && series[0].Len() > room {
			group.Err = fmt.Errorf("with the gaps, %w", data.ErrTooManyRows)
		} else if err == nil {
			group.Series, room = series[0], room-series[0].Len()
		}
		groups = append(groups, group)
	}
	return groups, nil
}

// blame lays each malformed row on every group that one of its cells names, since they may have
// shifted. It returns the rows to divide among the groups, and fails if a row could be anyone's.
func (t *Table) blame(by *column) (rows []int32, faults map[string][]fault, _ error) {
	rows, faults = t.whole().rows, map[string][]fault{}
	if by == t.columns[0] {
		for _, f := range t.faults {
			name := by.cell(int(f.row))
			faults[name] = append(faults[name], f)
		}
		return rows, faults, nil
	}
	for _, f := range t.faults {
		rows[f.row] = -1
	}
	rows = slices.DeleteFunc(rows, func(row int32) bool { return row < 0 })
	names := map[string]bool{}
	for _, row := range rows {
		names[by.cell(int(row))] = true
	}
	for _, f := range t.faults {
		if !slices.ContainsFunc(f.cells, func(cell string) bool { return names[cell] }) {
			return nil, nil, f.error
		}
		for _, cell := range f.cells {
			faults[cell] = append(faults[cell], f)
		}
	}
	return rows, faults, nil
}

// part copies some rows of the columns that a plan uses, and returns the plan for the copy.
func (t *Table) part(p plan, rows []int32) (*Table, plan) {
	part := &Table{source: t.source, separator: t.separator, format: t.format, notes: t.notes, origin: t.origin, headerLine: t.headerLine}
	for i, row := range rows {
		blanks := int32(0)
		if i > 0 && row == rows[i-1]+1 {
			blanks = t.blanks[row]
		}
		part.lines, part.blanks = append(part.lines, t.lines[row]), append(part.blanks, blanks)
	}
	copied := func(c *column) *column {
		if c == nil {
			return nil
		}
		own := &column{name: c.name, about: c.about, named: c.named, kind: c.kind, role: c.role, mark: c.mark}
		for _, row := range rows {
			own.add(c.cell(int(row)))
		}
		return own
	}
	p.variables, p.times = data.Map(p.variables, copied), data.Map(p.times, copied)
	p.by, p.replicate = copied(p.by), copied(p.replicate)
	return part, p
}

type group struct {
	// title names the group in an error; it is empty for the whole table.
	name, title string
	rows        []int32
}

// whole is the group of every row.
func (t *Table) whole() group {
	rows := make([]int32, len(t.lines))
	for row := range rows {
		rows[row] = int32(row)
	}
	return group{rows: rows}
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

// split divides a group by the values of a column, if there is one, and titles the parts.
func (t *Table) split(whole group, by *column, noun string, flag data.Flag) ([]group, error) {
	if by == nil {
		return []group{whole}, nil
	}
	groups := by.partition(whole.rows)
	for i, g := range groups {
		if g.name == "" {
			return nil, t.view(by).Errorf(int(g.rows[0]), flag, "names no %s: fill in every row of the --%s column", noun, flag)
		}
		if groups[i].title = noun + " " + data.Quote(g.name); whole.title != "" {
			groups[i].title += " of " + whole.title
		}
	}
	return groups, nil
}
