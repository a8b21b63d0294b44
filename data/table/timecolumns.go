package table

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"lyapscope/data"
	"lyapscope/data/clock"
)

// inferCalendar recognises leading columns of years and their quarters, months
// or weeks by their values, for files with no header or one in another language.
func (t *Table) inferCalendar() {
	if len(t.columns) < 3 {
		return
	}
	year, part := t.columns[0], t.columns[1]
	if year.role != clock.NoRole && year.role != clock.Year || part.role != clock.NoRole {
		return
	}
	last, advances := 0, 0
	for row, previous := 0, 0; row < len(t.lines); row++ {
		y, isYear := clock.CalendarNumber(year.cell(row), clock.Year)
		p, isPart := clock.CalendarNumber(part.cell(row), clock.Week)
		if !isYear || !isPart || y < 1000 {
			return
		}
		if row > 0 && year.cell(row) == year.cell(row-1) && (p == previous+1 || p == previous-1) {
			advances++
		}
		last, previous = max(last, p), p
	}
	r, found := map[int]clock.Role{4: clock.Quarter, 12: clock.Month, 52: clock.Week, 53: clock.Week}[last]
	if found && 2*advances > len(t.lines) {
		year.role, part.role = clock.Year, r
	}
}

// counts reports whether a column's values make it a clock or an index,
// whatever its name: a first column in even steps, or any that counts the rows.
func (t *Table) counts(c *column) bool {
	if c.kind != number || len(t.columns) == 1 {
		return false
	}
	m, _ := c.evidentMark()
	first := c == t.columns[0]
	var values []float64
	for row := range min(len(c.ends), 100*sampleLines) {
		x, ok := parseNumber(c.cell(row), m)
		if !first && (!ok || row > 0 && x != values[row-1]+1) {
			return false
		}
		if ok {
			values = append(values, x)
		}
	}
	if clock.MostlyEven(values) {
		return true
	}
	slices.Sort(values)
	return len(values) >= 20 && len(slices.Compact(slices.Clone(values))) == len(values) && clock.MostlyEven(values)
}

// timeNames splits Selection.Time into the names of columns.
func (t *Table) timeNames(time string) []string {
	if strings.EqualFold(time, "none") {
		return nil
	}
	return t.byNames(time)
}

// timeColumns returns the columns that make the clock, the coarsest first, or
// none if rows are taken as evenly spaced. Columns in use are not considered.
func (t *Table) timeColumns(time string, used []*column) ([]*column, error) {
	free := slices.DeleteFunc(slices.Clone(t.clocks()), func(c *column) bool { return slices.Contains(used, c) })
	if time != "" {
		named, err := t.findAll(t.timeNames(time))
		if err != nil {
			return nil, err
		}
		if parts := calendarColumns(free); len(named) == 1 && slices.Contains(parts, named[0]) {
			return parts, nil
		}
		return named, nil
	}
	// A date that never changes, such as that of a download, is no clock while another column may be.
	if varying := slices.DeleteFunc(slices.Clone(free), (*column).isFixedDate); slices.ContainsFunc(varying, func(c *column) bool {
		return c.kind == date || c.role != clock.NoRole
	}) {
		free = varying
	}
	if i := slices.IndexFunc(free, func(c *column) bool { return c.kind == date && !clock.IsTimeOfDay(c.cell(0)) }); i >= 0 {
		if i+1 < len(free) && clock.IsTimeOfDay(free[i+1].cell(0)) {
			return free[i : i+2], nil
		}
		if strings.Contains(free[i].cell(0), ":") {
			return free[i : i+1], nil
		}
		return withHours(free[i:i+1:i+1], free), nil
	}
	if parts := calendarColumns(free); parts != nil {
		return parts, nil
	}
	for _, test := range []func(*column) bool{
		func(c *column) bool { return c.role == clock.Time || c.kind == date },
		func(c *column) bool { return c.role != clock.NoRole && c.role != clock.Index || t.isAge(c) },
		t.namesYears,
		func(c *column) bool { return c.named && c.role == clock.NoRole && t.counts(c) },
		func(c *column) bool { return !c.named && c != t.columns[0] && t.counts(c) },
		func(c *column) bool { return c.role == clock.Index || t.counts(c) },
	} {
		if i := slices.IndexFunc(free, test); i >= 0 && free[i].role == clock.Day {
			return withHours(free[i:i+1:i+1], free), nil
		} else if i >= 0 {
			return free[i : i+1], nil
		}
	}
	return nil, nil
}

// weighClocks passes over no column that may be the clock. It refuses a second that disagrees with the
// plan's. Where the plan has none, it takes any that looks like dates, or that runs one way in each group.
func (t *Table) weighClocks(p plan, used []*column) ([]*column, error) {
	candidates := t.clocks()
	if p.by != nil || p.replicate != nil {
		candidates = t.columns
	}
	for _, c := range candidates {
		switch {
		case slices.Contains(used, c) || slices.Contains(p.times, c):
		case p.times == nil && (t.view(c).LooksDated() || t.runsOneWay(c, 12, p.by, p.replicate)):
			return []*column{c}, nil
		case len(p.times) == 1 && !p.untimed && t.alike(p.times[0], c) && clock.Disagree(t.view(p.times[0]), t.view(c)):
			return nil, data.TimeFlag.Errorf("columns %d and %d (%s) are clocks that disagree: choose one by its number, with --time",
				slices.Index(t.columns, p.times[0])+1, slices.Index(t.columns, c)+1, data.List(namesOf([]*column{p.times[0], c})))
		}
	}
	return p.times, nil
}

// clockStem is the start of a name such as time_b or t2.
var clockStem = regexp.MustCompile(`^(?:(?i:time|date)|t\d)`)

// alike reports whether two columns have the same claim to be the clock.
func (t *Table) alike(a, b *column) bool {
	namesakes := clockStem.MatchString(a.name) && clockStem.MatchString(b.name) && t.runsOneWay(b, 2)
	return a.kind == b.kind && clock.IsTimeOfDay(a.cell(0)) == clock.IsTimeOfDay(b.cell(0)) && (a.kind == date || namesakes || a.role == b.role && a.role != clock.NoRole && a.role != clock.Index)
}

// runsOneWay reports whether a column of numbers only rises, or only falls, among the rows that have the same labels.
func (t *Table) runsOneWay(c *column, fewestSteps int, labels ...*column) bool {
	last, steps := map[[2]string]float64{}, map[int]int{}
	for row := 0; c.kind == number && row < len(c.ends) && steps[1]*steps[-1] == 0; row++ {
		var key [2]string
		for i, label := range labels {
			if label != nil {
				key[i] = label.cell(row)
			}
		}
		m, _ := c.mark()
		if x, ok := parseNumber(c.cell(row), m); ok {
			if before, seen := last[key]; seen {
				steps[cmp.Compare(x, before)]++
			}
			last[key] = x
		}
	}
	return steps[1]*steps[-1] == 0 && steps[1]+steps[-1] >= max(fewestSteps, 4*steps[0])
}

func (t *Table) noClock(c *column) bool {
	return c.kind == missing || c.kind != date && c.role == clock.NoRole && !t.counts(c) && !t.namesYears(c) && !t.view(c).LooksDated() && !t.runsOneWay(c, 2)
}

func (t *Table) namesYears(c *column) bool { return t.view(c).NamesYears() }

func (c *column) isFixedDate() bool {
	return c.kind == date && len(c.ends) > 1 && c.text.Len() == len(c.ends)*len(c.cell(0)) && strings.Count(c.text.String(), c.cell(0)) == len(c.ends)
}

// calendarColumns finds a year and the columns that divide it.
func calendarColumns(columns []*column) []*column {
	byRole := map[clock.Role]*column{}
	for _, c := range slices.Backward(columns) {
		byRole[c.role] = c
	}
	for _, pattern := range [][]clock.Role{
		{clock.Year, clock.Month, clock.Day}, {clock.Year, clock.Week}, {clock.Year, clock.Fortnight},
		{clock.Year, clock.Month}, {clock.Year, clock.Quarter}, {clock.Year, clock.Day},
	} {
		parts := data.Map(pattern, func(r clock.Role) *column { return byRole[r] })
		if slices.Contains(parts, nil) {
			continue
		}
		if slices.Contains(pattern, clock.Day) {
			return withHours(parts, columns)
		}
		return parts
	}
	return nil
}

// withHours follows the columns of a day with any of its hour, minute and second.
func withHours(day, columns []*column) []*column {
	for _, r := range []clock.Role{clock.Hour, clock.Minute, clock.Second} {
		// "Hours", as of sunshine, are a measurement.
		i := slices.IndexFunc(columns, func(c *column) bool { return c.kind == number && strings.EqualFold(c.name, r.Unit()) })
		if i < 0 {
			break
		}
		day = append(day, columns[i])
	}
	return day
}

// isAge recognises a clock that counts back from the present. It must run one way, since BP is also blood pressure.
func (t *Table) isAge(c *column) bool {
	return len(t.columns) > 1 && clock.CountsBack(c.name) && t.runsOneWay(c, 2)
}
