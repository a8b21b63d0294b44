package table

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"lyapscope/data"
	"lyapscope/data/binary"
)

// Format settles what a file may leave in doubt. The zero value goes by the file.
type Format struct {
	// Sheet is a workbook's sheet, by name or by number from 1.
	Sheet string
	// Header is the number of the header's line, or "none". Skip is the number of
	// lines to skip below it, or else at the top.
	Header, Skip string
	// Separator is one of Separators, or any one character.
	Separator string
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

// Read reads delimited text, an xlsx workbook or a NumPy array, which may be
// gzipped. The source names the input in messages and in each series.
func (f Format) Read(r io.Reader, source string) (*Table, error) {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > MaxBytes {
			return nil, fmt.Errorf("%s: %w", data.Printable(source), errTooLarge)
		}
	}
	const mostKept = 16 << 20
	hash := sha256.New()
	kept, errKept := io.ReadAll(io.LimitReader(r, mostKept))
	t, err := f.unpack(bufio.NewReaderSize(io.TeeReader(io.MultiReader(bytes.NewReader(kept), r), hash), 64<<10))
	if err := cmp.Or(errKept, err); err != nil {
		return nil, fmt.Errorf("%s: %w", data.Printable(source), err)
	}
	if t.source, t.Hash = source, hex.EncodeToString(hash.Sum(nil)); len(kept) < mostKept {
		t.input = kept
	}
	return t, nil
}

// Reread reads the same input in another Format.
func (t *Table) Reread(f Format) (*Table, error) {
	if t.input == nil {
		return nil, errors.New("the input is too large to read again: give this setting on the command line")
	}
	return f.Read(bytes.NewReader(t.input), t.source)
}

func (f Format) unpack(r *bufio.Reader) (*Table, error) {
	r, err := binary.Unpack(r)
	switch {
	case err != nil:
		return nil, err
	case binary.Starts(r, binary.Zip):
		return f.readWorkbook(r)
	case f.Sheet != "":
		return nil, data.SheetFlag.Usagef("--sheet is for xlsx workbooks, and this is none")
	case binary.Starts(r, binary.NumPy):
		return f.readArray(r)
	}
	return f.readText(newLineReader(r))
}

// readArray goes by way of text, as a sheet does.
func (f Format) readArray(r io.Reader) (*Table, error) {
	text, origin, err := binary.Array(r)
	if err != nil {
		return nil, err
	}
	f.Header, f.Separator, f.Decimal = none, "tab", "point"
	t, err := f.readText(newLineReader(text))
	if err == nil {
		t.origin = origin
	}
	return t, err
}

// Separators names the usual ones.
var Separators = []string{"comma", "tab", "semicolon", "bar", "space", none}

var separatorRunes = []rune{',', '\t', ';', '|', spaces, noSeparator}

// statedSeparator is 0 if the file is to show it.
func (f Format) statedSeparator() (rune, error) {
	text := []rune(strings.Replace(f.Separator, `\t`, "\t", 1))
	switch i := slices.Index(Separators, f.Separator); {
	case i >= 0:
		return separatorRunes[i], nil
	case len(text) == 0:
		return 0, nil
	case len(text) > 1 || strings.ContainsRune("\"\r\n\x00\ufffd0123456789", text[0]):
		return 0, data.SeparatorFlag.Usagef("--separator takes one of %s, or a character; not %s", data.List(Separators), data.Quote(f.Separator))
	}
	return text[0], nil
}

func separated(by rune) string {
	if i := slices.Index(separatorRunes, by); by == noSeparator {
		return "of one column"
	} else if i >= 0 {
		return "separated by " + Separators[i] + "s"
	}
	return "separated by " + data.Quote(string(by))
}
