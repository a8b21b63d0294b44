package table

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"lyapscope/data"
	"lyapscope/data/clock"
	"lyapscope/data/derive"
	"lyapscope/data/resample"
)

// Series returns one series for each value of sel.By, in order of first
// appearance, or without By a single one. Without sel.Columns it takes the only
// candidate; if there are several, the error wraps *AmbiguousColumnError.
// Each is cut, aggregated and given its births, as sel asks.
func (t *Table) Series(sel Selection) ([]data.Series, error) {
	groups, err := t.Groups(sel)
	if err != nil {
		return nil, err
	}
	var kept []data.Series
	var emptied []string
	for _, g := range groups {
		switch {
		case errors.Is(g.Err, resample.ErrNoRows):
			emptied = append(emptied, g.Series.Group)
		case g.Err != nil:
			return nil, t.named(inGroup(g))
		default:
			kept = append(kept, g.Series)
		}
	}
	if emptied != nil {
		kept[0].Notes = append(kept[0].Notes, "left out group "+data.List(emptied)+", where "+resample.ErrNoRows.Error())
	}
	return kept, nil
}

// inGroup names the group in its error, unless that has done so.
func inGroup(g Group) error {
	if title := "group " + data.Quote(g.Series.Group); g.Series.Group != "" && !strings.Contains(g.Err.Error(), title) {
		return fmt.Errorf("%s: %w", title, g.Err)
	}
	return g.Err
}

// prepare cuts a series' span, aggregates it, gives it births and takes the steps of its recipe.
func (p plan) prepare(s data.Series) (data.Series, error) {
	s, err := resample.Cut(p.births.inRows(s), p.From, p.To)
	if err == nil {
		s, err = resample.Aggregate(s, p.Aggregate)
	}
	if err == nil && p.births.file.Series != nil {
		s, err = p.births.file.Spread(s)
	}
	if err == nil {
		s, err = p.recipe[derive.Early(p.Prepare):].Apply(s)
	}
	return s, err
}

// series places the rows of each group in time, and parses the columns in use.
func (t *Table) series(p plan) ([]data.Series, error) {
	if len(t.faults) > 0 {
		return nil, t.faults[0].error
	}
	groups, err := t.split(t.whole(), p.by, "group", data.ByFlag)
	var grids []clock.Grid
	if err == nil {
		grids, err = t.pooledGrids(groups, p)
	}
	if err != nil {
		// A row with no reading, such as a logged event, marks a gap if it fits the clock. Otherwise it is no row.
		rows := slices.DeleteFunc(t.whole().rows, func(row int32) bool {
			return !slices.ContainsFunc(p.variables, func(c *column) bool { return !isMissing(c.cell(int(row))) })
		})
		if len(rows) == 0 || len(rows) == len(t.lines) || p.untimed {
			return nil, err
		}
		part, own := t.part(p, rows)
		part.notes = append(slices.Clip(t.notes), "left out "+data.Count(len(t.lines)-len(rows), "row")+" with no reading")
		return part.series(own)
	}
	whole, err := t.columnsOf(p)
	if err != nil {
		return nil, err
	}
	series := make([]data.Series, len(groups))
	for i, g := range grids {
		s := data.Series{Source: t.source, Group: groups[i].name, Clock: g.Clock, Replicates: g.Replicates, Prepared: whole.Prepared, Notes: slices.Concat(t.notes, g.Notes, whole.Notes)}
		if !strings.HasPrefix(t.source, "example:") {
			s.Notes = slices.Insert(s.Notes, 0, t.describe(g, p))
		}
		s.State = data.MapColumns(whole.State, func(values []float64) []float64 { return g.Gather(values, p.bin.Sum) })
		for j, c := range whole.Covariates {
			births := p.births.column != "" && j == len(whole.Covariates)-1
			s.Covariates = append(s.Covariates, data.Column{Name: c.Name, Values: g.Gather(c.Values, p.bin.Sum && births)})
		}
		series[i] = s
	}
	return series, nil
}

// columnsOf parses the variables, row by row of the table.
func (t *Table) columnsOf(p plan) (s data.Series, _ error) {
	for j, c := range p.variables {
		values, err := t.measurements(c)
		if err != nil {
			return s, err
		}
		if column := (data.Column{Name: c.name, Values: values}); j < len(p.Columns) {
			s.State = append(s.State, column)
		} else {
			s.Covariates = append(s.Covariates, column)
		}
	}
	return p.recipe[:derive.Early(p.Prepare)].Apply(s)
}

var description = regexp.MustCompile(`^read \d+ rows? `)

// IsDescription tells the note that says how a series was read from those on what the reader decided.
func IsDescription(note string) bool { return description.MatchString(note) }

// describe says in a line how a series was read.
func (t *Table) describe(g clock.Grid, p plan) string {
	header, times := "no header", "no clock, so rows are taken as evenly spaced"
	if t.headerLine > 0 {
		header = "a header"
	}
	if !p.untimed {
		times = "time from column " + data.List(namesOf(p.times))
		if g.Clock.Row != "" {
			times += " (step: " + g.Clock.Row + ")"
		}
		if g.Absent() == 0 {
			times += ", with no time absent"
		}
	}
	return fmt.Sprintf("read %s %s, with %s; %s", data.Count(len(g.Rows), "row"), t.origin, header, times)
}
