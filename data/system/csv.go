package system

import (
	"cmp"
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"lyapscope/data"
)

// yearParts are the divisions of a year that have a calendar of their own.
var yearParts = map[float64]struct {
	name     string
	calendar data.Calendar
}{4: {"quarter", data.Quarters}, 12: {"month", data.Months}, 52: {"week", data.Weeks}}

// WriteCSV writes the time and the columns, with the digits needed to read each
// value back exactly. An epidemic has its births and its true susceptibles as well.
func (o *Orbit) WriteCSV(w io.Writer) error {
	columns, format := o.Series.State, byte('g')
	if o.Susceptibles != nil {
		more := []data.Column{{Name: "births", Values: o.Series.Births}, {Name: "susceptibles", Values: o.Susceptibles}}
		columns, format = slices.Concat(columns, more), 'f'
	}
	record, perYear := []string{o.Series.Clock.Name}, int(o.Season)
	part, named := yearParts[o.Season]
	if named {
		record = append(record, part.name)
	}
	for _, c := range columns {
		record = append(record, c.Name)
	}
	out := csv.NewWriter(w)
	err := out.Write(record)
	for row := 0; row < o.Len() && err == nil; row++ {
		if named {
			record = append(record[:0], strconv.Itoa(1+row/perYear), strconv.Itoa(1+row%perYear))
		} else {
			record = append(record[:0], o.Series.Clock.Label(row))
		}
		for _, c := range columns {
			record = append(record, strconv.FormatFloat(c.Values[row], format, -1, 64))
		}
		err = out.Write(record)
	}
	out.Flush()
	return cmp.Or(err, out.Error())
}
