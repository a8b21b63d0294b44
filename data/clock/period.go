package clock

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"lyapscope/data"
)

// IsTime reports whether some clock could take the text as a time or a period.
func IsTime(text string) bool {
	_, _, ok := AxisOf(data.Clock{Name: "year", Step: 1}).period(strings.TrimPrefix(strings.TrimSpace(text), rowPrefix))
	return ok
}

// rowPrefix marks a row's number that would pass for a year.
const rowPrefix = "row"

// OnCalendar reports whether a bound names a year, a period or a date, and not a row.
func OnCalendar(bound string) bool {
	x, err := strconv.ParseFloat(bound, 64)
	return bound != "" && !strings.HasPrefix(bound, rowPrefix) && (err != nil || x >= FirstYear && x <= lastYear)
}

// RowBound writes a row's number as a --from or --to.
func RowBound(number string) string {
	if OnCalendar(number) {
		return rowPrefix + number
	}
	return number
}

// InYears reports whether the times lie on a calendar.
func (r Reading) InYears() bool {
	return r.Calendar != data.Plain || r.Unit == Year || r.Unit != Index && r.inDecimalYears([]float64{slices.Min(r.Times), slices.Max(r.Times)})
}

// Between keeps the rows from the start of one period to the end of another. Either may be "".
func (r Reading) Between(rows []int32, from, to string) []int32 {
	const slack = 1e-11 // years
	a := Axis{Clock: data.Clock{Name: "year", Calendar: r.Calendar}}
	first, _, _ := a.period(strings.TrimSpace(from))
	last, end, _ := a.period(strings.TrimSpace(to))
	return slices.DeleteFunc(slices.Clone(rows), func(row int32) bool {
		at := r.Times[row] / float64(max(r.Calendar.PerYear(), 1))
		if r.Calendar.Dated() {
			at = data.DecimalYear(at)
		}
		return from != "" && at < first-slack || to != "" && at > last+slack && at > end-slack
	})
}

// TicksIn returns the first tick at or after the start of a time or period, and the first after its end.
func (a Axis) TicksIn(text string) (first, end float64, err error) {
	// slack, in steps, allows for the rounding of times.
	slack := 1e-3
	if a.Calendar == data.Plain {
		slack = 0.02
	}
	bound := strings.TrimSpace(text)
	if a.Name == rowPrefix {
		bound = strings.TrimPrefix(bound, rowPrefix)
	}
	start, stop, ok := a.period(bound)
	if !ok {
		forms := "a number"
		if a.InYears() {
			forms = "a form such as 1928, 1928Q2, 1931-04, 1944W02 or 1990-06-05"
		}
		return 0, 0, fmt.Errorf("%s is not a time on this clock, which starts at %s: use %s", data.Quote(text), a.Label(0), forms)
	}
	first, end = math.Ceil((start-a.Start)/a.Step-slack), math.Ceil((stop-a.Start)/a.Step-slack)
	// A weekend has no length on a clock of weekdays, but is no instant.
	if stop == start && a.Calendar != data.Weekdays {
		end = math.Floor((stop-a.Start)/a.Step+slack) + 1
	}
	return first, end, nil
}

// period returns the clock's times for the ends of a period; they are equal for an instant.
func (a Axis) period(text string) (start, stop float64, ok bool) {
	if x, err := strconv.ParseFloat(text, 64); err == nil {
		if !a.InYears() {
			return x, x, !math.IsNaN(x)
		}
		if x == math.Trunc(x) && !strings.Contains(text, ".") {
			stop = 1
		}
		// 19900605 must not pass for a year, which would cut nothing.
		return a.timeOf(x), a.timeOf(x + stop), a.Calendar == data.Plain && !math.IsNaN(x) || math.Abs(x) <= float64(units[Year].last)
	}
	if !a.InYears() {
		return 0, 0, false
	}
	if yearText, partText, r, isPeriod := parsePeriod(text); isPeriod {
		year, _ := CalendarNumber(yearText, Year)
		part, valid := CalendarNumber(partText, r)
		if r == Week && a.Calendar.Dated() {
			// A numbered week is timed by its middle day, and a dated one runs from Monday.
			day := time.Date(year, time.January, 7*part-6, 0, 0, 0, 0, time.UTC)
			if a.Calendar != data.NumberedWeeks {
				day = day.AddDate(0, 0, int(time.Thursday-day.Weekday()+7)%7-3)
			}
			return a.timeOf(calendarTime(day)), a.timeOf(calendarTime(day.AddDate(0, 0, 7))), valid
		}
		perYear := r.PerYear()
		return a.timeOf(float64(year) + float64(part-1)/perYear), a.timeOf(float64(year) + min(float64(part)/perYear, 1)), valid
	}
	d, ok := splitDate(text)
	if month, err := time.Parse("2006/1", d.day); ok && err == nil {
		return a.timeOf(calendarTime(month)), a.timeOf(calendarTime(month.AddDate(0, 1, 0))), true
	}
	day, err := time.Parse("2006/1/2", d.day)
	day = day.Add(time.Duration(d.seconds * float64(time.Second)))
	next := day
	if !strings.Contains(text, ":") {
		next = day.AddDate(0, 0, 1)
	}
	return a.timeOf(calendarTime(day)), a.timeOf(calendarTime(next)), ok && err == nil
}
