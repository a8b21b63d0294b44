package table

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"lyapscope/data"
	"lyapscope/data/clock"
)

var errEmpty = errors.New("the input is empty")

func (f Format) readText(lines *lineReader) (*Table, error) {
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
	lay, err := findLayout(sample, f.Decimal)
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
	// short objects to a row with too few cells, which only the last year of a wide table may have.
	short string
}

func newBuilder(lay layout, f Format) *builder {
	t := &Table{separator: lay.separator, notes: lay.notes, format: f, origin: separatorNames[lay.separator], headed: lay.header != nil}
	width := len(lay.values)
	if lay.header != nil {
		width = len(lay.header)
	}
	for j := range width {
		c := &column{name: strconv.Itoa(j + 1)}
		if lay.header != nil && lay.header[j] != "" {
			c.name, c.named = lay.header[j], true
		}
		t.columns = append(t.columns, c)
	}
	return &builder{layout: lay, table: t, splitter: splitter{separator: lay.separator}}
}

var remarkLabel = regexp.MustCompile(`^[*†]|^[\pL ]+: `)

// isFooter recognises a source, a remark or a total below the data.
func (b *builder) isFooter(l line, cells []string) bool {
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
	if l.isComment() {
		b.comments++
		return nil
	}
	cells, err := b.splitter.row(l)
	if err != nil {
		return err
	}
	t, width := b.table, len(b.table.columns)
	switch {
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
	case b.short != "":
		return errors.New(b.short)
	case b.footer.number > 0:
		return fmt.Errorf("line %d: %s is not a row of data, but more rows follow: correct or remove it", b.footer.number, data.Quote(b.footer.text))
	case filled(cells) > width:
		return fmt.Errorf("line %d has %s, but the table has %s: look for a stray separator or an unquoted comma", l.number, data.Count(len(cells), "cell"), data.Count(width, "column"))
	case len(cells) < min(width, len(b.values)) && slices.Contains(b.values[len(cells):], true):
		b.short = fmt.Sprintf("line %d has %s, but the table has %s: write NA for a missing value", l.number, data.Count(len(cells), "cell"), data.Count(width, "column"))
	case len(t.lines) == data.MaxRows:
		return data.ErrTooManyRows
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
	} else if err == nil && b.short != "" {
		err = errors.New(b.short)
	}
	if err != nil {
		return nil, err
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
	for _, c := range t.columns {
		c.kind, c.role = c.commonestKind(), clock.RoleOf(c.name)
		c.mark = sync.OnceValues(func() (mark, error) { return t.decimalMark(c) })
	}
	t.inferCalendar()
	return t, nil
}
