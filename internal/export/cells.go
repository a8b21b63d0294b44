package export

import (
	"math"
	"strconv"
	"strings"

	"lyapscope/data"
)

// Text makes a user's text safe as a cell of a CSV. What a spreadsheet would
// take for a formula gets an apostrophe in front; a number is left alone.
func Text(text string) string {
	// Where the comma is the decimal mark, spreadsheets split cells at semicolons.
	parts := strings.Split(data.Printable(text), ";")
	for i, part := range parts {
		start := strings.TrimLeft(part, ` "`)
		_, err := strconv.ParseFloat(start, 64)
		number := err == nil && strings.Trim(start, "+-.0123456789eE") == ""
		if strings.IndexAny(start, "=+-@＝＋－＠") == 0 && !number {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

// Number writes a cell that reads back exactly. It is empty for NaN, and Inf or
// -Inf for an infinity, as R and pandas read them.
func Number(x float64) string {
	if math.IsNaN(x) {
		return ""
	}
	return strings.TrimPrefix(strconv.FormatFloat(x, 'g', -1, 64), "+")
}
