package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"lyapscope/data"
	"lyapscope/data/clock"
	"lyapscope/data/derive"
	"lyapscope/data/resample"
)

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
	// Order is clock.OldestFirst or clock.NewestFirst. By default the clock must show it.
	Order string
	// Bin brings the times to even steps: "week:sum", "4days:mean", "0.5".
	Bin string
	// By splits the rows into one series for each value of some columns, with commas between. See EachColumn.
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
	// Prepare lists the steps of a derive.Recipe.
	Prepare string
}

// Check reports the first value that could suit no table, by its flag.
func (sel Selection) Check() error {
	for _, c := range []struct {
		flag, value string
		allowed     []string
	}{
		{"decimal", sel.Decimal, []string{"point", "comma"}},
		{"wide", sel.Wide, []string{"yes", "no"}},
		{"order", sel.Order, []string{clock.OldestFirst, clock.NewestFirst}},
		{"date-order", sel.DateOrder, []string{"dmy", "mdy", "ymd"}},
	} {
		if c.value != "" && !slices.Contains(c.allowed, c.value) {
			return data.Flag(c.flag).Usagef("--%s takes one of %s, not %s", c.flag, data.List(c.allowed), data.Quote(c.value))
		}
	}
	if _, ok := parseNumber(sel.Missing, decimalPoint); !ok && sel.Missing != "" && sel.Missing != none {
		return data.MissingFlag.Usagef("--missing takes a number, such as -999, or none; not %s", data.Quote(sel.Missing))
	}
	for _, c := range []struct {
		flag data.Flag
		text string
	}{{data.FromFlag, sel.From}, {data.ToFlag, sel.To}} {
		if c.text != "" && !clock.IsTime(c.text) {
			return c.flag.Usagef("--%s %s is not a time: use a number, or a form such as 1928Q2, 1931-04, 1944W02 or 1990-06-05", c.flag, data.Quote(c.text))
		}
	}
	_, _, linesErr := sel.statedLines()
	_, separatorErr := sel.statedSeparator()
	_, err := resample.ParseBinning(sel.Bin)
	_, recipeErr := derive.Parse(sel.Prepare)
	return cmp.Or(linesErr, separatorErr, err, recipeErr, resample.CheckBlock(sel.Aggregate))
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
	others := slices.Concat(t.Names(sel.Covariates), t.byNames(sel.By), []string{sel.Replicate}, t.timeNames(sel.Time))
	if t.hasName(sel.Births) {
		others = append(others, sel.Births)
	}
	for _, name := range others {
		if c, err := t.find(name); err == nil {
			taken = append(taken, c)
		}
	}
	var names []string
	for _, c := range t.columns {
		if c.kind != number || slices.Contains(taken, c) {
			continue
		}
		// A lone column is the series, whatever it is called.
		if len(t.columns) == 1 || c.role == clock.NoRole && !t.counts(c) && !t.namesYears(c) && !t.isAge(c) {
			names = append(names, t.reference(c))
		}
	}
	return names
}

// onlyCandidate is the default for an empty Selection.Columns.
func (t *Table) onlyCandidate(sel Selection) ([]string, error) {
	names := t.Candidates(sel)
	switch len(names) {
	case 0:
		if i := slices.IndexFunc(t.columns, func(c *column) bool { return c.kind == missing && c.named }); i >= 0 {
			return []string{t.columns[i].name}, nil // so that its lack of values is what is reported
		}
		return nil, data.ColumnFlag.Errorf("no column of numbers other than time: the columns are %s; choose one with --column", data.List(namesOf(t.columns)))
	case 1:
		return names, nil
	default:
		return nil, data.ColumnFlag.Errorf("%w", &AmbiguousColumnError{Candidates: names})
	}
}

// plan is a Selection with its columns found.
type plan struct {
	Selection
	births birthSource
	bin    resample.Binning
	recipe derive.Recipe
	// variables are the state's columns, and then the covariates.
	variables, times []*column
	// untimed says that the times give only the order of the rows, and the span that is on a calendar.
	untimed       bool
	from, to      string
	by, replicate *column
}

func (t *Table) plan(sel Selection) (p plan, err error) {
	if err = sel.Check(); err != nil {
		return p, err
	}
	if sel.By == "" && len(t.faults) > 0 {
		return p, t.faults[0].error
	}
	if sel.Births != "" && sel.Prepare != "" {
		return p, data.PrepareFlag.Errorf("--births needs the cases as they were counted, so it cannot go with --prepare")
	}
	sel.Columns, sel.Covariates = t.Names(sel.Columns), t.Names(sel.Covariates)
	p.bin, _ = resample.ParseBinning(sel.Bin)
	p.recipe, _ = derive.Parse(sel.Prepare)
	if p.births, err = t.birthSource(sel); err != nil {
		return p, err
	}
	if p.births.column != "" {
		sel.Covariates = append(slices.Clone(sel.Covariates), p.births.column)
	}
	by := t.byNames(sel.By)
	labels := slices.Clone(by)
	if sel.Replicate != "" {
		labels = append(labels, sel.Replicate)
	}
	others := slices.Concat(sel.Covariates, labels)
	// A misspelt name would otherwise show up as an extra candidate.
	_, err = t.findAll(slices.Concat(others, t.timeNames(sel.Time)))
	if err == nil && len(sel.Columns) == 0 {
		sel.Columns, err = t.onlyCandidate(sel)
	}
	if err != nil {
		return p, err
	}
	used, err := t.findAll(slices.Concat(sel.Columns, others))
	if err != nil {
		return p, err
	}
	p.Selection, p.variables = sel, used[:len(sel.Columns)+len(sel.Covariates)]
	if sel.By != "" {
		p.by = t.joined(used[len(p.variables):][:len(by)])
	}
	if sel.Replicate != "" {
		p.replicate = used[len(used)-1]
	}
	// A covariate may be the clock as well, as when it stands for a trend.
	clockName := sel.Time
	if p.untimed = strings.EqualFold(sel.Time, "none"); p.untimed {
		clockName = ""
	}
	p.times, err = t.timeColumns(clockName, slices.Concat(used[:len(sel.Columns)], used[len(p.variables):]))
	if err == nil && clockName == "" {
		p.times, err = t.weighClocks(p, used)
	}
	p.untimed = p.untimed || len(p.times) == 0
	if err == nil && sel.Bin != "" && p.untimed {
		err = data.BinFlag.Usagef("--bin needs times: name their column with --time, or sum rows with --aggregate")
	}
	if p.untimed && len(p.times) > 0 && p.From+p.To != "" && t.onCalendar(p) {
		if clock.OnCalendar(p.From) {
			p.from, p.From = p.From, ""
		}
		if clock.OnCalendar(p.To) {
			p.to, p.To = p.To, ""
		}
	}
	return p, err
}
