package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"lyapscope/data"
	"lyapscope/data/binary"
)

var errUnsavedFormula = errors.New("a formula was saved without its value: open the workbook in a spreadsheet program, and save it again")

// Sheets lists a workbook's sheets. Text has none.
func (t *Table) Sheets() []string { return t.sheets }

// readWorkbook reads the chosen sheet, or else the first visible one that has numbers.
func (f Format) readWorkbook(r io.Reader) (*Table, error) {
	book, err := binary.OpenWorkbook(r)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	names := book.GetSheetList()
	tried := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		visible, _ := book.GetSheetVisible(name)
		return !visible
	})
	if f.Sheet != "" {
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, f.Sheet) })
		if n, err := strconv.Atoi(f.Sheet); i < 0 && err == nil && n <= len(names) {
			i = n - 1
		}
		if i < 0 {
			return nil, fmt.Errorf("no sheet %s: the sheets are %s", data.Quote(f.Sheet), data.List(names))
		}
		tried = names[i : i+1]
	}
	for _, name := range tried {
		t, err := f.readSheet(book, name)
		if f.Sheet == "" && (errors.Is(err, errNoNumbers) || errors.Is(err, errEmpty)) {
			continue
		}
		if err != nil {
			return nil, data.SheetFlag.Errorf("sheet %s (--sheet chooses from %s): %w", data.Quote(name), data.List(names), err)
		}
		if t.sheets, t.origin = names, "of sheet "+data.Quote(name); f.Sheet == "" && len(names) > 1 {
			t.notes = append(t.notes, "took the first sheet with numbers; --sheet chooses from "+data.List(names))
		}
		return t, nil
	}
	return nil, errors.New("found no xlsx spreadsheet with rows of numbers in this archive: save the sheet as CSV")
}

// readSheet goes by way of text, a line for each row, so that both are understood alike.
func (f Format) readSheet(book binary.Workbook, name string) (*Table, error) {
	text, hidden, err := book.Text(name)
	if err != nil {
		return nil, err
	}
	lines := newLineReader(bytes.NewReader(text))
	lines.hidden, f.Separator = hidden, ""
	t, err := f.readText(lines)
	if err == nil && len(hidden) > 0 {
		t.notes = append(t.notes, "left out "+data.Count(len(hidden), "row")+" that the sheet hides or filters")
	}
	if errors.Is(err, errNoNumbers) && bytes.Contains(text, []byte(binary.UnsavedFormula)) {
		return nil, errUnsavedFormula
	}
	return t, err
}
