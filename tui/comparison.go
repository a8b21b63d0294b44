package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"lyapscope/analysis"
	"lyapscope/analysis/compare"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
	"lyapscope/tui/pane"
)

// comparisonViews follow the other views while any run is pinned.
var comparisonViews = []view{
	{"Compare", []paneEntry{
		{title: "Verdicts", compared: pane.CompareVerdicts, about: "The pinned runs, then the current one. Their letters stand for them in the other panes."},
		{title: "Intervals", compared: pane.CompareForest, about: "The global exponent, the 10th and 90th percentiles of the local ones, and the fraction of those that is positive. A series whose unit of time cannot be converted has a blank row."},
		{title: "Differences", compared: pane.CompareDifferences, about: "Two series differ where the interval of their difference leaves out zero. Levels are fifths of each series' own values."},
		{title: "By level", compared: pane.CompareStates, about: "Each local exponent against the level, on the scale of the fit, from which it starts."},
	}},
	{"Side by side", []paneEntry{
		{title: "Series", compared: pane.CompareSeries, about: "Each series, with the fifth of the times from which forecasts go wrong fastest."},
		{title: "Histograms", compared: pane.CompareHistograms, about: "Each series' local exponents, on one axis."},
	}},
}

// comparing holds the pinned runs, and their comparison with the current one.
type comparing struct {
	pinned []compare.Entry
	// commands repeat the runs that were pinned on the screen.
	commands map[*analysis.Finding]string
	// asked is the latest comparison that was begun; result is nil until it is done.
	asked  comparisonKey
	result *compare.Comparison
}

type comparisonKey struct {
	first, current *analysis.Finding
	count, horizon int
}

type compared struct {
	key    comparisonKey
	result *compare.Comparison
}

func (m *model) views() []view {
	if len(m.comparing.pinned) == 0 {
		return views
	}
	return slices.Concat(views, comparisonViews)
}

// pinIndex is the place of the current run among the pinned ones, or -1.
func (m *model) pinIndex() int {
	return slices.IndexFunc(m.comparing.pinned, func(e compare.Entry) bool { return e.Result.Finding == m.run.result.Finding })
}

func (m *model) canPin() bool {
	return m.run.result.Finding != nil && m.pinIndex() < 0 && len(m.comparing.pinned) < compare.MaxSeries-1
}

func (m *model) pin() {
	c := &m.comparing
	if c.pinned = m.entries(); c.commands == nil {
		c.commands = map[*analysis.Finding]string{}
	}
	c.commands[m.run.result.Finding] = m.command()
	m.notice = "Pinned: change a setting, and c compares"
}

func (m *model) showComparison() {
	m.closeInspection()
	m.view, m.place = len(views), place{}
}

// labelled names runs by the settings in which they differ, if they are all of one series.
func (m *model) labelled(entries []compare.Entry) []compare.Entry {
	commands := make([]string, len(entries))
	for i, e := range entries {
		commands[i] = m.comparing.commands[e.Result.Finding]
		if e.Result.Finding == m.run.result.Finding {
			commands[i] = m.command()
		}
		if commands[i] == "" || e.Result.Data.Series.Group != entries[0].Result.Data.Series.Group {
			return entries
		}
	}
	for i, label := range tellApart(commands) {
		entries[i].Label = label
	}
	return entries
}

func (m *model) unpinAll() {
	if m.comparing = (comparing{}); m.view >= len(views) {
		m.view, m.place = 0, place{}
	}
}

// entries are the pinned runs and, once it has a verdict, the current one.
func (m *model) entries() []compare.Entry {
	entries, result := slices.Clone(m.comparing.pinned), m.run.result
	if result.Finding == nil || m.pinIndex() >= 0 {
		return entries
	}
	label := report.Subject(result.Data)
	if result.Best != nil {
		label += " · " + report.Model(result.Best.Lags, result.Best.Units)
	}
	return append(entries, compare.Entry{Label: cmp.Or(m.study.Label, label), Result: &result})
}

// recompare starts the comparison afresh if what it covers has changed.
func (m *model) recompare() tea.Cmd {
	c := &m.comparing
	if len(c.pinned) == 0 {
		return nil
	}
	entries := m.entries()
	key := comparisonKey{entries[0].Result.Finding, entries[len(entries)-1].Result.Finding, len(entries), m.horizon}
	if key == c.asked {
		return nil
	}
	if c.asked, c.result = key, nil; len(entries) < 2 {
		return nil
	}
	entries = m.labelled(entries)
	return func() tea.Msg { return compared{key, compare.New(entries, key.horizon)} }
}

func (m *model) comparisonDrawing(entry paneEntry, w, h int) pane.Drawing {
	c := m.comparing
	if c.result == nil {
		text := "Pinned. Change a setting (s) or open another file (o) to compare with it."
		if c.asked.count > 1 || m.running() && m.pinIndex() < 0 {
			text = "Comparing…"
		}
		return pane.Drawing{Body: layout.Message(text, style.Muted, w, h)}
	}
	return m.painter.drawing(entry.title, paneInputs{comparison: c.result, w: w, h: h}, func() pane.Drawing { return entry.compared(c.result, w, h) })
}

// comparisonText names the series and gives every difference, in lines of w cells.
func (m *model) comparisonText(w int) []string {
	c := m.comparing.result
	if c == nil {
		return nil
	}
	var lines []string
	for _, s := range c.Series {
		lines = append(lines, layout.Wrap(fmt.Sprintf("%s: %s", report.SeriesName(s), report.VerdictLabel(s.Result.Finding.Verdict)), w)...)
	}
	for _, p := range c.Pairs {
		lines = append(append(lines, ""), report.Differences(c, p, w)...)
	}
	return append(lines, "")
}

func (m *model) comparisonFarewell() string { return strings.Join(m.comparisonText(80), "\n") }
