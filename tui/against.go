package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"lyapscope/data"
	"lyapscope/internal/batch"
	"lyapscope/internal/dataset"
	"lyapscope/internal/job"
	"lyapscope/internal/layout"
	"lyapscope/internal/option"
	"lyapscope/tui/dialog"
)

// askAgainst offers the columns that have one value in each of the table's series.
func (m *model) askAgainst() {
	t := m.verdicts
	if t.common.Table == nil || t.Assessed() < t.Size() {
		m.tell("Against", "This needs a finished table of one file's groups. For several files or a saved batch, use lyapscope compare --against.")
		return
	}
	columns := t.common.Properties()
	if columns == nil {
		m.tell("Against", "No column has one value in each series, as a treatment or a dose does.")
		return
	}
	m.dialogs.Push(dialog.NewChooser("Compare against which column?", "Labels give contrasts, and numbers a sweep. To pair the series, mark the column and then that of the subjects, with space.",
		columns, func(chosen []string) (tea.Cmd, error) {
			return nil, m.showAgainst(job.Design{Against: chosen[0], Paired: append(chosen, "")[1]})
		}))
}

func (m *model) showAgainst(d job.Design) error {
	t := m.verdicts
	s, err := t.common.Picked(m.ctx)
	if err != nil {
		return err
	}
	members := data.Map(t.Rows(), func(row *job.Row) batch.Member {
		return job.Member(row.Row, s.Groups[row.Place.Group].Series, s.Settings)
	})
	if err := d.Place(members, s.Source, func() (dataset.Input, error) { return s.Input, nil }); err != nil {
		return err
	}
	doc, err := batch.Against(members, d.Against, s.Settings.WithDefaults().Level)
	if err != nil {
		return err
	}
	t.against = doc
	command := "lyapscope compare" + s.Command()[len("lyapscope fit"):] + " --against " + option.Quote(d.Against)
	height := 16
	if d.Paired != "" {
		command += " --paired " + option.Quote(d.Paired)
	}
	if ticks := doc.Charts[0].Figure.Panels[0].Plot.Y.Ticks; ticks != nil {
		height = max(len(ticks), 6) + 2
	}
	m.dialogs.Push(dialog.NewReader("Against "+data.Printable(d.Against), func(w int) []string {
		return slices.Concat(layout.Lines(doc.Text()), layout.Lines(doc.Charts[0].Render(w, height)), layout.Wrap("The table's e exports this too. "+command, w))
	}))
	return nil
}
