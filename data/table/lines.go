package table

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"lyapscope/data"
	"lyapscope/data/binary"
)

// line is one record's text, and the number of the line on which it starts.
type line struct {
	text   string
	number int
}

// spreadsheetError matches cells such as #N/A and #DIV/0!, which are not comments.
var spreadsheetError = regexp.MustCompile(`^#(N/A|NV|NA\b|[A-Z/0]+[!?]|##+$)`)

// hashed reports whether a line starts with #, as a comment does and a label may.
func (l line) hashed() bool {
	text := strings.TrimLeft(l.text, " \"")
	return strings.HasPrefix(text, "#") && !spreadsheetError.MatchString(text)
}

// lineReader yields lines with any ending, and enforces the limits on size.
type lineReader struct {
	scanner       *bufio.Scanner
	number, bytes int
	// notUTF8 is the first line in another encoding, or 0.
	notUTF8 int
	// hidden has the numbers of lines to pass over.
	hidden map[int]bool
}

func newLineReader(r io.Reader) *lineReader {
	scanner := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	scanner.Buffer(make([]byte, 64<<10), MaxLineBytes)
	scanner.Split(scanAnyEnding)
	return &lineReader{scanner: scanner}
}

func scanAnyEnding(b []byte, atEOF bool) (advance int, token []byte, err error) {
	i := bytes.IndexAny(b, "\r\n\x00")
	switch {
	case i >= 0 && b[i] == 0:
		return 0, nil, binary.Error("this is not a text table, but a binary file or UTF-16 without its mark: save it as CSV in UTF-8")
	case i < 0 && atEOF && len(b) > 0:
		return len(b), b, nil
	case i < 0, b[i] == '\r' && i+1 == len(b) && !atEOF:
		return 0, nil, nil
	case bytes.HasPrefix(b[i:], []byte("\r\n")):
		return i + 2, b[:i], nil
	default:
		return i + 1, b[:i], nil
	}
}

func (r *lineReader) physical() (string, error) {
	if !r.scanner.Scan() {
		err := r.scanner.Err()
		if errors.Is(err, bufio.ErrTooLong) {
			return "", fmt.Errorf("line %d is longer than the limit of %d MiB", r.number+1, MaxLineBytes>>20)
		}
		return "", cmp.Or(err, io.EOF)
	}
	if err := r.scanner.Err(); err != nil {
		return "", err // The last line is cut short.
	}
	r.number++
	r.bytes += len(r.scanner.Bytes()) + 1
	if r.bytes > MaxBytes {
		return "", errTooLarge
	}
	if r.number > 2*data.MaxRows+sampleLines { // rows may be double-spaced
		return "", data.ErrTooManyRows
	}
	if r.notUTF8 == 0 && !utf8.Valid(r.scanner.Bytes()) {
		r.notUTF8 = r.number
	}
	return r.scanner.Text(), nil
}

var openQuote = regexp.MustCompile(`(^|[,;\t])"([^"]|"")*$`)

// next returns the next line, joined to those that a quoted cell runs on to.
func (r *lineReader) next() (line, error) {
	text, err := r.physical()
	for err == nil && r.hidden[r.number] {
		text, err = r.physical()
	}
	l := line{text, r.number}
	if err != nil || strings.Count(text, `"`)%2 == 0 || l.hashed() || !openQuote.MatchString(text) {
		return l, err
	}
	joined := []byte(text)
	for open := true; open; {
		more, err := r.physical()
		if errors.Is(err, io.EOF) || len(joined) > MaxLineBytes {
			return l, fmt.Errorf("line %d: a quotation mark is never closed", l.number)
		}
		if err != nil {
			return l, err
		}
		if isRowLike(more, text) {
			return l, fmt.Errorf("line %d: a quotation mark is never closed in its row, and would swallow the row on line %d: remove it", l.number, r.number)
		}
		joined = append(append(joined, ' '), more...)
		open = strings.Count(more, `"`)%2 == 0
	}
	l.text = string(joined)
	return l, nil
}

var anySeparator = regexp.MustCompile(`[,;\t]`)

// isRowLike reports whether a line has as many cells as another, and a value in the same place.
func isRowLike(text, row string) bool {
	a, b := anySeparator.Split(text, -1), anySeparator.Split(row, -1)
	for j := 0; j < len(a) && len(a) == len(b); j++ {
		if isValue(strings.TrimSpace(a[j])) && isValue(strings.TrimSpace(b[j])) {
			return true
		}
	}
	return false
}

// Two separators are not characters to split at.
const (
	spaces      = ' '  // any run of blanks
	noSeparator = '\n' // one column
)

// splitter cuts lines into trimmed cells.
type splitter struct {
	separator rune
	cells     []string     // reused by row
	buffer    bufio.Reader // saves csv.Reader an allocation for each line
}

func (s *splitter) split(l line) ([]string, error) { return s.splitInto(nil, l) }

// row is like split, but its cells last only until the next call.
func (s *splitter) row(l line) (cells []string, err error) {
	s.cells, err = s.splitInto(s.cells[:0], l)
	return s.cells, err
}

func (s *splitter) splitInto(cells []string, l line) ([]string, error) {
	switch {
	case s.separator == noSeparator:
		cells = append(cells, strings.Trim(l.text, "\" \t"))
	case strings.Contains(l.text, `"`):
		var err error
		if cells, err = s.splitQuoted(l.text); err != nil {
			return nil, fmt.Errorf("line %d: %w", l.number, err)
		}
	case s.separator == spaces:
		cells = strings.FieldsFunc(l.text, func(r rune) bool { return r == ' ' || r == '\t' })
	default:
		cells = slices.AppendSeq(cells, strings.SplitSeq(l.text, string(s.separator)))
	}
	if len(cells) > MaxColumns {
		return nil, fmt.Errorf("line %d has more columns than the limit of %d: put each series in a column", l.number, MaxColumns)
	}
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells, nil
}

func (s *splitter) splitQuoted(text string) ([]string, error) {
	if s.separator == spaces {
		text = strings.ReplaceAll(text, "\t", " ")
	}
	read := func(lazy bool) ([]string, error) {
		s.buffer.Reset(strings.NewReader(strings.Trim(text, " ")))
		r := csv.NewReader(&s.buffer)
		r.Comma, r.TrimLeadingSpace, r.LazyQuotes = s.separator, s.separator != '\t', lazy
		return r.Read()
	}
	cells, err := read(false)
	if errors.Is(err, csv.ErrBareQuote) { // as in 5" net
		cells, err = read(true)
	}
	if err != nil {
		return nil, errors.New("a quotation mark is out of place")
	}
	return cells, nil
}
