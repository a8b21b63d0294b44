package table

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"lyapscope/data"
)

var missingSpellings = []string{"", "na", "n/a", "n.a.", "nan", "-nan", "<na>", "#n/a", "#na", "#nv", "null", "none", "nil", "missing", "nd", "n.d.", `\n`, ".", "..", "...", "-", "--", "–", "—", "?"}

func isMissing(cell string) bool {
	if cell != "" && isDigit(cell[len(cell)-1]) {
		return false
	}
	return slices.Contains(missingSpellings, strings.ToLower(cell))
}

var codeDigits = regexp.MustCompile(`^(-1|-9|-127|-?([67]999|99+|888+8|777+7)(\.9+)?|-[78]{3})$`)

// isCode recognises what loggers and archives write for no reading: a run of
// one digit, the end of an integer type's range, or a float's fill value.
func isCode(x float64) bool {
	size := math.Abs(x)
	return size >= 1e20 || codeDigits.MatchString(strconv.FormatFloat(x, 'f', -1, 64)) ||
		slices.ContainsFunc([]float64{1 << 15, 1 << 16, 1 << 31, 1 << 32}, func(end float64) bool { return size == end || size == end-1 })
}

// measurements parses a column. It refuses a number that looks like a code for
// a missing value, which would pass for a violent fluctuation.
func (t *Table) measurements(c *column) ([]float64, error) {
	values, err := t.numbers(c)
	if err != nil {
		return nil, err
	}
	if c.kind == missing {
		return nil, fmt.Errorf("column %s has no values", data.Quote(c.name))
	}
	if t.format.Missing == none {
		return values, nil
	}
	if code, ok := parseNumber(t.format.Missing, decimalPoint); ok {
		for row, x := range values {
			if x == code {
				values[row] = math.NaN()
			}
		}
	}
	// Unlike those of package slices, these extremes pass over NaN.
	for _, code := range []float64{floats.Min(values), floats.Max(values)} {
		if isCode(code) && standsApart(code, values) {
			return nil, t.view(c).Errorf(slices.Index(values, code), data.MissingFlag, "looks like a code for a missing value: say --missing %g if it is, or --missing none if it is not", code)
		}
	}
	return values, nil
}

// standsApart reports whether a value is unlike all the others of its column.
func standsApart(code float64, values []float64) bool {
	uses, near, others := 0, 0, 0
	for _, x := range values {
		switch {
		case math.IsNaN(x):
		case x == code:
			uses++
		case x/code > 0.25, math.Abs(code) >= 1e20 && math.Abs(x/code) > 1e-6, x < 0 && code >= -9 && code < 0:
			return false
		case math.Abs(x-code) <= 2:
			near++
			fallthrough
		default:
			others++
		}
	}
	// A real -1 is rarer than the 0 and 1 beside it, and one outbreak may well reach 99.
	return others > 2*near && uses > near && (code != 99 || uses > 1)
}
