package dataset

import (
	"bytes"
	"context"

	"lyapscope/data/system"
	"lyapscope/data/table"
)

// Simulate is Load for the table that the simulate command would print. Unless
// columns are chosen, the series is the first.
func (r Reader) Simulate(ctx context.Context, source string, s system.System, o system.Options) (Input, error) {
	in := Input{Source: source, Selection: r.Selection, Settings: r.Settings}
	orbit, err := s.Simulate(ctx, o)
	if err != nil {
		return in, err
	}
	var text bytes.Buffer
	if err := orbit.WriteCSV(&text); err != nil {
		return in, err
	}
	if len(in.Selection.Columns) == 0 {
		in.Selection.Columns = []string{orbit.Series.State[0].Name}
	}
	in.Table, err = table.Read(&text, source)
	return in, err
}
