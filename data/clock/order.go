package clock

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"lyapscope/data"
)

// The values of --order, by which a user says which way the rows run.
const (
	OldestFirst = "oldest-first"
	NewestFirst = "newest-first"
)

// Reordered is the note on rows that did not run oldest first.
const Reordered = "put the rows in time order"

const orderAdvice = "say which way the rows run, with --order " + OldestFirst + " or --order " + NewestFirst

var (
	// beforePresent names a clock that counts backward, and eitherWay one that
	// may: the age of a sediment falls with time, and that of an animal rises.
	beforePresent = regexp.MustCompile(`(?i)(^|[^a-z])((cal|k|ka|k?yrs?|y|years?)?bp|b2k|ago|bce?|[km]ya|before.?(present|now|\d{4}))([^a-z]|$)`)
	eitherWay     = regexp.MustCompile(`(?i)(^|[^a-z])(ages?|depth|core|before|mbsf|ka|kyrs?|ma|myrs?)([^a-z]|$)`)
	camelCase     = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	dayOfYear     = regexp.MustCompile(`(?i)^doy`)
)

// CountsBack reports whether a column's name says that it counts back from the present.
func CountsBack(name string) bool { return beforePresent.MatchString(words(name)) }

// words parts those of a name such as YearsAgo, and closes up B.P.
func words(name string) string {
	return camelCase.ReplaceAllString(name, "$1 $2") + " " + strings.ReplaceAll(name, ".", "")
}

// rising counts the steps between rows on which the times rise, less those on which they fall.
func (r Reading) rising(rows []int32) (net int) {
	for i := 1; i < len(rows); i++ {
		net += cmp.Compare(r.Times[rows[i]], r.Times[rows[i-1]])
	}
	return net
}

func (r Reading) compare(a, b int32) int { return cmp.Compare(r.Times[a], r.Times[b]) }

func (r Reading) falls(rows []int32) bool {
	return slices.IsSortedFunc(rows, func(a, b int32) int { return r.compare(b, a) })
}

// certain reports whether the column is surely a clock, and not row names or ranks that happen to count.
func (r Reading) certain() bool {
	c := r.columns[0]
	return r.Calendar != data.Plain || r.negated || c.Stated || r.Unit != NoRole && r.Unit != Index
}

// Forward returns the reading with times that rise as time passes. The order is
// OldestFirst or NewestFirst for the rows of each group, or "" if only the column can tell.
func (r Reading) Forward(groups [][]int32, order string) (Reading, error) {
	net, name := 0, r.columns[0].Name
	for _, rows := range groups {
		net += r.rising(rows)
	}
	plain := r.Calendar == data.Plain && !r.wraps
	switch {
	case order != "" && net != 0:
		if r.negated = net < 0 == (order == OldestFirst); r.negated && !plain {
			return r, data.OrderFlag.Errorf("the dates in column %s run against --order %s", data.Quote(name), order)
		}
	case plain && CountsBack(name):
		r.negated = true
	case plain && (eitherWay.MatchString(words(name+r.columns[0].About)) || CountsBack(r.columns[0].About)):
		return r, data.OrderFlag.Errorf("column %s may rise or fall as time passes: %s", data.Quote(name), orderAdvice)
	}
	if r.negated {
		r.Times = data.Map(r.Times, func(time float64) float64 { return -time })
	}
	for _, rows := range groups {
		if r.certain() || slices.IsSortedFunc(rows, r.compare) || order == NewestFirst && r.falls(rows) {
			continue
		}
		if r.falls(rows) {
			return r, data.OrderFlag.Errorf("column %s falls, and may be a clock or only number the rows: %s", data.Quote(name), orderAdvice)
		}
		return r, data.TimeFlag.Errorf("column %s is out of order, and may be a clock or only number the rows: name it with --time to sort by it, or %s", data.Quote(name), NoTimeAdvice)
	}
	return r, nil
}

// Sort puts rows in time order, and leaves their places to be found.
func (r Reading) Sort(rows []int32) (Grid, error) {
	g := Grid{Rows: rows, Places: make([]int32, len(rows))}
	if r.negated {
		g.Notes = append(g.Notes, fmt.Sprintf("column %s falls as time passes, so times are its negatives", data.Quote(r.columns[0].Name)))
	}
	if slices.IsSortedFunc(rows, r.compare) {
		return g, nil
	}
	if r.shortYears && !r.falls(rows) {
		return g, fmt.Errorf("the dates in column %s are out of order and have no century: write years with four digits", data.Quote(r.columns[0].Name))
	}
	g.Rows = slices.Clone(rows)
	slices.SortFunc(g.Rows, func(a, b int32) int { return cmp.Or(r.compare(a, b), cmp.Compare(a, b)) })
	if at := r.wrap(rows, g.Rows); at > 0 {
		last := r.columns[len(r.columns)-1]
		return g, last.Errorf(int(rows[at]), data.TimeFlag, "breaks the order of the rows, as when a clock passes midnight or a year does not start in January: give full calendar dates, or %s in their order", NoTimeAdvice)
	}
	g.Notes = append(g.Notes, Reordered)
	return g, nil
}

// wrap finds where rows that are otherwise in order go back by most of a cycle,
// which sorting would cut and splice. It is 0 if they never do.
func (r Reading) wrap(rows, sorted []int32) (at int) {
	span := r.Times[sorted[len(sorted)-1]] - r.Times[sorted[0]]
	cycle := span
	switch {
	case r.Calendar.Dated():
		cycle = 366 * data.DaySeconds
	case r.Calendar != data.Plain:
		cycle = float64(r.Calendar.PerYear())
	case r.Unit == Year:
		return 0
	case !r.wraps && !dayOfYear.MatchString(r.Name) && r.repeats(sorted):
		return 0 // These are several series, one below another.
	}
	sign, small, leaps := math.Copysign(1, float64(r.rising(rows))), 0, span <= cycle
	for i := 1; i < len(rows); i++ {
		switch step := sign * (r.Times[rows[i]] - r.Times[rows[i-1]]) / cycle; {
		case step >= 0 && step < 0.5:
			small++
		case step > 1 && step < 1.5:
			leaps = true
		case step < -0.5 && step >= -1 && at == 0:
			at = i
		}
	}
	// Shuffled rows go on by a small step under half of the time.
	inOrder := 10*small >= 8*(len(rows)-1) || r.Calendar == data.Quarters && small >= 3 && 2*small >= len(rows)-2
	if !inOrder || !leaps || r.Calendar != data.Plain && r.repeats(sorted) {
		return 0
	}
	return at
}

func (r Reading) repeats(sorted []int32) bool {
	for i := 1; i < len(sorted); i++ {
		if r.compare(sorted[i-1], sorted[i]) == 0 {
			return true
		}
	}
	return false
}

// InOrder returns rows from oldest to newest by a clock whose spacing is ignored. Of
// several readings it takes one by which they rise, or else fall. It is false if none tells.
func InOrder(readings []Reading, rows []int32) (Reading, []int32, bool) {
	for _, r := range readings {
		if slices.IsSortedFunc(rows, r.compare) {
			return r, rows, true
		}
	}
	for _, r := range readings {
		if r.certain() && r.falls(rows) {
			return r, Reversed(rows), true
		}
	}
	if len(readings) != 1 || !readings[0].certain() {
		return Reading{}, rows, false
	}
	r := readings[0]
	if g, err := r.Sort(rows); err == nil && !r.repeats(g.Rows) {
		return r, g.Rows, true
	}
	return r, rows, false
}

// Reversed returns a copy of some rows, last first.
func Reversed(rows []int32) []int32 {
	rows = slices.Clone(rows)
	slices.Reverse(rows)
	return rows
}

// CheckRises refuses rows whose clock could not be put in order, unless it shows no sign of falling.
func (c Column) CheckRises(readings []Reading, rows []int32) error {
	doubt := slices.ContainsFunc(readings, func(r Reading) bool { return r.rising(rows) < 0 })
	if rows = slices.DeleteFunc(slices.Clone(rows), func(row int32) bool { return !strings.ContainsAny(c.Cell(int(row)), "0123456789") }); len(rows) < 2 {
		return nil
	}
	ends := []string{c.Cell(int(rows[0])), c.Cell(int(rows[len(rows)-1]))}
	first, last := yearInText.FindStringSubmatch(ends[0]), yearInText.FindStringSubmatch(ends[1])
	atEnds, _ := dateReadings(2, func(i int) string { return ends[i] }, dateLayouts)
	switch {
	case doubt || IsTimeOfDay(ends[0]):
	case first != nil && last != nil && (first[1] != last[1] || c.Numeric):
		doubt = last[1] < first[1]
	case atEnds != nil && c.Dated:
		doubt = readings == nil && slices.ContainsFunc(atEnds, func(r Reading) bool { return r.Times[1] < r.Times[0] })
	default:
		doubt = c.Dated || first != nil || c.LooksDated() || c.Numeric && readings == nil && ends[1] < ends[0]
	}
	if doubt {
		return data.OrderFlag.Errorf("column %s runs from %s to %s, which may be backward: %s", data.Quote(c.Name), data.Quote(ends[0]), data.Quote(ends[1]), orderAdvice)
	}
	return nil
}

// Disagree reports whether b is a clock too, and steps otherwise than a. It may have another unit, unless it has the same name.
func Disagree(a, b Column) bool {
	ours, _ := Columns{a}.Read("")
	theirs, _ := Columns{b}.Read("")
	namesake := strings.EqualFold(a.Name, b.Name)
	return ours != nil && (theirs != nil || namesake) && !slices.ContainsFunc(ours, func(r Reading) bool {
		return slices.ContainsFunc(theirs, func(other Reading) bool { return r.keepsPace(other, namesake) })
	})
}

// keepsPace is also true of another column that mostly stands still while r moves, as the date of a batch does.
func (r Reading) keepsPace(other Reading, sameUnit bool) bool {
	var ratios []float64
	for i, theirs := range differences(other.Times) {
		if step := r.Times[i+1] - r.Times[i]; step != 0 && !math.IsNaN(step+theirs) {
			ratios = append(ratios, theirs/step)
		}
	}
	usual := 1.0
	if !sameUnit && ratios != nil {
		usual = sampledQuantile(len(ratios), 0.5, func(i int) float64 { return ratios[i] })
	}
	return usual == 0 || usual > 0 && !slices.ContainsFunc(ratios, func(ratio float64) bool { return math.Abs(ratio/usual-1) > 1.0/3 })
}
