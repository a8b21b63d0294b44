package tui

import (
	"fmt"

	"lyapscope/internal/batch"
	"lyapscope/internal/dataset"
)

// savedTable lists the finished series of a batch folder. A row's analysis is read when it is opened.
func savedTable(dir string) (*verdictTable, error) {
	folder, err := batch.Open(dir)
	if err != nil {
		return nil, err
	}
	finished, err := folder.Rows()
	if err != nil {
		return nil, err
	}
	rows := make([]*verdictRow, len(finished))
	for i, row := range finished {
		index, name := row.Index, row.Label()
		if name == "" {
			name = fmt.Sprint(index + 1)
		}
		rows[i] = &verdictRow{id: rowID{origin: index}, name: name, assessed: true, Row: row, load: func() (dataset.Dataset, error) {
			r, err := folder.Result(index)
			return dataset.New(dataset.Input{Source: dir, Saved: r}), err
		}}
	}
	m := folder.Manifest
	t := &verdictTable{title: dir, sortBy: -1, absent: max(0, len(m.Shard.Within(0, m.Total))-len(rows))}
	if m.Shard != batch.Whole {
		t.title += " · shard " + m.Shard.String()
	}
	t.merge(rows)
	return t, nil
}
