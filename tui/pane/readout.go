package pane

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"lyapscope/analysis/interval"
	"lyapscope/data"
	"lyapscope/internal/layout"
	"lyapscope/internal/report"
	"lyapscope/internal/style"
)

// Readout gives the exact values under the time cursor, in two lines of w
// cells. The band of the local exponents may be nil.
func Readout(s Scene, band *interval.Band, w int) string {
	p, row := s.Result.Data, s.Timeline.Row
	when := style.Strong.Render(string(cursorGlyph) + " " + timeName(p.Series, row))
	values := []string{when}
	for c, column := range p.Series.State {
		value := "missing"
		if x := column.Values[row]; !math.IsNaN(x) {
			value = strconv.FormatFloat(x, 'g', 7, 64)
		}
		value = named(data.Printable(column.Name), style.Strong.Render(value))
		if s.Fit != nil && !math.IsNaN(s.Fit.Fitted[c][row]) {
			value += ", " + named("fit", fourDigits(p.Unscaled(c, s.Fit.Fitted[c][row])))
		}
		values = append(values, value)
	}
	local := []string{s.localReading(band)}
	if n := p.Series.Len(); s.Timeline.Selecting {
		first, last := Ticks(p.Series, s.Timeline.Selected(n))
		selected := named("selected", p.Series.Clock.Label(first)+" to "+p.Series.Clock.Label(last))
		if len(p.Series.Replicates) > 1 {
			selected += " of every replicate"
		}
		local = []string{selected, local[0]}
	} else if s.Timeline.Zoomed() {
		local = append(local, named("showing", fmt.Sprintf("%d of %d rows", s.Timeline.Window.End-s.Timeline.Window.Start, n)))
	}
	line := func(parts []string) string {
		return " " + layout.FirstFit(w-1, parts[0]+"   "+layout.Parts(w-4-layout.Width(parts[0]), "   ", parts[1:]...), parts[0])
	}
	return layout.Block(w, 2, line(values), line(local))
}

func fourDigits(x float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 3, 64), 64)
	return strconv.FormatFloat(rounded, 'g', 7, 64)
}

// timeName labels a row's time, after its replicate if it has one.
func timeName(series data.Series, row int) string {
	name, replicate := series.Clock.Label(series.Tick(row)), ""
	if series.Clock.Calendar == data.Plain {
		name = data.Printable(cmp.Or(series.Clock.Name, "row")) + " " + name
	}
	for _, r := range series.Replicates {
		if r.Row <= row {
			replicate = data.Printable(r.Name) + ", "
		}
	}
	return replicate + name
}

func (s Scene) localReading(band *interval.Band) string {
	row := s.Timeline.Row
	if !s.HasLocal() || math.IsNaN(s.local().Values[row]) {
		return style.Muted.Render("no local λ at this time")
	}
	value := s.local().Values[row]
	text := report.SignTone(value).Render(report.Number(value))
	if band != nil && !math.IsNaN(band.Lower[row]+band.Upper[row]) {
		text += " " + report.Limits(interval.Interval{Lower: band.Lower[row], Upper: band.Upper[row]})
	}
	return named("local λ", text) + style.Muted.Render(" per "+data.Printable(s.Result.Data.Unit)+", "+s.horizon())
}

// Ticks returns the earliest and the latest tick of the clock among some rows,
// which may reach over several replicates.
func Ticks(series data.Series, rows data.Span) (first, last int) {
	first = math.MaxInt
	for _, run := range series.Runs() {
		if start, end := max(run.Start, rows.Start), min(run.End, rows.End); start < end {
			first, last = min(first, series.Tick(start)), max(last, series.Tick(end-1))
		}
	}
	return first, last
}
