package clock

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"lyapscope/data"
)

var (
	// dateSeparators become one character, so that few layouts are needed.
	dateSeparators = regexp.MustCompile(`[-/., ]+`)
	timeOfDay      = regexp.MustCompile(`(^|[T ]+)(\d{1,2}:\d\d.*)$`)
	elapsed        = regexp.MustCompile(`^(?:(\d{1,6}) days?,? )?(\d{1,7}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?$`)
	yearPeriod     = regexp.MustCompile(`^(\d{4})[- :]?([QqWwMm])(\d{1,2})$`)
	quarterYear    = regexp.MustCompile(`^[Qq](\d)[- /](\d{4})$`)

	// Where several dateLayouts fit a column, its steps have to tell them apart.
	dateLayouts = []string{
		"2006/1/2", "2/1/2006", "1/2/2006", "2006/1", "1/2006",
		"2/Jan/2006", "2/January/2006", "Jan/2/2006", "January/2/2006", "2006/Jan/2", "2Jan2006",
		"Jan/2006", "January/2006", "2006/Jan", "2006/January",
		"2/1/06", "1/2/06", "06/01/02", "2/Jan/06", "Jan/06", "",
		"Jan/2", "2/Jan", "January/2", "2/January",
	}
	// compactLayouts also pass for numbers, which would leave a false gap at each new year.
	compactLayouts = []string{"20060102", "200601", "2006/01"}
	timeLayouts    = []string{"15:04:05", "15:04", "15:04:05Z07:00", "15:04Z07:00", "15:04:05Z0700", "15:04:05Z07", "15:04:05 Z0700", "15:04:05 UTC", "3:04:05 PM", "3:04 PM",
		"4:05.000", "4:05.00", "4:05.0"} // Only its fraction tells elapsed minutes from hours.
)

// IsTimeOfDay reports whether a cell has a time, or a duration such as 26:30:00, and no date.
func IsTimeOfDay(cell string) bool {
	at := timeOfDay.FindStringIndex(cell)
	return at != nil && at[0] == 0 || elapsed.MatchString(cell)
}

// LooksLikeDate reports whether a cell is a date, a time of day, or a period such as 1928 Q2.
func LooksLikeDate(cell string) bool {
	if len(cell) > 40 || !strings.ContainsAny(cell, "0123456789") {
		return false
	}
	if _, _, _, ok := parsePeriod(cell); ok {
		return true
	}
	d, ok := splitDate(cell)
	return ok && slices.ContainsFunc(dateLayouts, func(layout string) bool {
		_, err := time.Parse(layout, d.day)
		return err == nil
	})
}

// dateText is a date whose time of day is read, and whose day awaits a layout.
type dateText struct {
	day string
	// seconds counts from local midnight, and zone is the offset from UTC.
	seconds, zone float64
}

func splitDate(cell string) (dateText, bool) {
	var d dateText
	if strings.Contains(cell, ":") {
		if m := elapsed.FindStringSubmatch(cell); m != nil {
			for i, unit := range []Role{Day, Hour, Minute, Second} {
				n, _ := strconv.ParseFloat(m[i+1], 64) // An absent part is 0.
				d.seconds += n * unit.Seconds()
			}
			return d, true
		}
		at := timeOfDay.FindStringSubmatchIndex(cell)
		if at == nil {
			return d, false
		}
		if !slices.ContainsFunc(timeLayouts, func(layout string) bool {
			t, err := time.Parse(layout, strings.ToUpper(cell[at[4]:]))
			_, zone := t.Zone()
			d.seconds, d.zone = float64(3600*t.Hour()+60*t.Minute()+t.Second())+float64(t.Nanosecond())/1e9, float64(zone)
			return err == nil
		}) {
			return d, false
		}
		cell = cell[:at[0]]
	} else if cell == "" {
		return d, false
	}
	d.day = dateSeparators.ReplaceAllLiteralString(cell, "/")
	return d, true
}

// parsePeriod reads 1928 Q2, Q2 1928, 2020-W05 and 1931M04.
func parsePeriod(cell string) (year, period string, r Role, ok bool) {
	if m := quarterYear.FindStringSubmatch(cell); m != nil {
		return m[2], m[1], Quarter, true
	}
	if m := yearPeriod.FindStringSubmatch(cell); m != nil {
		return m[1], m[3], map[string]Role{"q": Quarter, "w": Week, "m": Month}[strings.ToLower(m[2])], true
	}
	return "", "", NoRole, false
}

// dateReadings reads the whole column with each layout that fits every row.
// If none does, it returns the row at which the most successful one failed.
func dateReadings(rows int, cell func(row int) string, layouts []string) (readings []Reading, badRow int) {
	for _, layout := range layouts {
		r, read := readDates(rows, cell, layout)
		badRow = max(badRow, read)
		if read == rows {
			readings = append(readings, r)
		}
	}
	return readings, badRow
}

// follows reports whether a date's parts are in an order such as "dmy". Dates without a day follow any.
func (r Reading) follows(order string) bool {
	return !strings.Contains(r.Order, "day") || strings.Contains(order, strings.NewReplacer("day", "d", "month", "m", "year", "y", "/", "").Replace(r.Order))
}

func readDates(rows int, cell func(row int) string, layout string) (r Reading, read int) {
	r = Reading{Calendar: data.Dates, shortYears: strings.Contains(layout, "06") && !strings.Contains(layout, "2006")}
	var zones []float64
	for row := range rows {
		d, ok := splitDate(cell(row))
		day, err := time.Parse(layout, d.day)
		if !ok || err != nil {
			return r, row
		}
		if d.seconds != 0 {
			r.Calendar = data.Instants
		}
		if layout != "" {
			d.seconds += float64(day.Unix())
		}
		r.Times, zones = append(r.Times, d.seconds), append(zones, d.zone)
	}
	if r.Calendar == data.Instants {
		for row, zone := range zones {
			r.Times[row] -= zone - zones[0]
		}
	}
	if layout == "" {
		r.Calendar, r.Name, r.Unit, r.wraps = data.Plain, "second", Second, true
	}
	if layout != "" && !strings.Contains(layout, "06") {
		r.asDaysOfAYear()
	}
	r.Order = strings.NewReplacer("2006", "year", "06", "year", "January", "month", "Jan", "month", "01", "month", "02", "day", "1", "month", "2", "day").Replace(layout)
	return r, rows
}

// asDaysOfAYear recounts dates that had no year. They were parsed in a leap year, but may not be from one.
func (r *Reading) asDaysOfAYear() {
	const leapDay = 60
	start := float64(time.Date(0, time.January, 0, 0, 0, 0, 0, time.UTC).Unix())
	leap := slices.ContainsFunc(r.Times, func(seconds float64) bool { return int((seconds-start)/data.DaySeconds) == leapDay })
	for row, seconds := range r.Times {
		if r.Times[row] = (seconds - start) / data.DaySeconds; !leap && r.Times[row] > leapDay {
			r.Times[row]--
		}
	}
	r.Calendar, r.Name, r.Unit, r.wraps = data.Plain, "day", Day, true
}

// MonthIndex converts a Unix time to whole months since the year 0.
func MonthIndex(seconds float64) float64 {
	t := time.Unix(int64(seconds), 0).UTC()
	return float64(12*t.Year() + int(t.Month()) - 1)
}
