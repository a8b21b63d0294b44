package tui

import (
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"lyapscope/data"
	"lyapscope/tui/pane"
)

// A saved run has no table from which to cut another span.
func (m *model) canRefit() bool {
	return m.study.Saved == nil && m.inTime() && (m.timeline.Selecting || m.timeline.Zoomed())
}

func (m *model) spanned() bool {
	return m.study.Saved == nil && (m.study.Selection.From != "" || m.study.Selection.To != "")
}

func (m *model) refitSpan() tea.Cmd {
	series := m.run.result.Data.Series
	first, last := pane.Ticks(series, m.timeline.Selected(m.rows()))
	return m.refitBetween(series.Clock.Label(first), endOf(series.Clock, last, m.study.Selection.Aggregate))
}

func (m *model) refitBetween(from, to string) tea.Cmd {
	sel := m.study.Selection
	sel.From, sel.To = from, to
	s, err := m.study.Selecting(sel)
	if err != nil {
		m.notice = err.Error()
		return nil
	}
	return m.analyse(s)
}

// calendarUnits are the spans, in years, that a label of each calendar covers.
var calendarUnits = map[data.Calendar]float64{
	data.Quarters: 1.0 / 4, data.Months: 1.0 / 12, data.Weeks: 1.0 / 52,
	data.NumberedWeeks: 7 * 86400 / data.YearSeconds, data.Dates: 86400 / data.YearSeconds,
}

// endOf writes the --to that keeps a tick and nothing later. Rows are cut before
// they are aggregated, so it has to reach the last row of a block.
func endOf(clock data.Clock, tick int, aggregate string) string {
	if block, err := strconv.Atoi(aggregate); err == nil && block > 1 {
		short, inCalendar := calendarUnits[clock.Calendar]
		if !inCalendar {
			short = clock.Step / float64(2*block)
		}
		clock.Start, clock.Step, tick = clock.At(tick+1)-short, short, 0
	}
	label := clock.Label(tick)
	if clock.Calendar == data.Plain && clock.RowsPerYear() > 1 && !strings.Contains(label, ".") {
		label += ".0" // A bare year would count in full.
	}
	return label
}
