// Package table reads delimited text and workbooks, and turns its columns into evenly spaced
// series. What it cannot read with certainty is an error that names the cause.
package table

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lyapscope/data"
)

// Input beyond these limits is refused.
const (
	MaxRows      = 10_000_000
	MaxColumns   = 10_000
	MaxLineBytes = 1 << 20
	MaxBytes     = 1 << 30
)

// Table is a file's cells, still as text: only the columns in use are parsed,
// so a bad cell elsewhere does no harm. It is safe for concurrent use.
type Table struct {
	// Hash is the SHA-256 of the input's bytes, in hexadecimal.
	Hash string

	source    string
	separator rune
	format    Format
	// origin says where the rows came from: "separated by tabs".
	origin string
	sheets []string
	headed bool
	// input is nil if it was too large to keep.
	input   []byte
	columns []*column
	// lines has each row's line number, and blanks the number of empty rows just above it.
	lines, blanks []int32
	notes         []string
}

// column packs its cells into one string, at four bytes a cell beyond their text.
type column struct {
	name string
	// named is false if the file gives no name, and the column goes by its number.
	named bool
	kind  kind
	role  role
	// mark works out the decimal mark, once, from the whole file.
	mark func() (mark, error)
	text strings.Builder
	ends []uint32
}

func (c *column) add(cell string) {
	c.text.WriteString(cell)
	c.ends = append(c.ends, uint32(c.text.Len()))
}

func (c *column) cell(row int) string {
	start := uint32(0)
	if row > 0 {
		start = c.ends[row-1]
	}
	return c.text.String()[start:c.ends[row]]
}

// Selection names the columns to use, each by name or by number from 1.
type Selection struct {
	// Format is how the table was read, or is to be.
	Format
	Columns, Covariates []string
	// Time is the clock's column, several joined by commas ("year,month"), or
	// "none" to take the rows as evenly spaced. By default it is recognised.
	Time string
	// DateOrder is "dmy", "mdy" or "ymd". By default the dates must show it.
	DateOrder string
	// Bin brings the times to even steps: "week:sum", "4days:mean", "0.5".
	Bin string
	// By splits the rows into one series for each of its values.
	By string
	// Replicate divides each series into runs of one system, laid end to end.
	Replicate string
	// Births is, in the order tried: a column's name, a number of births in each
	// row as read, or another file, as FILE or FILE:COLUMN.
	Births string
	// Aggregate sums rows: a number of them, or quarter, month or year.
	Aggregate string
	// From and To cut the span, inclusively: "1928", "1928Q2", "1931-04", a date.
	From, To string
}

// AmbiguousColumnError reports that several columns could be the series.
type AmbiguousColumnError struct{ Candidates []string }

func (e *AmbiguousColumnError) Error() string {
	return fmt.Sprintf("several columns could be the series (%s): choose with --column", data.List(e.Candidates))
}

// Candidates returns the numeric columns that are not time, an index, or named
// by sel's Covariates, Time, By, Replicate or Births.
func (t *Table) Candidates(sel Selection) []string {
	var taken []*column
	if c, err := t.find(sel.Births); err == nil && t.hasName(sel.Births) {
		taken = append(taken, c)
	}
	for _, name := range slices.Concat(sel.Covariates, []string{sel.By, sel.Replicate}, t.timeNames(sel.Time)) {
		if c, err := t.find(name); err == nil {
			taken = append(taken, c)
		}
	}
	var free, names []string
	for _, c := range t.columns {
		if c.kind != number || slices.Contains(taken, c) {
			continue
		}
		free = append(free, c.name)
		if c.role == noRole && !t.counts(c) && !c.namesYears() {
			names = append(names, c.name)
		}
	}
	if len(t.columns) == 1 {
		return free // a lone column is the series, whatever it is called
	}
	return names
}

// find looks a column up by exact name, then ignoring case, then by number.
func (t *Table) find(name string) (*column, error) {
	name = strings.TrimSpace(name)
	for _, equal := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		var found []*column
		for _, c := range t.columns {
			if equal(c.name, name) {
				found = append(found, c)
			}
		}
		if len(found) == 1 {
			return found[0], nil
		}
		if len(found) > 1 {
			return nil, fmt.Errorf("%d columns are called %s: give the number of the one you mean", len(found), data.Quote(name))
		}
	}
	if n, err := strconv.Atoi(name); err == nil && n >= 1 && n <= len(t.columns) {
		return t.columns[n-1], nil
	}
	return nil, fmt.Errorf("no column %s: the columns are %s", data.Quote(name), data.List(namesOf(t.columns)))
}

func (t *Table) findAll(names []string) ([]*column, error) {
	columns := make([]*column, len(names))
	for i, name := range names {
		c, err := t.find(name)
		if err != nil {
			return nil, err
		}
		if slices.Contains(columns, c) {
			return nil, fmt.Errorf("column %s is used twice", data.Quote(c.name))
		}
		columns[i] = c
	}
	return columns, nil
}

// onlyCandidate is the default for an empty Selection.Columns.
func (t *Table) onlyCandidate(sel Selection) ([]string, error) {
	names := t.Candidates(sel)
	switch len(names) {
	case 0:
		if i := slices.IndexFunc(t.columns, func(c *column) bool { return c.kind == missing && c.named }); i >= 0 {
			return []string{t.columns[i].name}, nil // so that its lack of values is what is reported
		}
		return nil, errors.New("no column of numbers other than time: the columns are " + data.List(namesOf(t.columns)) + "; choose one with --column")
	case 1:
		return names, nil
	default:
		return nil, &AmbiguousColumnError{Candidates: names}
	}
}

func (t *Table) cellError(c *column, row int, problem string) error {
	return fmt.Errorf("line %d, column %s: %s %s", t.lines[row], data.Quote(c.name), data.Quote(c.cell(row)), problem)
}

func namesOf(columns []*column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.name
	}
	return names
}
