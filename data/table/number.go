package table

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"lyapscope/data"
	"lyapscope/data/binary"
	"lyapscope/data/clock"
)

// kind is what a cell, or most of a column, holds.
type kind int

const (
	missing kind = iota
	text
	date
	number
)

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func kindOf(cell string) kind {
	if isMissing(cell) {
		return missing
	}
	for _, m := range []mark{decimalPoint, decimalComma} {
		if _, ok := parseNumber(cell, m); ok {
			return number
		}
	}
	if clock.LooksLikeDate(cell) {
		return date
	}
	return text
}

func isValue(cell string) bool { return kindOf(cell) >= date }
func isText(cell string) bool  { return kindOf(cell) == text }

// censored matches a measurement beyond a limit of detection, which cannot be used but shows what its column is.
var censored = regexp.MustCompile(`(?i)^([<>≤≥]=? ?([\d.,e-]+|lo[dq]|m?dl)|bdl|lod|trace)$`)

// commonestKind goes by the first cells that are not missing.
func (c *column) commonestKind() kind {
	var counts [number + 1]int
	for row, seen := 0, 0; row < len(c.ends) && seen < sampleLines; row++ {
		if k := kindOf(c.cell(row)); k != missing {
			if k == text && (censored.MatchString(c.cell(row)) || c.cell(row) == binary.UnsavedFormula) {
				k = number
			}
			counts[k]++
			seen++
		}
	}
	best := missing
	for k := text; k <= number; k++ {
		if counts[k] > 0 && counts[k] >= counts[best] {
			best = k
		}
	}
	return best
}

// mark is a column's decimal mark.
type mark int

const (
	decimalPoint mark = iota
	decimalComma
)

var (
	grouped = [...]*regexp.Regexp{
		decimalPoint: regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([, '’\x{a0}\x{202f}]\d{3})+(\.\d*)?$`),
		decimalComma: regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([. '’\x{a0}\x{202f}]\d{3})+(,\d*)?$`),
	}
	groupMarks = [...]string{decimalPoint: ", '’\u00a0\u202f", decimalComma: ". '’\u00a0\u202f"}
)

// parseNumber reads a finite decimal number, with or without grouped thousands.
func parseNumber(cell string, m mark) (float64, bool) {
	if isPlain(cell, m) {
		x, err := strconv.ParseFloat(cell, 64)
		return x, err == nil
	}
	cell = strings.ReplaceAll(cell, "−", "-")
	if unit := unitOf(cell); unit != "" {
		cell = strings.TrimSpace(strings.Replace(cell, unit, "", 1))
	}
	if strings.ContainsAny(cell, groupMarks[m]) {
		if !grouped[m].MatchString(cell) {
			return 0, false
		}
		cell = strings.Map(func(r rune) rune {
			if strings.ContainsRune(groupMarks[m], r) {
				return -1
			}
			return r
		}, cell)
	}
	if m == decimalComma {
		cell = strings.Replace(cell, ",", ".", 1)
	}
	if strings.Contains(cell, ".") { // Fortran may write D for E.
		cell = strings.Replace(strings.Replace(cell, "D", "E", 1), "d", "e", 1)
	}
	// ParseFloat would also take Inf, hexadecimal and underscores.
	if cell == "" || strings.Trim(cell, "0123456789+-.eE") != "" {
		return 0, false
	}
	x, err := strconv.ParseFloat(cell, 64)
	return x, err == nil
}

const unitSigns = "%$€£¥"

// unitOf returns the percent or currency sign at either end of a cell, if there is one.
func unitOf(cell string) string {
	for unit := range strings.SplitSeq(unitSigns, "") {
		if strings.HasSuffix(cell, unit) || strings.HasPrefix(strings.TrimLeft(cell, "-+"), unit) {
			return unit
		}
	}
	return ""
}

// isPlain picks out the usual cell, which needs none of the slower tests.
func isPlain(cell string, m mark) bool {
	for i := range len(cell) {
		if b := cell[i]; !isDigit(b) && b != '-' && (b != '.' || m != decimalPoint) {
			return false
		}
	}
	return true
}

// evidentMark returns the decimal mark of most of the cells that allow only one.
func (c *column) evidentMark() (m mark, found bool) {
	points, commas := 0, 0
	for row := 0; row < len(c.ends) && points+commas < sampleLines; row++ {
		if cell := c.cell(row); strings.ContainsAny(cell, ".,") {
			_, point := parseNumber(cell, decimalPoint)
			_, comma := parseNumber(cell, decimalComma)
			if point && !comma {
				points++
			} else if comma && !point {
				commas++
			}
		}
	}
	if commas > points {
		return decimalComma, true
	}
	return decimalPoint, points > 0
}

// decimalMark chooses one mark for a column. Where its cells are all like
// 1,475 or 269, the other columns and then the separator have to settle it.
func (t *Table) decimalMark(c *column) (mark, error) {
	if m, found := c.evidentMark(); found {
		return m, nil
	}
	if m, given := map[string]mark{"point": decimalPoint, "comma": decimalComma}[t.format.Decimal]; given {
		return m, nil
	}
	marked, plain := -1, false
	for row := range c.ends {
		if cell := c.cell(row); !isMissing(cell) {
			if !strings.ContainsAny(cell, ".,") {
				plain = true
			} else if marked < 0 && kindOf(cell) == number {
				marked = row
			}
		}
	}
	if marked < 0 {
		return decimalPoint, nil
	}
	comma := strings.Contains(c.cell(marked), ",")
	if !comma && !plain {
		return decimalPoint, nil
	}
	for _, other := range t.columns {
		if other.kind == number && t.sheets == nil { // A workbook's numbers say nothing of its text.
			if m, found := other.evidentMark(); found {
				return m, nil
			}
		}
	}
	switch {
	case comma && t.separator == ',':
		return decimalPoint, nil
	case t.separator == ';' && !plain:
		return decimalComma, nil
	default:
		return 0, t.view(c).Errorf(marked, data.DecimalFlag, "could have a decimal mark or a thousands separator: say which the decimal mark is, with --decimal point or --decimal comma")
	}
}

// numbers parses a whole column. Missing cells are NaN.
func (t *Table) numbers(c *column) ([]float64, error) {
	m, err := c.mark()
	if err != nil {
		return nil, err
	}
	values, units := make([]float64, len(c.ends)), map[string]bool{}
	marked := strings.ContainsAny(c.text.String(), unitSigns)
	for row := range values {
		var ok bool
		cell := c.cell(row)
		if isMissing(cell) {
			values[row] = math.NaN()
		} else if values[row], ok = parseNumber(cell, m); !ok {
			if cell == binary.UnsavedFormula {
				return nil, fmt.Errorf("line %d, column %s: %w", t.lines[row], data.Quote(c.name), errUnsavedFormula)
			}
			if kindOf(cell) == number {
				return nil, t.view(c).Errorf(row, "", "has a different decimal mark from the rest of its column")
			}
			return nil, t.view(c).Errorf(row, "", "is not a finite number: correct it, or write NA if it is missing")
		} else if marked {
			if units[unitOf(cell)] = true; len(units) > 1 {
				return nil, t.view(c).Errorf(row, "", "has a different unit from the values above it")
			}
		}
	}
	return values, nil
}

// digits returns a cell as it would be typed, if a program has saved 201502 as 201502.0 or 201,502.
func (c *column) digits(row int) string {
	cell := c.cell(row)
	if x, ok := parseNumber(cell, decimalPoint); ok && x >= 10*clock.FirstYear && x == math.Trunc(x) {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return cell
}
