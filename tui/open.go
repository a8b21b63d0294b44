package tui

import (
	"context"
	"errors"
	"weak"

	tea "charm.land/bubbletea/v2"

	"lyapscope/analysis/work"
	"lyapscope/data"
	"lyapscope/data/table"
	"lyapscope/internal/dataset"
	"lyapscope/internal/job"
	"lyapscope/internal/live"
	"lyapscope/internal/option"
	"lyapscope/internal/rescue"
	"lyapscope/tui/dialog"
)

// opening is an input that is being read in the background.
type opening struct {
	name string
	// row says that it is a row of the table of verdicts.
	row bool
}

// opened is the outcome of an opening.
type opened struct {
	opening *opening
	dataset dataset.Dataset
	// listed is the table of a batch folder.
	listed *job.Table
	err    error
}

// read does all the slow work of opening a dataset.
func read(ctx context.Context, load dataset.Loader) (o opened) {
	switch o.dataset, o.err = load(); {
	case o.err != nil:
	case o.dataset.Batch != "":
		o.listed, o.err = job.OpenTable(o.dataset.Batch)
	default:
		o.dataset, o.err = o.dataset.Picked(ctx)
	}
	return o
}

// hopeless says whether there is nothing to show or to ask: no choice of a column or
// change of settings could mend the error, and the import view could not explain it.
func (o opened) hopeless() bool {
	_, ambiguous := errors.AsType[*table.AmbiguousColumnError](o.err)
	settleable := o.dataset.Table != nil && data.FlagOf(o.err) != ""
	return o.err != nil && !ambiguous && !settleable && !dataset.Importable(o.dataset.Source, o.err)
}

// open starts to read a dataset in the background, and abandons any other opening.
func (m *model) open(what opening, load dataset.Loader) tea.Cmd {
	m.opening = &what
	return func() tea.Msg {
		var o opened
		if crash := work.Guard(func() { o = read(m.ctx, load) }); crash != nil {
			o.err = crash
		}
		o.opening = &what
		return o
	}
}

func (m *model) openDataset(s dataset.Dataset, row bool) tea.Cmd {
	return m.open(opening{s.Source, row}, given(s))
}

// pickInput offers the files and the examples.
func (m *model) pickInput() {
	m.dialogs.Push(dialog.NewInputPicker(func(e dialog.Entry) tea.Cmd {
		return m.open(opening{name: e.Name}, m.loader(e.Source))
	}))
}

// given is the loader of a dataset that has been read already.
func given(s dataset.Dataset) dataset.Loader {
	return func() (dataset.Dataset, error) { return s, nil }
}

func (m *model) loader(source string) dataset.Loader {
	return func() (dataset.Dataset, error) {
		in, err := m.load(source)
		return dataset.New(in), err
	}
}

// arrive takes up an input that has been read, unless the user has moved on.
func (m *model) arrive(o opened) tea.Cmd {
	if o.opening != m.opening {
		return nil
	}
	m.opening = nil
	if ambiguous, is := errors.AsType[*table.AmbiguousColumnError](o.err); is {
		chooser := dialog.NewChooser("Which column is the series?", dialog.ColumnsHint, ambiguous.Candidates,
			func(columns []string) (tea.Cmd, error) {
				o.dataset.Selection.Columns = columns
				return m.openDataset(o.dataset, o.opening.row), nil
			})
		if !o.opening.row && !o.dataset.Several {
			chooser.Import = func() tea.Cmd { return m.openImport(o.dataset) }
		}
		m.dialogs.Push(chooser)
		return nil
	}
	if o.hopeless() {
		return m.refuse(o.err)
	}
	m.dialogs, m.horizon = nil, 0
	if o.opening.row {
		m.verdicts.shown, o.dataset.Single = false, true
	} else if m.closeTable(); len(m.pinned.Entries) == 0 {
		m.view, m.place = 0, place{}
	}
	switch s := o.dataset; {
	case o.err != nil:
		m.replace(s, live.Failed(o.err))
		if remedy, _ := option.Find(string(data.FlagOf(o.err))); remedy.Group == option.Rows && remedy.Name != "by" || remedy.Name == "prepare" {
			m.settings().Open(o.err)
		} else {
			return m.openImport(s)
		}
	case s.Batch != "":
		m.showTable(o.listed)
	case s.Saved != nil:
		m.replace(s, live.Saved(s.Saved))
		m.onDisk[weak.Make(s.Saved.Finding)] = true
		m.run.Result.Settings.Jobs = s.Settings.Jobs
	default:
		return m.analyse(s)
	}
	return nil
}

// reimport opens the import view on the file that is on show.
func (m *model) reimport() tea.Cmd {
	if s := m.edited().Dataset; m.canEdit() && s.Saved == nil && !s.Several {
		return m.openImport(s)
	}
	m.tell("Import", "Only a single data file has a table to show. Open one with o.")
	return nil
}

// chooserImport is the way from the chooser on show to the import view, if it has one.
func (m *model) chooserImport() func() tea.Cmd {
	if chooser, ok := m.dialogs.Top().(*dialog.Chooser); ok {
		return chooser.Import
	}
	return nil
}

func (m *model) openImport(s dataset.Dataset) tea.Cmd {
	view, cmd := dialog.NewImport(m.ctx, s, m.dialogs.Push, func(s dataset.Dataset) tea.Cmd { return m.openDataset(s, false) })
	m.dialogs.Push(view)
	return cmd
}

// refuse says why an input cannot be opened, or quits if there is nothing else to show.
func (m *model) refuse(err error) tea.Cmd {
	if picker, ok := m.dialogs.Top().(*dialog.Picker); ok {
		picker.Problem = err
	} else if m.occupied() {
		m.tell("Cannot open", err.Error())
	} else {
		m.failure = err
		return tea.Quit
	}
	return nil
}

// occupied says whether there is an analysis or a table behind the dialogs.
func (m *model) occupied() bool { return m.run.Run != nil || m.verdicts != nil }

// announceRecovered tells of work that has been kept since the last start.
func (m *model) announceRecovered() {
	if !rescue.Announce() {
		return
	}
	m.notice = "Your last results were kept: o, then recovered/"
	if _, picking := m.dialogs.Top().(*dialog.Picker); picking {
		m.notice = "Your last results were kept in recovered/"
	}
}
