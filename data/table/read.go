package table

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"lyapscope/data"
	"lyapscope/data/clock"
)

var errEmpty = errors.New("the input is empty")

func (f Format) readText(lines *lineReader) (*Table, error) {
	headerLine, above, err := f.statedLines()
	var header line
	for err == nil && lines.number < above {
		var text string
		if text, err = lines.physical(); lines.number == headerLine {
			header = line{text, headerLine}
		}
	}
	if errors.Is(err, io.EOF) {
		return nil, data.HeaderFlag.Errorf("--header and --skip leave no rows: there are only %s", data.Count(lines.number, "line"))
	} else if err != nil {
		return nil, err
	}
	var sample []line
	for len(sample) < sampleLines {
		l, err := lines.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		sample = append(sample, l)
	}
	if len(sample) == 0 {
		return nil, errEmpty
	}
	lay, err := findLayout(sample, f, header)
	if err != nil {
		return nil, err
	}
	b := newBuilder(lay, f)
	for _, l := range sample[lay.first:] {
		if err := b.add(l); err != nil {
			return nil, err
		}
	}
	for {
		l, err := lines.next()
		if errors.Is(err, io.EOF) {
			b.table.notUTF8 = lines.notUTF8
			return b.finish()
		}
		if err == nil {
			err = b.add(l)
		}
		if err != nil {
			return nil, err
		}
	}
}

// builder collects rows into a Table.
type builder struct {
	layout
	table            *Table
	splitter         splitter
	blanks, comments int
	// footer is the first line of the text below the data, once there is one.
	footer line
}

func newBuilder(lay layout, f Format) *builder {
	t := &Table{separator: lay.separator, notes: lay.notes, format: f, origin: separated(lay.separator), headerLine: lay.headerLine}
	t.columns = lay.newColumns()
	return &builder{layout: lay, table: t, splitter: splitter{separator: lay.separator}}
}

// maxFaults is the number of malformed rows at which a file is given up.
const maxFaults = 1000

var remarkLabel = regexp.MustCompile(`^[*†]|^[\pL ]+: `)

// isFooter recognises a source, a remark or a total below the data.
func (b *builder) isFooter(l line, cells []string) bool {
	if t := b.table; b.lastYear != "" && len(t.lines) > 0 && t.columns[0].cell(len(t.lines)-1) == b.lastYear {
		return true
	}
	// This runs for every row, so the cheap tests come before those that parse cells.
	if cells[0] == "" || isDigit(cells[0][0]) {
		return false
	}
	if b.values[0] && (clock.SummaryLabel.MatchString(cells[0]) || (b.footer.number > 0 || remarkLabel.MatchString(cells[0])) && isText(cells[0])) {
		return true
	}
	sentence := strings.Contains(l.text, " ") && (b.values[0] || filled(cells) == 1)
	if !sentence && b.footer.number == 0 || !isText(cells[0]) {
		return false
	}
	return b.separator == spaces && b.values[0] && len(cells) != len(b.values) || !slices.ContainsFunc(cells, isValue)
}

func (b *builder) add(l line) error {
	t, width := b.table, len(b.table.columns)
	cells, err := b.splitter.row(l)
	malformed := fault{error: err, row: int32(len(t.lines))}
	switch {
	case b.isComment(l, cells):
		b.comments++
		return nil
	case err != nil && len(t.faults) < maxFaults:
		// Without its quotes, the row may still show whose it is.
		if cells, err = b.splitter.row(line{strings.ReplaceAll(l.text, `"`, ""), l.number}); err != nil {
			return err
		}
	case len(t.faults) == maxFaults:
		return t.faults[0].error
	case filled(cells) == 0:
		b.blanks++
		return nil
	case b.header != nil && slices.Equal(cells, b.header):
		return data.ByFlag.Errorf("line %d repeats the header: remove it, or tell the parts apart by a column and use --by", l.number)
	case b.isFooter(l, cells):
		if b.footer.number == 0 {
			b.footer = l
		}
		return nil
	case b.footer.number > 0:
		return fmt.Errorf("line %d: %s is not a row of data, but more rows follow: correct or remove it", b.footer.number, data.Quote(b.footer.text))
	case strings.HasPrefix(cells[0], "# ") && !b.labelled:
		malformed.error = fmt.Errorf("line %d may be a comment or a row: remove the line, or the space after its #", l.number)
	case filled(cells) > width:
		malformed.error = fmt.Errorf("line %d has %s, but the table has %s: look for a stray separator or an unquoted comma", l.number, data.Count(len(cells), "cell"), data.Count(width, "column"))
	case len(cells) < min(width, len(b.values)) && slices.Contains(b.values[len(cells):], true):
		malformed.short = true
		malformed.error = fmt.Errorf("line %d has %s, but the table has %s: write NA for a missing value", l.number, data.Count(len(cells), "cell"), data.Count(width, "column"))
	}
	if len(t.lines) == data.MaxRows {
		return data.ErrTooManyRows
	}
	if malformed.error != nil {
		malformed.cells = slices.Clone(cells)
		t.faults = append(t.faults, malformed)
	}
	if (len(t.lines)+1)*width > MaxBytes/4 {
		return fmt.Errorf("more cells than the limit of %d million", MaxBytes/4/1_000_000)
	}
	for j, c := range t.columns {
		if j < len(cells) {
			c.add(cells[j])
		} else {
			c.add("")
		}
	}
	t.lines, t.blanks = append(t.lines, int32(l.number)), append(t.blanks, int32(b.blanks))
	b.blanks = 0
	return nil
}

func (b *builder) finish() (*Table, error) {
	t := b.table
	if len(t.lines) == 0 {
		return nil, errNoNumbers
	}
	january, err := b.january()
	if january >= 0 {
		err = b.unfold(january)
	} else if err == nil && len(t.lines) == 1 && len(t.columns) >= 20 {
		err = errors.New("the values are all in one row: transpose the table, so that each row is one time")
	}
	if err != nil {
		return nil, err
	}
	if t.notUTF8 > 0 {
		t.notes = append(t.notes, encodingAdvice(t.notUTF8))
	}
	if b.comments > 0 {
		t.notes = append(t.notes, fmt.Sprintf("skipped %s starting with # among the rows", data.Count(b.comments, "line")))
	}
	if b.footer.number > 0 {
		t.notes = append(t.notes, fmt.Sprintf("skipped the text below the data, from line %d: %s", b.footer.number, data.Quote(b.footer.text)))
	}
	if between := t.blanks[1:]; len(between) > 1 && !slices.ContainsFunc(between, func(n int32) bool { return n%2 == 0 }) {
		for i := range between {
			between[i] /= 2 // the file is double-spaced
		}
	}
	t.exactly = map[string][]*column{}
	for _, c := range t.columns {
		t.exactly[c.name] = append(t.exactly[c.name], c)
		c.kind, c.role = c.commonestKind(), clock.RoleOf(c.name)
		c.mark = sync.OnceValues(func() (mark, error) { return t.decimalMark(c) })
	}
	t.inferCalendar()
	t.clocks = sync.OnceValue(func() []*column { return slices.DeleteFunc(slices.Clone(t.columns), t.noClock) })
	return t, nil
}
