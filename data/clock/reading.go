package clock

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"lyapscope/data"
)

// Reading is one way to read the time of every row.
type Reading struct {
	// Times are plain numbers, periods since the year 0, or Unix seconds, as the Calendar says.
	Times    []float64
	Calendar data.Calendar
	// Name and Unit describe a plain clock; the unit may be unknown.
	Name string
	Unit Role
	// Order describes a date's layout: "day/month/year".
	Order      string
	shortYears bool
	// wraps marks times that start again at midnight, or at the new year.
	wraps bool
	// negated says that the column counts backward, as an age does, and Times are its negatives.
	negated bool
	columns Columns
}

// At returns the times of some rows, which must not be changed.
func (r Reading) At(rows []int32) []float64 {
	if len(rows) == len(r.Times) && slices.IsSorted(rows) {
		return r.Times
	}
	return data.Pick(r.Times, rows)
}

// Clock is that of rows with a start and a step in the reading's own units.
func (r Reading) Clock(start, step float64) data.Clock {
	c := data.Clock{Name: "year", Calendar: r.Calendar}
	switch r.Calendar {
	case data.Plain:
		c.Name, c.Start, c.Step = r.Name, start, step
		if name, ok := map[float64]string{1.0 / 4: "quarter", 1.0 / 12: "month", 1.0 / 26: "2 weeks", 1.0 / 52: "week"}[step]; ok && r.Unit == Year {
			c.Row = name
		} else if r.Unit.Unit() != "" {
			c.Row = span(step, r.Unit.Unit())
		}
	case data.Quarters, data.Months, data.Weeks:
		perYear := float64(r.Calendar.PerYear())
		c.Start, c.Step = start/perYear, step/perYear
		switch {
		case c.Step == math.Trunc(c.Step):
			c.Row = span(c.Step, "year")
		case r.Calendar == data.Weeks:
			c.Row = span(step, "week")
		case r.Calendar == data.Quarters || step == 3:
			c.Row = span(4*c.Step, "quarter")
		default:
			c.Row = span(step, "month")
		}
	case data.Weekdays:
		c.Start, c.Step, c.Row = data.DecimalYear(start), step/data.YearSeconds, span(math.Round(step/data.WeekdaySeconds), "weekday")
	case data.NumberedWeeks, data.Dates, data.Instants:
		c.Start, c.Step, c.Row = data.DecimalYear(start), step/data.YearSeconds, duration(step)
	}
	return c
}

func duration(seconds float64) string {
	for _, unit := range []Role{Week, Day, Hour, Minute} {
		if math.Mod(seconds, unit.Seconds()) == 0 || unit == Day && seconds > 2*data.DaySeconds {
			return span(seconds/unit.Seconds(), unit.Unit())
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

// binAdvice proposes bins as wide as three quarters of the steps between sorted times.
func (r Reading) binAdvice(times []float64) string {
	steps, width := slices.DeleteFunc(differences(times), func(step float64) bool { return step == 0 }), "1"
	if slices.Sort(steps); len(steps) > 0 {
		switch step := steps[3*len(steps)/4]; {
		case r.Calendar.Dated() && step >= 28*data.DaySeconds && step <= 35*data.DaySeconds:
			width = "month"
		case r.Calendar.Dated():
			width = strings.ReplaceAll(duration(step), " ", "")
		case r.Calendar.PerYear() > 0:
			width = strings.ReplaceAll(r.Clock(0, step).Row, " ", "")
		default:
			width = strconv.FormatFloat(step, 'g', 3, 64)
		}
	}
	return fmt.Sprintf("bring the rows to even steps with --bin %s:mean (or :sum, for counts of events)", width)
}
