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
	// header names the columns, and is nil without one. headers has all its rows, from the top.
	header     []string
	headers    [][]string
	headerLine int
	// values marks the columns of numbers or dates, and empty those with nothing in them.
	values, empty []bool
	// first is the index in the sample of the first row of data.
	first int
	// labelled is true if every row starts with #.
	labelled bool
	// lastYear is set if a line of the first and last year tops twelve months a row, as in climate archives.
	lastYear string
	// title is the text above the data.
	title string
	notes []string
}

var (
	quotedText   = regexp.MustCompile(`"[^"]*"`)
	commaNumber  = regexp.MustCompile(`^[-+−]?[\d.]+(,\d+([eE][-+]?\d+)?)?$`)
	errNoNumbers = errors.New("found no rows of numbers")
)

// hashesAreLabels reports whether no line without a # has a number, so that any rows start with one.
func hashesAreLabels(sample []line) bool {
	return !slices.ContainsFunc(sample, func(l line) bool {
		return !l.hashed() && slices.ContainsFunc(strings.FieldsFunc(l.text, func(r rune) bool { return strings.ContainsRune(",;|\t \"", r) }), isValue)
	})
}

// isComment tells a comment from a row whose first cell is a label such as #1.
func (lay *layout) isComment(l line, cells []string) bool {
	if !l.hashed() {
		return false
	}
	values, words := lay.tally(cells)
	return len(cells) != len(lay.values) || lay.values[0] || values == 0 || words > 0 || cells[0] == "#"
}

// chooseSeparator goes by the later lines, which are past any title.
func chooseSeparator(sample []line, decimal string, header line, labelled bool) (rune, error) {
	var texts, rows []string
	if header.number > 0 {
		texts = []string{header.text}
	}
	for _, l := range sample {
		text := strings.Trim(quotedText.ReplaceAllString(l.text, `"0"`), " ")
		if l.hashed() && !labelled || text == "" {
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
	// Of the usual marks, the separator is the one that sets most of the text apart as values. Only a tab is never in a cell.
	best, found := noSeparator, -1
	for _, separator := range "\t;|," {
		size := 0
		for _, row := range rows[:min(len(rows), 50)] {
			for cell := range strings.SplitSeq(row, string(separator)) {
				if cell = strings.TrimSpace(cell); isValue(cell) {
					size += len(cell)
				}
			}
		}
		if most(has(string(separator))) && size > found && best != '\t' {
			best, found = separator, size
		}
	}
	if best != noSeparator && best != ',' {
		return best, nil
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
	line
	index int
	cells []string
}

// findLayout goes by a sample of lines. If the format states the header, they are those below it.
func findLayout(sample []line, f Format, stated line) (layout, error) {
	labelled := hashesAreLabels(sample)
	separator, err := f.statedSeparator()
	if separator == 0 && err == nil {
		separator, err = chooseSeparator(sample, f.Decimal, stated, labelled)
	}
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
		if filled(cells) > 0 {
			records = append(records, record{l, i, cells})
		}
		if (labelled || !l.hashed()) && slices.ContainsFunc(cells, isValue) {
			rows = append(rows, record{l, i, cells})
		}
	}
	if len(rows) == 0 {
		return layout{}, cmp.Or(err, errNoNumbers)
	}
	lay := layout{separator: separator, labelled: labelled, headerLine: stated.number}
	lay.setShape(rows[len(rows)/3:])
	if records = lay.withoutComments(records); len(records) == 0 {
		return layout{}, errNoNumbers
	}
	if slices.ContainsFunc(records[:min(len(records), 20)], runsAcross) {
		return layout{}, errors.New("time runs across the columns: transpose the table, so that each row is one time")
	}
	if stated.number > 0 {
		cells, err := split.split(line{uncommented(stated.text), stated.number})
		lay.setHeader([][]string{lay.aligned(record{line: stated, cells: cells}, records[0])})
		return lay, err
	}
	if f.Header == none {
		return lay, nil
	}
	start := lay.firstRow(records)
	if start < 0 {
		return layout{}, errNoNumbers
	}
	if lay.findHeader(records[:start], records[start]); lay.header == nil {
		if numbered, err := lay.numbersColumns(records[start:]); err != nil {
			return layout{}, err
		} else if numbered {
			start++
			lay.findHeader(records[:start], records[start])
		}
	}
	lay.first = records[start].index
	titles := start - len(lay.headers)
	if lay.header == nil {
		lay.namesAbove(sample[:lay.first], &split)
	}
	if titles > 0 {
		lay.notes = append(lay.notes, fmt.Sprintf("skipped %s of text above the data, which start on line %d", data.Count(titles, "line"), sample[lay.first].number))
	}
	if len(lay.headers) > 1 {
		lay.notes = append(lay.notes, fmt.Sprintf("took %d rows as the header; the data start on line %d", len(lay.headers), sample[lay.first].number))
	}
	for _, l := range sample[:min(lay.first, 20)] {
		lay.title += l.text + "\n"
	}
	return lay, nil
}

// withoutComments also drops the lines with a # that come before a header, whatever they look like.
func (lay *layout) withoutComments(records []record) []record {
	if first := slices.IndexFunc(records, func(r record) bool { return !r.hashed() }); first > 0 {
		if values, words := lay.tally(records[first].cells); values == 0 && words > 0 && first < len(records)-1 {
			records = records[first:]
		}
	}
	return slices.DeleteFunc(records, func(r record) bool { return lay.isComment(r.line, r.cells) })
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

// setShape goes by the commonest width of row.
func (lay *layout) setShape(rows []record) {
	widths, width := map[int]int{}, 0
	for _, r := range rows {
		n := len(r.cells)
		widths[n]++
		if widths[n] > widths[width] || widths[n] == widths[width] && n > width {
			width = n
		}
	}
	lay.values, lay.empty = make([]bool, width), make([]bool, width)
	for j := range width {
		var cells []string
		for _, r := range rows {
			if j < len(r.cells) {
				cells = append(cells, r.cells[j])
			}
		}
		lay.values[j], lay.empty[j] = countFunc(cells, isValue) > countFunc(cells, isText), filled(cells) == 0
	}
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

// firstRow finds the first row that has the table's shape, and is not followed by a header with more rows below it. It then
// takes in the damaged or missing rows just above, so that they are reported and not skipped as titles.
func (lay *layout) firstRow(records []record) int {
	start, columns := -1, len(slices.DeleteFunc(slices.Clone(lay.values), func(value bool) bool { return !value }))
	for i, r := range records {
		values, words := lay.tally(r.cells)
		if start < 0 && values > 0 && words == 0 && 2*len(r.cells) > len(lay.values) && (!lay.empty[0] || !isText(r.cells[0])) {
			start = i
		} else if start >= 0 && words == columns && columns > 1 && r.cells[0] != r.cells[1] && 2*i < len(records)+start &&
			!clock.SummaryLabel.MatchString(r.cells[0]) && (start == 0 || !slices.Equal(r.cells, records[start-1].cells)) {
			start = -1
		}
	}
	for ; start > 0; start-- {
		cells := records[start-1].cells
		values, words := lay.tally(cells)
		underName := start > 1 && len(strings.Fields(strings.Join(records[start-2].cells, " "))) == 1
		mistyped := len(cells) == 1 && len(lay.values) == 1 && isMistyped(cells[0], underName)
		// Under a header, numbers with footnote marks are a row.
		mistyped = mistyped || start > 1 && len(cells) == len(lay.values) && countFunc(cells, mistypedNumber.MatchString) >= values+words
		named := start == 1 && (cells[0] == "Na" || namesTime(cells))
		units := start > 1 && isUnits(cells)
		if len(cells) == 2 && len(lay.values) >= 12 && yearsInTitle.MatchString(cells[0]+"-"+cells[1]) {
			lay.lastYear = cells[1]
			break
		}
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
