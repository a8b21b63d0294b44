package table

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strconv"
	"strings"

	"lyapscope/data"
)

// birthSource is a column, a constant, or a second file; or, if zero, nothing.
type birthSource struct {
	column   string
	constant float64
	// file has a series for each group or replicate, or one under "" for all.
	file        map[string]data.Series
	byReplicate bool
}

// hasName reports whether a column goes by that name, and not just by that number.
func (t *Table) hasName(name string) bool {
	return slices.ContainsFunc(t.columns, func(c *column) bool { return c.named && strings.EqualFold(c.name, name) })
}

func (t *Table) birthSource(sel Selection) (birthSource, error) {
	if sel.Births == "" || t.hasName(sel.Births) {
		return birthSource{column: sel.Births}, nil
	}
	if x, err := strconv.ParseFloat(sel.Births, 64); err == nil {
		if !(x > 0) || math.IsInf(x, 0) {
			return birthSource{}, errors.New("a constant --births must be a positive number")
		}
		return birthSource{constant: x}, nil
	}
	path, name := sel.Births, ""
	file, err := os.Open(path)
	if i := strings.LastIndex(path, ":"); err != nil && i > 0 {
		path, name = path[:i], path[i+1:]
		file, err = os.Open(path)
	}
	if err != nil {
		return birthSource{}, fmt.Errorf("--births %s is not a column (%s), a number or a readable file: %w", data.Quote(sel.Births), data.List(namesOf(t.columns)), errors.Unwrap(err))
	}
	defer file.Close()
	other, err := Format{Decimal: sel.Decimal, Missing: sel.Missing}.Read(file, filepath.Base(path))
	if err != nil {
		return birthSource{}, fmt.Errorf("--births: %w", err)
	}
	return other.asBirths(name, sel)
}

// asBirths reads a file of births, split like the series if it has the same --by or --replicate column.
func (t *Table) asBirths(name string, of Selection) (birthSource, error) {
	b := birthSource{file: map[string]data.Series{}}
	var sel Selection
	if t.hasName(of.By) {
		sel.By = of.By
	} else if t.hasName(of.Replicate) {
		sel.By, b.byReplicate = of.Replicate, true
	}
	if name == "" && t.hasName("births") {
		name = "births"
	}
	if name != "" {
		sel.Columns = []string{name}
	} else if names := t.Candidates(sel); len(names) != 1 {
		return b, fmt.Errorf("--births: say which column of %s has the births (%s), as FILE:COLUMN", data.Quote(t.source), data.List(namesOf(t.columns)))
	}
	all, err := t.Series(sel)
	if err != nil {
		return b, fmt.Errorf("--births: %w", err)
	}
	for _, s := range all {
		b.file[s.Group] = s
	}
	return b, nil
}

// inRows gives a series the births that go with its rows as read. A column of births is read as its last covariate.
func (b birthSource) inRows(s data.Series) data.Series {
	if last := len(s.Covariates) - 1; b.column != "" {
		s.Births, s.Covariates = s.Covariates[last].Values, s.Covariates[:last]
	} else if b.constant > 0 {
		s.Births = slices.Repeat([]float64{b.constant}, s.Len())
	}
	return s
}

// spread shares each period's births evenly over the time it covers.
func (b birthSource) spread(s data.Series) (data.Series, error) {
	a, uncovered := axisOf(s.Clock), 0
	s.Births = make([]float64, 0, s.Len())
	var source data.Series
	for i, run := range s.Runs() {
		key, found := s.Group, false
		if b.byReplicate {
			key = s.Replicates[i].Name
		}
		if source, found = b.file[""]; !found {
			if source, found = b.file[key]; !found {
				return s, fmt.Errorf("the --births file has no rows for %s", data.Quote(key))
			}
		}
		from := axisOf(source.Clock)
		if s.Clock.Step == 0 || source.Clock.Step == 0 || a.unit() != from.unit() && a.unit() != "" && from.unit() != "" {
			return s, errors.New("the series and the --births file need times in the same unit, or dates, to be matched")
		}
		edge := func(period int) float64 { return a.tickOf(from.calendarAt(period)) }
		for row := run.Start; row < run.End; row++ {
			births := share(source.State[0].Values, edge, s.Tick(run.Start)+row-run.Start)
			if s.Births = append(s.Births, births); math.IsNaN(births) {
				uncovered++
			}
		}
	}
	if uncovered == s.Len() {
		return s, fmt.Errorf("the --births file runs from %s, and covers no row from %s", extent(source), extent(s))
	}
	for _, note := range source.Notes {
		s.Notes = append(s.Notes, "in the births file, "+note)
	}
	if uncovered > 0 {
		s.Notes = append(s.Notes, "births are missing in "+data.Count(uncovered, "row")+" that the births file does not cover")
	}
	return s, nil
}

// share returns the part of the periods' totals that falls in the row at a tick, or NaN if they do not cover it.
func share(totals []float64, edge func(period int) float64, tick int) (sum float64) {
	start, n := float64(tick), len(totals)
	if edge(0) > start || edge(n) < start+1 {
		return math.NaN()
	}
	for p := sort.Search(n, func(p int) bool { return edge(p+1) > start }); edge(p) < start+1; p++ {
		from, to := edge(p), edge(p+1)
		if to > from {
			sum += totals[p] * overlap(tick, from, to) / (to - from)
		} else {
			sum += totals[p]
		}
	}
	return sum
}
