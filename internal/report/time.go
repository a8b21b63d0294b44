package report

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"lyapscope/analysis/prepare"
	"lyapscope/data"
	"lyapscope/internal/chart"
	"lyapscope/internal/layout"
	"lyapscope/internal/style"
)

// Times returns the place of each row on a time axis, and the axis. Replicates
// lie end to end on it, each named where it starts.
func Times(p *prepare.Data) ([]float64, chart.Axis) {
	series := p.Series
	clock, axis := TimeClock(p), chart.Axis{Label: "row", Tight: true}
	// Whole times have no halves, however few are on show.
	axis.Whole = clock.Step == math.Trunc(clock.Step) && clock.Start == math.Trunc(clock.Start)
	if clock.Name != "" {
		axis.Label = data.Printable(clock.Name)
	}
	if len(series.Replicates) > 1 {
		axis = chart.Axis{Label: "replicate"}
		for _, r := range series.Replicates {
			axis.Ticks = append(axis.Ticks, chart.Tick{Value: clock.At(r.Row), Label: data.Printable(r.Name)})
		}
	}
	times := make([]float64, series.Len())
	for row := range times {
		times[row] = clock.At(row)
	}
	axis.Include = []float64{clock.At(0), clock.At(len(times) - 1)}
	return times, axis
}

// HorizonTime returns the length of so many steps of the model, in p.Unit.
func HorizonTime(p *prepare.Data, steps int) float64 { return float64(steps) * p.StepTime }

// Duration gives so many steps of the model in the user's time: "8 rows", "4 years".
func Duration(p *prepare.Data, steps int) string {
	length, unit := HorizonTime(p, steps), p.Unit
	if unit == "step" && p.Delay > 1 {
		unit = "row"
	}
	count, unit := data.SplitUnit(unit)
	length *= count
	number := amount(length)
	if number != "1" {
		unit += "s"
	}
	return number + " " + data.Printable(unit)
}

// Rows gives a number of rows, as a flag counts them, after the same in the user's time: "0.3 seconds (3 rows)".
func Rows(p *prepare.Data, rows int) string {
	return restated(data.Printable(p.Span(float64(rows))), data.Count(rows, "row"))
}

// restated adds another way to say the same in brackets, if it is another.
func restated(text, other string) string {
	if other == text {
		return text
	}
	return text + " (" + other + ")"
}

// Plural names several of a unit of time: "days", or "steps of 2 weeks".
func Plural(unit string) string {
	if strings.IndexFunc(unit, unicode.IsDigit) == 0 {
		return "steps of " + data.Printable(unit)
	}
	if name, found := strings.CutPrefix(unit, "unit of "); found {
		return "units of " + data.Printable(name)
	}
	return data.Printable(unit) + "s"
}

// Horizon gives a horizon as --horizon counts it, and in the user's time: "4 steps (8 rows)".
func Horizon(p *prepare.Data, steps int) string {
	return restated(data.Count(steps, "step"), Duration(p, steps))
}

// TimeClock places rows on the axis of Times: by the file's clock, or else by --dt.
func TimeClock(p *prepare.Data) data.Clock {
	if len(p.Series.Replicates) > 1 {
		return data.Clock{}
	}
	if length, unit := p.RowLength(); p.Series.Clock.Name == "" && unit != "row" {
		return data.Clock{Name: "time (" + Plural(unit) + ")", Step: length}
	}
	return p.Series.Clock
}

// Moment gives the time of a row, with the name of a clock that is no calendar.
func Moment(p *prepare.Data, row int) string {
	clock := TimeClock(p)
	if clock.Calendar != data.Plain {
		return clock.Label(row)
	}
	return data.Printable(cmp.Or(clock.Name, "row")) + " " + clock.Label(row)
}

// TimeLine joins values that come every so many rows. It breaks at a gap, and
// between replicates.
func TimeLine(p *prepare.Data, times, values []float64, every int, tone style.Tone) chart.Line {
	room := len(values)/every + 1
	line := chart.Line{X: make([]float64, 0, room), Y: make([]float64, 0, room), Tone: tone}
	for _, run := range p.Series.Runs() {
		last := run.Start - every - 1
		for row := run.Start; row < run.End; row++ {
			if math.IsNaN(values[row]) {
				continue
			}
			if row-last > every {
				line.Add(times[row], math.NaN())
			}
			line.X, line.Y, last = append(line.X, times[row]), append(line.Y, values[row]), row
		}
	}
	return line
}

// RowsLine is the TimeLine of values at some rows, a step of the model apart.
func RowsLine(p *prepare.Data, times []float64, rows []int, values []float64, tone style.Tone) chart.Line {
	all := slices.Repeat([]float64{math.NaN()}, len(times))
	for i, row := range rows {
		all[row] = values[i]
	}
	return TimeLine(p, times, all, p.Delay, tone)
}

// DataCaption says what a pane of the series shows, the most needed part first.
func DataCaption(p *prepare.Data) []string {
	caption := []string{columnNames(p.State)}
	if p.Transform != data.Identity {
		caption = append([]string{p.Scale}, caption...)
	}
	if n := p.Series.Len(); n > 0 {
		last := 0
		for _, run := range p.Series.Runs() {
			last = max(last, p.Series.Tick(run.End-1))
		}
		if runs := len(p.Series.Replicates); runs > 1 {
			caption = append(caption, data.Count(runs, "replicate"))
		}
		if p.Thinning > 1 {
			caption = append(caption, Thinned(p))
		}
		caption = append(caption, p.Series.Clock.Label(0)+" to "+p.Series.Clock.Label(last))
		if n > p.N {
			caption = append(caption, data.Count(n-p.N, "gap"))
		}
	}
	return caption
}

// OverTime stacks a plot for each coordinate of the state in w×h cells, under
// one rug. If they do not all fit, the last line says how many are left out.
func OverTime(p *prepare.Data, w, h int, rug chart.Rug, plot func(coordinate int) chart.Plot) string {
	// On fewer rows, round ticks would flatten a line.
	const fewRows = 6
	state := p.State
	if len(state) == 1 {
		only := plot(0)
		only.Rug, only.Y.Tight = rug, h < 2*fewRows
		return only.Render(w, h)
	}
	strip := min(len(rug.X), 1)
	rows, shown, rest := h-2-strip, len(state), ""
	if rows < 2*shown {
		rows--
		shown = min(shown, max(1, rows/2))
		rest = style.Muted.Render(" and " + data.Count(len(state)-shown, "more coordinate"))
	}
	plots := make([]chart.Plot, shown)
	heights := make([]int, shown)
	for c := range plots {
		plots[c] = plot(c)
		plots[c].Rug, plots[c].Stacked, plots[c].Tag = chart.Rug{}, c < shown-1, data.Printable(state[c].Name)
		heights[c] = (rows + c) / shown
		plots[c].Y.Tight = heights[c] < fewRows
	}
	plots[0].Rug = rug
	heights[0] += strip
	heights[shown-1] += 2
	return layout.Block(w, h, chart.Stack(plots, w, heights), rest)
}
