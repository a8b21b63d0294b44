package table

import "slices"

// Use is what a selection makes of a column.
type Use int

// The uses.
const (
	Unused Use = iota
	AsSeries
	AsCovariate
	AsTime
	AsGroup
	AsReplicate
)

// Preview is a table as a selection reads it.
type Preview struct {
	*Table
	// Uses has an entry for each column.
	Uses []Use
}

// Preview goes as far as the selection is sound.
func (t *Table) Preview(sel Selection) Preview {
	p, _ := t.plan(sel)
	v := Preview{t, make([]Use, len(t.columns))}
	for use, names := range [][]string{AsSeries: slices.Concat(p.Columns, sel.Columns), AsCovariate: sel.Covariates, AsTime: t.timeNames(sel.Time), AsGroup: t.byNames(sel.By), AsReplicate: t.byNames(sel.Replicate)} {
		found, _ := t.findAll(slices.Compact(slices.Sorted(slices.Values(t.Names(names)))))
		for j, c := range t.columns {
			if slices.Contains(found, c) || Use(use) == AsTime && !p.untimed && slices.Contains(p.times, c) {
				v.Uses[j] = Use(use)
			}
		}
	}
	return v
}

// Layout returns words for how the rows were split, the line of the header or 0, and the line of each row.
func (v Preview) Layout() (string, int, []int32) { return v.origin, v.headerLine, v.lines }

// Name returns that of column j, and the text that selects it.
func (v Preview) Name(j int) (name, reference string) {
	return v.columns[j].name, v.reference(v.columns[j])
}

// Cell returns a cell's text.
func (v Preview) Cell(j, row int) string { return v.columns[j].cell(row) }

// Number returns a cell's value, if it has one.
func (v Preview) Number(j, row int) (float64, bool) {
	m, _ := v.columns[j].mark()
	return parseNumber(v.Cell(j, row), m)
}
