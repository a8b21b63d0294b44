package tui

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"
	"weak"

	tea "charm.land/bubbletea/v2"

	"lyapscope/analysis"
	"lyapscope/analysis/check/compare"
	"lyapscope/analysis/check/effects"
	"lyapscope/internal/check"
	"lyapscope/internal/dataset"
	"lyapscope/internal/export"
	"lyapscope/internal/live"
	"lyapscope/internal/pinned"
	"lyapscope/internal/report"
	"lyapscope/tui/dialog"
	"lyapscope/tui/glyph"
	"lyapscope/tui/pane"
	"lyapscope/tui/render"
	"lyapscope/tui/timeline"
)

// model is the state of the screen.
type model struct {
	ctx     context.Context
	load    func(source string) (dataset.Input, error)
	initial tea.Cmd
	glyphs  glyph.Set

	// opening is the input that is being read, if any, and failure is why the first could not be.
	opening *opening
	failure error
	// verdicts is nil unless there are many series.
	verdicts *verdictTable
	// exporting is the export under way, if any, and exports are the folders written.
	exporting *exportJob
	exports   []string
	figures   export.Style
	// onDisk has the runs that were opened from a folder or exported, and so need no rescue.
	onDisk map[weak.Pointer[analysis.Finding]]bool
	// notice stands in the footer until the next key.
	notice string
	// ticking says that a tick is on its way.
	ticking bool

	dataset dataset.Dataset
	// run is the latest progress of the current analysis. Others are ignored.
	run     live.Progress
	stopped bool

	// checks belong to the current run.
	checks map[*check.Check]*checkRun
	// checkValues has, by name, the options that the user has given each check.
	checkValues map[*check.Check]map[string]string

	pinned   pinned.Runs
	compared render.Value[comparisonKey, *compare.Comparison]
	// compareCommand is the command that opened a comparison, if one did.
	compareCommand string

	// panesHeight is what the last frame left for the panes.
	width, height, panesHeight int
	// view indexes views; place is the position in that or in the inspection.
	view  int
	place place
	// horizon indexes the settings' horizons.
	horizon int
	// cursor is nil while it follows the winner.
	cursor     *pane.Cell
	effect     effects.Effect
	inspection *inspection
	candidate  render.Value[candidateKey, *analysis.Fit]
	timeline   timeline.Model
	dialogs    dialog.Stack
	cache      render.Cache
	// ranking is shared by the panes of one fit and horizon.
	ranking *pane.Ranking
}

func newModel(ctx context.Context, load func(source string) (dataset.Input, error)) *model {
	return &model{ctx: ctx, load: load, onDisk: map[weak.Pointer[analysis.Finding]]bool{}, checkValues: map[*check.Check]map[string]string{}}
}

func (m *model) Init() tea.Cmd { return m.initial }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmd := tea.Batch(m.handle(msg), m.fetchCandidate())
	// A pane may have left the view with the births.
	m.place.focus = min(m.place.focus, len(m.currentView().Panes)-1)
	return m, tea.Batch(cmd, m.fetchComparison(), m.startCheck(), m.timeline.Fetch(m.scene()), m.keepTicking())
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
	case live.Progress:
		return m.advance(msg)
	case render.Ready:
		msg()
	case opened:
		return m.arrive(msg)
	case tick:
		if m.ticking = false; m.fittingTable() {
			m.verdicts.Refresh()
		}
	}
	return nil
}

// tick asks for a frame while a table or a cross-check is under way, as neither sends news until it ends.
type tick struct{}

func (m *model) keepTicking() tea.Cmd {
	checking := slices.ContainsFunc(slices.Collect(maps.Values(m.checks)), (*checkRun).running)
	if m.ticking || !checking && !m.fittingTable() {
		return nil
	}
	m.ticking = true
	return tea.Tick(4*live.Pause, func(time.Time) tea.Msg { return tick{} })
}

// analyse starts on a dataset, or on the table of its groups.
func (m *model) analyse(s dataset.Dataset) tea.Cmd {
	if s.Tabular() && !s.Stale {
		return m.tabulateGroups(s)
	}
	s.Settings = s.Settings.WithDefaults()
	s.Settings.AlsoSet = s.Settings.Interval == analysis.Calibrated
	run, last := live.New(m.ctx), m.run.Result
	m.replace(s, live.Progress{Run: run})
	if !s.Stale && last.Serves(s.Series(), s.Settings) {
		// The charts stay until their successors come.
		m.run.Result = last
		m.run.Result.Finding, m.run.Result.Set = nil, nil
	}
	return tea.Batch(func() tea.Msg { run.Analyse(s, &last); return nil }, m.watch())
}

// replace ends the current run, and drops all that was shown of it.
func (m *model) replace(s dataset.Dataset, run live.Progress) {
	if m.run.Run != nil {
		m.run.Run.Cancel()
	}
	m.stopChecks()
	m.checks = map[*check.Check]*checkRun{}
	m.closeInspection()
	m.cache.Clear()
	m.ranking, m.candidate = nil, render.Value[candidateKey, *analysis.Fit]{}
	// Other settings for the same series keep the user's place in time.
	if was, now := m.dataset.Series(), s.Series(); s.Stale || was.Len() != now.Len() || was.Source != now.Source || was.Group != now.Group {
		m.timeline = timeline.Model{}
	}
	s.Settings = s.Settings.WithDefaults()
	m.dataset, m.run, m.stopped, m.cursor = s, run, false, nil
	m.horizon = min(m.horizon, len(s.Settings.Horizons)-1)
}

func (m *model) advance(p live.Progress) tea.Cmd {
	if p.Run != m.run.Run || m.stopped {
		return nil
	}
	if p.Picked != nil {
		if m.dataset = *p.Picked; m.dataset.Tabular() && !m.dataset.Stale {
			return m.analyse(m.dataset)
		}
		if f, open := m.dialogs.Top().(*dialog.Form); open && m.dataset.Stale {
			f.Problem = p.Err
		}
	}
	if m.run = p; p.Ended {
		return nil
	}
	return m.watch()
}

// watch waits for the run to get further.
func (m *model) watch() tea.Cmd {
	run := m.run.Run
	return func() tea.Msg { return run.Next() }
}

func (m *model) running() bool {
	return m.run.Run != nil && !m.run.Ended && !m.stopped
}

// interrupt stops the run and the cross-checks, or else the table, or else the
// program. A verdict that has arrived stays.
func (m *model) interrupt() tea.Cmd {
	if checking := m.stopChecks(); !m.running() {
		if checking || m.stopTable() {
			return nil
		}
		return tea.Quit
	}
	m.run.Run.Cancel()
	m.stopped = true
	m.closeInspection()
	return nil
}

// rerun repeats the view's stopped cross-check if it has one, or else the analysis.
func (m *model) rerun() tea.Cmd {
	if run := m.checks[m.viewCheck()]; run != nil && run.stopped {
		delete(m.checks, m.viewCheck()) // So startCheck begins it afresh.
		return nil
	}
	return m.analyse(m.dataset)
}

// stepHorizon goes through the horizons that were asked for; if there is only
// one, it changes that.
func (m *model) stepHorizon(by int) tea.Cmd {
	s := m.dataset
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
		m.inspection, m.place = in, at
	}
	return cmd
}

func (m *model) command() string {
	if strings.HasPrefix(m.dataset.Source, "sim:") {
		return m.compareCommand // Only compare reads such a source.
	}
	return m.settled().Command()
}

// settled is the input on show, with an automatic season as the finished run settled it.
func (m *model) settled() dataset.Input {
	in := m.dataset.Input
	if r := m.run.Result; r.Finding != nil {
		in.Settings.Season, in.Settings.SeasonSettled = r.Settings.Season, r.Settings.SeasonSettled
	}
	return in
}

// result is the run as it would be saved.
func (m *model) result() analysis.Result {
	r := m.run.Result
	if r.Finding != nil && !m.run.Saved {
		r.Origin = m.dataset.Origin(m.command())
	}
	return r
}

// exitSummary is printed when the screen closes.
func (m *model) exitSummary() string {
	if m.tableShown() {
		return m.verdicts.exitSummary()
	} else if m.run.Run == nil {
		return ""
	}
	return report.Sections(strings.Join(m.comparisonText(80), "\n"), report.Summary(&m.run.Result), m.command()+"\n")
}

// tell shows a message.
func (m *model) tell(title, text string) { m.dialogs.Push(dialog.NewMessage(title, text)) }
