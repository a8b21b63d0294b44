package dataset

import (
	"slices"

	"lyapscope/data/table"
)

// Outline answers the settings form in a table's place, without a pass over its
// rows. It is never changed. A nil outline has no columns.
type Outline struct {
	numeric, sheets []string
}

func newOutline(t *table.Table, sel table.Selection) *Outline {
	return &Outline{numeric: t.Candidates(table.Selection{Time: sel.Time, By: sel.By, Replicate: sel.Replicate}), sheets: t.Sheets()}
}

// Candidates returns the columns that could be the series.
func (o *Outline) Candidates(sel table.Selection) []string {
	if o == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(o.numeric), func(name string) bool {
		return name == sel.Births || slices.Contains(sel.Covariates, name)
	})
}

// Sheets lists a workbook's sheets.
func (o *Outline) Sheets() []string {
	if o == nil {
		return nil
	}
	return o.sheets
}
