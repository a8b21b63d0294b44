// Package table reads delimited text and workbooks, and makes evenly spaced series
// of the columns that a [Selection] chooses. Package clock reads their times, and
// package resample changes their rows. What cannot be read with certainty is an
// error that names the cause, and carries the [data.Flag] that would mend it.
package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lyapscope/data"
	"lyapscope/data/clock"
)

// Input beyond these limits, or beyond data.MaxRows, is refused.
const (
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
	role  clock.Role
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

func namesOf(columns []*column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.name
	}
	return names
}

// view is the column as package clock sees it, which also words the errors about its cells.
func (t *Table) view(c *column) clock.Column {
	return clock.Column{
		Name: c.name, Named: c.named, Role: c.role, Numeric: c.kind == number, Dated: c.kind == date, Lines: t.lines,
		Cell: c.cell, Digits: c.digits, Numbers: func() ([]float64, error) { return t.numbers(c) },
	}
}

// named puts the table's source before an error.
func (t *Table) named(err error) error { return fmt.Errorf("%s: %w", data.Printable(t.source), err) }
