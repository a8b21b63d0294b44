package table

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"lyapscope/data"
	"lyapscope/data/clock"
)

// sampleLines is how much of the input decides its layout.
const sampleLines = 1000

// layout is what the first lines show about the whole table.
type layout struct {
	separator rune
	header    []string // nil without one
	// values marks the columns of numbers or dates.
	values []bool
	// first is the index in the sample of the first row of data.
	first int
	// title is the text above the data.
	title string
	notes []string
}

var (
	quotedText   = regexp.MustCompile(`"[^"]*"`)
	commaNumber  = regexp.MustCompile(`^[-+−]?[\d.]+(,\d+([eE][-+]?\d+)?)?$`)
	errNoNumbers = errors.New("found no rows of numbers")
)

// chooseSeparator goes by the later lines, which are past any title.
func chooseSeparator(sample []line, decimal string) (rune, error) {
	var texts, rows []string
	for _, l := range sample {
		text := strings.Trim(quotedText.ReplaceAllString(l.text, `"0"`), " ")
		if l.isComment() || text == "" {
			continue
		}
		texts = append(texts, text)
		if strings.ContainsAny(text, "0123456789") {
			rows = append(rows, text)
		}
	}
	if len(rows) == 0 {
		return 0, errNoNumbers
	}
	rows = rows[len(rows)/3:]
	most := func(test func(string) bool) bool { return 2*countFunc(rows, test) > len(rows) }
	has := func(s string) func(string) bool {
		return func(row string) bool { return strings.Contains(row, s) }
	}
	for _, separator := range "\t;|" {
		if most(has(string(separator))) {
			return separator, nil
		}
	}
	spacedValues := func(row string) bool {
		cells := strings.Fields(row)
		return len(cells) > 1 && !strings.Contains(row, ", ") && countFunc(cells, isValue) == len(cells) &&
			slices.ContainsFunc(strings.Split(row, ","), isText)
	}
	switch {
	case most(commaNumber.MatchString) && slices.ContainsFunc(rows, has(",")):
		return commaOrDecimalMark(texts, decimal)
	case most(has(",")) && !most(spacedValues):
		return ',', nil
	case most(has(" ")):
		return spaces, nil
	default:
		return noSeparator, nil
	}
}

// commaOrDecimalMark settles whether lines such as 3,25 hold two numbers or one.
func commaOrDecimalMark(texts []string, decimal string) (rune, error) {
	first := slices.IndexFunc(texts, commaNumber.MatchString)
	if first > 0 && strings.Contains(texts[first-1], ",") {
		return ',', nil
	}
	var left []float64
	paired, example := true, ""
	for _, text := range texts[first:] {
		if !commaNumber.MatchString(text) {
			continue
		}
		before, after, found := strings.Cut(text, ",")
		paired = paired && found && (len(after) == 1 || after[0] != '0')
		x, _ := parseNumber(before, decimalPoint)
		left = append(left, x)
		if found {
			example = text
		}
	}
	switch {
	case decimal == "comma":
		return noSeparator, nil
	case paired && (decimal == "point" && first == 0 || clock.MostlyEven(left) || strings.Contains(example, ".")):
		return ',', nil
	case !paired || first > 0:
		return noSeparator, nil
	default:
		return 0, data.DecimalFlag.Errorf("%s could be two columns or one number with a decimal comma: use --decimal point for two columns or --decimal comma for one, or add a header line", data.Quote(example))
	}
}

// record is a line of the sample that is neither empty nor a comment.
type record struct {
	index int
	cells []string
}

func findLayout(sample []line, decimal string) (layout, error) {
	separator, err := chooseSeparator(sample, decimal)
	if err != nil {
		return layout{}, err
	}
	split := splitter{separator: separator}
	var records, rows []record
	for i, l := range sample {
		cells, splitErr := split.split(l)
		if splitErr != nil {
			err = splitErr // a title may be malformed; in a row this is met again
		}
		if l.isComment() || filled(cells) == 0 {
			continue
		}
		records = append(records, record{i, cells})
		if slices.ContainsFunc(cells, isValue) {
			rows = append(rows, record{i, cells})
		}
	}
	if len(rows) == 0 {
		return layout{}, cmp.Or(err, errNoNumbers)
	}
	if slices.ContainsFunc(records[:min(len(records), 20)], runsAcross) {
		return layout{}, errors.New("time runs across the columns: transpose the table, so that each row is one time")
	}
	lay := layout{separator: separator, values: valueColumns(rows[len(rows)/3:])}
	start := lay.firstRow(records)
	if start < 0 {
		return layout{}, errNoNumbers
	}
	lay.first = records[start].index
	titles := start
	if h := lay.findHeader(records[:start], records[start]); h >= 0 {
		titles--
	} else if lay.first > 0 && sample[lay.first-1].isComment() {
		// NumPy and gnuplot write the header as a comment.
		cells, _ := split.split(line{text: strings.TrimLeft(sample[lay.first-1].text, "# ")})
		if len(cells) == len(lay.values) && len(cells) > 1 && !slices.ContainsFunc(cells, isValue) {
			lay.header = cells
		}
	}
	if titles > 0 {
		lay.notes = append(lay.notes, fmt.Sprintf("skipped %s of text above the data, which start on line %d", data.Count(titles, "line"), sample[lay.first].number))
	}
	for _, l := range sample[:min(lay.first, 20)] {
		lay.title += l.text + "\n"
	}
	return lay, nil
}

// runsAcross reports whether a record is mostly a run of years or of dates.
func runsAcross(r record) bool {
	const fewestTimes = 10
	times, previous := 0, 0
	for _, cell := range r.cells {
		first, _, _ := strings.Cut(cell, " [") // as in 1960 [YR1960]
		year, isYear := clock.CalendarNumber(first, clock.Year)
		if isYear && year > clock.FirstYear && year == previous+1 || kindOf(cell) == date {
			times++
		}
		previous = year
	}
	return times >= fewestTimes && 2*times > len(r.cells)
}

// valueColumns has an entry for each column of the commonest width of row.
func valueColumns(rows []record) []bool {
	widths, width := map[int]int{}, 0
	for _, r := range rows {
		n := len(r.cells)
		widths[n]++
		if widths[n] > widths[width] || widths[n] == widths[width] && n > width {
			width = n
		}
	}
	values := make([]bool, width)
	for j := range values {
		var cells []string
		for _, r := range rows {
			if j < len(r.cells) {
				cells = append(cells, r.cells[j])
			}
		}
		values[j] = countFunc(cells, isValue) > countFunc(cells, isText)
	}
	return values
}

// tally counts the values and the words that a row has where values belong.
func (lay *layout) tally(cells []string) (values, words int) {
	for j, cell := range cells[:min(len(cells), len(lay.values))] {
		if lay.values[j] && isValue(cell) {
			values++
		} else if lay.values[j] && isText(cell) {
			words++
		}
	}
	return values, words
}

// firstRow finds the first sound row, then takes in the damaged or missing
// rows just above it, so that they are reported and not skipped as titles.
func (lay *layout) firstRow(records []record) int {
	start := slices.IndexFunc(records, func(r record) bool {
		values, words := lay.tally(r.cells)
		return values > 0 && words == 0 && 2*len(r.cells) > len(lay.values)
	})
	for ; start > 0; start-- {
		cells := records[start-1].cells
		values, words := lay.tally(cells)
		underName := start > 1 && len(strings.Fields(strings.Join(records[start-2].cells, " "))) == 1
		mistyped := len(cells) == 1 && len(lay.values) == 1 && isMistyped(cells[0], underName)
		// Under a header, numbers with footnote marks are a row.
		mistyped = mistyped || start > 1 && len(cells) == len(lay.values) && countFunc(cells, mistypedNumber.MatchString) >= values+words
		named := start == 1 && (cells[0] == "Na" || namesTime(cells))
		units := start > 1 && isUnits(cells)
		if named || units || filled(cells) > len(lay.values) || words > values && !mistyped {
			break
		}
	}
	return start
}

var mistypedNumber = regexp.MustCompile(`^([<>~(]?-?[\p{Nd}.,．]+\S{0,2}\d*|(?i)[-+]?inf(inity)?)$`)

// isMistyped tells a lone column's damaged first value from its name.
func isMistyped(cell string, underName bool) bool {
	return mistypedNumber.MatchString(cell) || spreadsheetError.MatchString(cell) ||
		underName && slices.ContainsFunc(strings.Fields(cell), isValue)
}

func namesTime(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool { return clock.RoleOf(cell) != clock.NoRole })
}

// isUnits recognises a row of units, or a rule, under the header.
func isUnits(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool {
		bracketed := strings.ContainsAny(cell[:min(1, len(cell))], "([") && !mistypedNumber.MatchString(cell)
		return !bracketed && strings.Trim(cell, "-:=") != ""
	})
}

// findHeader returns the index of the header among the records above the data, or -1.
func (lay *layout) findHeader(above []record, first record) int {
	h, width := len(above)-1, len(lay.values)
	if h < 0 {
		return -1
	}
	if h > 0 && len(above[h-1].cells) == width {
		if isUnits(above[h].cells) || filled(above[h-1].cells) == width && width > 1 && namesTime(above[h-1].cells) && !namesTime(above[h].cells) {
			h--
		}
	}
	cells := above[h].cells
	switch {
	case len(cells) == width-1 && lay.separator != ',' && first.cells[0] == "1" && (width > 2 || lay.separator == spaces):
		cells = slices.Insert(cells, 0, "") // R leaves its row names without a heading
	case len(cells) != width && (lay.separator == spaces || len(cells) == 1):
		return -1
	}
	lay.header = cells
	return h
}

// filled returns the length of a row without its trailing empty cells.
func filled(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}

func countFunc(cells []string, test func(string) bool) int {
	n := 0
	for _, cell := range cells {
		if test(cell) {
			n++
		}
	}
	return n
}
