package table

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lyapscope/data"
	"lyapscope/data/clock"
)

func namesTime(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool { return clock.RoleOf(cell) != clock.NoRole })
}

// cellFormat matches a width and a type, as in the RDB files of river gauges.
var cellFormat = regexp.MustCompile(`^\d*[sdn]$`)

// isUnits recognises a row of units or formats, or a rule, under the header.
func isUnits(cells []string) bool {
	if len(cells) > 1 && countFunc(cells, cellFormat.MatchString) == len(cells) && countFunc(cells, mistypedNumber.MatchString) > 0 {
		return true
	}
	return !slices.ContainsFunc(cells, func(cell string) bool {
		bracketed := strings.ContainsAny(cell[:min(1, len(cell))], "([") && !mistypedNumber.MatchString(cell)
		return !bracketed && strings.Trim(cell, "-:=") != ""
	})
}

// numbersColumns reports whether the first of some rows is 0, 1, 2 …, as pandas heads columns that have no names.
func (lay *layout) numbersColumns(rows []record) (bool, error) {
	const fewestRows = 10
	cells := rows[0].cells
	doubt := data.HeaderFlag.Errorf("line %d, %s, may be data or a header that numbers the columns: use --header %d if it is a header, or --header none",
		rows[0].number, data.Quote(rows[0].text), rows[0].number)
	indexed := len(cells) > 1 && cells[0] == ""
	if indexed {
		cells = cells[1:]
	}
	for j, cell := range cells {
		if cell != strconv.Itoa(j) && len(rows) > fewestRows && lay.standsOut(rows) {
			return false, doubt
		} else if cell != strconv.Itoa(j) {
			return false, nil
		}
	}
	if len(rows) <= fewestRows {
		return indexed && len(rows) > 1, nil
	}
	var first []float64
	whole := true
	for _, r := range rows[1:] {
		if x, ok := parseNumber(r.cells[0], decimalPoint); ok {
			first, whole = append(first, x), whole && !strings.Contains(r.cells[0], ".")
		}
	}
	switch {
	case indexed:
		return true, nil
	case len(first) < fewestRows:
		return false, nil
	case len(cells) > 1 && first[0] != 0 && clock.MostlyEven([]float64{0, first[0], first[1]}):
		return false, nil // The 0 is a time.
	case len(cells) > 1 && (first[0] == 0 && clock.MostlyEven(first) || len(cells) > 3):
		return true, nil
	case whole && slices.Min(first) <= 0 && slices.Max(first) >= 0:
		return false, nil // Zero is an ordinary count here.
	}
	return false, doubt
}

// standsOut reports whether the first row has, over each of several columns, a number unlike those below: a different one over
// each, and whole where they are not, or far outside their range. So do the numbers of channels, and wavelengths.
func (lay *layout) standsOut(rows []record) bool {
	var heads []float64
	for j := range min(len(lay.values), len(rows[0].cells)) {
		var below []float64
		for _, r := range rows[1:] {
			if j < len(r.cells) {
				if x, ok := parseNumber(strings.Replace(r.cells[j], ",", ".", 1), decimalPoint); ok {
					below = append(below, x)
				}
			}
		}
		head, ok := parseNumber(rows[0].cells[j], decimalPoint)
		if !ok || len(below) < 2 {
			continue
		}
		low, high := slices.Min(below), slices.Max(below)
		plain := !strings.ContainsAny(rows[0].cells[j], ".e") && !slices.ContainsFunc(below[:2], func(x float64) bool { return x == math.Trunc(x) })
		if clock.MostlyEven([]float64{head, below[0], below[1]}) || !plain && max(low-head, head-high) <= high-low {
			return false
		}
		heads = append(heads, head)
	}
	return len(heads) > 1 && len(slices.Compact(slices.Sorted(slices.Values(heads)))) == len(heads)
}

var (
	commentMark = regexp.MustCompile(`^\s*([#%@!;*]+|//)\s+`)
	agesInTitle = regexp.MustCompile(`(?i)\b((years?|yrs?|cal|ka) ?b\.?p|before present)\b`)
	// listedName matches a comment such as `Column 2: flux` or `s1 legend "flux"`.
	listedName = regexp.MustCompile(`^(\W+[\pL ]*?)(\d+)(?:[^"]*"(.+)"|\W+(\pL.*?))\s*$`)
)

// namesAbove takes names from comments: a numbered list with one for each column, or for all but the first; or else the last line.
func (lay *layout) namesAbove(above []line, split *splitter) {
	var names []string
	prefix, next := "", 0
	for _, l := range above {
		if m := listedName.FindStringSubmatch(l.text); m != nil {
			n, _ := strconv.Atoi(m[2])
			if m[1] != prefix || n != next {
				names = nil
			}
			names, prefix, next = append(names, m[3]+m[4]), m[1], n+1
			if unnamed := len(lay.values) - len(names); unnamed >= 0 && unnamed <= 1 && n-len(names) <= 0 && (len(names) > 1 || m[3] != "") {
				lay.setHeader([][]string{append(make([]string, unnamed), names...)})
				lay.headerLine = l.number
			}
		}
	}
	if last := len(above) - 1; lay.header == nil && last >= 0 && (above[last].hashed() || commentMark.MatchString(above[last].text)) {
		cells, _ := split.split(line{text: uncommented(above[last].text)})
		if filled(cells) >= len(lay.values) && (len(cells) == len(lay.values) || lay.separator != spaces) && len(cells) > 1 && !slices.ContainsFunc(cells, isValue) {
			lay.setHeader([][]string{cells})
			lay.headerLine = above[last].number
		}
	}
}

func uncommented(text string) string {
	return strings.TrimLeft(commentMark.ReplaceAllString(text, ""), "# ")
}

// findHeader takes the rows just above the data that label its columns.
func (lay *layout) findHeader(above []record, first record) {
	const mostHeaderRows = 20
	var rows [][]string
	width := len(lay.values)
	for _, r := range slices.Backward(above[max(len(above)-mostHeaderRows, 0):]) {
		cells := lay.aligned(r, first)
		// The last columns may have a name and no cells, but all rows of names have the same.
		named := slices.IndexFunc(rows, func(row []string) bool { return !isUnits(row) })
		fits := len(cells) == width || lay.separator != spaces && len(cells) > 1 && (rows == nil || len(cells) > width && (named < 0 || filled(cells) <= len(rows[named])))
		// Above a row of names, a lone first cell is a title.
		title := filled(cells) == 1 && slices.ContainsFunc(rows, func(row []string) bool { return !isUnits(row) && filled(row) > min(1, width-1) })
		if !fits || title || commentMark.MatchString(r.text) && (lay.separator == spaces || rows != nil) {
			break
		}
		rows, lay.headerLine = slices.Insert(rows, 0, cells), cmp.Or(lay.headerLine, r.number)
	}
	if rows != nil {
		lay.setHeader(rows)
	}
}

// aligned gives a heading to the row names that R writes without one.
func (lay *layout) aligned(header, first record) []string {
	quoted := strings.HasPrefix(header.text, `"`) && strings.HasPrefix(first.text, `"`)
	counted := lay.separator != ',' && first.cells[0] == "1" && (len(lay.values) > 2 || lay.separator == spaces)
	if len(header.cells) == len(lay.values)-1 && (quoted || counted) {
		return slices.Concat([]string{""}, header.cells)
	}
	return header.cells
}

// setHeader names the columns by the row that tells most of them apart: of several, the lowest that names a clock, or else the lowest.
func (lay *layout) setHeader(rows [][]string) {
	best := -1
	for _, row := range rows {
		score := 2 * countFunc(slices.Compact(slices.Sorted(slices.Values(row))), func(cell string) bool { return cell != "" })
		if isUnits(row) {
			score = 0
		} else if namesTime(row) {
			score++
		}
		if score >= best {
			lay.header, best = row, score
		}
	}
	lay.headers = rows
}

// newColumns names and labels a table's columns.
func (lay *layout) newColumns() []*column {
	columns := make([]*column, cmp.Or(len(lay.header), len(lay.values)))
	uses, spanning, units := map[string]int{}, make([]string, len(lay.headers)), data.Map(lay.headers, isUnits)
	title := agesInTitle.FindString(lay.title)
	for _, name := range lay.header {
		uses[name]++
	}
	for j := range columns {
		c := &column{about: title}
		for i, row := range lay.headers {
			// A label in an upper row spans the empty cells to its right.
			if j < len(row) && (row[j] != "" || i == len(lay.headers)-1) {
				spanning[i] = row[j]
			}
			if c.about += " " + spanning[i]; spanning[i] != "" && !units[i] {
				c.labels = append(c.labels, spanning[i])
			}
		}
		joined := strings.Join(c.labels, " ")
		if lay.header != nil {
			c.name = lay.header[j]
		}
		if i := slices.IndexFunc(c.labels, func(label string) bool { return namesTime([]string{label}) }); j == 0 && i >= 0 && len(columns) > 1 {
			if clock.RoleOf(c.name) == clock.NoRole {
				c.name = c.labels[i]
			}
		} else if c.name == "" || uses[c.name] > 1 {
			c.name = joined
		}
		for i := range len(c.labels) - 1 {
			c.labels = append(c.labels, c.labels[i]+" "+c.labels[i+1])
		}
		c.name, c.named, c.labels = cmp.Or(c.name, strconv.Itoa(j+1)), c.name != "", append(c.labels, joined)
		columns[j] = c
	}
	return columns
}
