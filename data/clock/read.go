// Package clock reads times, and places rows on an even grid of them.
//
// [Columns.Read] turns cells into a [Reading], by the first notation that fits.
// [Reading.Place] makes a [Grid] of a group's rows. An [Axis] relates the rows of
// a finished series to the calendar.
package clock

import (
	"fmt"
	"slices"
	"strings"

	"lyapscope/data"
)

// Column is what a clock needs of a table's column.
type Column struct {
	// Name is the column's number unless it is Named. About is what else the file says of it.
	Name, About string
	Named       bool
	Role        Role
	// Stated is true if the user named the column as the clock.
	Stated bool
	// Numeric and Dated say what most of the cells hold.
	Numeric, Dated bool
	// Lines has each row's line in the file.
	Lines []int32
	// Cell is a row's text, and Digits the same without what a program adds to
	// a long whole number: 201502 for 201502.0 or 201,502.
	Cell, Digits func(row int) string
	// Numbers parses every cell.
	Numbers func() ([]float64, error)
}

// Columns together give each row's time. The coarsest comes first.
type Columns []Column

// NoTimeAdvice is the way out of any trouble with the clock.
const NoTimeAdvice = "use --time none to take the rows as evenly spaced"

// Errorf reports a problem with a cell, which the flag would mend unless it is "".
func (c Column) Errorf(row int, flag data.Flag, problem string, args ...any) error {
	return flag.Errorf("line %d, column %s: %s %s", c.Lines[row], data.Quote(c.Name), data.Quote(c.Cell(row)), fmt.Sprintf(problem, args...))
}

// String lists the columns' names.
func (columns Columns) String() string {
	return data.List(data.Map(columns, func(c Column) string { return c.Name }))
}

func (columns Columns) text(row int) string {
	return strings.Join(data.Map(columns, func(c Column) string { return c.Cell(row) }), " ")
}

// notations are the ways to write times, in the order tried. Each returns
// neither readings nor an error if the columns are not written in its way.
var notations = []func(Columns) ([]Reading, error){packedTimes, periodTimes, dateTimes, calendarTimes, compactDates, plainTimes}

// Read returns every distinct way to read the times; only dates have several.
// The dateOrder is "dmy", "mdy" or "ymd", or "" to allow any.
func (columns Columns) Read(dateOrder string) (readings []Reading, err error) {
	days := columns
	if hour := slices.IndexFunc(columns, func(c Column) bool { return c.Role == Hour && c.Numeric }); hour > 0 {
		days = columns[:hour]
	}
	for _, notation := range notations {
		if readings, err = notation(days); err != nil || readings != nil {
			break
		}
	}
	if err == nil {
		err = addHours(readings, columns[len(days):])
	}
	if err != nil {
		return nil, err
	}
	var kept []Reading
	for _, r := range readings {
		same := func(other Reading) bool { return slices.Equal(other.Times, r.Times) }
		if r.columns = columns; (dateOrder == "" || r.follows(dateOrder)) && !slices.ContainsFunc(kept, same) {
			kept = append(kept, r)
		}
	}
	if kept == nil {
		return nil, data.DateOrderFlag.Errorf("the dates in column %s do not fit --date-order %s", data.Quote(columns[0].Name), dateOrder)
	}
	return kept, nil
}

// dateTimes reads a column of dates, and the time of day if the next has it.
func dateTimes(columns Columns) ([]Reading, error) {
	c := columns[0]
	if !c.Dated {
		return nil, nil
	}
	readings, bad := dateReadings(len(c.Lines), columns.text, dateLayouts)
	if readings == nil {
		return nil, c.Errorf(bad, "", "is not a date written like those above it")
	}
	return readings, nil
}

// compactDates reads numbers such as 19900605, of the years 1500 to 2199.
func compactDates(columns Columns) (readings []Reading, _ error) {
	if c, first := columns[0], columns[0].Digits(0); c.Numeric && c.Role != Index && first >= "15" && first < "22" {
		readings, _ = dateReadings(len(c.Lines), c.Digits, compactLayouts)
	}
	return readings, nil
}

// plainTimes takes numbers as they stand.
func plainTimes(columns Columns) ([]Reading, error) {
	c := columns[0]
	if !c.Numeric {
		return nil, c.Errorf(0, data.TimeFlag, "is not a number or a date such as 1990-06-05: rewrite the column, or %s", NoTimeAdvice)
	}
	times, err := c.Numbers()
	if !c.Named {
		c.Name = "t"
	}
	return []Reading{{Times: times, Name: c.Name, Unit: c.Role}}, err
}
