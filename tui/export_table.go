package tui

import (
	"context"
	"fmt"

	"lyapscope/internal/batch"
	"lyapscope/internal/store"
)

const verdictsFile = "verdicts.csv"

// exportable has every assessed row, in the order of the input, whatever the filter.
func (t *verdictTable) exportable() exportable {
	var rows []batch.Row
	for i, row := range t.rows {
		if !row.assessed {
			continue
		}
		if rows = append(rows, row.Row); t.origins != nil {
			rows[len(rows)-1].Index = i
		}
	}
	contents := fmt.Sprintf("%s, with all %d series", verdictsFile, len(rows))
	if len(rows) < t.size() {
		contents = fmt.Sprintf("%s, with only the %d of %d series assessed so far", verdictsFile, len(rows), t.size())
	}
	return exportable{contents, stem(t.title) + " verdicts", func(_ context.Context, dir string) error {
		return store.WriteNew(dir, verdictsFile, batch.CSV(rows))
	}}
}
