package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"lyapscope/data"
)

// tolerance is how far, in steps, a time may lie from its place on an even
// grid. It admits rounded decimal years, and a weekly sample taken a day late.
const tolerance = 0.15

// grid places one group's rows on an even clock.
type grid struct {
	// rows are the table's rows in time order, and places their rows in the series.
	rows, places []int32
	clock        data.Clock
	notes        []string
	replicates   []data.Replicate
}

func (g grid) length() int { return int(g.places[len(g.places)-1]) + 1 }

func (g grid) absent() int {
	present := 1
	for i := 1; i < len(g.places); i++ {
		if g.places[i] != g.places[i-1] {
			present++
		}
	}
	return g.length() - present
}

// untimedGrid takes rows as they come, with a gap for each empty line between them.
func (t *Table) untimedGrid(rows []int32) grid {
	g := grid{rows: rows, places: make([]int32, len(rows))}
	for i := 1; i < len(rows); i++ {
		g.places[i] = g.places[i-1] + 1
		if rows[i] == rows[i-1]+1 {
			g.places[i] += t.blanks[rows[i]]
		}
	}
	if g.absent() > 0 {
		g.notes = append(g.notes, fmt.Sprintf("took %s between rows as missing values", data.Count(g.absent(), "empty line")))
	}
	return g
}

// sortedGrid puts rows in time order, and leaves their places to be found.
func sortedGrid(rows []int32, r reading, clock *column) (grid, error) {
	g := grid{rows: rows, places: make([]int32, len(rows))}
	byTime := func(a, b int32) int { return cmp.Compare(r.times[a], r.times[b]) }
	if !slices.IsSortedFunc(rows, byTime) {
		g.rows = slices.Clone(rows)
		slices.Reverse(g.rows)
		if r.shortYears && !slices.IsSortedFunc(g.rows, byTime) {
			return g, fmt.Errorf("the dates in column %s are out of order and have no century: write years with four digits", data.Quote(clock.name))
		}
		slices.SortFunc(g.rows, func(a, b int32) int { return cmp.Or(byTime(a, b), cmp.Compare(a, b)) })
		g.notes = append(g.notes, "put the rows in time order")
	}
	return g, nil
}

// timedGrid sorts rows by time and finds their step.
func (t *Table) timedGrid(rows []int32, r reading, columns []*column) (grid, error) {
	g, err := sortedGrid(rows, r, columns[0])
	if err != nil {
		return g, err
	}
	pair := func(i int) string {
		a, b := int(g.rows[i-1]), int(g.rows[i])
		return fmt.Sprintf("lines %d and %d (%s %s and %s)", t.lines[a], t.lines[b], data.List(namesOf(columns)), data.Quote(timeText(columns, a)), data.Quote(timeText(columns, b)))
	}
	times := r.at(g.rows)
	for i := 1; i < len(times); i++ {
		if times[i] == times[i-1] {
			return g, fmt.Errorf("%s have the same time: use --by if the file holds several series or --replicate if it holds runs of one system, %s, name the clock with --time, or %s", pair(i), r.binAdvice(times), noTimeAdvice)
		}
	}
	if r.calendar == data.Dates || r.calendar == data.Instants {
		if months, ok := asMonths(times); ok {
			times, r.calendar = months, data.Months
		}
	}
	if r.calendar == data.Plain {
		times = unrounded(times)
	}
	step, bad := typicalStep(times)
	// A mistyped time must not turn a short series into a vast, empty one.
	longest := float64(min(10*len(rows)+100, MaxRows))
	for i := 1; i < len(times) && bad == 0; i++ {
		steps := (times[i] - times[i-1]) / step
		if !(float64(g.places[i-1])+steps < longest) {
			return g, fmt.Errorf("%s are so far apart that the series would be nearly all gaps: correct the time, or %s", pair(i), noTimeAdvice)
		}
		g.places[i] = g.places[i-1] + int32(math.Round(steps))
		if math.Abs(steps-math.Round(steps)) > tolerance {
			bad = i
		}
	}
	worst := 0.0
	if bad == 0 && len(times) > 1 {
		step = r.roundStep((times[len(times)-1]-times[0])/float64(g.length()-1), times, g.length())
		for i := 1; i < len(times) && bad == 0; i++ {
			if worst = max(worst, math.Abs((times[i]-times[0])/step-float64(g.places[i]))); worst > tolerance {
				bad = i
			}
		}
	}
	if bad > 0 {
		return g, fmt.Errorf("the times are uneven at %s: %s, or %s", pair(bad), r.binAdvice(times), noTimeAdvice)
	}
	g.clock = r.clock(times[0], step)
	if worst > 0.01 {
		g.notes = append(g.notes, fmt.Sprintf("took the times as even; they are off by at most %.0f%% of a step", 100*worst))
	}
	if g.absent() > 0 {
		first := 0
		for int(g.places[first]) == first {
			first++
		}
		g.notes = append(g.notes, fmt.Sprintf("kept %s as missing, the first at %s", data.Count(g.absent(), "absent time"), g.clock.Label(first)))
		if r.calendar == data.Dates && g.clock.Row == "day" && !slices.ContainsFunc(times, isWeekend) {
			g.notes = append(g.notes, "no weekend has a value; if the system stands still then, as a market does, "+noTimeAdvice)
		}
	}
	return g, nil
}

func isWeekend(seconds float64) bool {
	day := time.Unix(int64(seconds), 0).UTC().Weekday()
	return day == time.Saturday || day == time.Sunday
}

// at returns the times of some rows, which must not be changed.
func (r reading) at(rows []int32) []float64 {
	if len(rows) == len(r.times) && slices.IsSorted(rows) {
		return r.times
	}
	times := make([]float64, len(rows))
	for i, row := range rows {
		times[i] = r.times[row]
	}
	return times
}

// unrounded returns even times if only their rounding to a few decimals makes
// them uneven, as milliseconds do at 360 Hz; and otherwise the times as they are.
func unrounded(times []float64) []float64 {
	step := (times[len(times)-1] - times[0]) / float64(len(times)-1)
	unit := math.Pow(10, math.Floor(math.Log10(step/2)))
	if len(times) < 20 || unit >= 1 {
		return times
	}
	// An absent time would make one step twice another.
	if steps := differences(times); slices.Max(steps)-slices.Min(steps) > 1.5*unit {
		return times
	}
	even := make([]float64, len(times))
	for i, t := range times {
		even[i] = times[0] + float64(i)*step
		if math.Abs(t-even[i]) > unit || math.Abs(t/unit-math.Round(t/unit)) > 1e-3 {
			return times
		}
	}
	return even
}

// typicalStep is the mean of the shortest steps. If those are rare, they are
// stray samples and not the rhythm, and bad is the index of the end of one.
func typicalStep(times []float64) (step float64, bad int) {
	if len(times) == 1 {
		return 1, 0
	}
	shortest, end, n := times[1]-times[0], 1, 0
	for i := 2; i < len(times); i++ {
		if s := times[i] - times[i-1]; s < shortest {
			shortest, end = s, i
		}
	}
	for i := 1; i < len(times); i++ {
		if s := times[i] - times[i-1]; s < 1.5*shortest {
			step += s
			n++
		}
	}
	if 3*n < len(times)-1 {
		return shortest, end
	}
	return step / float64(n), 0
}

// roundStep returns the round step that the mean step stands for, if there is
// one that stays close to the times over the whole series.
func (r reading) roundStep(mean float64, times []float64, length int) float64 {
	var round []float64
	if r.unit == "year" {
		round = append(round, 1/math.Round(1/mean))
	}
	if r.calendar != data.Plain {
		round = append(round, math.Round(mean/daySeconds)*daySeconds, math.Round(mean/60)*60)
	}
	for digits := range 6 {
		step, _ := strconv.ParseFloat(strconv.FormatFloat(mean, 'e', digits, 64), 64)
		round = append(round, step)
	}
	slack := tolerance * 2 / 3
	if r.calendar == data.Plain && r.unit != "year" && times[0] == math.Trunc(times[0]) && mean == math.Trunc(mean) {
		slack = 0
	}
	for _, step := range round {
		if off := math.Abs(step - mean); off*float64(length-1) <= slack*mean && off < 0.002*mean || step == mean {
			return step
		}
	}
	return mean
}

// clock converts a start and a step from the reading's own units.
func (r reading) clock(start, step float64) data.Clock {
	c := data.Clock{Name: "year", Calendar: r.calendar}
	switch r.calendar {
	case data.Plain:
		c.Name, c.Start, c.Step = r.name, start, step
		if name, ok := map[float64]string{1.0 / 4: "quarter", 1.0 / 12: "month", 1.0 / 26: "2 weeks", 1.0 / 52: "week"}[step]; ok && r.unit == "year" {
			c.Row = name
		} else if r.unit != "" {
			c.Row = span(step, r.unit)
		}
	case data.Quarters, data.Months, data.Weeks:
		perYear := float64(periodsPerYear[r.calendar])
		c.Start, c.Step = start/perYear, step/perYear
		switch {
		case c.Step == math.Trunc(c.Step):
			c.Row = span(c.Step, "year")
		case r.calendar == data.Weeks:
			c.Row = span(step, "week")
		case r.calendar == data.Quarters || step == 3:
			c.Row = span(4*c.Step, "quarter")
		default:
			c.Row = span(step, "month")
		}
	case data.NumberedWeeks, data.Dates, data.Instants:
		c.Start, c.Step, c.Row = data.DecimalYear(start), step/data.YearSeconds, duration(step)
	}
	return c
}

func duration(seconds float64) string {
	for _, unit := range []struct {
		name    string
		seconds float64
	}{{"week", 7 * daySeconds}, {"day", daySeconds}, {"hour", 3600}, {"minute", 60}} {
		if math.Mod(seconds, unit.seconds) == 0 || unit.name == "day" && seconds > 2*daySeconds {
			return span(seconds/unit.seconds, unit.name)
		}
	}
	return span(seconds, "second")
}

func span(n float64, unit string) string {
	if n == 1 {
		return unit
	}
	return fmt.Sprintf("%.6g %ss", n, unit)
}
