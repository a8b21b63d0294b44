package table

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"lyapscope/data"
)

var missingSpellings = []string{"", "na", "n/a", "n.a.", "nan", "-nan", "<na>", "#n/a", "#na", "#nv", "null", "none", "nil", "missing", "nd", "n.d.", `\n`, ".", "..", "...", "-", "--", "–", "—", "?"}

func isMissing(cell string) bool {
	if cell != "" && isDigit(cell[len(cell)-1]) {
		return false
	}
	return slices.Contains(missingSpellings, strings.ToLower(cell))
}

var missingCodes = []float64{-1, -9, -99, -99.9, -99.99, -999, -999.9, -999.99, -9999, -99999, 99, 999, 999.9, 9999, 99999, 999999}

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
	if t.format.Missing == noCodes {
		return values, nil
	}
	if code, ok := parseNumber(t.format.Missing, decimalPoint); ok {
		for row, x := range values {
			if x == code {
				values[row] = math.NaN()
			}
		}
	}
	for _, code := range missingCodes {
		if row := slices.Index(values, code); row >= 0 && standsApart(code, values) {
			return nil, t.view(c).Errorf(row, data.MissingFlag, "looks like a code for a missing value: say --missing %g if it is, or --missing none if it is not", code)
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
		case x/code > 0.25, x < 0 && code >= -9 && code < 0:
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
