package clock

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lyapscope/data"
)

// FirstYear and lastYear bound what passes for a year where nothing says that it is one.
const FirstYear, lastYear = 1500, 2199

var (
	packedTime = regexp.MustCompile(`^(\d{4})([-_/.,– ]?)(\d{1,4})$`)
	dateLike   = regexp.MustCompile(`(?i)^(\pL{2,9}\.?,? )?\d\d?([-/.:h]\d\d?\b|\.?[- ]?\pL{3})|^\pL{3,9}\.? \d\d?(st|nd|rd|th)|^(w|wk|week|day) ?\d+$`)
	yearInText = regexp.MustCompile(`(?:^|\D)((?:1[89]|20)\d\d)(?:\D|$)`)
)

// NamesYears reports whether a column has many different labels with a
// year in each. It is then the clock, whether or not it can be read: to ignore
// it would close up gaps, and fit a file that starts with the newest backwards.
func (c Column) NamesYears() bool {
	if c.Numeric {
		p, ok := c.unpack()
		return ok && len(p.years) >= 2*fewestLabels && p.dense()
	}
	return c.labelled(yearInText)
}

// LooksDated reports whether a column has many different labels such as 14/05, 14.05. or W20, which may be times that cannot be read.
func (c Column) LooksDated() bool { return !c.Numeric && c.labelled(dateLike) }

const fewestLabels = 10

func (c Column) labelled(like *regexp.Regexp) bool {
	const sampleRows = 1000
	labels := map[string]bool{}
	for row := range min(len(c.Lines), sampleRows) {
		if !like.MatchString(c.Cell(row)) {
			return false
		}
		labels[c.Cell(row)] = true
	}
	return len(labels) >= fewestLabels
}

// packed is a column whose cells join a year and a number: 201502, 2015-02, 2000.3, 2021/22.
type packed struct {
	years, parts []int
	// separator is what stands between them.
	separator string
}

func (c Column) unpack() (p packed, ok bool) {
	padded, widths := false, []uint8{}
	for row := range c.Lines {
		m := packedTime.FindStringSubmatch(c.Digits(row))
		if m == nil || row > 0 && (m[2] != p.separator || p.separator == "" && len(m[3]) != int(widths[0])) {
			return p, false
		}
		year, _ := strconv.Atoi(m[1])
		part, _ := strconv.Atoi(m[3])
		if year < FirstYear || year > lastYear || part > units[Week].last && part%100 != (year+1)%100 {
			return p, false
		}
		p.years, p.parts, p.separator = append(p.years, year), append(p.parts, part), m[2]
		padded, widths = padded || m[3][0] == '0', append(widths, uint8(len(m[3])))
	}
	// A spreadsheet saves the October of 2000.09, 2000.10 as 2000.1.
	for row := range p.parts {
		if padded && p.decimal() && widths[row] == 1 {
			p.parts[row] *= 10
		}
	}
	return p, true
}

func (p packed) decimal() bool { return strings.ContainsAny(p.separator, ".,") }

// spansTwoYears reports whether each cell names a year and the next, as a winter does.
func (p packed) spansTwoYears() bool {
	for row, year := range p.years {
		if part := p.parts[row]; part != year+1 && part != (year+1)%100 {
			return false
		}
	}
	return p.separator != "" && !p.decimal() && len(p.years) > 1
}

// dense reports whether the parts fill most of a range of whole numbers from 1 up.
func (p packed) dense() bool {
	distinct := slices.Compact(slices.Sorted(slices.Values(p.parts)))
	return len(distinct) > 1 && 2*len(distinct) > distinct[len(distinct)-1]-distinct[0]+1 && distinct[0] > 0
}

// packedTimes reads packed years and their parts, or returns nil if the column
// has none. As plain numbers, they would leave a false gap at each new year.
func packedTimes(columns Columns) ([]Reading, error) {
	c := columns[0]
	if len(columns) > 1 || c.Role == Index {
		return nil, nil
	}
	p, ok := c.unpack()
	switch {
	case !ok:
		return nil, nil
	case p.spansTwoYears():
		years := data.Map(p.years, func(year int) float64 { return float64(year) })
		return []Reading{{Times: years, Name: c.Name, Unit: Year}}, nil
	case !p.dense():
		return nil, nil
	}
	first, last := slices.Min(p.parts), slices.Max(p.parts)
	// Within one year, a number serves as well as it stands.
	plain := c.Numeric && slices.Min(p.years) == slices.Max(p.years)
	namesWeeks := strings.Contains(strings.ToLower(c.Name), "week")
	switch {
	case plain || last > units[Week].last:
		return nil, nil
	case last >= 52 || namesWeeks || last > 12 && first > 1 && !p.decimal():
		return c.periods(p.years, p.parts, Week)
	case last == 4 && first == 1 && len(c.Digits(0)) == len("20001")+len(p.separator):
		return c.periods(p.years, p.parts, Quarter)
	case last <= 12 && (c.Dated || p.separator == "" && len(c.Digits(0)) == len("200001")):
		return nil, nil // These are months, which the layouts of dates read.
	case last == 12:
		return c.periods(p.years, p.parts, Month)
	case first == 1:
		return nil, c.Errorf(0, "", "seems to be a year and a part of it, from 1 to %d, but not which: write dates, decimal years, or weeks as 2015-W02", last)
	}
	return nil, nil
}
