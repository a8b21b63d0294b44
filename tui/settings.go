package tui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"lyapscope/internal/dataset"
	"lyapscope/internal/job"
	"lyapscope/tui/dialog"
)

// canEdit is false for a saved batch, which holds no table to fit again.
func (m *model) canEdit() bool { return !m.tableShown() || m.verdicts.Sources != nil }

func (m *model) openSettings() {
	if !m.canEdit() {
		m.tell("Settings", "A saved batch stays as it was fitted. Open a row to refit that series, or its file (o) to refit them all.")
		return
	}
	m.settings().Open(nil)
}

func (m *model) settings() dialog.Settings {
	return dialog.Settings{Subject: m.edited, Restart: m.restart, Push: m.dialogs.Push}
}

// edited is what the settings change: the dataset on show, or that of all the table's rows.
func (m *model) edited() dialog.Subject {
	if m.tableShown() {
		return dialog.Subject{Dataset: m.verdicts.common, Title: "Settings of all rows"}
	}
	s := dialog.Subject{Dataset: m.dataset, Title: "Settings"}
	if m.run.Result.Finding != nil {
		s.Settled = &m.run.Result.Settings
	}
	return s
}

// restart analyses a changed dataset, and leaves the dialogs open.
func (m *model) restart(s dataset.Dataset) tea.Cmd {
	if !m.tableShown() {
		return m.analyse(s)
	}
	old, dialogs := m.verdicts, m.dialogs
	var cmd tea.Cmd
	switch {
	case old.files.sources != nil:
		cmd = m.tabulateFiles(old.files, s)
	case s.Selection.By != "":
		cmd = m.tabulateGroups(s)
	default:
		m.closeTable()
		return m.analyse(s)
	}
	m.dialogs = dialogs
	m.verdicts.ArrangeLike(old.Model)
	return cmd
}

func (m *model) tabulateGroups(s dataset.Dataset) tea.Cmd {
	return m.tabulate(s.Series().Source+" · by "+s.Selection.By, s.Command(), []job.Source{{Name: s.Source, Load: given(s)}}, s)
}

// fileSet is several inputs, which load with the same flags.
type fileSet struct {
	sources []job.Source
	flags   dataset.Dataset
}

// tabulateFiles gives each file the settings in which common differs from the flags.
func (m *model) tabulateFiles(files fileSet, common dataset.Dataset) tea.Cmd {
	sources, names := make([]job.Source, len(files.sources)), make([]string, len(files.sources))
	for i, from := range files.sources {
		names[i], sources[i] = from.Name, job.Source{Name: from.Name, Load: func() (dataset.Dataset, error) {
			s, err := from.Load()
			if err != nil && !s.Misread(err) || s.Saved != nil {
				return s, err
			}
			return s.Following(files.flags.Request(), common.Request())
		}}
	}
	cmd := m.tabulate(fmt.Sprintf("%d files", len(sources)), common.Request().Command(names...), sources, common)
	m.verdicts.files = files
	return cmd
}
