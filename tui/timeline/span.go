package timeline

import (
	"strconv"
	"strings"

	"lyapscope/data"
	"lyapscope/tui/pane"
)

// Span returns the --from and --to that keep the selected rows of a series or,
// without a selection, those on show.
func (m *Model) Span(series data.Series, aggregate string) (from, to string) {
	first, last := pane.Ticks(series, m.Selected(series.Len()))
	return series.Clock.Label(first), endOf(series.Clock, last, aggregate)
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
