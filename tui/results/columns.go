package results

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"lyapscope/analysis/verdict"
	"lyapscope/data"
	"lyapscope/internal/job"
	"lyapscope/internal/report"
)

// standings are what the verdict column may say, in the order of sorting and counting.
var standings = []string{"chaotic", "likely chaotic", "inconclusive", "likely not chaotic", "not chaotic", "cannot assess"}

func standing(r *job.Row) string {
	if r.Likely {
		return report.Leaning(r.Support)
	}
	return report.VerdictWords(r.Verdict)
}

// column is a column of the table of verdicts.
type column struct {
	title string
	// width is 0 for a column that shares the room that is left.
	width int
	text  func(*job.Row) string
	// The column is sorted by number, which is NaN where there is none, or else by compare.
	number  func(*job.Row) float64
	compare func(a, b *job.Row) int
}

const nameColumn, verdictColumn, exponentColumn, reasonColumn = 0, 2, 3, 5

var columns = []column{
	nameColumn: {title: "name", text: func(r *job.Row) string { return data.Printable(r.Name) },
		compare: func(a, b *job.Row) int { return naturalOrder(a.Name, b.Name) }},
	{title: "n", width: 7, number: func(r *job.Row) float64 { return float64(r.N) },
		text: func(r *job.Row) string { return strconv.Itoa(r.N) }},
	verdictColumn: {title: "verdict", width: 18, text: standing,
		compare: func(a, b *job.Row) int {
			return slices.Index(standings, standing(a)) - slices.Index(standings, standing(b))
		}},
	exponentColumn: {title: "λ [interval]", width: 23, number: func(r *job.Row) float64 { return r.Exponent.Estimate },
		text: exponentText},
	{title: "support", width: 10, number: supportIfAny, text: func(r *job.Row) string { return report.Support(r.Support) }},
	reasonColumn: {title: "reason", text: func(r *job.Row) string { return data.Printable(r.Reason) },
		compare: func(a, b *job.Row) int { return strings.Compare(a.Reason, b.Reason) }},
}

// exponentText is empty for a series that its mean describes, which has no dynamics to measure.
func exponentText(row *job.Row) string {
	if !report.Stated(row.Exponent) {
		return ""
	}
	return report.Interval(row.Exponent)
}

// supportIfAny is NaN for a series that was not assessed, for which format 1 has a number.
func supportIfAny(row *job.Row) float64 {
	if row.Verdict == verdict.CannotAssess {
		return math.NaN()
	}
	return row.Support
}

// blank says whether the column has nothing for a row.
func (c column) blank(row *job.Row) bool {
	return !row.Assessed && c.title != "name" || c.number != nil && math.IsNaN(c.number(row))
}

// order puts blanks last in either direction, and ties in the order of the input.
func (c column) order(descending bool) func(a, b *job.Row) int {
	return func(a, b *job.Row) (order int) {
		switch blankA, blankB := c.blank(a), c.blank(b); {
		case blankA && blankB:
		case blankA:
			return 1
		case blankB:
			return -1
		case c.number != nil:
			order = cmp.Compare(c.number(a), c.number(b))
		default:
			order = c.compare(a, b)
		}
		if descending {
			order = -order
		}
		return cmp.Or(order, a.Place.Compare(b.Place))
	}
}

// naturalOrder puts plot9 before plot10.
func naturalOrder(a, b string) int {
	digits := func(s string) (n int) {
		for n < len(s) && s[n] >= '0' && s[n] <= '9' {
			n++
		}
		return n
	}
	for a != "" && b != "" {
		i, j := digits(a), digits(b)
		order := cmp.Compare(a[0], b[0])
		if i > 0 && j > 0 {
			x, y := strings.TrimLeft(a[:i], "0"), strings.TrimLeft(b[:j], "0")
			order = cmp.Or(len(x)-len(y), strings.Compare(x, y))
		}
		if order != 0 {
			return order
		}
		a, b = a[max(1, i):], b[max(1, j):]
	}
	return len(a) - len(b)
}
