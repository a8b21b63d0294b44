package clock

import (
	"math"
	"strconv"
	"strings"
	"time"

	"lyapscope/data"
)

// Role is the part that a column's name gives it in a clock. Those from Year to Second are units of time.
type Role int

// Time is a clock of unknown unit, and Index a count of the rows.
const (
	NoRole Role = iota
	Year
	Quarter
	Month
	Fortnight
	Week
	Day
	Hour
	Minute
	Second
	Time
	Index
)

var units = [Index + 1]struct {
	name             string
	perYear, seconds float64
	// last is the greatest number that a calendar gives it.
	last int
}{
	Year: {"year", 1, 0, 9999}, Quarter: {"quarter", 4, 0, 4}, Month: {"month", 12, 0, 12},
	Fortnight: {"fortnight", 26, 14 * data.DaySeconds, 26}, Week: {"week", 52, 7 * data.DaySeconds, 53}, Day: {"day", 0, data.DaySeconds, 366},
	Hour: {"hour", 0, 3600, 24}, Minute: {"minute", 0, 60, 59}, Second: {"second", 0, 1, 59},
}

// Unit names the role's unit of time, or is "" if it has none.
func (r Role) Unit() string { return units[r].name }

// PerYear is how many of the unit a year has, or 0 if that varies or is unknown. Weeks count as 52.
func (r Role) PerYear() float64 { return units[r].perYear }

// Seconds is the unit's length, or 0 if that varies or is unknown.
func (r Role) Seconds() float64 { return units[r].seconds }

var roles = map[string]Role{
	"year": Year, "years": Year, "yr": Year, "quarter": Quarter, "qtr": Quarter,
	"month": Month, "months": Month, "mon": Month, "week": Week, "weeks": Week, "wk": Week,
	"day": Day, "days": Day, "doy": Day, "hour": Hour, "hours": Hour, "fortnight": Fortnight, "biweek": Fortnight,
	"minute": Minute, "minutes": Minute, "second": Second, "seconds": Second, "sec": Second,
	"t": Time, "time": Time, "date": Time, "datetime": Time, "timestamp": Time, "generation": Time,
	"index": Index, "idx": Index, "step": Index, "row": Index, "record": Index, "obs_no": Index, "unnamed: 0": Index,
}

// RoleOf ignores case and a unit in brackets, as in "Time (s)". A capital T is
// as often a temperature, so it is time only if its values count.
func RoleOf(name string) Role {
	if i := strings.IndexAny(name, "(["); i > 0 {
		name = strings.TrimSpace(name[:i])
	}
	if name == "T" {
		return NoRole
	}
	name = strings.ToLower(name)
	if unit := roles[strings.TrimRight(strings.TrimSuffix(name, "number"), " _")]; unit.Unit() != "" {
		return unit // As in "Day number".
	}
	return roles[name]
}

// CalendarNumber reads a year, or the number or name of a part of one.
func CalendarNumber(cell string, r Role) (int, bool) {
	if m := MonthNumber(cell); r == Month && m > 0 {
		return m, true
	}
	x, err := strconv.ParseFloat(strings.TrimLeft(cell, "QqWw"), 64)
	return int(x), err == nil && x == math.Trunc(x) && (x >= 1 || x == 0 && (r == Year || r >= Hour)) && x <= float64(units[r].last)
}

// MonthNumber reads an English month's name or its abbreviation; 0 is none.
func MonthNumber(name string) int {
	name = strings.ToLower(strings.TrimSuffix(name, "."))
	for m := time.January; m <= time.December; m++ {
		if len(name) >= 3 && strings.HasPrefix(strings.ToLower(m.String()), name) {
			return int(m)
		}
	}
	return 0
}
