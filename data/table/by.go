package table

import (
	"slices"
	"strconv"
	"strings"

	"lyapscope/data"
)

// EachColumn makes a series of each column, if it is among the names of Selection.By. A column of that name comes first.
const EachColumn = "columns"

// groupSeparator joins the parts of a group's name.
const groupSeparator = " / "

func (t *Table) byNames(by string) []string {
	if by == "" {
		return nil
	}
	return t.Names(strings.Split(by, ","))
}

// labelPart quotes a part of a group's name that could pass for two.
func labelPart(text string) string {
	if strings.Contains(" "+text+" ", groupSeparator) || strings.HasPrefix(text, `"`) {
		return strconv.Quote(text)
	}
	return text
}

// perColumn returns the selection for each column if sel asks for that, and otherwise nil.
func (t *Table) perColumn(sel Selection) (each []Selection) {
	names := t.byNames(sel.By)
	i := slices.IndexFunc(names, func(name string) bool { return strings.TrimSpace(name) == EachColumn && t.called(EachColumn) == nil })
	if i < 0 {
		return nil
	}
	sel.By = strings.Join(slices.Delete(names, i, i+1), ",")
	columns := t.Names(sel.Columns)
	if len(columns) == 0 {
		columns = t.Candidates(sel)
	}
	if len(columns) == 0 {
		return []Selection{sel} // Its error says what is wrong.
	}
	for column := range slices.Chunk(columns, 1) {
		sel.Columns = column
		each = append(each, sel)
	}
	return each
}

// columnGroups reads each selection's one column, which fails alone, and names its groups after it.
func (t *Table) columnGroups(each []Selection) (all []Group, _ error) {
	for _, sel := range each {
		if _, err := t.plan(sel); err != nil {
			return nil, t.named(err)
		}
		groups, err := t.Groups(sel)
		if err != nil {
			groups = []Group{{data.Series{Source: t.source}, err}}
		}
		column, _ := t.find(sel.Columns[0]) // The plan has found it.
		for _, g := range groups {
			if g.Series.Group += groupSeparator + labelPart(column.name); sel.By == "" {
				g.Series.Group = column.name
			}
			all = append(all, g)
		}
	}
	if !slices.ContainsFunc(all, func(g Group) bool { return g.Err == nil }) {
		return nil, all[0].Err
	}
	return all, nil
}

// joined makes one column of several, whose cell is empty if any of theirs is.
func (t *Table) joined(columns []*column) *column {
	if len(columns) == 1 {
		return columns[0]
	}
	all := &column{name: strings.Join(namesOf(columns), ","), named: true, kind: text, mark: columns[0].mark}
	cells := make([]string, len(columns))
	for row := range t.lines {
		for i, c := range columns {
			cells[i] = labelPart(c.cell(row))
		}
		if slices.Contains(cells, "") {
			all.add("")
		} else {
			all.add(strings.Join(cells, groupSeparator))
		}
	}
	return all
}
