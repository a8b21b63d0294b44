package table

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"lyapscope/data"
	"lyapscope/data/resample"
)

// birthSource is a column, a constant, or a second file; or, if zero, nothing.
type birthSource struct {
	column   string
	constant float64
	file     resample.Births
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
			return birthSource{}, data.BirthsFlag.Errorf("a constant --births must be a positive number")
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
		return birthSource{}, data.BirthsFlag.Errorf("--births %s is not a column (%s), a number or a readable file: %w", data.Quote(sel.Births), data.List(namesOf(t.columns)), errors.Unwrap(err))
	}
	defer file.Close()
	other, err := Format{Decimal: sel.Decimal, Missing: sel.Missing}.Read(file, filepath.Base(path))
	if err != nil {
		return birthSource{}, data.BirthsFlag.Errorf("--births: %w", err)
	}
	return other.asBirths(name, sel)
}

// asBirths reads a file of births, split like the series if it has the same --by or --replicate column.
func (t *Table) asBirths(name string, of Selection) (birthSource, error) {
	b := birthSource{file: resample.Births{Series: map[string]data.Series{}}}
	var sel Selection
	if t.hasName(of.By) {
		sel.By = of.By
	} else if t.hasName(of.Replicate) {
		sel.By, b.file.ByReplicate = of.Replicate, true
	}
	if name == "" && t.hasName("births") {
		name = "births"
	}
	if name != "" {
		sel.Columns = []string{name}
	} else if names := t.Candidates(sel); len(names) != 1 {
		return b, data.BirthsFlag.Errorf("--births: say which column of %s has the births (%s), as FILE:COLUMN", data.Quote(t.source), data.List(namesOf(t.columns)))
	}
	all, err := t.Series(sel)
	if err != nil {
		return b, data.BirthsFlag.Errorf("--births: %w", err)
	}
	for _, s := range all {
		b.file.Series[s.Group] = s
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
