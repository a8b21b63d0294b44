package resample

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"lyapscope/data"
	"lyapscope/data/clock"
)

// parseBlock reads a number of rows, or a calendar period as its number in a year.
func parseBlock(block string) (rows int, perYear float64, err error) {
	if perYear, named := map[string]float64{"month": 12, "quarter": 4, "year": 1}[strings.ToLower(block)]; named {
		return 0, perYear, nil
	}
	if rows, err = strconv.Atoi(cmp.Or(block, "1")); err != nil || rows < 1 || rows > data.MaxRows {
		return 0, 0, data.AggregateFlag.Usagef("--aggregate takes a number of rows, or month, quarter or year, not %s", data.Quote(block))
	}
	return rows, 0, nil
}

// CheckBlock refuses a block that Aggregate could use on no series.
func CheckBlock(block string) error {
	_, _, err := parseBlock(block)
	return err
}

// Aggregate sums blocks of so many rows, or the rows of each "month", "quarter" or "year".
func Aggregate(s data.Series, block string) (data.Series, error) {
	a := clock.AxisOf(s.Clock)
	n, perYear, err := parseBlock(block)
	named := perYear > 0
	var b bins
	switch {
	case err != nil || n == 1:
		return s, err
	case named && !a.InYears():
		return s, data.AggregateFlag.Usagef("--aggregate %s needs dates or a column called year: give a number of rows", block)
	case named && clock.Snap(a.Step*perYear) > 1:
		return s, data.AggregateFlag.Usagef("--aggregate %s cannot divide rows that are longer than that", block)
	case named:
		if b = periodBins(a, perYear, ticks(s)); a.Calendar.Dated() {
			b.span, s.Notes = 1/perYear/a.Step, append(slices.Clip(s.Notes), equalised)
		}
	default:
		b = blockBins(a, n, ticks(s))
	}
	out, dropped := b.rebin(s)
	if out.Len() == 0 {
		return s, data.AggregateFlag.Errorf("%w after --aggregate %s: there is no complete block from %s", ErrNoRows, block, extent(s))
	}
	if dropped > 0 {
		out.Notes = append(out.Notes, "dropped "+data.Count(dropped, "row")+" in incomplete blocks at the ends")
	}
	for j := range min(b.count, out.Len()) + 1 {
		if edge := b.edge(j); edge != math.Trunc(edge) {
			out.Notes = append(out.Notes, "shared each row that straddles two "+out.Clock.Row+"s between them, in proportion to time")
			break
		}
	}
	return out, nil
}

// periodBins are the calendar's months, quarters or years.
func periodBins(a clock.Axis, perYear float64, ticks int) bins {
	first := math.Floor(a.CalendarAt(0) * perYear)
	return bins{
		count: int(math.Ceil(a.CalendarAt(ticks)*perYear) - first),
		edge:  func(j int) float64 { return a.TickOf((first + float64(j)) / perYear) },
		clock: func(j int) data.Clock { return clockOf(data.Months, "year", (first+float64(j))/perYear, 1/perYear) },
	}
}

// blockBins are n rows each.
func blockBins(a clock.Axis, n, ticks int) bins {
	skip := (n - phase(a, n)%n) % n
	start := a.Origin
	if a.Calendar.Dated() {
		start = a.Start
	}
	return bins{
		count: max(ticks-skip, 0) / n,
		edge:  func(j int) float64 { return float64(skip + j*n) },
		clock: func(j int) data.Clock {
			return clockOf(a.Calendar, a.Name, start+float64(skip+j*n)*a.Step, float64(n)*a.Step)
		},
	}
}

// phase returns how many rows the first lies after a calendar boundary of
// blocks of n rows. It is 0 if such blocks have no place in the calendar.
func phase(a clock.Axis, n int) int {
	if perYear := a.WholeRowsPerYear(); perYear > 0 && (perYear%n == 0 || n%perYear == 0) {
		return int(math.Floor(clock.Snap(a.Origin * float64(perYear))))
	}
	if !a.Calendar.Dated() {
		return 0
	}
	first, step := data.Instant(a.Start), math.Round(a.Step*data.YearSeconds*1000)/1000
	sinceMidnight := float64(3600*first.Hour() + 60*first.Minute() + first.Second())
	switch block := step * float64(n); {
	case math.Mod(data.DaySeconds, block) == 0:
		return int(sinceMidnight / step)
	case block == 7*data.DaySeconds:
		return int((float64((first.Weekday()+6)%7)*data.DaySeconds + sinceMidnight) / step)
	case math.Mod(step, 7*data.DaySeconds) == 0 && math.Mod(52*7*data.DaySeconds, block) == 0:
		return int(float64(first.YearDay()-1) * data.DaySeconds / step)
	}
	return 0
}

// clockOf names the rows of an aggregated series, as quarters or years if they are.
func clockOf(calendar data.Calendar, name string, start, step float64) data.Clock {
	r := clock.Reading{Calendar: calendar, Name: name, Unit: clock.RoleOf(name)}
	whole := func(x float64) bool { return clock.Snap(x) == math.Round(x) }
	switch {
	case calendar == data.Plain:
		return r.Clock(start, step)
	case calendar.PerYear() == 0:
		return r.Clock((start-1970)*data.YearSeconds, math.Round(step*data.YearSeconds*1000)/1000)
	case whole(start) && whole(step):
		r.Calendar = data.Plain
		return r.Clock(math.Round(start), math.Round(step))
	case whole(4*start) && whole(4*step):
		r.Calendar = data.Quarters
	}
	perYear := float64(r.Calendar.PerYear())
	return r.Clock(math.Round(start*perYear), math.Round(step*perYear))
}
