package dataset

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"lyapscope/data"
	"lyapscope/data/table"
	"lyapscope/internal/option"
)

// The options that need more of a dataset than their row of the table says.
const (
	column, covariate = "column", "covariate"
	by, replicate     = "by", "replicate"
	births, sheet     = "births", "sheet"
	// group picks the series on show. It is no flag, so it has no name.
	group = ""
)

// Options returns what can be set, each with all the presets that suit the dataset.
func (s Dataset) Options() []option.Option {
	all := option.All()
	own := map[string][]string{by: s.outline.labels, replicate: s.outline.labels, births: s.SpareColumns(), sheet: s.outline.sheets}
	for i, o := range all {
		if o.Unset != "" && !s.Lists(o) {
			all[i].Presets = slices.Concat([]string{o.Unset}, o.Presets, own[o.Name])
		}
		if namesColumns(o) && !s.Lists(o) {
			all[i].About += " Type their names, with commas between."
		}
	}
	if s.Selection.By != "" && len(s.Groups) > 1 && s.Single {
		o := option.Option{Name: group, Title: "Group", About: fmt.Sprintf("Which of the %d groups to show.", len(s.Groups))}
		o.Presets = data.Map(s.Groups, func(g table.Group) string { return g.Series.Group })
		all = append(all, o)
	}
	return all
}

func namesColumns(o option.Option) bool { return o.Name == column || o.Name == covariate }

// Lists reports whether the option's value is chosen from a list of columns. Several files have no one list.
func (s Dataset) Lists(o option.Option) bool {
	return namesColumns(o) && (!s.Several || s.outline.known)
}

// Get returns an option's value as text.
func (s Dataset) Get(o option.Option) string {
	switch {
	case o.Name == group:
		return s.Series().Group
	case s.Lists(o):
		sel := s.named()
		return strings.Join(*columnsOf(o, &sel), ", ")
	}
	return o.Get(s.Request())
}

// With returns the dataset with an option set to a value in the form that Get gives.
func (s Dataset) With(o option.Option, text string) (Dataset, error) {
	if o.Name == group {
		if s.Group = slices.Index(o.Presets, text); s.Group < 0 {
			return s, errors.New("there is no such group")
		}
		return s, nil
	}
	r := s.Request()
	if err := o.Set(&r, text); err != nil {
		return s, err
	}
	if err := r.Check(); err != nil {
		return s, err
	}
	if s.Settings = r.Settings; !o.Selects() || o.Get(r) == o.Get(s.Request()) {
		return s, nil
	}
	if o.Name == by { // The groups will be others.
		s.Single, s.Narrowed, s.Group = false, false, 0
	}
	s.Reformat = s.Reformat || o.Scope == option.Parsing
	return s.Selecting(r.Selection)
}

// Following returns one of several files' datasets with each change that was made from before to after.
func (s Dataset) Following(before, after option.Request) (_ Dataset, err error) {
	s.Several = true
	for _, o := range option.All() {
		if value := o.Get(after); err == nil && value != o.Get(before) {
			s, err = s.With(o, value)
		}
	}
	return s, err
}

// Choices returns the columns that an option which Lists may take, and those that it has.
func (s Dataset) Choices(o option.Option) (offered, current []string) {
	sel := s.named()
	current = *columnsOf(o, &sel)
	offered = slices.DeleteFunc(s.outline.numericBut(sel.Births), func(name string) bool {
		return !slices.Contains(current, name) && slices.Contains(slices.Concat(sel.Columns, sel.Covariates), name)
	})
	for _, name := range current {
		if !slices.Contains(offered, name) {
			offered = append(offered, name)
		}
	}
	return offered, current
}

// WithColumns is With for an option which Lists.
func (s Dataset) WithColumns(o option.Option, chosen []string) (Dataset, error) {
	sel := s.named()
	*columnsOf(o, &sel) = chosen
	return s.Selecting(sel)
}

// SpareColumns lists the numeric columns that could hold births.
func (s Dataset) SpareColumns() []string {
	return s.outline.numericBut(append(names(s.Series().State), s.Selection.Covariates...)...)
}

// named returns the selection with names in place of any column numbers, and of the column taken by default.
func (s Dataset) named() table.Selection {
	sel := s.Selection
	if !s.Stale {
		sel.Covariates = names(s.Series().Covariates)
	}
	switch {
	case sel.Prepare != "": // The series then has names of its own.
		if len(sel.Columns) == 0 {
			sel.Columns = s.outline.numericBut(append([]string{sel.Births}, sel.Covariates...)...)
		}
	case !s.Stale || len(sel.Columns) == 0:
		sel.Columns = names(s.Series().State)
	}
	return sel
}

func columnsOf(o option.Option, sel *table.Selection) *[]string {
	if o.Name == covariate {
		return &sel.Covariates
	}
	return &sel.Columns
}

func names(columns []data.Column) []string {
	return data.Map(columns, func(c data.Column) string { return c.Name })
}

// outline answers the settings form in a table's place, without a pass over its
// rows. It is never changed. The zero outline has no columns.
type outline struct {
	known                   bool
	numeric, labels, sheets []string
}

func newOutline(t *table.Table, sel table.Selection) outline {
	numeric := t.Candidates(table.Selection{Time: sel.Time, By: sel.By, Replicate: sel.Replicate})
	return outline{known: true, numeric: numeric, labels: labels(t, sel), sheets: t.Sheets()}
}

// numericBut returns the numeric columns, but for some that have another use.
func (o outline) numericBut(taken ...string) []string {
	return slices.DeleteFunc(slices.Clone(o.numeric), func(name string) bool { return slices.Contains(taken, name) })
}

// labels returns the columns that could tell groups or replicates apart: the spare ones with several values, each on two rows or more on average.
func labels(t *table.Table, sel table.Selection) (names []string) {
	const most = 1000
	sel.Replicate, sel.Births = "", ""
	p := t.Preview(sel)
	_, _, lines := p.Layout()
	for j, use := range p.Uses {
		seen := map[string]bool{}
		for row := 0; use == table.Unused && row < len(lines) && len(seen) <= most; row++ {
			seen[p.Cell(j, row)] = true
		}
		if len(seen) > 1 && len(seen) <= min(most, len(lines)/2) {
			_, name := p.Name(j)
			names = append(names, name)
		}
	}
	return names
}
