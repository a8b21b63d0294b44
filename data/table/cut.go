package table

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"lyapscope/data"
)

// cut keeps the rows whose times lie from the start of from to the end of to.
func cut(s data.Series, from, to string) (data.Series, error) {
	if from == "" && to == "" {
		return s, nil
	}
	a, n := axisOf(s.Clock), float64(ticks(s))
	first, end := 0.0, n
	var err error
	if from != "" {
		if first, _, err = a.ticksIn(from); err != nil {
			return s, fmt.Errorf("--from %w", err)
		}
	}
	if to != "" {
		if _, end, err = a.ticksIn(to); err != nil {
			return s, fmt.Errorf("--to %w", err)
		}
	}
	first = min(max(first, 0), n)
	out, _ := bins{
		count: int(max(min(end, n)-first, 0)),
		edge:  func(j int) float64 { return first + float64(j) },
		clock: func(j int) data.Clock {
			c := a.Clock
			c.Start = a.At(int(first) + j)
			return c
		},
	}.rebin(s)
	if out.Len() == 0 {
		return s, fmt.Errorf("%w between --from and --to: the series runs from %s", errNoRows, extent(s))
	}
	return out, nil
}

// checkTime refuses text that is a time on no clock.
func checkTime(flag, text string) error {
	if _, _, ok := axisOf(data.Clock{Name: "year", Step: 1}).period(strings.TrimSpace(text)); !ok && text != "" {
		return data.Flag(flag[2:]).Usagef("%s %s is not a time: use a number, or a form such as 1928Q2, 1931-04, 1944W02 or 1990-06-05", flag, data.Quote(text))
	}
	return nil
}

// ticksIn returns the first tick at or after the start of a time or period, and the first after its end.
func (a axis) ticksIn(text string) (first, end float64, err error) {
	// slack, in steps, allows for the rounding of times.
	slack := 1e-3
	if a.Calendar == data.Plain {
		slack = 0.02
	}
	start, stop, ok := a.period(strings.TrimSpace(text))
	if !ok {
		forms := "a number"
		if a.inYears() {
			forms = "a form such as 1928, 1928Q2, 1931-04, 1944W02 or 1990-06-05"
		}
		return 0, 0, data.FromFlag.Usagef("%s is not a time on this clock, which starts at %s: use %s", data.Quote(text), a.Label(0), forms)
	}
	first, end = math.Ceil((start-a.Start)/a.Step-slack), math.Ceil((stop-a.Start)/a.Step-slack)
	if stop == start {
		end = math.Floor((stop-a.Start)/a.Step+slack) + 1
	}
	return first, end, nil
}

// period returns the clock's times for the ends of a period; they are equal for an instant.
func (a axis) period(text string) (start, stop float64, ok bool) {
	if x, err := strconv.ParseFloat(text, 64); err == nil {
		if !a.inYears() {
			return x, x, !math.IsNaN(x)
		}
		if x == math.Trunc(x) && !strings.Contains(text, ".") {
			stop = 1
		}
		// 19900605 must not pass for a year, which would cut nothing.
		return a.timeOf(x), a.timeOf(x + stop), a.Calendar == data.Plain && !math.IsNaN(x) || math.Abs(x) <= float64(lastOf[yearRole])
	}
	if !a.inYears() {
		return 0, 0, false
	}
	if yearText, partText, r, isPeriod := parsePeriod(text); isPeriod {
		year, _ := calendarNumber(yearText, yearRole)
		part, valid := calendarNumber(partText, r)
		if r == weekRole && a.dated() {
			// A numbered week is timed by its middle day, and a dated one runs from Monday.
			day := time.Date(year, time.January, 7*part-6, 0, 0, 0, 0, time.UTC)
			if a.Calendar != data.NumberedWeeks {
				day = day.AddDate(0, 0, int(time.Thursday-day.Weekday()+7)%7-3)
			}
			return a.timeOf(calendarTime(day)), a.timeOf(calendarTime(day.AddDate(0, 0, 7))), valid
		}
		perYear := map[role]float64{quarterRole: 4, monthRole: 12, weekRole: 52}[r]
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
