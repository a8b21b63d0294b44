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
	// headerLine is that of the names, or 0.
	headerLine int
	// input is nil if it was too large to keep.
	input   []byte
	columns []*column
	// exactly has the columns by their names.
	exactly map[string][]*column
	// clocks lists those that could be part of one, so that a wide table is searched only once.
	clocks func() []*column
	// lines has each row's line number, and blanks the number of empty rows just above it.
	lines, blanks []int32
	notes         []string
	faults        []fault
	// notUTF8 is the first line in another encoding, or 0.
	notUTF8 int
}

// fault is a malformed row, which spoils the series that has it.
type fault struct {
	error
	row int32
	// cells are as the line has them, perhaps out of their columns.
	cells []string
	// short is true if it has too few cells, as the last year of a wide table may.
	short bool
}

// column packs its cells into one string, at four bytes a cell beyond their text.
type column struct {
	name string
	// labels are all the texts above the column, to any of which it answers.
	labels []string
	// about is all that the header says of it, units too.
	about string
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

// These prefixes tell a column's name from its number.
const byName, byNumber = "name:", "number:"

// find looks a column up by its name or another of its labels, or by its number.
func (t *Table) find(reference string) (*column, error) {
	name := strings.TrimSpace(reference)
	found, numbered := t.called(name), t.numbered(name)
	if rest, ok := strings.CutPrefix(name, byName); ok && found == nil {
		found = t.called(rest)
	} else if rest, ok := strings.CutPrefix(name, byNumber); ok {
		numbered = t.numbered(rest)
	}
	switch {
	case len(found) > 1:
		return nil, fmt.Errorf("%d columns are called %s: give the number of the one you mean", len(found), data.Quote(name))
	case found != nil && numbered != nil && found[0] != numbered:
		return nil, fmt.Errorf("%s is ambiguous, since it names one column and numbers another: write %s%s or %s%s", data.Quote(name), byName, name, byNumber, name)
	case found != nil:
		return found[0], nil
	case numbered != nil:
		return numbered, nil
	case t.notUTF8 > 0:
		return nil, fmt.Errorf("no column %s, and %s", data.Quote(name), encodingAdvice(t.notUTF8))
	}
	return nil, fmt.Errorf("no column %s: the columns are %s", data.Quote(name), data.List(namesOf(t.columns)))
}

func encodingAdvice(line int) string {
	return fmt.Sprintf("line %d is not UTF-8, so its letters cannot be read: save the file as UTF-8", line)
}

// called returns the columns that best answer to a name: exactly, in any case, or by any label.
func (t *Table) called(name string) (found []*column) {
	if found = t.exactly[name]; found != nil {
		return found
	}
	like := func(label string) bool { return strings.EqualFold(label, name) }
	if found = slices.DeleteFunc(slices.Clone(t.columns), func(c *column) bool { return !like(c.name) }); len(found) == 0 {
		found = slices.DeleteFunc(slices.Clone(t.columns), func(c *column) bool { return name == "" || !slices.ContainsFunc(c.labels, like) })
	}
	return append([]*column(nil), found...)
}

// Names joins again the parts of any name that was split at its own commas.
func (t *Table) Names(parts []string) (names []string) {
	const mostParts = 12
	for len(parts) > 0 {
		n := min(len(parts), mostParts)
		for n > 1 && t.called(strings.TrimSpace(strings.Join(parts[:n], ","))) == nil {
			n--
		}
		names, parts = append(names, strings.Join(parts[:n], ",")), parts[n:]
	}
	return names
}

func (t *Table) numbered(text string) *column {
	if n, err := strconv.Atoi(text); err == nil && n >= 1 && n <= len(t.columns) {
		return t.columns[n-1]
	}
	return nil
}

// reference is the text by which find gives a column and no other.
func (t *Table) reference(c *column) string {
	if len(t.called(c.name)) > 1 {
		return byNumber + strconv.Itoa(slices.Index(t.columns, c)+1)
	} else if other := t.numbered(c.name); other != nil && other != c {
		return byName + c.name
	}
	return c.name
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
	return data.Map(columns, func(c *column) string { return c.name })
}

// view is the column as package clock sees it, which also words the errors about its cells.
func (t *Table) view(c *column) clock.Column {
	return clock.Column{
		Name: c.name, About: c.about, Named: c.named, Role: c.role, Numeric: c.kind == number, Dated: c.kind == date, Lines: t.lines,
		Cell: c.cell, Digits: c.digits, Numbers: func() ([]float64, error) { return t.numbers(c) },
	}
}

// named puts the table's source before an error.
func (t *Table) named(err error) error { return fmt.Errorf("%s: %w", data.Printable(t.source), err) }
