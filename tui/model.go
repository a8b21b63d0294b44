package tui

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"lyapscope/analysis"
	"lyapscope/internal/dataset"
	"lyapscope/internal/report"
	"lyapscope/tui/dialog"
	"lyapscope/tui/pane"
)

// model is the state of the screen.
type model struct {
	ctx     context.Context
	load    func(source string) (dataset.Input, error)
	initial tea.Cmd

	// opening is the input that is being read, if any, and failure is why the first could not be.
	opening *opening
	failure error
	// verdicts is nil unless there are many series.
	verdicts *verdictTable
	// exporting is the export under way, if any, and exports are the folders written.
	exporting *exportJob
	exports   []string
	// notice stands in the footer until the next key.
	notice string

	study dataset.Dataset
	// run is the latest progress of the current job. Other jobs are ignored.
	run     progress
	stopped bool

	// checks belong to the current job.
	checks map[checker]*checkRun

	comparing comparing
	// origin is the command that opened a comparison.
	origin string

	width, height int
	// view indexes views; place is the position in that or in the inspection.
	view  int
	place place
	// horizon indexes the settings' horizons.
	horizon int
	// cursor is nil while it follows the winner.
	cursor     *pane.Cell
	inspection *inspection
	timeline   pane.Timeline
	band       localBand
	dialogs    dialog.Stack
	painter    painter
}

func newModel(ctx context.Context, load func(source string) (dataset.Input, error)) *model {
	return &model{ctx: ctx, load: load, painter: painter{easels: map[string]*easel{}}}
}

// place is the pane in focus, and whether it fills the screen.
type place struct {
	focus  int
	zoomed bool
}

func (m *model) Init() tea.Cmd { return m.initial }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmd := m.handle(msg)
	// A pane may have left the view with the births.
	m.place.focus = min(m.place.focus, len(m.currentView().panes)-1)
	return m, tea.Batch(cmd, m.recompare(), m.startChecks(), m.fetchBand())
}

func (m *model) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyPressMsg:
		m.notice = ""
		return m.press(msg)
	case tea.PasteMsg:
		return m.typed(msg)
	case progress:
		return m.advance(msg)
	case inspected:
		if msg.inspection == m.inspection {
			m.inspection.fit = msg.fit
		}
	case localBand:
		if msg.isOf(m) {
			m.band = msg
		}
	case checkNews:
		return msg.deliver()
	case opened:
		return m.arrive(msg)
	case filled:
		return m.verdicts.advance(msg)
	case exported:
		m.finishExport(msg)
	case compared:
		if msg.key == m.comparing.asked {
			m.comparing.result = msg.result
		}
	}
	return nil
}

// analyse starts on a study, or on the table of its groups.
func (m *model) analyse(s dataset.Dataset) tea.Cmd {
	if s.Tabular() && !s.Stale {
		return m.tabulateGroups(s)
	}
	s.Settings = s.Settings.WithDefaults()
	s.Settings.AlsoSet = s.Settings.Interval == analysis.Calibrated
	j, cmd := startJob(m.ctx, s)
	m.replace(s, progress{job: j})
	return cmd
}

// replace ends the current job, and drops all that was shown of it.
func (m *model) replace(s dataset.Dataset, run progress) {
	if m.run.job != nil {
		m.run.job.cancel()
	}
	m.stopChecks()
	m.checks = map[checker]*checkRun{}
	m.closeInspection()
	m.painter.forget()
	// Other settings for the same series keep the user's place in time.
	if was, now := m.study.Series(), s.Series(); s.Stale || was.Len() != now.Len() || was.Source != now.Source || was.Group != now.Group {
		m.timeline = pane.Timeline{}
	}
	m.band = localBand{}
	s.Settings = s.Settings.WithDefaults()
	m.study, m.run, m.stopped, m.cursor = s, run, false, nil
	m.horizon = min(m.horizon, len(s.Settings.Horizons)-1)
}

func (m *model) advance(p progress) tea.Cmd {
	if p.job != m.run.job || m.stopped {
		return nil
	}
	if p.picked != nil {
		if m.study = *p.picked; m.study.Tabular() && !m.study.Stale {
			return m.analyse(m.study)
		}
		if f, open := m.top().(*form); open && m.study.Stale {
			f.Problem = p.err
		}
	}
	// A candidate belongs to the scale it was fitted on, and another may have won.
	if in := m.inspection; in != nil && p.result.Data != m.run.result.Data {
		m.inspection = &inspection{cell: in.cell, from: in.from}
	}
	if m.run = p; p.ended {
		return m.describe()
	}
	return tea.Batch(p.job.next, m.describe())
}

func (m *model) running() bool {
	return m.run.job != nil && !m.run.ended && !m.stopped
}

// interrupt stops the job and the cross-checks, or else the table, or else the
// program. A verdict that has arrived stays.
func (m *model) interrupt() tea.Cmd {
	if checking := m.stopChecks(); !m.running() {
		if checking || m.verdicts.stop() {
			return nil
		}
		return tea.Quit
	}
	m.run.job.cancel()
	m.stopped = true
	m.closeInspection()
	return nil
}

// rerun repeats the view's stopped cross-check if it has one, or else the analysis.
func (m *model) rerun() tea.Cmd {
	if m.retryChecks() {
		return nil
	}
	return m.analyse(m.study)
}

// stepHorizon goes through the horizons that were asked for; if there is only
// one, it changes that.
func (m *model) stepHorizon(by int) tea.Cmd {
	s := m.study
	if n := len(s.Settings.Horizons); n > 1 {
		m.horizon = min(max(m.horizon+by, 0), n-1)
		return nil
	}
	s.Settings.Horizons = []int{s.Settings.Horizons[0] + by}
	if s.Settings.Check() != nil {
		return nil
	}
	// The horizon changes no model, so the user keeps their place.
	cursor, in, at := m.cursor, m.inspection, m.place
	cmd := m.analyse(s)
	if m.cursor = cursor; in != nil {
		m.inspection, m.place = &inspection{cell: in.cell, from: in.from}, at
	}
	return cmd
}

func (m *model) command() string {
	if strings.HasPrefix(m.study.Source, "sim:") {
		return m.origin // Only compare reads such a source.
	}
	s := m.study.Settings
	if r := m.run.result; r.Finding != nil { // The run has settled an automatic season.
		s.Season, s.SeasonSettled = r.Settings.Season, r.Settings.SeasonSettled
	}
	return report.Command(m.study.Source, m.study.Selection, s)
}

func (m *model) farewell() string {
	if m.tableShown() {
		return m.verdicts.farewell()
	} else if m.run.job == nil {
		return ""
	}
	return report.Sections(m.comparisonFarewell(), report.Summary(&m.run.result), m.command()+"\n")
}

func (m *model) push(d dialog.Dialog) { m.dialogs.Push(d) }

func (m *model) top() dialog.Dialog { return m.dialogs.Top() }

// tell shows a message.
func (m *model) tell(title, text string) { m.push(dialog.NewMessage(title, text)) }
