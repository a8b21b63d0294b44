package dataset

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"lyapscope/data"
	"lyapscope/data/table"
)

// columnsNamed returns the places of the columns that a list of names selects.
func columnsNamed(t *table.Table, names string) (places []int) {
	for j, use := range t.Preview(table.Selection{By: names}).Uses {
		if use == table.AsGroup {
			places = append(places, j)
		}
	}
	return places
}

// Property returns the one value that a column has in each of the input's series, in their order.
func (in Input) Property(column string) ([]string, error) {
	if own := columnsNamed(in.Table, column); len(own) == 1 {
		return in.property(column, own[0])
	} else if i := strings.LastIndex(column, ":"); i > 0 {
		return nil, fmt.Errorf("no file %s can be opened, and %s has no column %s", data.Quote(column[:i]), in.Source, data.Quote(column))
	}
	return nil, fmt.Errorf("%s has no one column called %s; those with one value in each series are: %s", in.Source, data.Quote(column), cmp.Or(data.List(in.Properties()), "none"))
}

// property reads the column at a place.
func (in Input) property(column string, place int) (values []string, _ error) {
	by := columnsNamed(in.Table, in.Selection.By)
	if in.Selection.By != "" && by == nil {
		return nil, fmt.Errorf("each column is a series, so their values must come from a table of their own: give FILE:%s", column)
	}
	p, places := in.Table.Preview(in.Selection), map[string]int{}
	_, _, lines := p.Layout()
	cells := make([]string, len(by))
	for row, line := range lines {
		for i, j := range by {
			cells[i] = p.Cell(j, row)
		}
		key, value := strings.Join(cells, "\x00"), p.Cell(place, row)
		if _, seen := places[key]; !seen {
			places[key], values = len(values), append(values, "")
		}
		// It may stand in one row only.
		known := &values[places[key]]
		if *known = cmp.Or(*known, value); value != "" && value != *known {
			return nil, fmt.Errorf("%s, line %d: column %s changes from %s to %s within series %s: add it to --by if each part is a series",
				in.Source, line, data.Quote(column), data.Quote(*known), data.Quote(value), data.Quote(cmp.Or(strings.Join(cells, " / "), in.Source)))
		}
	}
	return values, nil
}

// Properties lists the columns that have one value in each series, and not the same in all.
func (in Input) Properties() (names []string) {
	const most = 100
	p := in.Table.Preview(in.Selection)
	for j := range min(len(p.Uses), most) {
		_, name := p.Name(j)
		own := columnsNamed(in.Table, name)
		if len(own) != 1 {
			continue
		}
		if values, err := in.property(name, own[0]); err == nil && len(slices.Compact(values)) > 1 {
			names = append(names, name)
		}
	}
	return names
}

// Key gives the series their values from a table of its own, whose first column names their groups or their files.
type Key map[string]string

// ReadKey reads FILE:COLUMN. It returns nil if the text has another form.
func ReadKey(text string) (Key, error) {
	i := strings.LastIndex(text, ":")
	if i < 0 {
		return nil, nil
	}
	file, absent := os.Open(text[:i])
	if absent != nil {
		return nil, nil //nolint:nilerr // Then the colon is part of a column's name.
	}
	defer file.Close()
	reader := csv.NewReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	reader.TrimLeadingSpace = true
	rows, err := reader.ReadAll()
	if err != nil || len(rows) == 0 {
		return nil, fmt.Errorf("%s is no table with commas and a header: %w", text[:i], cmp.Or(err, io.EOF))
	}
	j, key := slices.IndexFunc(rows[0], func(name string) bool { return strings.EqualFold(name, text[i+1:]) }), Key{}
	if j < 1 {
		return nil, fmt.Errorf("%s has no column %s after its first: the columns are %s", text[:i], data.Quote(text[i+1:]), data.List(rows[0]))
	}
	for _, row := range rows[1:] {
		if before, seen := key[row[0]]; seen && before != row[j] {
			return nil, fmt.Errorf("%s gives %s two values, %s and %s", text[:i], data.Quote(row[0]), data.Quote(before), data.Quote(row[j]))
		}
		key[row[0]] = row[j]
	}
	return key, nil
}

// Of looks a series up by its group, or by its file with or without the folder and the extension.
func (k Key) Of(file, group string) string {
	base := filepath.Base(file)
	return cmp.Or(k[group], k[file], k[base], k[strings.TrimSuffix(base, filepath.Ext(base))])
}
