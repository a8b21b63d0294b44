// Package data holds time series, their clocks and their transforms. Package
// table makes a [Series] from a file, and package system from equations.
package data

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
)

// MaxRows is the length of the longest series.
const MaxRows = 10_000_000

// ErrTooManyRows reports input beyond MaxRows.
var ErrTooManyRows = fmt.Errorf("more rows than the limit of %d million", MaxRows/1_000_000)

// Column is one named variable. NaN marks a missing value.
type Column struct {
	Name   string
	Values []float64
}

// MapColumns returns columns of the same names, each with a function of its values.
func MapColumns(columns []Column, change func(values []float64) []float64) []Column {
	return Map(columns, func(c Column) Column { return Column{c.Name, change(c.Values)} })
}

// Present returns a copy of some values without the missing ones.
func Present(values []float64) []float64 {
	return slices.DeleteFunc(slices.Clone(values), math.IsNaN)
}

// Series is a set of variables observed together at evenly spaced times, one
// row for each time. A time that was not observed is a row of NaN.
type Series struct {
	// Source names the file or example, and Group the value of the --by column.
	Source, Group string
	// State has the variables whose dynamics are modelled.
	State []Column
	// Covariates drive the state but are not part of it.
	Covariates []Column
	// Births, if not nil, has the births in each row's span. The one state
	// column then counts the cases of an immunising infection.
	Births []float64
	Clock  Clock
	// Replicates, if any, divide the rows into separate runs of one system.
	Replicates []Replicate
	// Prepared says how the series was derived from the measured one, in phrases such as "took first differences".
	Prepared []string
	// Notes say what the reader decided on the user's behalf.
	Notes []string
}

// Len returns the number of rows, gaps included.
func (s Series) Len() int {
	if len(s.State) == 0 {
		return 0
	}
	return len(s.State[0].Values)
}

// Part returns some rows of a series that has no replicates.
func (s Series) Part(rows Span) Series {
	cut := func(values []float64) []float64 { return values[rows.Start:rows.End] }
	s.State, s.Covariates = MapColumns(s.State, cut), MapColumns(s.Covariates, cut)
	if s.Births != nil {
		s.Births = cut(s.Births)
	}
	s.Clock.Start, s.Clock.Step, s.Replicates = s.Clock.At(s.Tick(rows.Start)), cmp.Or(s.Clock.Step, 1), nil
	return s
}

// Replicate is one of several runs of the same system, which a Series holds end to end.
type Replicate struct {
	Name string
	// Row is the replicate's first row in the series, and Tick the number of
	// clock steps from Clock.Start to the time of that row.
	Row, Tick int
}

// Tick returns the number of clock steps from Clock.Start to the time of a row.
// Without replicates, that is the row.
func (s Series) Tick(row int) int {
	after := sort.Search(len(s.Replicates), func(i int) bool { return s.Replicates[i].Row > row })
	if after == 0 {
		return row
	}
	r := s.Replicates[after-1]
	return r.Tick + row - r.Row
}

// Span is the rows from Start up to, but not including, End.
type Span struct{ Start, End int }

// Runs returns the span of each replicate, or of the whole series if it has none.
func (s Series) Runs() []Span {
	runs := []Span{{0, s.Len()}}
	for _, r := range s.Replicates {
		if r.Row > 0 {
			runs[len(runs)-1].End = r.Row
			runs = append(runs, Span{r.Row, s.Len()})
		}
	}
	return runs
}

// Streaks counts, at each row, the items that are there without a break: its own, and
// those a multiple of delay before it in its run. A missing item's count is 0.
func Streaks[T any](items []T, runs []Span, delay int, missing func(T) bool) []int {
	streaks := make([]int, len(items))
	for _, run := range runs {
		for t := run.Start; t < run.End; t++ {
			if missing(items[t]) {
				continue
			}
			if streaks[t] = 1; t-delay >= run.Start {
				streaks[t] += streaks[t-delay]
			}
		}
	}
	return streaks
}

// Whole reports whether all the values that are present are whole numbers.
func Whole(values []float64) bool {
	return !slices.ContainsFunc(values, func(x float64) bool { return x-math.Floor(x) > 0 })
}

// Title names a column in a sentence. One without a header goes by its number.
func (c Column) Title() string {
	if _, err := strconv.Atoi(c.Name); err == nil {
		return "column " + c.Name
	}
	return c.Name
}
