package table

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"

	"lyapscope/data"
)

// Format settles what a file may leave in doubt. The zero value goes by the file.
type Format struct {
	// Sheet is a workbook's sheet, by name or by number from 1.
	Sheet string
	// Header is the number of the header's line, or "none". Skip is the number of
	// lines to skip below it, or else at the top.
	Header, Skip string
	// Decimal is "point" or "comma", for columns whose cells could have either.
	Decimal string
	// Wide is "yes" if each row holds 12 months, or "no" if it does not.
	Wide string
	// Missing is a number that stands for a missing value, or "none" if none does.
	Missing string
}

const none = "none"

var errTooLarge = fmt.Errorf("the text is larger than the limit of %d GiB", MaxBytes>>30)

// statedLines returns the line of a stated header, or 0, and the number of lines above the rest of the table.
func (f Format) statedLines() (header, above int, err error) {
	if f.Header != "" && f.Header != none {
		if header, err = strconv.Atoi(f.Header); err != nil || header < 1 || header > data.MaxRows {
			return 0, 0, data.HeaderFlag.Usagef("--header takes a line's number, or none; not %s", data.Quote(f.Header))
		}
	}
	skip, err := strconv.Atoi(cmp.Or(f.Skip, "0"))
	if err != nil || skip < 0 || skip > data.MaxRows {
		return 0, 0, data.SkipFlag.Usagef("--skip takes a number of lines, not %s", data.Quote(f.Skip))
	}
	return header, header + skip, nil
}

// Read reads a table in the Format that the file itself shows.
func Read(r io.Reader, source string) (*Table, error) { return Format{}.Read(r, source) }

// Read reads delimited text or an xlsx workbook, either of which may be
// gzipped. The source names the input in messages and in each series.
func (f Format) Read(r io.Reader, source string) (*Table, error) {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > MaxBytes {
			return nil, fmt.Errorf("%s: %w", data.Printable(source), errTooLarge)
		}
	}
	hash, kept := sha256.New(), new(smallInput)
	t, err := f.unpack(bufio.NewReaderSize(io.TeeReader(r, io.MultiWriter(hash, kept)), 64<<10))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", data.Printable(source), err)
	}
	t.source, t.input, t.Hash = source, kept.bytes, hex.EncodeToString(hash.Sum(nil))
	return t, nil
}

// Reread reads the same input in another Format.
func (t *Table) Reread(f Format) (*Table, error) {
	if t.input == nil {
		return nil, errors.New("the input is too large to read again: give this setting on the command line")
	}
	return f.Read(bytes.NewReader(t.input), t.source)
}

// smallInput keeps what is written to it, unless that comes to more than 16 MiB.
type smallInput struct {
	bytes []byte
	size  int
}

func (s *smallInput) Write(p []byte) (int, error) {
	if s.size += len(p); s.size > 16<<20 {
		s.bytes = nil
	} else {
		s.bytes = append(s.bytes, p...)
	}
	return len(p), nil
}

func (f Format) unpack(r *bufio.Reader) (*Table, error) {
	startsWith := func(magic string) bool {
		start, _ := r.Peek(len(magic)) // An error is met again in reading.
		return string(start) == magic
	}
	if startsWith("\x1f\x8b") {
		unpacked, err := gzip.NewReader(r)
		if err != nil {
			return nil, fmt.Errorf("the gzip file is damaged: %w", err)
		}
		r = bufio.NewReader(gzipReader{unpacked})
	}
	switch {
	case startsWith("PK\x03\x04"):
		return f.readWorkbook(r)
	case startsWith("\xd0\xcf\x11\xe0"):
		return nil, errors.New("this is an old or password-protected spreadsheet: save it as xlsx without a password, or as CSV")
	case f.Sheet != "":
		return nil, data.SheetFlag.Usagef("--sheet is for xlsx workbooks, and this is text")
	}
	return f.readText(newLineReader(r))
}

// gzipReader says where its errors come from.
type gzipReader struct{ *gzip.Reader }

func (g gzipReader) Read(p []byte) (int, error) {
	n, err := g.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("the gzip file is damaged or cut short: %w", err)
	}
	return n, err
}

var separatorNames = map[rune]string{
	',': "separated by commas", '\t': "separated by tabs", ';': "separated by semicolons",
	'|': "separated by bars", spaces: "separated by spaces", noSeparator: "of one column",
}
