package table

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"lyapscope/data"
	"lyapscope/data/clock"
)

var (
	monthsInTitle = regexp.MustCompile(`(?i)month|\bjan\b`)
	yearsInTitle  = regexp.MustCompile(`\b(\d{4}) *(?:-|–|to) *(?:[A-Za-z]+\.? )?(\d{4}|\d\d)\b`)
)

// january returns the first of 12 columns that hold a year's months, or -1 if the table is not of that kind.
func (b *builder) january() (int, error) {
	columns := b.table.columns
	if b.table.format.Wide == "no" {
		return -1, nil
	}
	for j := 0; j+12 <= len(b.header); j++ {
		named, numbered := 0, 0
		for m, name := range b.header[j : j+12] {
			if clock.MonthNumber(name) == m+1 {
				named++
			} else if n, _ := strconv.Atoi(name); n == m+1 {
				numbered++
			}
		}
		// Half the names will do, since other languages share about so many.
		if named >= 6 || numbered == 12 && j > 0 && clock.RoleOf(b.header[j-1]) == clock.Year {
			return j, nil
		}
	}
	if countFunc(b.header, func(name string) bool { return clock.MonthNumber(name) > 0 }) >= 12 {
		return -1, data.WideFlag.Errorf("the 12 months of a row must run from January to December; if they are separate variables, use --wide no")
	}
	first := -1
	if len(columns) > 12 && columns[0].holdsYears() {
		first = 1
	} else if len(columns) == 12 {
		first = 0
	}
	switch {
	case b.table.format.Wide == "yes" && first < 0:
		return -1, data.WideFlag.Errorf("--wide yes needs 12 columns, or a column of years and 12 more, but the table has %d", len(columns))
	case b.table.format.Wide == "yes":
		return first, nil
	case first < 0 || b.header != nil || len(columns) > 14:
		return -1, nil
	case (b.lastYear != "" || monthsInTitle.MatchString(b.title)) && (first == 1 || len(b.table.faults) > 0 || b.titleYear() > 0):
		return first, nil
	}
	return -1, data.WideFlag.Errorf("this could be 12 months a row or separate variables: say which, with --wide yes or --wide no")
}

func (c *column) holdsYears() bool {
	for row := range c.ends {
		if year, ok := clock.CalendarNumber(c.cell(row), clock.Year); !ok || year < 1000 && clock.RoleOf(c.name) != clock.Year {
			return false
		}
	}
	return len(c.ends) == 1 || c.cell(0) != c.cell(1) || clock.RoleOf(c.name) == clock.Year
}

// titleYear returns the start of a span such as 1928-1972 in the title, if it has a year for each row; or else 0.
func (b *builder) titleYear() int {
	for _, span := range yearsInTitle.FindAllStringSubmatch(b.title, -1) {
		first, _ := strconv.Atoi(span[1])
		if last := strconv.Itoa(first + len(b.table.lines) - 1); span[2] == last || len(last) == 4 && span[2] == last[2:] {
			return first
		}
	}
	return 0
}

// unfold gives each month a row, in columns year, month and value. The columns before January are kept.
func (b *builder) unfold(january int) error {
	t := b.table
	if f := t.faults; len(f) > 0 && (!f[0].short || int(f[0].row) < len(t.lines)-1) {
		return f[0].error
	}
	t.faults = nil
	if 12*len(t.lines) > data.MaxRows || 12*len(t.lines)*(january+3) > MaxBytes/4 {
		return data.ErrTooManyRows
	}
	labels, months := t.columns[:january], t.columns[january:january+12]
	year := slices.IndexFunc(labels, func(c *column) bool { return clock.RoleOf(c.name) == clock.Year })
	if year < 0 {
		year = slices.IndexFunc(labels, (*column).holdsYears)
	}
	firstYear, note := max(b.titleYear(), 1), "took each row as the 12 months of a year"
	if year < 0 {
		note += fmt.Sprintf(", counting the years from %d", firstYear)
	}
	if rest := slices.DeleteFunc(slices.Clone(t.columns[january+12:]), func(c *column) bool { return c.commonestKind() == missing }); len(rest) > 0 {
		note += ", and left out column " + data.List(namesOf(rest))
	}
	long := []*column{{name: "year", named: true}, {name: "month", named: true}, {name: "value", named: true}}
	var kept []*column
	for j, c := range labels {
		if j != year {
			kept, long = append(kept, c), append(long, &column{name: c.name, named: c.named})
		}
	}
	start, end := 0, 12*len(t.lines)
	for end > 1 && isMissing(months[(end-1)%12].cell((end-1)/12)) {
		end--
	}
	for start < end-1 && isMissing(months[start%12].cell(start/12)) {
		start++
	}
	var lines []int32
	for i := start; i < end; i++ {
		row := i / 12
		if year < 0 {
			long[0].add(strconv.Itoa(firstYear + row))
		} else {
			long[0].add(labels[year].cell(row))
		}
		long[1].add(strconv.Itoa(i%12 + 1))
		long[2].add(months[i%12].cell(row))
		for j, c := range kept {
			long[3+j].add(c.cell(row))
		}
		lines = append(lines, t.lines[row])
	}
	t.columns, t.lines, t.blanks, t.notes = long, lines, make([]int32, len(lines)), append(t.notes, note)
	return nil
}
